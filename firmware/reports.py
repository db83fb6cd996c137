"""What the firmware tells whoever is watching it: its events, and what the stage really did."""

from collections.abc import Callable

from msgspec import Struct

from firmware.cues import Play, Say
from firmware.events import Event


class Stopped(Struct, frozen=True):
    """A sound or an utterance was cut off."""


class Lit(Struct, frozen=True):
    """The ball has flashed, or has gone dark."""

    lit: bool


Report = Event | Play | Say | Stopped | Lit
Watcher = Callable[[float, Report], None]
