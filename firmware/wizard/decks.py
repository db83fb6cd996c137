"""Which wording comes next."""

from collections import defaultdict
from collections.abc import Container, Iterable
from random import Random

from sounds.library import Clip


class ClipDecks:
    """Deals each kind's clips like a deck: every one is used before any comes back."""

    def __init__(self, clips: Iterable[Clip], rng: Random) -> None:
        self._rng = rng
        self._all: dict[str, list[Clip]] = defaultdict(list)
        self._unused: dict[str, list[Clip]] = {}
        self._latest: dict[str, Clip] = {}
        for clip in clips:
            self._all[clip.kind].append(clip)

    def draw(self, kind: str, avoid: Container[Clip] = ()) -> tuple[Clip, ...]:
        """One clip, or none if the kind has none. Only a small deck repeats itself or ignores `avoid`."""
        unused = self._unused[kind] = self._unused.get(kind) or list(self._all[kind])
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
