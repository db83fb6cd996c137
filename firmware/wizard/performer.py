"""His one mouth: what he is saying, what he is about to do, and what he last said."""

from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from firmware.cues import Cue, Fetch, Hush, Play, Say, Shine, Show
from firmware.wizard.repertoire import Repertoire, in_one_voice
from sounds.library import Clip

_BREATH = 0.3


class Performer:
    """Collects cues, and holds the one action that is due next."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._repertoire = repertoire
        self.cues: list[Cue] = []
        self.speaking: Say | None = None
        self.last_said: Say | None = None
        self.quiet_at = -inf
        """When the thunder has died down and he has drawn breath."""
        self.due = inf
        self._action: Callable[[], None] | None = None
        self._awaited: tuple[str, int | None] | None = None

    @property
    def seconds(self) -> float:
        """The length of what he is saying."""
        return self.speaking.seconds if self.speaking else 0.0

    def plan(self, due: float, action: Callable[[], None]) -> None:
        self.due, self._action = due, action

    def cancel(self) -> None:
        self.due, self._action = inf, None

    def about_to(self, action: Callable[[], None]) -> bool:
        return not self.speaking and self._action == action

    def giving(self, notice: str) -> bool:
        """Whether this notice is sounding, or waits for the owner's clip."""
        clips = self.speaking.clips if self.speaking else ()
        kinds = [self._awaited[0]] if self._awaited else [clip.kind for clip in clips]
        return f"notice/{notice}" in kinds

    def act(self, now: float) -> None:
        if self._action and now >= self.due:
            action, self._action, self.due = self._action, None, inf
            action()

    def put_off(self, action: Callable[[], None], *kinds: str) -> bool:
        """If the owner's clips of these kinds are not ready, ask for them, and keep the action due."""
        if lacking := self._repertoire.lacks(kinds):
            self.cues.append(Fetch(kinds))
            self.plan(-inf, action)
        return lacking

    def play(self, kind: str, show: Show | None = None) -> float:
        """Start an effect, and give its length."""
        clips = self._repertoire.draw(kind)
        self.cues += map(Play, clips)
        if show:
            self.cues.append(Shine(show))
        return sum(clip.seconds for clip in clips)

    def thunder(self, now: float, long: bool = False) -> None:
        seconds = self.play("long_thunder", "storm") if long else self.play("thunder", "lightning")
        self.quiet_at = now + seconds

    def say(self, utterance: Say) -> None:
        if not utterance.clips:
            return
        self.cues.append(utterance)
        self.speaking = utterance
        # Players have bet on what he last said, so a notice does not take its place.
        if utterance.kind != "notice":
            self.last_said = utterance

    def notice(self, name: str) -> None:
        self._announce(f"notice/{name}", None)

    def name(self, disk: int) -> None:
        self._announce(f"subject/{disk:02}", disk)

    def restock(self, kind: str, clips: tuple[Clip, ...] | None) -> None:
        self._repertoire.restock(kind, clips)
        if self._awaited and self._awaited[0] == kind:
            self._announce(*self._awaited)

    def repeat(self) -> None:
        if self.last_said:
            self.say(replace(self.last_said, repeat=True))

    def finished(self, now: float) -> None:
        self.speaking = None
        self.quiet_at = max(self.quiet_at, now + _BREATH)

    def reword(self, bad: Clip) -> None:
        """Never use this clip again, and start afresh without it if he was in the middle of it."""
        self._repertoire.discard(bad)
        if self.speaking and bad in self.speaking.clips:
            utterance, self.speaking = self.speaking, None
            at = utterance.clips.index(bad)
            clips = utterance.clips[:at] + self._repertoire.draw(bad.kind) + utterance.clips[at + 1 :]
            self.say(replace(utterance, clips=in_one_voice(clips)))

    def hush(self) -> None:
        self.cues.append(Hush())
        self.speaking = self._awaited = None
        self.quiet_at = -inf

    def _announce(self, kind: str, disk: int | None) -> None:
        if self._awaited:
            self.speaking = self._awaited = None
        if self._repertoire.lacks([kind]):
            # He counts as speaking while he waits, so that nothing else takes its turn.
            self.speaking, self._awaited = Say("notice", ()), (kind, disk)
            self.cues.append(Fetch((kind,)))
        else:
            self.say(Say("notice", self._repertoire.draw(kind), disk))
