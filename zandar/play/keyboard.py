"""Keys from standard input, one at a time, whether it is a terminal, a pipe or a file."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from zandar.play.keys import ENTER

Keys = Iterator[str | None]
"""Gives None while there is no key yet, and ends with the input."""

_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\r?\n|\r|\S| ")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


def _split(data: bytes) -> list[str]:
    found = _KEY.findall(data.decode(errors="ignore"))
    return [_name(key) for key in found]


def _name(key: str) -> str:
    if key[-1] in "\r\n":
        return ENTER
    return key.lower() if len(key) == 1 else _ARROWS.get(key[-1], "")


if sys.platform == "win32":
    import msvcrt

    _SCAN_CODES = {"H": "up", "P": "down", "M": "right", "K": "left"}

    @contextmanager
    def read_keys(fd: int) -> Iterator[Keys]:
        yield _from_console() if os.isatty(fd) else _from_stream(fd)

    def _from_console() -> Keys:
        while True:
            key = msvcrt.getwch() if msvcrt.kbhit() else None
            yield _SCAN_CODES.get(msvcrt.getwch()) if key in ("\x00", "\xe0") else key and _name(key)

    def _ready(fd: int) -> bool:
        return True  # Windows cannot poll a pipe, so the read blocks. It is made only when the unit is idle.

else:
    import select
    import signal
    import termios
    import tty

    @contextmanager
    def read_keys(fd: int) -> Iterator[Keys]:
        if not os.isatty(fd):
            yield _from_stream(fd)
            return
        modes = termios.tcgetattr(fd)
        # The shell puts its own modes back on Ctrl-Z.
        on_resume = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(fd))
        try:
            tty.setcbreak(fd, termios.TCSANOW)
            yield _from_stream(fd)
        finally:
            signal.signal(signal.SIGCONT, on_resume)
            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(fd, termios.TCSAFLUSH, modes)

    def _ready(fd: int) -> bool:
        return bool(select.select([fd], [], [], 0)[0])


def _from_stream(fd: int) -> Keys:
    with suppress(OSError):
        while True:
            if _ready(fd):
                if not (data := os.read(fd, 4096)) or data == b"\x04":
                    return
                yield from _split(data)
            yield None
