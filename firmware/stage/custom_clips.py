"""Keeps the owner's next clip of each kind ready to play, as a plain WAV in the temporary folder."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from firmware.events import Emit, Unplayable
from sounds.custom import SPEECH
from sounds.decoding import BadClipError, Decoder
from sounds.library import EFFECTS_IN_MEMORY, Clip
from tabletop.user_text import printable

# In the order that a game needs them.
_ALWAYS_READY = ("thunder", "long_thunder", "whoosh", *SPEECH, "chime")
_MOST_BYTES = 10_000_000
_SECONDS_OF_AN_EFFECT = 10
_BETWEEN_SPARE_JOBS = 0.1
_DECODER_LINGERS = 30.0
_HANDOVER = 0.02  # A thunder that is ready, or nearly, then makes the sound card's next buffer.


class CustomClipCache:
    """Goes round each kind's clips in a shuffled order. A copy stays until the next is ready."""

    def __init__(
        self, clips: Sequence[Clip], rng: Random, emit: Emit, background: bool, decoder: Decoder | None = None
    ) -> None:
        """In virtual time there is no `background`: each job is waited for, so that runs repeat exactly."""
        self._emit, self._background = emit, background
        self._decoder, self._worker = decoder or Decoder(), ThreadPoolExecutor(1)
        self._sources: dict[str, deque[Clip]] = {}
        # One draw however many clips there are, so that a seed gives the same answers after one is added.
        shuffled = Random(rng.random()).sample(clips, len(clips))
        # Each kind starts from its last clip.
        for clip in sorted(shuffled, key=lambda clip: clip.file == self._decoder.begun_on):
            self._sources.setdefault(clip.kind, deque()).append(clip)
        self.ready = {kind: deque[Clip](maxlen=EFFECTS_IN_MEMORY.get(kind, 1)) for kind in self._sources}
        """The playable copies, for each kind that may yet have a good clip."""
        self._source_of: dict[Clip, Clip] = {}
        self.in_use: tuple[Clip, ...] = ()
        """Copies to spare from deletion, though their successors are ready."""
        self._requested: Sequence[str] = ()
        self._due = deque(kind for kind in _ALWAYS_READY if kind in self.ready)
        # Every file is opened once, so that each bad one is reported. One of each kind goes first.
        self._unopened = dict.fromkeys([*(self._sources[kind][0] for kind in sorted(self.ready)), *clips])

        self._scratch: TemporaryDirectory[str] | None = None
        self._numbers = count()
        self._job: tuple[Clip, Future[Clip | None]] | None = None
        self._idle_since = -inf
        if self._decoder.begun_on:
            self.step(0.0)
            wait(self._job[1:] if self._job else (), _HANDOVER)

    def request(self, kinds: Sequence[str]) -> bool:
        """Put these kinds first, and say whether none of them is still to be waited for."""
        self._requested = [kind for kind in kinds if kind in self.ready]
        return all(self.ready[kind] for kind in self._requested)

    def take(self, kind: str) -> Clip:
        """The next copy of a kind that is ready. With a slow decoder it is the same again, and not late."""
        self.ready[kind].rotate()
        if kind not in EFFECTS_IN_MEMORY and len(self._sources[kind]) > 1 and kind not in self._due:
            self._due.append(kind)
        return self.ready[kind][0]

    def reject(self, copy: Clip) -> None:
        """A copy would not play after all."""
        with suppress(KeyError, ValueError):  # Its successor may have replaced it.
            self.ready[copy.kind].remove(copy)
        self._drop(self._source_of[copy])

    def step(self, now: float) -> None:
        if self._job:
            if not self._job[1].done():
                return
            self._collect(*self._job)
            self._job, self._idle_since = None, now
        if (self._requested or self._due) and (kind := self._next_kind()):
            self._sources[kind].rotate()
            self._start(self._prepare, self._sources[kind][0])
        elif self._unopened and now >= self._idle_since + _BETWEEN_SPARE_JOBS:
            source = next(iter(self._unopened))
            wanted = self._lacks(source.kind) and source == self._sources[source.kind][0]
            self._start(self._prepare if wanted and self._size < _MOST_BYTES else self._decoder.vet, source)
        elif now >= self._idle_since + _DECODER_LINGERS:
            self._idle_since = inf
            self._worker.submit(self._decoder.close)

    def close(self) -> None:
        while self._job and not self._job[1].done():
            self._decoder.interrupt()
            wait([self._job[1]], timeout=0.05)
        self._worker.shutdown()
        self._decoder.close()
        if self._scratch:
            self._scratch.cleanup()

    def _next_kind(self) -> str | None:
        for kind in self._requested:
            if self._lacks(kind):
                return kind
        while self._due:
            if (kind := self._due.popleft()) in self.ready:
                return kind
        return None

    def _start(self, job: Callable[[Clip], Clip | None], source: Clip) -> None:
        self._job = source, self._worker.submit(job, source)
        if not self._background:
            wait([self._job[1]])

    def _prepare(self, source: Clip) -> Clip:
        try:
            self._scratch = self._scratch or TemporaryDirectory(prefix="zandar-", ignore_cleanup_errors=True)
        except OSError as error:
            remedy = "Point TMPDIR at a writable folder."
            raise BadClipError(f"{source.file}: cannot be converted ({error.strerror}). {remedy}") from error
        return self._decoder.prepare(source, Path(self._scratch.name, f"{next(self._numbers)}.wav"))

    def _collect(self, source: Clip, outcome: Future[Clip | None]) -> None:
        self._unopened.pop(source, None)
        try:
            if copy := outcome.result():
                self._source_of[copy] = source
                self._store(copy)
        except BadClipError as error:
            self._emit(Unplayable(source, printable(str(error))))
            self._drop(source)

    def _store(self, copy: Clip) -> None:
        """Make a copy ready, and delete those that nothing needs."""
        kind, copies = copy.kind, self.ready.get(copy.kind, deque())
        copies.append(copy)
        room = sum(clip.seconds for clip in copies) < _SECONDS_OF_AN_EFFECT
        if room and len(copies) < min(EFFECTS_IN_MEMORY.get(kind, 1), len(self._sources[kind])):
            self._due.append(kind)
        for other in sorted(self.ready.keys() - {*_ALWAYS_READY, *self._requested}, reverse=True):
            if self.ready[other] and self._size > _MOST_BYTES:
                self.ready[other].clear()
        for unused in self._source_of.keys() - set(self.in_use).union(*self.ready.values()):
            del self._source_of[unused]
            with suppress(OSError):  # Windows keeps a file that the mixer has open.
                Path(unused.file).unlink()

    def _drop(self, source: Clip) -> None:
        """Never use this file again. If it was the one in line, the next takes its turn."""
        sources = self._sources[source.kind]
        if source in sources:
            if source == sources[0]:
                self._due.appendleft(source.kind)
            sources.remove(source)
        if not sources:
            self.ready.pop(source.kind, None)

    def _lacks(self, kind: str) -> bool:
        return kind in self.ready and not self.ready[kind]

    @property
    def _size(self) -> int:
        return sum(clip.size for clips in self.ready.values() for clip in clips)
