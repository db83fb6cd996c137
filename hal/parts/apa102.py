"""A strip of APA102 or SK9822 pixels in the ball, behind a level shifter."""

from typing import TYPE_CHECKING, Any

from hal.buses import SPI
from hal.description import Description, Remedy
from hal.ports import Ball

if TYPE_CHECKING:
    from hal.build import Build
    from hal.mock.unit import MockUnit


def _driver(build: "Build", connect: Any) -> Ball:
    from hal.drivers.apa102 import Apa102

    return Apa102(connect, build.colour_order)


def _simulate(unit: "MockUnit") -> object:
    from hal.mock.apa102 import Apa102Strip

    unit.strip = Apa102Strip(unit.room, unit.build.colour_order, unit.wiring)
    return unit.strip.connect


APA102 = Description(
    value="apa102",
    name="APA102 or SK9822",
    noun="ball",
    bus=SPI,
    driver=_driver,
    simulate=_simulate,
    wires={"mosi": "DI", "sclk": "CI"},
    power=4,
    remedies={
        "no output": Remedy(
            f"A wire of the ball is loose, or data and clock are swapped. Check data on {SPI.lines['mosi']}, "
            f"clock on {SPI.lines['sclk']}, 5 V on pin 4, ground, the 74AHCT125 between, and that they go to "
            "the strip's input end.",
            ("fix_ball", "fix_ground"),
        )
    },
)
