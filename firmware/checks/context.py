"""What a check has to work with.

A check that takes time is a generator, which yields at the end of each turn of the loop and so never
holds it up. What it yields is whether it is waiting for a person.
"""

from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, Protocol, TypeVar

from firmware.checks.resting import RestingStats
from firmware.cues import Play, Say
from firmware.home.folder import Home
from firmware.home.writer import HomeWriter
from firmware.reports import Result
from firmware.stage.light import Light
from firmware.stage.shows import speech_flashes
from firmware.stage.sound import Sound
from hal.description import Remedy
from hal.ports import Parts, Sample

T = TypeVar("T")
Turns = Generator[bool, None, T]

_PAUSE_BEFORE_SPEECH = 0.3


class Outcome(NamedTuple):
    """The result of one check."""

    result: Result
    found: str
    remedy: Remedy = Remedy("")
    unanswered: bool = False
    """All that is known is that nothing happened, so it holds only if somebody was there."""


class Operator(Protocol):
    """The operator, reached by speech or at a terminal."""

    patience: float
    """Seconds to wait for a response."""
    by_ear: bool
    """Requests go through the speaker, and REPEAT is the only way to reply."""

    def request(self, context: "CheckContext", name: str) -> Turns[None]:
        """Returns as the request begins, so that a quick response is not missed."""

    def colour(self, context: "CheckContext") -> Turns[int | None]:
        """The colour seen in the ball: 0 for nothing, 1 to 3 for red, green and blue, None if unknown."""

    def heard(self, context: "CheckContext") -> Turns[bool | None]:
        """Whether the speaker was heard."""


class CheckContext:
    """The parts, the settings, the operator and the results so far."""

    def __init__(
        self,
        parts: Parts,
        home: Home,
        writer: HomeWriter,
        sound: Sound,
        light: Light,
        person: Operator | None,
    ) -> None:
        self.parts, self.home, self.settings = parts, home, home.settings
        self.sound, self.light = sound, light
        self.writer, self.person = writer, person
        self.now = 0.0
        self.outcomes: dict[str, Outcome] = {}
        self.trace: list[tuple[float, Sample]] = []
        self.at_rest: dict[int, RestingStats] = {}
        """By the number of pulses: one, and as many as the settings have."""
        self.answered = False
        """Somebody has carried out a request."""

    def passed(self, check: str) -> bool:
        return check in self.outcomes and self.outcomes[check].result == "ok"

    def during(self, seconds: float) -> Iterator[None]:
        """To be looped over, with a yield in the body."""
        until = self.now + seconds
        while self.now < until:
            yield

    def until_timeout(self) -> Iterator[None]:
        """The same, for the rest of a request and the time that a person has to respond."""
        assert self.person
        while not self.sound.silent:
            yield
        yield from self.during(self.person.patience)

    def pause(self, seconds: float) -> Turns[None]:
        return (False for _ in self.during(seconds))

    def run_job(self, job: Callable[[], None], seconds: float) -> Turns[bool]:
        """Do a slow job on the SD card while the loop turns, and say whether it was done in so long."""
        doing = self.writer.start(job)
        for _ in self.during(seconds):
            if doing.done():
                doing.result()
                return True
            yield False
        return False

    def request(self, name: str) -> Turns[None]:
        assert self.person
        return self.person.request(self, name)

    def quiet(self) -> Turns[bool]:
        """Wait for silence, and return whether the speaker stayed open."""
        held = True
        while not self.sound.silent:
            yield False
            held = held and self.sound.supervisor.is_open
        return held

    def begin_saying(self, name: str) -> Turns[bool]:
        yield from self.quiet()
        yield from self.pause(_PAUSE_BEFORE_SPEECH)
        while (clips := self.sound.first_of(f"notice/{name}")) is None:
            yield False
        utterance = Say("notice", clips)
        begun = bool(utterance.clips) and self.sound.say(self.now, utterance)
        if begun and not self.light.lit:  # A colour that is being asked about must stay pure.
            self.light.shine(self.now, speech_flashes(utterance))
        return begun

    def say(self, name: str) -> Turns[bool]:
        """Say a notice, and tell whether all of it reached the sound card."""
        return (yield from self.begin_saying(name)) and (yield from self.quiet())

    def play(self, effect: str) -> None:
        for clip in self.sound.first_of(effect) or ():
            self.sound.play(self.now, Play(clip))
