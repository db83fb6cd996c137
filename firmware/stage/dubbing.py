"""The owner's clips take the place of built-in ones, by the rules in docs/own-voices.md."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware.cues import Play, Say
from sounds.library import Clip

if TYPE_CHECKING:
    from firmware.stage.custom_clips import CustomClipCache

# An answer waits for all of these or for none, since a wait for one would give the verdict away.
_ANSWERS = ("lead_in", "yes", "no", "again", "friend")


class Dubber:
    """Gives each cue as it is to be played, or None while its clips are not ready."""

    def __init__(self, make_cache: Callable[[], "CustomClipCache"], reveal: bool = False) -> None:
        self._make_cache, self._reveal = make_cache, reveal
        self._last_asked: tuple[Clip, ...] = ()
        self._last_played: tuple[Clip, ...] = ()

    @cached_property
    def _cache(self) -> "CustomClipCache":
        """Made in the first turn, while the sound card plays its first buffer of silence."""
        return self._make_cache()

    def step(self, now: float) -> None:
        self._cache.step(now)

    def close(self) -> None:
        self._cache.close()

    def effect(self, cue: Play) -> Play | None:
        """Thunder waits. A whoosh or a chime must be instant, so the built-in one stands in."""
        kind = cue.clip.kind
        if kind.endswith("thunder") and not self._cache.request([kind]):
            return None
        return replace(cue, clip=self._cache.take(kind)) if self._cache.ready.get(kind) else cue

    def speech(self, cue: Say) -> Say | None:
        clips = self._last_played
        if not (cue.repeat and cue.clips == self._last_asked):
            kinds = self._kinds_for(cue)
            if not self._cache.request(_ANSWERS if cue.kind in _ANSWERS else kinds):
                return None
            clips = self._in_one_voice(cue.clips, kinds)
        if cue.kind != "notice":
            self._last_asked, self._last_played = cue.clips, clips
        self._cache.in_use = clips + self._last_played
        return replace(cue, clips=clips)

    def reject(self, copy: Clip) -> None:
        self._cache.reject(copy)
        if copy in self._last_played:
            self._last_asked = ()

    def _kinds_for(self, cue: Say) -> list[str]:
        """Speech about a disk goes by the disk, since one with a new subject has no built-in clips."""
        if not cue.disk:
            return [clip.kind for clip in cue.clips]
        fortune, subject = f"fortune/{cue.disk:02}", f"subject/{cue.disk:02}"
        if cue.kind != "fortune":
            return [subject if subject in self._cache.ready else cue.clips[0].kind]
        # The owner's general fortunes replace the built-in fortunes of single disks too.
        return [fortune if fortune in self._cache.ready else "fortune", *[subject] * self._reveal]

    def _in_one_voice(self, clips: tuple[Clip, ...], kinds: list[str]) -> tuple[Clip, ...]:
        """The main line decides the voice. A lead-in or a subject that cannot match it is left out."""
        custom = self._cache.ready
        # With only one of yes and no recorded, the voice of any lead-in would tell which was coming.
        tells = ("yes" in custom) != ("no" in custom)
        if kinds[1:] and kinds[0] == "lead_in" and (tells or ("lead_in" in custom) != (kinds[1] in custom)):
            clips, kinds = clips[1:], kinds[1:]
        return (
            tuple(self._cache.take(kind) for kind in kinds if kind in custom) if kinds[0] in custom else clips
        )
