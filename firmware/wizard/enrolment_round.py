"""One round of enrolment: which disk is wanted, and whether a tag will do for it."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import Literal

from firmware.events import TAG_GONE_AFTER

Verdict = Literal["learnt", "taken", "lying", "random"]

_LYING = 4.0


class EnrolmentRound:
    """The disks in turn. Only a tag that arrives after a disk was called can be that disk's."""

    def __init__(self, disks: Iterable[int]) -> None:
        self._wanted = deque(disks)
        self._called_at = inf
        self._random_at = -inf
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
        # In ISO/IEC 14443-3 this marks a UID that is made up afresh each time, as a phone's is.
        if len(uid) == 4 and uid[0] == 0x08:
            arrived, self._random_at = now - self._random_at > TAG_GONE_AFTER, now
            return "random" if arrived else None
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
