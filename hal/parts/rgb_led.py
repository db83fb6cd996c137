"""A plain RGB LED in the ball."""

from typing import TYPE_CHECKING, Any

from hal.buses import GPIO
from hal.description import Description
from hal.ports import Ball

if TYPE_CHECKING:
    from hal.build import Build
    from hal.mock.unit import MockUnit


def _driver(build: "Build", gpio: Any) -> Ball:
    from hal.drivers.rgb_led import RgbLed

    return RgbLed(gpio, build.pins)


def _simulate(unit: "MockUnit") -> object:
    from hal.mock.pins import fit_led

    return fit_led(unit.gpio, unit.build, unit.room, unit.wiring)


RGB_LED = Description(
    value="rgb",
    name="RGB LED",
    noun="ball",
    bus=GPIO,
    driver=_driver,
    simulate=_simulate,
    movable=("red", "green", "blue"),
)
