"""Tells systemd that the service is ready, and then that the loop still turns: see sd_notify(3)."""

import os
from collections.abc import Callable
from contextlib import suppress
from math import inf

Step = Callable[[float], float]

_BEATS_PER_PERIOD = 4


def with_heartbeat(step: Step) -> Step:
    """The same step, which also reports to systemd if systemd is listening."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return step
    interval = float(os.environ.get("WATCHDOG_USEC", inf)) / 1e6 / _BEATS_PER_PERIOD
    due, message = -inf, b"READY=1"

    def beating(now: float) -> float:
        nonlocal due, message
        pause = step(now)  # First, for the service is not ready until a turn has opened the parts.
        if now >= due and _send(address, message):
            due, message = now + interval, b"WATCHDOG=1"
        return pause

    return beating


def _send(address: str, message: bytes) -> bool:
    import socket  # Only a service needs it.

    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(message, socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)
        return True
    return False
