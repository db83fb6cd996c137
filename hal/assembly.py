"""The one place where drivers meet buses, for a Pi and for the simulated unit alike."""

from collections.abc import Callable

from hal.board import Build
from hal.drivers.apa102 import Apa102, Spi
from hal.drivers.controls import PolledControls
from hal.drivers.gpio import Gpio
from hal.drivers.pn532 import Pn532, Port
from hal.drivers.rgb_led import RgbLed
from hal.drivers.vcnl4040 import I2c, Vcnl4040
from hal.ports import Host, Parts, Speaker


def assemble(
    build: Build,
    *,
    gpio: Gpio,
    i2c: Callable[[], I2c],
    spi: Callable[[], Spi],
    uart: Callable[[], Port],
    speaker: Speaker,
    host: Host,
) -> Parts:
    """Each bus comes as a function that opens it, which its driver calls on every `open`."""
    return Parts(
        controls=PolledControls(gpio, build.pins),
        sensor=Vcnl4040(i2c, build.pulses),
        reader=Pn532(uart) if build.reader == "pn532" else None,
        ball=Apa102(spi, build.colour_order) if build.ball == "apa102" else RgbLed(gpio, build.pins),
        speaker=speaker,
        host=host,
    )
