"""Whether the room is too dark to play in."""

from math import inf

_HYSTERESIS = 1.25
_STALE = 0.2  # A light reading is integrated for up to 0.1 s, and may wait as long again to be fetched.
_DARK_AFTER = (
    0.25  # A hand's shadow reaches the sensor before the hand does, and must not pass for nightfall.
)


class Darkness:
    """Judges the room's light, leaving out readings that the ball or a hand has changed."""

    def __init__(self, min_lux: float) -> None:
        self._min_lux = min_lux
        self._lit_at = self._covered_at = self._dim_since = -inf
        self.dark = False
        self.skip_above_lux = inf
        """With no hand over the sensor and the ball unlit, so much light changes nothing."""

    def feed(self, now: float, lux: float, ball_lit: bool, covered: bool) -> None:
        if ball_lit:
            self._lit_at = now
        if covered:
            self._covered_at = now

        self.skip_above_lux = inf
        if now - self._lit_at < _STALE:
            self._dim_since = inf
        elif lux >= self._min_lux * (_HYSTERESIS if self.dark else 1):
            # A hand only takes light away, so this much shows a lit room even from under one.
            self._dim_since, self.dark, self.skip_above_lux = inf, False, self._min_lux
        elif now - self._covered_at < _STALE:
            self._dim_since = inf
        else:
            self._dim_since = min(self._dim_since, now)
            self.dark = self.dark or now - self._dim_since >= _DARK_AFTER
