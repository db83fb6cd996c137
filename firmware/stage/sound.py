"""Effects and speech."""

from collections import deque
from collections.abc import Callable
from math import inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware.cues import Play, Say
from firmware.events import EffectEnded, Emit, SpeechEnded, Unplayable
from firmware.reports import Stopped, Watcher
from firmware.settings import Settings
from firmware.stage.dubbing import Dubber
from firmware.supervisor import Supervisor
from hal.ports import ClipError, Speaker
from sounds.library import EFFECTS, EFFECTS_IN_MEMORY, Clip, Library, disk_of

if TYPE_CHECKING:
    from firmware.stage.custom_clips import CustomClipCache
    from sounds.decoding import Decoder

_DUCKED = 0.25
_PRELOAD_AFTER = 0.3  # From the opening, so that the first thunder waits for no other effect to be read.


def _playable(library: Library, rng: Random) -> Library:
    """Effects are held in memory. If there are too many, each start gets a different few."""
    clips = [clip for clip in library.clips if clip.kind not in EFFECTS_IN_MEMORY]
    for kind, most in EFFECTS_IN_MEMORY.items():
        effects = [clip for clip in library.clips if clip.kind == kind]
        clips += rng.sample(effects, most) if len(effects) > most else effects
    lost = {clip.kind for clip in library.custom if not disk_of(clip.kind)} - {clip.kind for clip in clips}
    clips += [Clip(kind, "", 0, 0.0) for kind in sorted(lost)]  # Only a kind that is asked for gets dubbed.
    return replace(library, clips=tuple(clips))


class Sound:
    """Plays cues. It goes by each clip's known length and never waits on the mixer."""

    def __init__(
        self,
        speaker: Speaker,
        library: Library,
        settings: Settings,
        rng: Random,
        emit: Emit,
        watcher: Watcher,
        decoder: "Decoder | None" = None,
    ) -> None:
        # Even one failure cuts speech off in mid-word, and the wizard has to know.
        self.supervisor = Supervisor("speaker", speaker, emit, strikes=1, prepare=self._prepare)
        self.library = _playable(library, rng)
        self._volume, self._max_volume = settings.volume, settings.max_volume
        self._emit = emit
        self._watcher = watcher
        self._coming: deque[tuple[float, Clip]] = deque()
        self._speech_ends = inf
        self._effect_ends: dict[str, float] = {}
        self._waiting: list[Play | Say] = []
        self._last_asked: list[Say] = []
        self._to_preload: list[Clip] = []
        self._preload_at = inf

        def make_cache() -> "CustomClipCache":
            from firmware.stage.custom_clips import CustomClipCache  # Most start-ups do without all this.

            return CustomClipCache(library.custom, rng, emit, speaker.real_time, decoder)

        self._dubber = Dubber(make_cache, settings.reveal) if library.custom else None

    def close(self) -> None:
        if self._dubber:
            self._dubber.close()

    def dub(self, cue: Play | Say) -> Play | Say | None:
        """The cue in the owner's voice, if there is one. If it must wait, `step` gives it back."""
        if not self._dubber:
            return cue
        if isinstance(cue, Say):
            self._last_asked = [cue]
        dubbed = self._dubber.speech(cue) if isinstance(cue, Say) else self._dubber.effect(cue)
        if not dubbed:
            self._waiting.append(cue)
        return dubbed

    def first_of(self, kind: str) -> tuple[Clip, ...] | None:
        """A clip of this kind, if there is any, in the owner's voice if possible. None means ask again."""
        clips = tuple(clip for clip in self.library.clips if clip.kind == kind)[:1]
        if not (clips and self._dubber):
            return clips
        dubbed = self._dubber.speech(Say("notice", clips))
        return dubbed.clips if dubbed else None

    @property
    def silent(self) -> bool:
        return self._speech_ends == inf and not (self._effect_ends or self._waiting)

    def play(self, now: float, cue: Play) -> None:
        kind, end = cue.clip.kind, now
        if self.supervisor.use(now, lambda speaker: self._try(speaker.play_effect, cue.clip)):
            end += cue.clip.seconds
            self._watcher(now, cue)
        self._effect_ends[kind] = max(end, self._effect_ends.get(kind, end))

    def say(self, now: float, cue: Say) -> bool:
        """Begin an utterance, and say whether it could be begun."""
        if not self._speak(now, cue.clips[0]):
            return False
        self._coming = deque((now + start, clip) for start, clip in cue.timeline[1:])
        self._speech_ends = now + cue.seconds
        self.supervisor.use(now, self._set_gains)
        self._watcher(now, cue)
        return True

    def set_volume(self, now: float, volume: int) -> None:
        self._volume = volume
        self.supervisor.use(now, self._set_gains)

    def hush(self, now: float) -> None:
        self._waiting.clear()
        self._stop(now)
        self._effect_ends.clear()

    def poll(self, now: float) -> None:
        self.supervisor.use(now, lambda speaker: speaker.check(now))
        if self._to_preload and self.supervisor.is_open:
            self._preload_at = min(self._preload_at, now + _PRELOAD_AFTER)
            if now >= self._preload_at:
                self.supervisor.use(now, self._preload_one)

    def step(self, now: float) -> list[Play | Say]:
        """Give back the cues that were waiting for the owner's clips, to be tried again."""
        if self._speech_ends == inf and not (self._effect_ends or self._dubber):
            return []  # As on nearly every turn of an evening.
        if self._dubber:
            self._dubber.step(now)
        for kind in tuple(self._effect_ends):
            if now >= self._effect_ends[kind]:
                del self._effect_ends[kind]
                self._emit(EffectEnded(kind))
        if self._coming:
            start, clip = self._coming[0]
            if now >= start:
                self._coming.popleft()
                self._speech_ends += now - start  # A late start must not cut off the last word.
                if not self._speak(now, clip):
                    self._stop(now)
        elif now >= self._speech_ends:
            self._end_speech(now)
            self._emit(SpeechEnded())
        waiting, self._waiting = self._waiting, []
        return waiting

    def _stop(self, now: float) -> None:
        if self._speech_ends < inf or any(now < end for end in self._effect_ends.values()):
            self._watcher(now, Stopped())
            self.supervisor.use(now, lambda speaker: speaker.stop())
            self._effect_ends = dict.fromkeys(self._effect_ends, now)
            self._end_speech(now)

    def _prepare(self, speaker: Speaker) -> None:
        self._set_gains(speaker)
        wanted = set(EFFECTS) - {clip.kind for clip in self.library.custom}
        effects = (clip for clip in self.library.clips if clip.kind in wanted)
        self._to_preload, self._preload_at = sorted(effects, key=lambda clip: clip.size), inf

    def _preload_one(self, speaker: Speaker) -> None:
        """The shortest first, since a whoosh must be instant."""
        self._try(speaker.load_effect, self._to_preload.pop(0))

    def _speak(self, now: float, clip: Clip) -> bool:
        return bool(self.supervisor.use(now, lambda speaker: self._try(speaker.play_speech, clip)))

    def _end_speech(self, now: float) -> None:
        self._coming.clear()
        self._speech_ends = inf
        self.supervisor.use(now, self._set_gains)

    def _set_gains(self, speaker: Speaker) -> None:
        """Speech ducks the effects. The square makes equal steps sound about equal."""
        gain = (min(self._volume, self._max_volume) / 100) ** 2
        speaker.set_gains(gain, gain * _DUCKED if self._speech_ends < inf else gain)

    def _try(self, action: Callable[[Path], None], clip: Clip) -> bool:
        try:
            action(self.library.path(clip))
        except ClipError as error:
            self._emit(Unplayable(clip, str(error)))
            if clip.custom and self._dubber:
                self._dubber.reject(clip)
                if clip.kind not in EFFECTS:  # The utterance starts afresh with another clip.
                    self._waiting += self._last_asked
            return False
        return True
