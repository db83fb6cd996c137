"""The slide switch and REPEAT, which every build has."""

from typing import TYPE_CHECKING, Any

from hal.buses import GPIO
from hal.description import Description
from hal.ports import Controls

if TYPE_CHECKING:
    from hal.build import Build


def _driver(build: "Build", gpio: Any) -> Controls:
    from hal.drivers.controls import PolledControls

    return PolledControls(gpio, build.pins)


CONTROLS = Description(
    value="contacts",
    name="Slide switch and push button",
    noun="controls",
    bus=GPIO,
    driver=_driver,
    simulate=lambda unit: unit.gpio,
    movable=("game", "fortune", "repeat"),
)
