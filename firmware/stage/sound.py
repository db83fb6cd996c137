"""Effects and speech."""

from collections import deque
from collections.abc import Callable
from math import inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware.cues import Play, Say
from firmware.events import Emit, Finished, Unplayable
from firmware.reports import Stopped, Watcher
from firmware.supervisor import Supervisor
from hal.ports import ClipError, Speaker
from sounds.library import EFFECTS, EFFECTS_IN_MEMORY, Clip, Library

if TYPE_CHECKING:
    from firmware.stage.custom_clips import CustomClipCache

_DUCKED = 0.25


def affordable(library: Library, rng: Random) -> Library:
    """Effects are held in memory. If there are too many, each start gets a different few."""
    clips = [clip for clip in library.clips if clip.kind not in EFFECTS_IN_MEMORY]
    for kind, most in EFFECTS_IN_MEMORY.items():
        effects = [clip for clip in library.clips if clip.kind == kind]
        clips += rng.sample(effects, most) if len(effects) > most else effects
    return replace(library, clips=tuple(clips))


def _gain(volume: int) -> float:
    return (volume / 100) ** 2  # The square makes equal steps sound about equal.


class Sound:
    """Goes by each clip's known length and never waits on the mixer, so no clip can hang him."""

    def __init__(
        self, speaker: Speaker, library: Library, volume: int, rng: Random, emit: Emit, watcher: Watcher
    ) -> None:
        # Even one failure cuts him off in mid-word, and the wizard has to know.
        self.part = Supervisor("speaker", speaker, emit, strikes=1, prepare=self._prepare)
        self.library = affordable(library, rng)
        self._gain = _gain(volume)
        self._emit = emit
        self._watcher = watcher
        self._coming: deque[tuple[float, Clip]] = deque()
        self._speech_ends = inf
        self._effects_end = -inf
        self._custom_clips: CustomClipCache | None = None
        if library.custom:
            from firmware.stage import custom_clips  # Most units have no use for its threads and processes.

            # It has dice of its own, so that the decoder's pace cannot touch his answers.
            self._custom_clips = custom_clips.CustomClipCache(
                library.custom, Random(rng.random()), emit, speaker.real_time
            )

    def close(self) -> None:
        if self._custom_clips:
            self._custom_clips.close()

    def fetch(self, kinds: tuple[str, ...]) -> None:
        if self._custom_clips:
            self._custom_clips.want(kinds)

    def first_of(self, kind: str) -> tuple[Clip, ...] | None:
        """A clip of this kind, if there is any, in the owner's voice if possible. None means ask again."""
        if self._custom_clips and (own := self._custom_clips.ready(kind)) is not None:
            self._custom_clips.want((kind,))
            return own[:1] or None
        return tuple(clip for clip in self.library.clips if clip.kind == kind)[:1]

    @property
    def idle(self) -> bool:
        """`step` has nothing to do until the next cue."""
        return self._speech_ends == inf and not self._custom_clips

    def silent(self, now: float) -> bool:
        return self._speech_ends == inf and now >= self._effects_end

    def play(self, now: float, cue: Play) -> None:
        if self.part.use(now, lambda speaker: self._try(speaker.play_effect, cue.clip)):
            self._effects_end = max(self._effects_end, now + cue.clip.seconds)
            self._watcher(now, cue)

    def say(self, now: float, cue: Say) -> bool:
        """Begin an utterance, and say whether it could be begun."""
        if self._custom_clips:
            self._custom_clips.said(cue)
        if not self._speak(now, cue.clips[0]):
            return False
        self._coming = deque((now + start, clip) for start, clip in cue.timeline[1:])
        self._speech_ends = now + cue.seconds
        self._set_effects(now, _DUCKED)
        self._watcher(now, cue)
        return True

    def set_volume(self, now: float, volume: int) -> None:
        self._gain = _gain(volume)
        self._set_effects(now, 1.0)

    def hush(self, now: float) -> None:
        if not self.silent(now):
            self._watcher(now, Stopped())
            self.part.use(now, lambda speaker: speaker.stop())
            self._effects_end = -inf
            self._end_speech(now)

    def check(self, now: float) -> None:
        self.part.use(now, lambda speaker: speaker.check(now))

    def step(self, now: float) -> None:
        if self._custom_clips:
            self._custom_clips.step(now)
        if self._coming:
            start, clip = self._coming[0]
            if now >= start:
                self._coming.popleft()
                self._speech_ends += now - start  # A late start must not cost him his last word.
                if not self._speak(now, clip):
                    self.hush(now)
        elif now >= self._speech_ends:
            self._end_speech(now)
            self._emit(Finished())

    def _prepare(self, speaker: Speaker) -> None:
        speaker.set_gains(self._gain, self._gain)
        wanted = set(EFFECTS) - {clip.kind for clip in self.library.custom}
        for clip in self.library.clips:
            if clip.kind in wanted:
                self._try(speaker.load_effect, clip)

    def _speak(self, now: float, clip: Clip) -> bool:
        return bool(self.part.use(now, lambda speaker: self._try(speaker.play_speech, clip)))

    def _end_speech(self, now: float) -> None:
        self._coming.clear()
        self._speech_ends = inf
        self._set_effects(now, 1.0)

    def _set_effects(self, now: float, level: float) -> None:
        self.part.use(now, lambda speaker: speaker.set_gains(self._gain, self._gain * level))

    def _try(self, action: Callable[[Path], None], clip: Clip) -> bool:
        try:
            action(self.library.path(clip))
        except ClipError as error:
            self._emit(Unplayable(clip, str(error)))
            if self._custom_clips:
                self._custom_clips.reject(clip)
            return False
        return True
