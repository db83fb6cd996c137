"""The self-check with no screen: requests are spoken, REPEAT answers, and the report goes to the SD card."""

from collections.abc import Mapping
from contextlib import suppress

from firmware.checks import report_files
from firmware.checks.checklist import CHECKS, finding, run_checks, take_turn, warm_up
from firmware.checks.context import CheckContext, Outcome, Turns
from firmware.events import Saved
from firmware.home.folder import Home
from firmware.home.text import SaveError
from firmware.home.writer import HomeWriter
from firmware.reports import Watcher
from firmware.senses.controls_input import BUTTON_SETTLES, SWITCH_SETTLES, Debouncer
from firmware.stage.light import Light
from firmware.stage.shows import blinks
from firmware.stage.sound import Sound
from hal.ports import PartError, Parts

CODES = {"ball": 1, "speaker": 2, "controls": 3, "sensor": 4, "reader": 5, "supply": 6, "system": 7}

_WARM_UP = 2.5  # Longer than a supervisor leaves between tries.
_WARM_UP_AT_BOOT = 20.0  # The service starts before the system has found its devices.
_LAST_PRESS = 1.5
_MAY_OPEN_THE_SWITCH = ("check_off", "check_fortune")  # OFF lies between the others on some switches.
_LONGEST_SAVE = 30.0
_CODE_REPEATS = 3
_BETWEEN_CODES = 2.5


class _SpokenOperator:
    patience = 12.0
    by_ear = True
    asked = ""
    """The latest request."""

    def request(self, context: CheckContext, name: str) -> Turns[None]:
        yield from context.begin_saying(name)
        self.asked = name

    def colour(self, context: CheckContext) -> Turns[int | None]:
        yield from self.request(context, "check_colour")
        button = Debouncer(context.parts.controls.read().repeat, BUTTON_SETTLES)
        presses, pressed_at = 0, 0.0
        for _ in context.until_timeout():
            if button.changed(context.now, context.parts.controls.read().repeat) and button.value:
                presses, pressed_at = presses + 1, context.now
            if presses and context.now - pressed_at > _LAST_PRESS:
                break
            yield not presses
        return presses

    def heard(self, context: CheckContext) -> Turns[bool | None]:
        """To ask would prove no more than the other requests have."""
        yield False
        return context.answered


class SpokenCheck:
    """Runs the checks inside the firmware's loop, and says each remedy aloud."""

    def __init__(
        self,
        parts: Parts,
        home: Home,
        sound: Sound,
        light: Light,
        writer: HomeWriter,
        watcher: Watcher,
        booting: bool,
    ) -> None:
        """The sound and the light are play's own, so that the amplifier does not pop and flashes add up."""
        self._operator = _SpokenOperator()
        self._context = CheckContext(parts, home, writer, sound, light, self._operator)
        self._watcher = watcher
        self._said: set[tuple[str, ...]] = set()
        self._booting = booting
        self._was_on = not booting  # A switch that has been at OFF since start-up may be dead.
        self._on = Debouncer(not booting, SWITCH_SETTLES)
        self._off_expected = self._controls_open = self.called_off = False
        self._open_controls()
        self._turns = self._proceed()
        self.waiting = False
        """For a person."""

    def step(self, now: float) -> bool:
        """Take one turn, and say whether there are more."""
        if self._switched_off(now):
            self.called_off = True
            self._turns.close()
            self._context.sound.hush(now)
            self._context.light.hush()
            return False
        waiting = take_turn(self._context, self._turns, now)
        self.waiting = bool(waiting)
        return waiting is not None

    def _proceed(self) -> Turns[None]:
        context = self._context
        yield from warm_up(context, _WARM_UP_AT_BOOT if self._booting else _WARM_UP)
        self._open_controls()
        yield from run_checks(context, self._tell)
        self._open_controls()  # The checks have closed them, and OFF must still be felt.
        outcomes = context.outcomes if context.answered else _with_nobody_there(context.outcomes)
        faulty = {check.group for check in CHECKS if outcomes[check.name].result == "failed"}
        saved = yield from self._save(report_files.files(context, outcomes))
        yield from context.say("check_bad" if faulty else "check_good")
        yield from context.say("check_saved" if saved else "cannot_save")
        if not (context.answered and context.sound.supervisor.is_open):
            yield from self._blink(sorted(CODES[part] for part in faulty))

    def _open_controls(self) -> None:
        with suppress(PartError):
            self._controls_open = False
            self._context.parts.controls.open()
            self._controls_open = True

    def _switched_off(self, now: float) -> bool:
        """OFF is no closed contact, which is also how a loose wire and the way to FORTUNE can look."""
        if not self._controls_open:
            return False
        with suppress(PartError):
            game, fortune, _ = self._context.parts.controls.read()
            self._on.changed(now, game or fortune)
        if self._on.value and self._on.raw:
            self._was_on, self._off_expected = True, self._operator.asked in _MAY_OPEN_THE_SWITCH
        if self._on.value or not self._was_on:
            return False
        if (switch := self._context.outcomes.get("switch")) is None:
            return not self._off_expected
        return not (self._booting and switch.result == "failed" and not switch.unanswered)

    def _tell(self, name: str, outcome: Outcome) -> Turns[None]:
        if name == "pins":
            self._controls_open = outcome.result == "ok"
        self._watcher(self._context.now, finding(name, outcome))
        yield False
        if (notices := outcome.remedy.notices) not in self._said:
            self._said.add(notices)
            for notice in notices:
                yield from self._context.say(notice)

    def _save(self, files: Mapping[str, bytes]) -> Turns[bool]:
        def save() -> None:
            for name, content in files.items():
                self._context.writer.save(name, content)

        try:
            return (yield from self._context.run_job(save, _LONGEST_SAVE))
        except SaveError as error:
            self._watcher(self._context.now, Saved(ok=False, reason=str(error)))
            return False

    def _blink(self, codes: list[int]) -> Turns[None]:
        for code in codes * _CODE_REPEATS:
            yield from self._context.pause(_BETWEEN_CODES)
            show = blinks(code)
            self._context.light.shine(self._context.now, show)
            yield from self._context.pause(show[-1].start)
        yield from self._context.pause(_BETWEEN_CODES)


def _with_nobody_there(outcomes: Mapping[str, Outcome]) -> dict[str, Outcome]:
    """A part is not to blame for a request that nobody may have heard."""
    return {
        name: Outcome("skipped", f"Nobody answered. {outcome.found}") if outcome.unanswered else outcome
        for name, outcome in outcomes.items()
    }
