"""Finds a new level of rest in the sensor's counts."""

from collections import deque

_NEVER_STILL = 60.0
_AT_THE_LEVEL = 0.45
_ACCOUNTED_FOR = 0.85


class Plateau:
    """A child who gets no whoosh waves on and on, so the counts need not hold still all the time.

    It is enough that they are either at one low level or far above it. Those of a swaying hand are between.
    """

    def __init__(self, t: float, seconds: float, at_most: float = _NEVER_STILL) -> None:
        self._seconds = seconds
        self._ready, self._gives_up = t + seconds, t + at_most
        self._recent: deque[tuple[float, float]] = deque()

    def level(self, t: float, counts: float, band: float) -> float | None:
        """Take a measurement, and give the level if the last so many seconds show one."""
        self._recent.append((t, counts))
        while self._recent[0][0] < t - self._seconds:
            self._recent.popleft()
        if t < self._ready:
            return None
        ordered = sorted(counts for _, counts in self._recent)
        low = ordered[len(ordered) // 4]
        level = [counts for counts in ordered if abs(counts - low) <= band]
        passes = sum(counts > low + 3 * band for counts in ordered)
        found = min(len(level) / _AT_THE_LEVEL, (len(level) + passes) / _ACCOUNTED_FOR) >= len(ordered)
        return level[len(level) // 2] if found or t >= self._gives_up else None
