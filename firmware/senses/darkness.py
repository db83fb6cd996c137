"""Whether the room is too dark for him."""

from math import inf

_HYSTERESIS = 1.25
_STALE = 0.2  # A light reading is integrated for up to 0.1 s, and may wait as long again to be fetched.
_DUSK = 0.25  # A hand's shadow reaches the sensor before the hand does, and must not pass for nightfall.


class Darkness:
    def __init__(self, min_lux: float) -> None:
        self._min_lux = min_lux
        self._trusted_from = -inf
        self._dim_since = -inf
        self.dark = False

    def feed(self, now: float, lux: float, disturbed: bool) -> None:
        """`disturbed` says that there is a hand over him or that the ball is lit."""
        if disturbed:
            self._trusted_from = now + _STALE
            self._dim_since = inf
        elif now < self._trusted_from:
            pass
        elif lux >= self._min_lux * (_HYSTERESIS if self.dark else 1):
            self._dim_since = inf
            self.dark = False
        else:
            self._dim_since = min(self._dim_since, now)
            self.dark = self.dark or now - self._dim_since >= _DUSK
