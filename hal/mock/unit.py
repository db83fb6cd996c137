"""A whole unit with no hardware: the real drivers, over simulated chips, in a simulated room."""

from typing import Any, Literal

from hal.build import Build
from hal.drivers.gpio import Gpio
from hal.mock.panel import Panel
from hal.mock.pins import mock_gpio
from hal.mock.room import Room
from hal.mock.speaker import StandInSpeaker
from hal.mock.supply import Supply
from hal.mock.wiring import Wiring
from hal.ports import Host, Speaker


class MockUnit:
    """A build's parts on simulated buses, with handles for a test to break them by."""

    # Each part's `simulate` sets those that it has.
    sensor: Any = None
    reader: Any = None
    strip: Any = None
    i2c: Any = None
    uart: Any = None

    def __init__(self, build: Build, room: Room, speaker: Speaker | None = None) -> None:
        """A `speaker` plays in place of the stand-in, and cannot be unplugged."""
        self.build, self.room = build, room
        self.wiring = Wiring()
        self.supply = Supply(room)
        self.panel = Panel(room)
        self.gpio: Gpio = mock_gpio(build, self.panel, room, self.wiring)
        self.speaker = StandInSpeaker(room)
        self.sound_output: Speaker = speaker or self.speaker
        self.parts = build.assemble(lambda part: part.simulate(self), Host(None, self.supply.sags))

    def plug(self, part: Literal["sensor", "reader", "speaker"], plugged: bool) -> None:
        """A chip comes back in its power-on state. A part that the build lacks is ignored."""
        if chip := getattr(self, part):
            chip.plug(plugged)
