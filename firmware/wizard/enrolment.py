"""Learning the disks, with only his voice and REPEAT."""

from collections.abc import Callable
from math import inf

from firmware.cues import Enrol
from firmware.wizard.enrolment_round import EnrolmentRound
from firmware.wizard.performer import Performer
from tabletop.disks import SUBJECTS

_PRESSES = 3
_TIME_TO_PRESS = 8.0
_CALL_AGAIN = 15.0
_MOST_CALLS = 4


class Enrolment:
    def __init__(self, performer: Performer, now: float, confirm: bool, leave: Callable[[], None]) -> None:
        """A child may have found the hold by chance, so he can `confirm` before he touches a good list."""
        self._performer = performer
        self._leave = leave
        self._roll = EnrolmentRound(SUBJECTS)
        self._presses_wanted = _PRESSES if confirm else 0
        self._calls = 0
        self._now = now
        self.due = inf
        if confirm:
            performer.notice("enrol_sure")
        else:
            self._begin()

    def keep_time(self, now: float) -> None:
        """Call this whenever he is not speaking."""
        self._now = now
        if self._presses_wanted:  # From the end of his question, whose length he may not have known.
            self.due = min(self.due, now + _TIME_TO_PRESS)
        if now < self.due:
            return
        self.due = inf
        if self._presses_wanted:
            self._leave()
        elif (disk := self._roll.disk) is None:
            self._performer.notice("enrol_done")
            self._performer.plan(now, self._leave)
        else:
            self._calls = self._calls + 1 if self._roll.called else 1
            self._roll.call(now)
            self._performer.name(disk)
            self.due = now + _CALL_AGAIN if self._calls < _MOST_CALLS else inf

    def clicked(self, now: float) -> None:
        self._now = now
        if self._presses_wanted:
            self._presses_wanted -= 1
            if not self._presses_wanted:
                self._performer.hush()
                self._begin()
        elif self._roll.called:
            self._performer.hush()
            self._roll.skip()
            self.due = now

    def sighted(self, now: float, uid: bytes) -> None:
        if not (verdict := self._roll.sight(now, uid)):
            return
        self._performer.hush()
        if verdict == "learnt":
            self._performer.cues.append(Enrol(dict(self._roll.learnt)))
            self.due = now + self._performer.play("chime", "flash")
        else:
            self._performer.notice(f"enrol_{verdict}")
            self.due = now

    def _begin(self) -> None:
        self._performer.notice("enrol_begin")
        self.due = self._now + max(self._performer.seconds, 1.0)  # Time enough to see what lies on the ball.
