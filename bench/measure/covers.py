"""Something that stays over him may make one wave, and he must see a pass 5 s after it has gone."""

import math
from functools import partial
from random import Random
from typing import NamedTuple

from bench.measure.detectors import detect
from bench.measure.figure import Figure, share, spread
from bench.measure.scenes import UNSEEN, Scene
from hal.mock.hand import Hand, grey_card

_NORMAL_AFTER = 5.0


class Cover(NamedTuple):
    name: str
    from_the_start: bool
    lowest: float = 30.0
    sway: float = 0.0
    """Up to so many millimetres either way."""


STEADY = (Cover("Starting under a hand", True), Cover("An object left on him, then removed", False, 3.0))
_SWAYING = (Cover("A hand that stays, swaying", False, sway=3), Cover("Starting under that", True, sway=3))


class _CoveredScene(Scene):
    def __init__(self, rng: Random, cover: Cover) -> None:
        self._comes = -1.0 if cover.from_the_start else rng.uniform(1, 5)
        self.goes = max(0.0, self._comes) + rng.uniform(1, 20)
        self._moving = rng.uniform(0.1, 0.6)
        self._height, self._reflectance = rng.uniform(cover.lowest, 100), rng.uniform(1, 3)
        self._sway, self._hertz = rng.uniform(0, cover.sway), rng.uniform(0.2, 1)
        self._phase = rng.uniform(0, math.tau)
        super().__init__(rng)

    def update(self, t: float) -> None:
        super().update(t)
        over = max(0.0, min(1.0, (t - self._comes) / self._moving, (self.goes - t) / self._moving))
        height = self._height + self._sway * math.sin(math.tau * self._hertz * t + self._phase)
        self.room.resting_count += over * self._reflectance * grey_card(height)


def trial(seed: int, cover: Cover) -> tuple[bool, bool]:
    """Whether it made one wave at most, and whether the next pass made exactly one."""
    scene = _CoveredScene(Random(f"{cover.name} {seed}"), cover)
    hand = Hand(scene.goes + _NORMAL_AFTER, height=80)
    scene.room.add(hand)
    waves = detect(scene.readings(hand.leaves + 1))
    before = sum(t < hand.arrives for t in waves)
    return before <= 1, len(waves) - before == 1


def measure() -> list[Figure]:
    figures = []
    for cover in (*STEADY, *_SWAYING):
        trials = spread(partial(trial, cover=cover), range(UNSEEN, UNSEEN + 1000), cover.name)
        figures.append(share(f"{cover.name}: one wave at most", [one for one, _ in trials], 100))
        figures.append(share("...and normal 5 s after it has gone", [normal for _, normal in trials], 100))
    return figures
