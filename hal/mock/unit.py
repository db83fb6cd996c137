"""A whole unit with no hardware: the real drivers, over simulated chips, in a simulated room."""

from typing import Literal

from hal.assembly import assemble
from hal.board import Build
from hal.mock.apa102 import Apa102Strip
from hal.mock.i2c import I2cBus
from hal.mock.panel import Panel
from hal.mock.pins import mock_gpio
from hal.mock.pn532 import Pn532Chip
from hal.mock.room import Room
from hal.mock.speaker import StandInSpeaker
from hal.mock.supply import Supply
from hal.mock.uart import Uart
from hal.mock.vcnl4040 import Vcnl4040Chip
from hal.mock.wiring import Wiring
from hal.ports import Host, Speaker


class MockUnit:
    def __init__(self, build: Build, room: Room, speaker: Speaker | None = None) -> None:
        """A `speaker` plays in place of the stand-in, and cannot be unplugged."""
        self.room = room
        self.wiring = Wiring()
        self.supply = Supply(room)
        self.panel = Panel(room)
        self.sensor = Vcnl4040Chip(room)
        self.reader = Pn532Chip(room)
        self.speaker = StandInSpeaker(room)
        self.i2c = I2cBus(self.sensor, room, self.wiring)
        self.uart = Uart(self.reader, room, self.wiring)
        self.strip = Apa102Strip(room, build.colour_order, self.wiring)
        self.parts = assemble(
            build,
            gpio=mock_gpio(build, self.panel, room, self.wiring),
            i2c=self.i2c.connect,
            spi=self.strip.connect,
            uart=self.uart.connect,
            speaker=self.speaker if speaker is None else speaker,
            host=Host(None, self.supply.sags),
        )

    def plug(self, part: Literal["sensor", "reader", "speaker"], plugged: bool) -> None:
        """A chip comes back in its power-on state."""
        {"sensor": self.sensor.plug, "reader": self.reader.plug, "speaker": self.speaker.plug}[part](plugged)
