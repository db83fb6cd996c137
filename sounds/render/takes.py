"""Chooses the take of a line that is easiest to understand."""

import math
import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from sounds.render import audio, noise, speech
from sounds.render.recogniser import Recogniser, mistakes
from sounds.render.script import Line

MODEL = "openai/whisper-base"
TAKES = 8
NOISY_TRIALS = 3


class Take(NamedTuple):
    """One rendering of a line, and how well it was recognised."""

    seed: int
    ogg: bytes
    mistakes: int
    """Words heard wrongly, over all trials so far."""
    misheard: str
    """One wrong version of the line, if there was any."""


def choose(line: Line) -> Take:
    """The first take that is heard word for word, in quiet and in noise; failing that, the nearest."""
    best = _try(line, 0, to_beat=math.inf)
    for seed in range(1, TAKES):
        if not best.mistakes:
            break
        best = min(best, _try(line, seed, to_beat=best.mistakes), key=lambda take: take.mistakes)
    return best


def _try(line: Line, seed: int, to_beat: float) -> Take:
    take = Take(seed, audio.encode(speech.speak(line, seed)), 0, "")
    sound = audio.decode(take.ogg)
    said = _recogniser().spell(line.text)
    random = np.random.default_rng([seed, zlib.crc32(line.text.encode())])
    for mix in (*(noise.in_noise(sound, random) for _ in range(NOISY_TRIALS)), noise.in_quiet(sound)):
        heard = _recogniser().hear(mix)
        if heard != said:
            take = take._replace(mistakes=take.mistakes + mistakes(said, heard), misheard=heard)
        if take.mistakes >= to_beat:
            break
    return take


@cache
def _recogniser() -> Recogniser:
    return Recogniser(MODEL, window_seconds=10)
