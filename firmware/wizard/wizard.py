"""How he responds to the switch, a wave, REPEAT and the passing of time."""

from collections.abc import Iterable
from math import inf
from random import Random

from firmware import events
from firmware.cues import Blink, Cue, Examine, Glow, Power, Say, Shine, Volume
from firmware.events import Event, Mode, PartName
from firmware.settings import Settings
from firmware.wizard.button import Button
from firmware.wizard.dark_override import DarkOverride
from firmware.wizard.enrolment import Enrolment
from firmware.wizard.fault_notices import FaultNotices
from firmware.wizard.fortune import Reading
from firmware.wizard.game import Oracle
from firmware.wizard.performer import Performer
from firmware.wizard.reminder import Reminder
from firmware.wizard.repertoire import Repertoire
from sounds.library import Clip

FIRST_WAVE_LAPSES = 6.0
REPLY_DELAY = 0.6  # Lets the whoosh end, and a disk finish its pass.
_REST_EVERY = 10.0


class Wizard:
    def __init__(
        self,
        clips: Iterable[Clip],
        settings: Settings,
        rng: Random,
        bad_settings: bool,
        enrolled: bool = False,
    ) -> None:
        self._repertoire = Repertoire(clips, rng)
        self._reveal = settings.reveal
        self._oracle = Oracle(self._repertoire, rng)
        self._performer = Performer(self._repertoire)
        self._reminder = Reminder(settings.reminder_seconds, settings.max_reminders)
        self._fault_notices = FaultNotices()
        self._fault_notices.bad_settings = bad_settings
        self._button = Button(settings.volume)
        self._has_reader, self._enrolled = settings.reader != "none", enrolled
        self._enrolment: Enrolment | None = None

        self._now = 0.0
        self._mode: Mode = "off"
        self._started = False
        self._first_wave_lapses = inf
        self._closing_thunder_ends = -inf
        self._cut_off = False
        self._forget_the_game()

        self.deadline = inf
        """When he next needs a TimePassed event."""

    @property
    def busy(self) -> bool:
        """From the moment an utterance is due until its last word."""
        return self._awake and (self._performer.speaking is not None or self._performer.due < inf)

    def handle(self, now: float, event: Event) -> list[Cue]:
        self._now = now
        cues = self._performer.cues = []
        if now >= self._first_wave_lapses:
            self._forget_first_wave()
        self._dispatch(event)
        if now >= self._button.workshop_due:
            self._open_the_workshop()
        self.deadline = min(self._keep_time() if self._awake else inf, self._button.workshop_due)
        return cues

    @property
    def _awake(self) -> bool:
        """With no speaker he holds still, and takes up where he left off once it is back."""
        return self._mode != "off" and not self._fault_notices.mute

    @property
    def _spent(self) -> bool:
        return self._reading.over

    @property
    def _can_identify_disks(self) -> bool:
        return self._has_reader and self._enrolled and not self._fault_notices.is_faulty("reader")

    def _cue(self, cue: Cue) -> None:
        self._performer.cues.append(cue)

    def _dispatch(self, event: Event) -> None:
        if isinstance(event, events.Slid | events.Waved | events.Pressed | events.Released):
            self._reminder.touch(self._now)
        match event:
            case events.Slid(mode):
                self._slid(mode)
            case events.Waved(in_the_dark) if self._awake and not self._enrolment:
                self._cut_hint_short()
                if not self.busy:
                    self._waved(in_the_dark)
            case events.Sighted(disk, uid) if self._awake and self._mode == "fortune":
                self._sighted(disk, uid)
            case events.Pressed():
                self._button.press(self._now)
            case events.Released() if self._button.release(self._now) and self._awake:
                self._repeat_clicked()
            case _:
                self._take_news(event)

    def _take_news(self, event: Event) -> None:
        match event:
            case events.Saved(ok):
                self._fault_notices.unsaved, self._enrolled = not ok, True
            case events.Finished():
                self._performer.finished(self._now)
                self._reminder.postpone(self._now)
            case events.Unplayable(clip):
                self._fault_notices.bad_settings = True
                self._performer.reword(clip)
            case events.Stocked(kind, clips):
                self._performer.restock(kind, clips)
            case events.Health(part, ok):
                self._health_changed(part, ok)

    def _keep_time(self) -> float:
        """Do whatever has fallen due, and say when the next thing will."""
        now, performer = self._now, self._performer
        if self._cut_off:
            self._cut_off = False
            performer.repeat()
        if performer.speaking:
            return inf
        if self._enrolment:
            self._enrolment.keep_time(now)
        if not performer.speaking:
            performer.act(now)
        if now >= self._button.volume_due and not self.busy:
            self._cue(Volume(self._button.next_volume(now)))
            performer.notice("volume")
        if self.busy:
            return inf if performer.speaking else performer.due
        return min(
            self._while_idle(), self._button.volume_due, self._enrolment.due if self._enrolment else inf
        )

    def _while_idle(self) -> float:
        now, performer = self._now, self._performer
        if self._first_wave_lapses < inf:
            return self._first_wave_lapses

        if complaint := self._fault_notices.pending(self._mode):
            if now >= performer.quiet_at:
                self._fault_notices.made(complaint)
                performer.notice(complaint)
            return performer.quiet_at
        if now >= self._reminder.due:
            self._reminder.give(now)
            performer.thunder(now)
        return self._reminder.due

    # The switch

    def _slid(self, mode: Mode) -> None:
        self._mode, self._enrolment, self._cut_off = mode, None, False
        self._fall_silent()
        self._fault_notices.slid()
        self._button.slid(self._now)
        self._cue(Power(sensor=mode != "off", reader=mode == "fortune"))
        self._performer.plan(self._now, self._make_an_entrance)
        if mode == "off":
            self._forget_the_game()
            if not self._started:
                self._cue(Shine("alive"))
        self._started = True

    def _open_the_workshop(self) -> None:
        """REPEAT has been held through a slide."""
        self._button.workshop_due = inf
        if self._mode == "game":
            self._cue(Examine())
        elif self._mode == "fortune" and self._awake:
            self._fall_silent()
            self._performer.plan(self._now, self._begin_enrolment)

    def _begin_enrolment(self) -> None:
        def leave() -> None:
            self._performer.plan(self._now, self._make_an_entrance)

        if self._has_reader:
            self._enrolment = Enrolment(self._performer, self._now, self._enrolled, leave)
        else:
            self._performer.notice("no_reader")
            leave()

    def _make_an_entrance(self) -> None:
        self._enrolment = None
        if self._spent:
            self._ask_for_rest()
            return
        thunder = "long_thunder" if self._mode == "fortune" else "thunder"
        if self._performer.put_off(self._make_an_entrance, thunder):
            return
        self._reading = Reading(self._repertoire, self._reveal)
        self._performer.thunder(self._now, long=self._mode == "fortune")
        if self._mode == "fortune":
            self._performer.plan(self._performer.quiet_at, self._greet)

    def _greet(self) -> None:
        if not self._performer.put_off(self._greet, "greeting"):
            self._reading.choice.start_afresh()
            self._performer.say(Say("greeting", self._repertoire.draw("greeting")))

    def _forget_the_game(self) -> None:
        self._reading = Reading(self._repertoire, self._reveal)
        self._performer.last_said = None
        self._dark_override = DarkOverride(self._performer)
        self._next_rest = -inf

    def _fall_silent(self) -> None:
        self._forget_first_wave()
        self._performer.hush()
        self._closing_thunder_ends = -inf
        if self._mode != "off" and self._fault_notices.mute:
            self._cue(Blink())

    def _health_changed(self, part: PartName, ok: bool) -> None:
        self._fault_notices.note(part, ok)
        if part == "speaker" and self._mode != "off":
            # A dead card is noticed late, so the players may have heard none of what was sounding.
            if (speaking := self._performer.speaking) and speaking.kind != "notice":
                self._cut_off = True
            if self._now < self._closing_thunder_ends:
                self._performer.plan(self._now, self._end_the_game)
            self._fall_silent()
            self._reminder.postpone(self._now)

    # Waves

    def _waved(self, in_the_dark: bool) -> None:
        if self._spent:
            if self._now >= self._next_rest:
                self._ask_for_rest()
        elif in_the_dark and not self._dark_override.granted:
            self._dark_override.offer(self._now)
        elif self._first_wave_lapses == inf:
            self._performer.play("whoosh", "flash")
            self._cue(Glow(on=True))
            self._first_wave_lapses = self._now + FIRST_WAVE_LAPSES
            self._reading.choice.first_wave(self._now)
            self._dark_override.withdraw()  # The lamp is on again, and REPEAT has its own job.
        else:
            self._performer.play("whoosh", "flash")
            self._cue(Glow(on=False))
            self._first_wave_lapses = inf
            self._reading.choice.second_wave(self._now)
            self._performer.plan(self._now + REPLY_DELAY, self._reply)

    def _forget_first_wave(self) -> None:
        if self._first_wave_lapses < inf:
            self._first_wave_lapses = inf
            self._reading.choice.forget_waves()
            self._cue(Glow(on=False))

    def _sighted(self, disk: int | None, uid: bytes) -> None:
        if self._enrolment:
            self._enrolment.sighted(self._now, uid)
        elif not self._spent:
            speaking = self._performer.speaking is not None
            if self._reading.choice.sight(self._now, disk, self.busy, speaking):
                self._performer.play("chime")

    def _reply(self) -> None:
        kinds = self._oracle.kinds if self._mode == "game" else self._reading.kinds
        if self._performer.put_off(self._reply, *kinds):
            return
        self._performer.say(self._oracle.answer() if self._mode == "game" else self._reading.tell())
        if self._spent:
            self._performer.plan(self._now, self._end_the_game)
        elif self._reading.wants_hint and self._can_identify_disks:
            self._performer.plan(self._now, self._hint)

    def _hint(self) -> None:
        if self._now < self._performer.quiet_at:
            self._performer.plan(self._performer.quiet_at, self._hint)
        elif self._can_identify_disks:
            self._reading.hints += 1
            self._performer.notice("closer")

    def _cut_hint_short(self) -> None:
        if self._performer.about_to(self._hint):
            self._performer.cancel()
        elif self._performer.giving("closer"):
            self._performer.hush()

    def _end_the_game(self) -> None:
        self._performer.thunder(self._now, long=True)
        self._next_rest = self._closing_thunder_ends = self._performer.quiet_at

    def _ask_for_rest(self) -> None:
        self._performer.notice("rest")
        self._next_rest = self._now + _REST_EVERY

    # REPEAT

    def _repeat_clicked(self) -> None:
        if self._enrolment:
            self._enrolment.clicked(self._now)
        elif not self._dark_override.accept(self._now) and not self.busy:
            self._performer.repeat()
            # He cannot be waved at while he speaks, so that time is not held against a first wave.
            self._first_wave_lapses += self._performer.seconds
