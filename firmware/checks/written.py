"""The self-check at a terminal: requests are printed, so it needs neither the speaker nor REPEAT."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from firmware.checks.checklist import finding, run_checks, take_turn, warm_up
from firmware.checks.context import CheckContext, Operator, Outcome, Turns
from firmware.home.folder import Home
from firmware.home.writer import HomeWriter
from firmware.reports import Checked
from firmware.stage.light import Light
from firmware.stage.sound import Sound
from hal.ports import Parts

T = TypeVar("T")

REQUESTS = {
    "check_off": "Slide the switch to OFF.",
    "check_game": "Slide the switch to GAME.",
    "check_fortune": "Slide the switch to FORTUNE.",
    "check_press": "Press REPEAT, and let go.",
    "check_colour": "Is the ball red, green, blue or dark? Type r, g, b or d, and Enter.",
    "check_wave": "Wave a hand about 5 cm over the ball.",
    "check_tag": "Hold a disk on top of the ball.",
    "check_heard": "Did you hear him speak at the start? Type y or n, and Enter.",
}

_WARM_UP = 0.5


class TerminalOperator:
    """A person who reads requests at a terminal and types the answers."""

    patience = 20.0
    by_ear = False

    def __init__(self, prompt: Callable[[str], None], typed: Callable[[], str | None]) -> None:
        """`prompt` is given a key of REQUESTS. `typed` gives a line if one is ready, and never waits."""
        self._prompt, self._typed = prompt, typed

    def request(self, context: CheckContext, name: str) -> Turns[None]:
        while self._typed():  # What was typed before a question is no answer to it.
            yield False
        self._prompt(name)

    def colour(self, context: CheckContext) -> Turns[int | None]:
        return self._choose(context, "check_colour", {"d": 0, "r": 1, "g": 2, "b": 3})

    def heard(self, context: CheckContext) -> Turns[bool | None]:
        return self._choose(context, "check_heard", {"y": True, "n": False})

    def _choose(self, context: CheckContext, question: str, answers: Mapping[str, T]) -> Turns[T | None]:
        yield from self.request(context, question)
        for _ in context.until_timeout():
            if line := self._typed():
                if (letter := line.strip().lower()[:1]) in answers:
                    return answers[letter]
                self._prompt(question)
            yield True
        return None


class WrittenCheck:
    """Runs the checks for `zandar doctor`."""

    def __init__(
        self,
        parts: Parts,
        home: Home,
        person: Operator | None,
        show: Callable[[float, Checked], None],
        devices: bool = True,
    ) -> None:
        """With `devices` false they are another program's, and none is touched."""
        settings = home.settings
        library = replace(home.library, custom=())  # The built-in clips are known to be good.
        sound = Sound(parts.speaker, library, settings, Random(0), _ignore, _ignore)
        light = Light(parts.ball, settings.brightness, _ignore, _ignore)
        self._context = CheckContext(parts, home, HomeWriter(home.folder), sound, light, person)
        self._show, self._devices = show, devices
        self._turns = self._proceed()
        self.failed: list[str] = []
        self.finished = False

    def step(self, now: float) -> bool:
        """Take one turn, and say whether there are more."""
        self.finished = take_turn(self._context, self._turns, now, self._devices) is None
        return not self.finished

    def close(self) -> None:
        self._turns.close()
        self._context.writer.close()
        self._context.light.supervisor.close()
        self._context.sound.supervisor.close()
        self._context.sound.close()

    def _proceed(self) -> Turns[None]:
        if self._devices:
            yield from warm_up(self._context, _WARM_UP)
        yield from run_checks(self._context, self._tell, self._devices)

    def _tell(self, name: str, outcome: Outcome) -> Turns[None]:
        self._show(self._context.now, finding(name, outcome))
        if outcome.result == "failed":
            self.failed.append(name)
        yield False


def _ignore(*_: object) -> None:
    """No wizard is listening."""
