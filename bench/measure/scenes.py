"""Rooms and gestures drawn at random, and what the real driver reads in them from the simulated sensor."""

import math
from collections.abc import Iterator
from random import Random
from typing import Literal

from firmware.loop import TURN
from hal.drivers.vcnl4040 import Vcnl4040
from hal.mock.hand import Hand, Outline
from hal.mock.i2c import I2cBus
from hal.mock.room import Room
from hal.mock.vcnl4040 import Vcnl4040Chip

Condition = Literal["indoors", "uneven", "sunlight"]
Reading = tuple[float, int]

UNSEEN = 1_000_000
"""Seeds below this are for tuning the detector. Those from here up are for reporting only."""

_HAND_WIDTHS = (60.0, 85.0)  # A child of eight, and an adult.
_SCENE_TURN = 0.04

# Mean seconds between them.
_LAMPS_SWITCHED = 120
_SOMEONE_REACHES_PAST = 30
_BALL_FLASHES = 2
_GAPS = 10


def draw_gesture(rng: Random, at: float, height: float | None = None) -> list[Hand]:
    """One pass, or the two of a quick double."""
    gesture = rng.choice(("flat hand", "spread fingers", "two hands", "quick double"))
    width = rng.choice(_HAND_WIDTHS)
    outline: Outline = ((0.0, width),)
    if gesture == "spread fingers":
        finger = width / 4
        pitch = finger * rng.uniform(1.3, 2)
        outline = tuple((i * pitch, i * pitch + finger) for i in range(4))
    elif gesture == "two hands":
        second = width + rng.uniform(0, 40)
        outline += ((second, second + width),)
    height = height or rng.uniform(30, 100)
    speed, reflectance = rng.uniform(0.2, 1), rng.uniform(1, 3)
    passes = [Hand(at, height, speed, outline=outline, reflectance=reflectance)]
    if gesture == "quick double":
        back = passes[0].leaves + rng.uniform(0.3, 0.6)
        passes.append(Hand(back, height, speed, outline=outline, reflectance=reflectance))
    return passes


class Scene:
    """A room, and all that goes on in it apart from waves."""

    def __init__(self, rng: Random, condition: Condition = "indoors", room: Room | None = None) -> None:
        """In a `room` that is given, the firmware works the ball. Else it flashes in half of all scenes."""
        self._rng = rng
        self._condition = condition
        self.room = room or Room(Random(rng.random()))
        self.room.shadow = rng.choice((0.0, 0.9))
        self.room.spikes_per_second = 1.0
        # Half are as near zero as a bare sensor is, where the noise is cut off and so harder to judge.
        self._rest = rng.uniform(0, 2000) if rng.random() < 0.5 else rng.uniform(0, 10)
        self._drift, self._drift_period = rng.uniform(0, 0.01) * self._rest + 1, rng.uniform(200, 2000)
        self._ball_shows = room is None and rng.random() < 0.5
        self._flashed = self._shadow_from = self._shadow_until = -math.inf
        self._shadow_depth = self._flutter = self._updated = 0.0
        self._switch_lamps()
        self.update(0.0)

    def update(self, t: float) -> None:
        rng, room = self._rng, self.room
        dt, self._updated = t - self._updated, t
        if rng.random() < dt / _LAMPS_SWITCHED:
            self._switch_lamps()
        if t > self._shadow_until and rng.random() < dt / _SOMEONE_REACHES_PAST:
            self._shadow_from, self._shadow_until = t, t + rng.uniform(0.3, 3)
            self._shadow_depth = rng.uniform(0.05, 0.5)

        self._flutter += (rng.uniform(-3, 3) - self._flutter) * min(1.0, dt / 0.2)
        room.lux = self._lamps * max(0.0, 1 + self._flicker * self._flutter)
        if t < self._shadow_until:
            phase = (t - self._shadow_from) / (self._shadow_until - self._shadow_from)
            room.lux *= 1 - self._shadow_depth * math.sin(math.pi * phase)
        room.resting_count = self._rest + self._drift * math.sin(math.tau * t / self._drift_period)

        if self._ball_shows:
            if t > self._flashed + 0.35 and rng.random() < dt / _BALL_FLASHES:
                self._flashed = t
            level = max(0.0, 1 - (t - self._flashed) / 0.5) ** 2
            room.ball = (level, level, level)

    def readings(self, seconds: float) -> Iterator[Reading]:
        """From the moment that he is switched on."""
        rng, room = self._rng, self.room
        sensor = Vcnl4040(I2cBus(Vcnl4040Chip(room), room).connect)
        sensor.open()
        t = scene_due = 0.0
        while t < seconds:
            room.now = max(room.now, t)
            if t >= scene_due:
                self.update(t)
                scene_due = t + _SCENE_TURN
            if sample := sensor.read(t):
                yield t, sample.proximity
            if self._condition == "uneven":
                step = rng.uniform(0.002, 0.04)
                t += rng.uniform(0.1, 0.5) if rng.random() < step / _GAPS else step
            else:
                t += TURN

    def _switch_lamps(self) -> None:
        """Lamps differ in their infrared, and so in the noise that they bring."""
        rng, sun = self._rng, self._condition == "sunlight"
        self._lamps = rng.uniform(2000, 20_000) if sun else 10 ** rng.uniform(0.7, 2.9)
        self._flicker = rng.choice((0.0, rng.uniform(0, 0.3)))
        self.room.noise = rng.uniform(3, 6) if sun else rng.uniform(1, 3)
