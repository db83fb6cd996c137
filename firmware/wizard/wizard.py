"""Routes each event to the current mode, and holds what all modes share."""

from collections.abc import Iterable
from math import inf
from random import Random

from firmware import events
from firmware.cues import Blink, Cue, EnableInputs, Volume
from firmware.events import Event, Position
from firmware.settings import Settings
from firmware.wizard.button import Button
from firmware.wizard.dark_override import DarkOverride
from firmware.wizard.decks import ClipDecks
from firmware.wizard.fault_notices import FaultNotices
from firmware.wizard.fortune import FortuneMode
from firmware.wizard.game import GameMode
from firmware.wizard.mode import Mode, OffMode
from firmware.wizard.reminder import Reminder
from firmware.wizard.voice import Voice
from sounds.library import Clip

MODES: dict[Position, type[Mode]] = {"off": OffMode, "game": GameMode, "fortune": FortuneMode}


class Wizard:
    """The rules, with no I/O and no clock: events go in with their times, and cues come out."""

    def __init__(
        self,
        clips: Iterable[Clip],
        settings: Settings,
        rng: Random,
        bad_settings: bool,
        enrolled: bool = False,
    ) -> None:
        self.settings, self.rng, self.disks_enrolled = settings, rng, enrolled
        self.decks = ClipDecks(clips, rng)
        self.voice = Voice(self.decks)
        self.dark_override = DarkOverride(self.voice)
        self.starting_up = True
        self.game_over = False
        """The last fortune has been told, and no new game begins until the switch has been at OFF."""
        self.deadline = inf
        """When the next TimePassed event is needed."""

        self._reminder = Reminder(settings.reminder_seconds, settings.max_reminders)
        self._faults = FaultNotices(bad_settings)
        self._button = Button(settings)
        self._speech_lost = False
        self._modes = {position: mode(self) for position, mode in MODES.items()}
        self._mode = self._modes["off"]

    @property
    def active(self) -> bool:
        """With no speaker the mode is paused, and goes on once it is back."""
        return self._mode.awake and "speaker" not in self._faults.faulty_parts

    @property
    def busy(self) -> bool:
        return self.active and self.voice.busy

    @property
    def can_identify_disks(self) -> bool:
        return (
            self.settings.reader != "none"
            and self.disks_enrolled
            and "reader" not in self._faults.faulty_parts
        )

    def handle(self, now: float, event: Event) -> list[Cue]:
        self.voice.now, self.voice.cues = now, []
        if isinstance(event, events.Slid | events.Pressed | events.Released):
            self._reminder.restart(now)
            self._on_control(now, event)
        elif isinstance(event, events.Waved) and self.active:
            self._reminder.postpone(now)  # It may be a moth, so reminders that have ended stay ended.
            self._mode.waved(event.in_the_dark)
        elif isinstance(event, events.TagSeen) and self.active:
            self._mode.tag_seen(event.disk, event.uid)
        else:
            self._on_status(now, event)
        if now >= self._button.long_hold_due:
            self._button.end_hold()
            self._mode.long_hold()
        self.deadline = min(self._tick(now) if self.active else inf, self._button.long_hold_due)
        return self.voice.cues

    def change_mode(self, mode: Mode) -> None:
        self._mode = mode
        mode.enter()

    def _on_control(self, now: float, event: Event) -> None:
        match event:
            case events.Slid(position):
                mode = self._modes[position]
                self._cut_off(blink=mode.awake)
                self._faults.slid()
                self._button.slid(now, holdable=mode.awake)
                self.voice.plan(None)
                self.voice.cues.append(EnableInputs(sensor=mode.awake, reader=mode.reads_tags))
                self.change_mode(mode)
                self.starting_up = self._speech_lost = False
            case events.Pressed():
                self._button.press(now)
            case events.Released() if self._button.release(now) and self.active:
                self._mode.clicked()

    def _on_status(self, now: float, event: Event) -> None:
        match event:
            case events.SpeechEnded(seconds):
                if self.voice.speaking and self.voice.speaking.kind != "notice":
                    self._reminder.restart(now)
                self.voice.speech_ended(seconds)
                self._reminder.postpone(now)
            case events.EffectEnded(kind):
                self.voice.effects.discard(kind)
            case events.Unplayable(clip):
                self._faults.bad_settings = True
                self.voice.discard(clip)
            case events.Saved(ok):
                self._faults.unsaved, self.disks_enrolled = not ok, True
            case events.Health(part, ok):
                self._faults.note(part, ok)
                if part == "speaker" and self._mode.awake:
                    self._on_speaker_change(now)

    def _on_speaker_change(self, now: float) -> None:
        # A dead sound card is noticed late, so the players may have heard none of what was sounding.
        if (speaking := self.voice.speaking) and speaking.kind != "notice":
            self._speech_lost = True
        self._mode.interrupted()
        self._cut_off(blink=True)
        self._reminder.postpone(now)

    def _cut_off(self, blink: bool) -> None:
        self.voice.hush()
        if blink and "speaker" in self._faults.faulty_parts:
            self.voice.cues.append(Blink())

    def _tick(self, now: float) -> float:
        """Do whatever has fallen due, and say when the next thing will."""
        voice = self.voice
        if self._speech_lost:
            self._speech_lost = False
            voice.repeat()
        if not voice.speaking:
            self._mode.tick()
            voice.tick()
        if now >= self._button.volume_due and not voice.busy:
            voice.cues.append(Volume(self._button.next_volume(now)))
            voice.notice("volume")
        if voice.busy:
            return inf if voice.speaking else voice.due
        idle_due = inf if self._mode.between_waves else self._idle(now)
        return min(self._mode.due, self._button.volume_due, idle_due)

    def _idle(self, now: float) -> float:
        """Name a fault, or give the reminder."""
        if notice := self._faults.pending(self._mode.reads_tags):
            if now >= self.voice.quiet_at:
                self._faults.given.add(notice)
                self.voice.notice(notice)
            return self.voice.quiet_at
        if now >= self._reminder.due:
            self._reminder.give(now)
            self.voice.play("thunder", "lightning")
        return self._reminder.due
