"""How a simulated part objects."""


class MisuseError(Exception):
    """A driver did what the real part forbids or leaves undefined. No driver catches this."""
