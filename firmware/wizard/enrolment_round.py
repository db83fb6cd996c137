"""One round of enrolment: which disk is wanted, and whether a tag will do for it."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import Literal

from firmware.events import TAG_GONE_AFTER
from firmware.uids import why_never_read

Verdict = Literal["learnt", "taken", "lying", "unusable"]

_LYING = 4.0


class EnrolmentRound:
    """The disks in turn. Only a tag that arrives after a disk was called can be that disk's."""

    def __init__(self, disks: Iterable[int]) -> None:
        self._wanted = deque(disks)
        self._called_at = inf
        self._unusable_at = -inf
        self._seen_at: dict[bytes, float] = {}
        self._warned: set[bytes] = set()
        self.learnt: dict[bytes, int] = {}

    @property
    def disk(self) -> int | None:
        """None once the round is over."""
        return self._wanted[0] if self._wanted else None

    @property
    def called(self) -> bool:
        return self._called_at < inf

    def call(self, now: float) -> None:
        self._called_at = min(self._called_at, now)

    def skip(self) -> None:
        self._wanted.popleft()
        self._called_at = inf

    def note_tag(self, now: float, uid: bytes) -> Verdict | None:
        if why_never_read(uid):
            arrived, self._unusable_at = now - self._unusable_at > TAG_GONE_AFTER, now
            return "unusable" if arrived else None
        arrived = now - self._seen_at.get(uid, -inf) > TAG_GONE_AFTER
        self._seen_at[uid] = now
        if not self.called:
            return None
        if uid in self.learnt:
            return "taken" if arrived else None
        if arrived:
            self.learnt[uid] = self._wanted[0]
            self.skip()
            return "learnt"
        if now - self._called_at > _LYING and uid not in self._warned:
            self._warned.add(uid)
            return "lying"
        return None
