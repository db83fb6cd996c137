"""The I2C bus at 100 kHz, as smbus2 presents it."""

import errno
from typing import Protocol, Self

from hal.mock.misuse import MisuseError
from hal.mock.room import Room
from hal.mock.wiring import Wiring

_BYTE = 9 / 100_000  # With its acknowledge bit.
_TIMEOUT = 0.02
_EREMOTEIO = 121  # The module errno has it only on Linux.


class I2cChip(Protocol):
    """A simulated chip, as its bus sees it."""

    def answers(self, address: int) -> bool: ...

    def transfer(self, written: bytes, wanted: int) -> bytes: ...

    def read_unpowered(self) -> None:
        """It is being read with its power wire off."""


class I2cBus:
    """The sensor's bus, with one chip on it."""

    def __init__(self, chip: I2cChip, room: Room, wiring: Wiring | None = None) -> None:
        self._chip = chip
        self._room = room
        self._wiring = wiring or Wiring()
        self._open = False
        self.glitches = 0
        """So many of the next transfers fail."""
        self.flakiness = 0.0
        """The share of transfers that fail."""
        self.stuck = False
        """The clock is held low, so that every transfer times out."""

    def connect(self) -> Self:
        if self._open:
            raise MisuseError("The I2C bus was opened again without being closed.")
        self._open = True
        return self

    def close(self) -> None:
        self._open = False

    def read_word_data(self, address: int, register: int) -> int:
        low, high = self.transfer(address, bytes((register,)), 2)
        return high << 8 | low

    def write_word_data(self, address: int, register: int, value: int) -> None:
        self.transfer(address, bytes((register, value & 0xFF, value >> 8)), 0)

    def transfer(self, address: int, written: bytes, wanted: int) -> bytes:
        """Write, and then read so many bytes after a repeated start."""
        if not self._open:
            raise MisuseError("The I2C bus is closed.")
        wiring = self._wiring
        if self.stuck or "sensor SCL" in wiring.grounded:
            self._room.now += _TIMEOUT
            raise OSError(errno.ETIMEDOUT, "Connection timed out")
        if "sensor SDA" in wiring.grounded:
            return bytes(wanted)
        if wanted and "sensor VIN" in wiring.misplaced:
            self._chip.read_unpowered()
        flaked = self.flakiness and self._room.rng.random() < self.flakiness
        cut_off = wiring.misplaced and not wiring.joins("sensor SDA", "sensor SCL", "sensor GND")
        if self.glitches or flaked or cut_off or not self._chip.answers(address):
            self.glitches = max(0, self.glitches - 1)
            self._room.now += _BYTE
            raise OSError(_EREMOTEIO, "Remote I/O error")
        self._room.now += _BYTE * (len(written) + (wanted + 2 if wanted else 1))
        return self._chip.transfer(written, wanted)
