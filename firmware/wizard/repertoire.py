"""Which wording comes next."""

from collections import defaultdict
from collections.abc import Container, Iterable
from random import Random

from sounds.library import Clip


class Repertoire:
    """Deals each kind's clips like a deck: every one is used before any comes back."""

    def __init__(self, clips: Iterable[Clip], rng: Random) -> None:
        self._rng = rng
        self._all: dict[str, list[Clip]] = defaultdict(list)
        self._unused: dict[str, list[Clip]] = {}
        self._latest: dict[str, Clip] = {}
        self._custom: dict[str, tuple[Clip, ...]] = {}
        for clip in clips:
            self._all[clip.kind].append(clip)

    def restock(self, kind: str, clips: tuple[Clip, ...] | None) -> None:
        """The owner's clips take the place of a kind, or with None give it back."""
        self._unused.pop(kind, None)
        if clips is None:
            self._custom.pop(kind, None)
        else:
            self._custom[kind] = clips

    def is_custom(self, kind: str) -> bool:
        return kind in self._custom

    def lacks(self, kinds: Iterable[str]) -> bool:
        """Whether one of these kinds is the owner's, and has no clip ready yet."""
        return any(self._custom.get(kind) == () for kind in kinds)

    def built_in(self, kind: str) -> tuple[Clip, ...]:
        return (self._rng.choice(self._all[kind]),) if self._all[kind] else ()

    def draw(self, kind: str, avoid: Container[Clip] = ()) -> tuple[Clip, ...]:
        """One clip, or none if the kind has none. Only a small deck repeats itself or ignores `avoid`."""
        unused = self._unused[kind] = self._unused.get(kind) or list(
            self._custom.get(kind) or self._all[kind]
        )
        if not unused:
            return ()
        fresh = [clip for clip in unused if clip is not self._latest.get(kind)] or unused
        clip = self._rng.choice([clip for clip in fresh if clip not in avoid] or fresh)
        unused.remove(clip)
        self._latest[kind] = clip
        return (clip,)

    def discard(self, clip: Clip) -> None:
        for decks in (self._all, self._unused):
            decks[clip.kind] = [other for other in decks.get(clip.kind, ()) if other != clip]
        if self.is_custom(clip.kind):
            self._custom[clip.kind] = tuple(other for other in self._custom[clip.kind] if other != clip)


def in_one_voice(clips: tuple[Clip, ...]) -> tuple[Clip, ...]:
    """Leave out a lead-in or a subject that is in another voice than the line it goes with."""
    lines = [clip for clip in clips if not clip.kind.startswith(("lead_in", "subject/"))]
    return tuple(clip for clip in clips if all(clip.custom == line.custom for line in lines))
