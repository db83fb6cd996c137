"""Enrolment: learning the disks' tags, with only speech and REPEAT."""

from math import inf
from typing import TYPE_CHECKING

from firmware.cues import Enrol
from firmware.wizard.enrolment_round import EnrolmentRound
from firmware.wizard.mode import Mode
from tabletop.disks import SUBJECTS

if TYPE_CHECKING:
    from firmware.wizard.wizard import Wizard

_PRESSES = 3
_TIME_TO_PRESS = 8.0
_CALL_AGAIN = 15.0
_MOST_CALLS = 4


class EnrolmentMode(Mode):
    """Names each subject in turn and learns the tag that arrives, and `then` hands over to another mode."""

    reads_tags = True

    def __init__(self, wizard: "Wizard", then: Mode) -> None:
        super().__init__(wizard)
        self._then = then
        self._round = EnrolmentRound(SUBJECTS)
        # A child may have found the hold by chance, so a good list is not touched without confirmation.
        self._presses_wanted = _PRESSES if wizard.disks_enrolled else 0
        self._calls = 0
        self._chiming = False

    def enter(self) -> None:
        self.voice.plan(None)
        if self.wizard.settings.reader == "none":
            self.voice.notice("no_reader")
            self._leave()
        elif self._presses_wanted:
            self.voice.notice("enrol_sure")
        else:
            self._begin()

    def tick(self) -> None:
        now = self.voice.now
        if self._presses_wanted:  # Counted from the end of the question.
            self.due = min(self.due, now + _TIME_TO_PRESS)
        if self._chiming and "chime" not in self.voice.effects:
            self._chiming, self.due = False, now
        if now < self.due:
            return
        self.due = inf
        if self._presses_wanted or (self._round.called and self._calls == _MOST_CALLS):
            self._leave()
        elif (disk := self._round.disk) is None:
            self.voice.notice("enrol_done")
            self.voice.plan(self._leave)
        else:
            self._calls = self._calls + 1 if self._round.called else 1
            self._round.call(now)
            self.voice.name_disk(disk)
            self.due = now + _CALL_AGAIN

    def clicked(self) -> None:
        if self._presses_wanted:
            self._presses_wanted -= 1
            if not self._presses_wanted:
                self.voice.hush()
                self._begin()
        elif self._round.called:
            self.voice.hush()
            self._round.skip()
            self.due = self.voice.now

    def tag_seen(self, disk: int | None, uid: bytes) -> None:
        verdict = self._round.note_tag(self.voice.now, uid)
        if verdict in (None, "unusable"):
            return
        self.voice.hush()
        if verdict == "learnt":
            self.voice.cues.append(Enrol(dict(self._round.learnt)))
            self.voice.play("chime", "flash")
            self._chiming, self.due = True, inf
        else:
            self.voice.notice(f"enrol_{verdict}")
            self.due = self.voice.now

    def _begin(self) -> None:
        self.voice.notice("enrol_begin")
        self.due = self.voice.now + 1.0  # Time enough to see what lies on the ball.

    def _leave(self) -> None:
        self.wizard.change_mode(self._then)
