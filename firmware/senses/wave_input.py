"""The sensor: waves, and the light that they are made in."""

from firmware.events import Emit, Waved
from firmware.senses.darkness import Darkness
from firmware.senses.waves import WaveDetector
from firmware.supervisor import Supervisor
from hal.ports import Sensor


class WaveInput:
    """Turns the sensor's samples into waves, each marked if the room is dark."""

    def __init__(self, sensor: Sensor, min_lux: float, emit: Emit) -> None:
        self.supervisor = Supervisor("sensor", sensor, emit)
        self._pulses = sensor.pulses
        self._min_lux = min_lux
        self._emit = emit
        self._start_afresh()

    def watch(self, now: float, glare: float) -> None:
        """`glare` is the brightness of the ball, from 0 to 1."""
        self._watching = True
        sample = self.supervisor.use(now, lambda sensor: sensor.read(now))
        if sample is None:
            return
        waved = self._detector.feed(now, sample.proximity, glare)
        if glare or self._detector.covered or sample.lux < self._darkness.skip_above_lux:
            self._darkness.feed(now, sample.lux, glare > 0, self._detector.covered)
        if waved:
            self._emit(Waved(in_the_dark=self._darkness.dark))

    def sleep(self, now: float) -> None:
        if self._watching:
            self._start_afresh()
        self.supervisor.use_unproven(now, lambda sensor: sensor.sleep())

    def _start_afresh(self) -> None:
        """The unit may wake in another room, or under a cloth."""
        self._watching = False
        self._detector = WaveDetector(self._pulses)
        self._darkness = Darkness(self._min_lux)
