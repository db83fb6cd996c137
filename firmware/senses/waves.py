"""Finds waves in the proximity sensor's counts."""

from math import inf

_WARM_UP = 0.2
_CERTAIN = 30.0
_FAINT = 7.0
_LONGER_THAN_SPIKES = 0.12
_CLEAR_AIR = 0.2
_SCENERY = 3.0
_DRIFT = 1.0


class WaveDetector:
    def __init__(self) -> None:
        self.covered = False
        self._rest = 0.0
        self._born = self._previous = self._raised_since = inf
        self._raised_until = self._covered_since = -inf

    def feed(self, t: float, proximity: float, lux: float | None) -> bool:
        """Take one reading, and say whether a hand has just arrived."""
        if self._born == inf:
            self._born, self._previous, self._rest = t, t, proximity
        dt, self._previous = t - self._previous, t
        rise = proximity - self._rest
        if t - self._born < _WARM_UP or rise < -_FAINT:
            self._rest += rise * min(1.0, dt / 0.05)
            return False
        if rise < _FAINT:
            self._rest += rise * min(1.0, dt / _DRIFT)
            self._raised_since = inf
            self.covered = self.covered and t - self._raised_until < _CLEAR_AIR
            return False
        self._raised_since = min(self._raised_since, t)
        lasting = rise > _CERTAIN or t - self._raised_since >= _LONGER_THAN_SPIKES
        if lasting:
            self._raised_until = t
        if self.covered:
            if t - self._covered_since > _SCENERY:
                self._rest = proximity
            return False
        self.covered, self._covered_since = lasting, t
        return lasting
