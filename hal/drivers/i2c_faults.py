"""How a sensor on I2C fails, whichever chip it is."""

import errno

from hal.description import SensorDescription
from hal.ports import PartError


def silent(part: SensorDescription, address: int, error: OSError) -> PartError:
    """With nobody there a transfer is refused at once. Only a line that is held low makes it wait."""
    cause = f"The sensor does not answer at I2C address {address:#x} ({error.strerror})"
    return PartError(
        f"{cause}. {part.wiring_advice}", "shorted" if error.errno == errno.ETIMEDOUT else "silent"
    )


def wrong_chip(part: SensorDescription, identity: int) -> PartError:
    """A data line that is held low acknowledges every byte, and reads as zeros."""
    cause = f"The sensor gives the ID {identity:#06x}, and so is no {part.name}"
    return PartError(f"{cause}. {part.wiring_advice}", "wrong chip" if identity else "shorted")
