"""What a press of REPEAT means, by how long it lasts."""

from math import inf

_LONG_PRESS = 2.0
_THROUGH_A_SLIDE = 2.75  # Three seconds, less the time that the slide took to count.
_EACH_VOLUME = 2.0
_VOLUMES = (20, 40, 60, 80, 100)


class Button:
    """Tells a click from a hold for the volume and from a hold through a slide."""

    def __init__(self, volume: int) -> None:
        self._volume = volume
        self._volumes_to_try: list[int] = []
        self._down = False
        self._click_until = -inf
        self.volume_due = inf
        self.long_hold_due = inf
        """When it will have been held through a slide for long enough."""

    def press(self, now: float) -> None:
        self._down = True
        self._click_until = self.volume_due = now + _LONG_PRESS
        # Once round, so that holding on returns to the present level, unless that was silence.
        nearest = min(_VOLUMES, key=lambda level: abs(level - self._volume))
        levels = [self._volume if level == nearest and self._volume else level for level in _VOLUMES]
        self._volumes_to_try = sorted(levels, key=lambda level: level <= self._volume)

    def slid(self, now: float) -> None:
        self._click_until, self.volume_due = -inf, inf
        self.long_hold_due = now + _THROUGH_A_SLIDE if self._down else inf

    def release(self, now: float) -> bool:
        """Say whether it was a click."""
        clicked = now < self._click_until
        self._down = False
        self.slid(now)
        return clicked

    def next_volume(self, now: float) -> int:
        self._volume = self._volumes_to_try.pop(0)
        self.volume_due = now + _EACH_VOLUME if self._volumes_to_try else inf
        return self._volume
