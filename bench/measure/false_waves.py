"""Waves in an empty room, with lamps switched and people reaching past."""

from functools import partial
from random import Random

from bench.measure.detectors import detect
from bench.measure.figure import Figure, spread
from bench.measure.scenes import UNSEEN, Condition, Scene

_ROOMS_AN_HOUR = 4
_MOST = 10


def trial(seed: int, condition: Condition = "indoors") -> int:
    scene = Scene(Random(f"empty {condition} {seed}"), condition)
    return len(detect(scene.readings(3600 / _ROOMS_AN_HOUR)))


def measure() -> list[Figure]:
    indoors = _count("indoors", 240)
    return [
        Figure("Indoors", f"{indoors} in 240 hours", f"at most {_MOST}", indoors <= _MOST),
        Figure("With uneven samples", f"{_count('uneven', 24)} in 24 hours"),
        Figure("In sunlight", f"{_count('sunlight', 24)} in 24 hours"),
    ]


def _count(condition: Condition, hours: int) -> int:
    seeds = range(UNSEEN, UNSEEN + hours * _ROOMS_AN_HOUR)
    return sum(spread(partial(trial, condition=condition), seeds, f"Empty rooms, {condition}"))
