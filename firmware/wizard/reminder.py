"""The thunder that says the unit has been left on."""

from math import inf


class Reminder:
    """Falls due after a time with no input, up to a limited number of times running."""

    def __init__(self, seconds: float, most: int) -> None:
        """Zero seconds means never, and zero for `most` means no limit."""
        self._seconds = seconds or inf
        self._most = most or inf
        self._given = 0
        self.due = inf

    def restart(self, now: float) -> None:
        self._given = 0
        self.postpone(now)

    def postpone(self, now: float) -> None:
        self.due = now + self._seconds if self._given < self._most else inf

    def give(self, now: float) -> None:
        self._given += 1
        self.postpone(now)
