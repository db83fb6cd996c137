"""Keeps the owner's next clip of each kind ready to play, as a plain WAV in the temporary folder."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from firmware.cues import Say
from firmware.events import Emit, Stocked, Unplayable
from firmware.wizard.fortune import FORTUNES
from firmware.wizard.repertoire import Repertoire
from sounds.custom import SPEECH, printable
from sounds.decoding import BadClipError, Decoder
from sounds.library import EFFECTS_IN_MEMORY, Clip

# These are always kept ready, and are made in the order in which a game can need them.
_STAPLES = ("thunder", "long_thunder", "whoosh", *SPEECH, "chime")
_BUDGET = 10_000_000
_SECONDS_OF_AN_EFFECT = 10
_BETWEEN_CHORES = 0.1
_LINGER = 30.0


class CustomClipCache:
    """A clip stays until its successor is ready. With a slow decoder he repeats, and is not late."""

    def __init__(self, clips: Iterable[Clip], rng: Random, emit: Emit, background: bool) -> None:
        """In virtual time there is no `background`: each job is done at once, so that runs repeat exactly."""
        self._emit = emit
        self._unvetted = dict.fromkeys(clips)
        self._sources: dict[str, list[Clip]] = {}
        for clip in self._unvetted:
            self._sources.setdefault(clip.kind, []).append(clip)
        self._decks = Repertoire(self._unvetted, rng)
        self._fortunes: deque[Clip] = deque(maxlen=FORTUNES - 1)
        self._ready: dict[str, tuple[Clip, ...]] = {}
        self._made_from: dict[Clip, Clip] = {}
        self._speaking: tuple[Clip, ...] = ()
        self._repeatable: tuple[Clip, ...] = ()
        self._untidy = False

        self._wanted: tuple[str, ...] = ()
        self._due = deque(kind for kind in _STAPLES if kind in self._sources)
        self._rarer = deque(sorted(self._sources.keys() - _STAPLES))
        self._decoder = Decoder()
        self._worker = ThreadPoolExecutor(1) if background else None
        self._scratch: TemporaryDirectory[str] | None = None
        self._numbers = count()
        self._job: tuple[Clip, Future[Clip | None]] | None = None
        self._to_play = False
        self._next_chore, self._rests_at = -inf, inf

        for kind in self._sources:
            self._offer(kind, ())
        self._begin(0.0)  # The first thunder is made while the mixer opens.

    def want(self, kinds: tuple[str, ...]) -> None:
        """He is waiting for these, so they go first."""
        self._wanted = kinds

    def ready(self, kind: str) -> tuple[Clip, ...] | None:
        """None if the owner has no good clip of this kind."""
        return self._ready.get(kind)

    def said(self, utterance: Say) -> None:
        self._speaking, self._untidy = utterance.clips, True
        if utterance.kind != "notice":
            self._repeatable = utterance.clips
        for clip in utterance.clips:
            if clip in self._ready.get(clip.kind, ()) and len(self._sources[clip.kind]) > 1:
                self._order(clip.kind)

    def reject(self, clip: Clip) -> None:
        """A prepared clip would not play after all."""
        if clip in self._ready.get(clip.kind, ()):
            self._offer(clip.kind, tuple(other for other in self._ready[clip.kind] if other != clip))
            self._strike(self._made_from[clip])
            self._order(clip.kind)

    def step(self, now: float) -> None:
        if self._untidy:  # A turn late, since he may take a clip in the very turn in which it is replaced.
            self._tidy()
        if self._job and self._job[1].done():
            (source, outcome), self._job = self._job, None
            self._collect(source, outcome)
            self._rests_at = now + _LINGER
        if not self._job:
            self._begin(now)

    def close(self) -> None:
        if self._worker:
            while self._job and not self._job[1].done():
                self._decoder.interrupt()
                with suppress(TimeoutError):
                    self._job[1].exception(timeout=0.05)
            self._worker.shutdown()
        self._decoder.close()
        if self._scratch:
            self._scratch.cleanup()

    def _order(self, kind: str) -> None:
        if kind not in self._due:
            self._due.append(kind)

    def _begin(self, now: float) -> None:
        kind = self._next_kind(now)
        self._to_play = kind is not None
        if kind:
            held = [self._made_from[clip] for clip in self._ready[kind]]
            for source in self._decks.draw(kind, avoid=self._fortunes if kind == "fortune" else held):
                self._job = source, self._submit(partial(self._prepare, source))
        elif self._unvetted and now >= self._next_chore:
            # The rest are looked through at leisure, so that a bad one is reported even if it is never due.
            self._next_chore = now + _BETWEEN_CHORES
            source = next(iter(self._unvetted))
            self._job = source, self._submit(partial(self._decoder.vet, source))
        elif now >= self._rests_at:
            self._rests_at = inf
            self._submit(self._decoder.close)

    def _next_kind(self, now: float) -> str | None:
        for kind in self._wanted:
            if self._ready.get(kind) == ():
                return kind
        while self._due:
            if (kind := self._due.popleft()) in self._ready:
                return kind
        while self._rarer and now >= self._next_chore:
            if self._ready.get(kind := self._rarer.popleft()) == () and self._size < _BUDGET:
                self._next_chore = now + _BETWEEN_CHORES
                return kind
        return None

    def _submit(self, job: Callable[[], Clip | None]) -> Future[Clip | None]:
        if self._worker:
            return self._worker.submit(job)
        outcome: Future[Clip | None] = Future()
        try:
            outcome.set_result(job())
        except BadClipError as error:
            outcome.set_exception(error)
        return outcome

    def _prepare(self, source: Clip) -> Clip:
        try:
            self._scratch = self._scratch or TemporaryDirectory(prefix="zandar-", ignore_cleanup_errors=True)
        except OSError as error:
            remedy = "Point TMPDIR at a writable folder."
            raise BadClipError(f"{source.file}: cannot be converted ({error.strerror}). {remedy}") from error
        return self._decoder.prepare(source, Path(self._scratch.name, f"{next(self._numbers)}.wav"))

    def _collect(self, source: Clip, outcome: Future[Clip | None]) -> None:
        self._unvetted.pop(source, None)
        try:
            clip = outcome.result()
        except BadClipError as error:
            self._emit(Unplayable(source, printable(str(error))))
            self._strike(source)
            if self._to_play:
                self._due.appendleft(source.kind)
        else:
            if clip:
                self._made_from[clip], self._untidy = source, True
                if clip.kind in self._ready:
                    self._shelve(clip)

    def _shelve(self, clip: Clip) -> None:
        kind = clip.kind
        if most := EFFECTS_IN_MEMORY.get(kind):
            self._offer(kind, held := (*self._ready[kind], clip))
            room = sum(effect.seconds for effect in held) < _SECONDS_OF_AN_EFFECT
            if room and len(held) < min(most, len(self._sources[kind])):
                self._order(kind)
        else:
            self._offer(kind, (clip,))
        if kind == "fortune":
            self._fortunes.append(self._made_from[clip])
        for other in sorted(self._ready.keys() - {*_STAPLES, *self._wanted}, reverse=True):
            if self._ready[other] and self._size > _BUDGET:
                self._offer(other, ())

    def _strike(self, source: Clip) -> None:
        kind = source.kind
        self._decks.discard(source)
        self._sources[kind] = [other for other in self._sources[kind] if other != source]
        if not self._sources[kind]:
            self._ready.pop(kind, None)
            self._emit(Stocked(kind, None))

    def _offer(self, kind: str, clips: tuple[Clip, ...]) -> None:
        self._ready[kind] = clips
        self._emit(Stocked(kind, clips))

    @property
    def _size(self) -> int:
        return sum(clip.size for clips in self._ready.values() for clip in clips)

    def _tidy(self) -> None:
        self._untidy = False
        needed = {*self._speaking, *self._repeatable}.union(*self._ready.values())
        for clip in self._made_from.keys() - needed:
            del self._made_from[clip]
            with suppress(OSError):  # Windows keeps a file that the mixer has open.
                Path(clip.file).unlink()
