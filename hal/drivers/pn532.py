"""The PN532 NFC reader on a UART.

A disk is over the antenna for less than a tenth of a second, so the chip is left to search by itself, try
after try, however late the next turn comes. That is silent until a tag answers, and so is a chip that has
died or rebooted. Each search is therefore cut short, and the chip is woken afresh before the next.
"""

import errno
import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from hal.board import UART_DEVICE
from hal.drivers.pn532_frames import ACK, NACK, FrameParser, frame
from hal.ports import PartError

_ACK_TIME = 0.035  # The chip's limit is 15 ms, to which the wire and the kernel add.
_REPLY_TIME = 0.1
_SEARCH_TIME = 0.17
_LONGEST_REPLY = 0.015  # On the wire, with the longest answer that a phone or a bank card is likely to give.
_PATIENCE = 0.17
_TAG_RESET_TIME = 0.05  # A tag that has been read ignores searches until it has lost its power.
_KERNEL_BUFFER = 4096

_CHECK_WIRING = (
    "check 3.3 V on pin 17, ground, pin 8 to its RXD, pin 10 to its TXD, both its mode switches off, "
    "dtoverlay=disable-bt in config.txt (Pi 5: dtoverlay=uart0-pi5) and no console=serial0 in cmdline.txt"
)
_CHECK_PORT = {
    errno.ENOENT: "put dtoverlay=disable-bt in config.txt (Pi 5: dtoverlay=uart0-pi5), and reboot",
    errno.EACCES: "join the group dialout, and take console=serial0 out of cmdline.txt",
    errno.EAGAIN: "stop the program that holds it, such as another Zandar",
}


class Port(Protocol):
    """What the driver uses of pyserial, whose errors are all OSErrors."""

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


def open_uart(device: str = UART_DEVICE) -> Port:
    import termios

    import serial

    try:
        # With a write timeout of zero pyserial spins on a full buffer. It also counts time spent
        # waiting for the CPU, so a very short one would fail writes that went well.
        return serial.Serial(device, 115_200, timeout=0, write_timeout=0.05, exclusive=True)
    except termios.error as error:  # pyserial lets this through from tcsetattr and tcflush.
        raise OSError(*error.args) from error


class _Command(NamedTuple):
    wire: bytes
    reply: bytes
    """How the body of its reply starts."""
    takes: float


def _command(text: str, lead_in: bytes, takes: float = _REPLY_TIME) -> _Command:
    data = bytes.fromhex(text)
    return _Command(lead_in + frame(b"\xd4" + data), bytes([0xD5, data[0] + 1]), takes)


# Cancels whatever the chip is doing, wakes it if it sleeps, and gives it over a millisecond for either.
_ATTENTION = ACK + b"\x55\x55" + bytes(14)

_WAKE = _command("14 01 00 00", _ATTENTION)  # SAMConfiguration: leave the low-battery mode it starts in.
_RETRY_FOR_EVER = _command("32 05 FF 01 FF", _ATTENTION)  # RFConfiguration: the default, which others change.
_FIELD_OFF = _command("32 01 00", _ATTENTION)  # RFConfiguration
_SEARCH = _command("4A 01 00", b"", _SEARCH_TIME)  # InListPassiveTarget: one tag of type A.


def _uid(body: bytes) -> bytes | None:
    """After the reply code come the count of tags, the tag's number, ATQA, SAK, the UID's length, the UID."""
    if body.startswith(_SEARCH.reply + b"\x01") and len(body) > 7 and body[7] in (4, 7, 10):
        uid = body[8 : 8 + body[7]]
        return uid if len(uid) == body[7] else None
    return None


class _Link:
    """Sees one command at a time through to its reply, over a line that may lose or garble anything."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self.pending: _Command | None = None
        self._parser = FrameParser()
        self._began = self._due = 0.0
        self._acknowledged = self._resent = self._asked_to_repeat = False

    def begin(self, command: _Command, now: float) -> None:
        self.pending, self._began, self._resent = command, now, False
        self._send(command, now)

    def collect(self, now: float) -> list[bytes]:
        """Give every frame that has arrived, also a late reply to an earlier command."""
        if (command := self.pending) is None:
            return []
        data = self.port.read(_KERNEL_BUFFER)
        bodies = self._parser.feed(data) if data else []
        if any(body.startswith(command.reply) for body in bodies):
            self.pending = None
            return bodies
        if b"" in bodies and not self._acknowledged:
            self._acknowledged, self._due = True, now + command.takes
        if self._acknowledged and self._parser.loose_bytes:
            self._due = min(self._due, now + _LONGEST_REPLY)
        if now >= self._due:
            self._overdue(command, now)
        return bodies

    def _overdue(self, command: _Command, now: float) -> None:
        if self._acknowledged and self._parser.loose_bytes and not self._asked_to_repeat:
            # The spoilt reply may have named a tag that has gone by now.
            self._asked_to_repeat, self._due = True, now + _LONGEST_REPLY
            self._parser = FrameParser()
            self.port.write(NACK)
        elif self._acknowledged and command is _SEARCH:
            self.pending = None
        elif self._resent and now - self._began >= _PATIENCE:
            raise PartError(f"The PN532 reader {self._symptom()}: {_CHECK_WIRING}.")
        else:
            self._resent = True
            self._parser = FrameParser()
            self._send(command, now)

    def _send(self, command: _Command, now: float) -> None:
        self._acknowledged = self._asked_to_repeat = False
        self._due = now + _ACK_TIME
        self.port.write(command.wire)

    def _symptom(self) -> str:
        if self._parser.loose_bytes:
            return "sends garbage"
        return "does not carry out commands" if self._acknowledged else "does not answer"


class Pn532:
    def __init__(self, connect: Callable[[], Port]) -> None:
        self._connect = connect
        self._link: _Link | None = None
        self._plan: list[_Command] = []
        self._searching = False
        self._rested = math.inf

    def open(self) -> None:
        try:
            self._link = _Link(self._connect())
        except OSError as error:
            advice = _CHECK_PORT.get(error.errno or 0, _CHECK_WIRING)
            cause = error.strerror or error
            raise PartError(f"The reader's serial port will not open ({cause}): {advice}.") from error
        self._plan = [_WAKE, _RETRY_FOR_EVER, _FIELD_OFF]
        self._searching, self._rested = False, math.inf

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            with suppress(OSError):
                link.port.write(_FIELD_OFF.wire)  # The kernel sends it before it closes the port.
            with suppress(OSError):
                link.port.close()

    def poll(self, now: float, search: bool) -> bytes | None:
        if (link := self._link) is None:
            raise PartError("The reader's serial port is not open.")
        try:
            uid = next(filter(None, map(_uid, link.collect(now))), None)
            if self._searching and (uid or not search):
                self._plan, link.pending = [_FIELD_OFF], None
                self._searching, self._rested = False, math.inf
            if link.pending is None and (command := self._next_command(now, search)):
                link.begin(command, now)
        except OSError as error:
            raise PartError(f"The reader's serial port failed ({error}): {_CHECK_WIRING}.") from error
        return uid if search else None

    def _next_command(self, now: float, search: bool) -> _Command | None:
        if not self._plan:
            # Only the first time counts, which is when the chip has confirmed that the field is off.
            self._rested = min(self._rested, now + _TAG_RESET_TIME)
            if not search or now < self._rested:
                return None
            self._plan, self._searching = [_WAKE, _SEARCH], True
        return self._plan.pop(0)
