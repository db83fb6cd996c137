"""FFmpeg's filters, applied to sound in memory. Only the converter's process imports this."""

import math
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import TypeAlias, cast

import av

RATE = 22_050

Samples: TypeAlias = "array[float]"
"""At RATE, with full scale at 1. Mono, unless a function says otherwise."""


def run(frames: Iterable[av.AudioFrame], *filters: str) -> Iterator[av.AudioFrame]:
    """Each filter is written as on FFmpeg's command line."""
    # A graph takes one format, and files that were joined end to end may have several.
    for (form, layout, rate), alike in groupby(frames, lambda f: (f.format.name, f.layout.name, f.rate)):
        graph = av.filter.Graph()
        graph.threads = 1
        source = graph.add_abuffer(format=form, layout=layout, sample_rate=rate)
        nodes = (graph.add(*each.split("=", 1)) for each in filters)
        graph.link_nodes(source, *nodes, graph.add("abuffersink")).configure()
        for frame in chain(alike, [None]):
            graph.push(frame)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    yield cast(av.AudioFrame, graph.pull())


def frames_of(sound: Samples, layout: str = "mono") -> Iterator[av.AudioFrame]:
    channels = av.AudioLayout(layout).nb_channels
    for start in range(0, len(sound) // channels, RATE):
        piece = sound[start * channels : (start + RATE) * channels]
        frame = av.AudioFrame("flt", layout, len(piece) // channels)
        frame.planes[0].update(piece.tobytes())
        frame.rate, frame.pts = RATE, start
        yield frame


def data_of(frames: Iterable[av.AudioFrame]) -> bytes:
    """The samples of interleaved frames, less FFmpeg's padding."""
    return b"".join(bytes(f.planes[0])[: f.samples * f.format.bytes * f.layout.nb_channels] for f in frames)


def apply(sound: Samples, *filters: str, layout: str = "mono") -> Samples:
    return array("f", data_of(run(frames_of(sound, layout), *filters, "aformat=flt")))


def measure(sound: Samples, meter: str, key: str) -> list[float]:
    """The readings that a measuring filter gives under one key, in order of time."""
    return [float(frame.metadata[key]) for frame in run(frames_of(sound), meter) if key in frame.metadata]


def powers(sound: Samples, block: int) -> list[float]:
    """The mean square of each block of so many samples."""
    return [math.hypot(*sound[at : at + block]) ** 2 / block for at in range(0, len(sound), block)]
