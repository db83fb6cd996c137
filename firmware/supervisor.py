"""Keeps one failing part from stopping the rest."""

from collections.abc import Callable
from math import inf
from typing import Generic, TypeVar

from firmware.events import Emit, Health, PartName
from hal.ports import Part, PartError

P = TypeVar("P", bound=Part)
T = TypeVar("T")

_FIRST_RETRY = 0.05
_SLOWEST_RETRY = 2.0
_PROBATION = 1.0  # Longer than any driver takes to find that its chip is dead.


class Supervisor(Generic[P]):
    """Opens a part, reopens it with back-off when it fails, and reports each change in its health once.

    It becomes a fault at `strikes` failures in a row, so a glitch that a retry mends goes unremarked.
    """

    def __init__(
        self,
        name: PartName,
        part: P,
        emit: Emit,
        strikes: int = 3,
        prepare: Callable[[P], None] | None = None,
    ) -> None:
        self._name: PartName = name
        self._part = part
        self._emit = emit
        self._strikes = strikes
        self._prepare = prepare
        self._failures = 0
        self._delay = _FIRST_RETRY
        self._retry_at = -inf
        self._trusted_at = inf
        self.is_open = False

    @property
    def steady(self) -> bool:
        """Open, and with no recent failure to live down."""
        return self.is_open and not self._failures

    def use(self, now: float, job: Callable[[P], T]) -> T | None:
        """Do a job with the part. The result is None if the part is down, or fails at it."""
        try:
            if not self.is_open:
                if now < self._retry_at:
                    return None
                self._open(now)
            result = job(self._part)
        except PartError as error:
            self._fail(now, error)
            return None
        if self._failures and now >= self._trusted_at:
            if self._failures >= self._strikes:
                self._emit(Health(self._name, ok=True))
            self._failures, self._delay = 0, _FIRST_RETRY
        return result

    def close(self) -> None:
        self.is_open = False
        self._part.close()

    def _open(self, now: float) -> None:
        self._part.open()
        if self._prepare:
            self._prepare(self._part)
        self.is_open = True
        self._trusted_at = now + _PROBATION

    def _fail(self, now: float, error: PartError) -> None:
        self.close()
        self._retry_at = now + self._delay
        self._delay = min(2 * self._delay, _SLOWEST_RETRY)
        self._failures += 1
        if self._failures == self._strikes:
            self._emit(Health(self._name, ok=False, reason=str(error)))
