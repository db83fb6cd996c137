"""Runs the loop against the real clock, and logs what a maker would want to know."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from firmware.cues import Say
from firmware.events import Health, Pressed, Released, Saved, Slid, TagSeen, Unplayable, Waved
from firmware.reports import Checked, Report
from tabletop.user_text import printable


class FinishedError(Exception):
    """A step raises it to end the loop."""


def run(step: Callable[[float], float]) -> None:
    """Take turns, counting time from zero, until asked to stop. A turn is never cut short."""
    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True

    # Set before the mixer opens, or SDL takes SIGTERM for itself and the service cannot be stopped.
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # As `nohup` leaves it.
            signal.signal(number, stop)

    start = time.monotonic()
    while not stopping:
        now = time.monotonic() - start
        due = now + step(now)
        if (pause := due - (time.monotonic() - start)) > 0:
            time.sleep(pause)


def log(now: float, report: Report) -> None:
    match report:
        case Slid(position):
            message = f"switch at {position.upper()}"
        case Say():
            message = f"says: {report.text}"
        case Health(part, ok, reason):
            message = f"{part} is back" if ok else f"{part} has failed: {reason}"
        case Unplayable(_, reason) | Saved(False, reason):
            message = reason
        case Checked():
            message = f"self-check: {report}"
        case _:
            return
    warn(message)


def log_verbosely(now: float, report: Report) -> None:
    """Log every input as well."""
    match report:
        case Waved(in_the_dark):
            warn("wave, in the dark" if in_the_dark else "wave")
        case Pressed():
            warn("REPEAT pressed")
        case Released():
            warn("REPEAT released")
        case TagSeen(disk, uid):
            warn(f"tag {uid.hex(':').upper()}: " + (f"disk {disk}" if disk else "not enrolled"))
        case _:
            log(now, report)


def warn(message: str) -> None:
    with suppress(OSError):  # A full SD card or a lost terminal must not stop play.
        print(printable(message), file=sys.stderr, flush=True)
