"""The keyboard, for a command whose loop must turn on meanwhile."""

import select
import sys


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def typed() -> str | None:
    """A line, if one is ready. Only ever called on a Pi, so `select` will do."""
    if at_a_terminal() and select.select([sys.stdin], [], [], 0)[0]:
        return sys.stdin.buffer.readline().decode(errors="replace")
    return None
