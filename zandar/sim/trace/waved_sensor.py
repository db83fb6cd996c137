"""A simulated sensor to record, with somebody waving over it."""

from collections.abc import Callable
from itertools import cycle
from random import Random

from hal.build import Build
from hal.mock.room import Room
from hal.mock.unit import MockUnit

_HEIGHTS = (40.0, 70.0, 100.0)
_FIRST_WAVE = 2.0
_BETWEEN_WAVES = 3.0


class WavedSensor:
    """A simulated sensor with a hand passing over it every few seconds, for `zandar record --mock`."""

    def __init__(self, build: Build) -> None:
        self._room = Room(Random(0))
        self._heights = cycle(_HEIGHTS)
        self._next_wave = _FIRST_WAVE
        self.sensor = MockUnit(build, self._room).parts.sensor

    def advance(self, step: Callable[[float], float]) -> float:
        """Take a virtual second's turns, and ask for no real time before the next."""
        room = self._room
        until = room.now + 1
        while (now := room.now) < until:
            if now >= self._next_wave:
                room.wave(next(self._heights))
                self._next_wave += _BETWEEN_WAVES
            due = now + step(now)
            room.now = max(room.now, due)
        return 0.0
