"""The Pi's UART as pyserial presents it, with a PN532 at the other end of the wires."""

import errno
from collections.abc import Callable

from hal.mock.pn532 import BYTE_TIME, Pn532Chip
from hal.mock.room import Room
from hal.mock.wiring import Wiring


class Uart:
    """The two lines, with their wiring faults."""

    def __init__(self, chip: Pn532Chip, room: Room, wiring: Wiring | None = None) -> None:
        self._chip = chip
        self._wiring = wiring or Wiring()
        self._echo = bytearray()
        self._room = room
        self._port: SerialPort | None = None
        self.spoil: Callable[[bytes], bytes] | None = None
        """What a bad line makes of the chip's bytes. It is asked at every read, even if there are none."""

    def connect(self) -> "SerialPort":
        if self._port and self._port.is_open:
            raise OSError(errno.EAGAIN, "Could not exclusively lock port")
        self._chip.transmitted()  # What came while the port was closed is lost.
        self._port = SerialPort(self._room, self._send, self._arrived)
        return self._port

    def _send(self, byte: int, at: float) -> None:
        if self._wiring.bridged == {"reader RXD", "reader TXD"}:
            self._echo.append(byte)
        elif not self._wiring.misplaced or self._wiring.joins("reader RXD", "reader VCC"):
            self._chip.receive(byte, at)

    def _arrived(self) -> bytes:
        sent = self._chip.transmitted()
        if self._echo:
            sent, self._echo = bytes(self._echo), bytearray()
        elif "reader TXD" in self._wiring.misplaced:
            sent = b""
        elif "reader GND" in self._wiring.misplaced:  # Its levels float, so bits are misread.
            sent = bytes(byte | self._room.rng.getrandbits(8) for byte in sent)
        return self.spoil(sent) if self.spoil else sent


class SerialPort:
    """A serial port with a read timeout of zero."""

    def __init__(self, room: Room, send: Callable[[int, float], None], arrived: Callable[[], bytes]) -> None:
        self.is_open = True
        self._send = send
        self._arrived = arrived
        self._room = room
        self._unread = b""
        self._drained = room.now

    def read(self, size: int, /) -> bytes:
        self._check_open()
        arrived = self._unread + self._arrived()
        self._unread = arrived[size:]
        return arrived[:size]

    def write(self, data: bytes, /) -> int:
        self._check_open()
        self._drained = max(self._drained, self._room.now)
        for byte in data:
            self._drained += BYTE_TIME
            self._send(byte, self._drained)
        return len(data)

    def close(self) -> None:
        """Waits, as Linux does, until all that was written is on the wire."""
        self._room.now = max(self._room.now, self._drained)
        self.is_open = False

    def _check_open(self) -> None:
        if not self.is_open:
            raise OSError("Attempting to use a port that is not open")
