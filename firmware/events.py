"""What the wizard is told. Each event is handed to him with the time at which it happened."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from sounds.library import Clip

Mode = Literal["off", "game", "fortune"]
PartName = Literal["controls", "sensor", "reader", "ball", "speaker"]

TAG_GONE_AFTER = 1.6
"""Seconds without a sighting. A tag that lies on the ball is sighted every 0.7 s, and one may be lost."""


class Event(Struct, frozen=True):
    pass


class Slid(Event, frozen=True):
    mode: Mode


class Pressed(Event, frozen=True):
    pass


class Released(Event, frozen=True):
    pass


class Waved(Event, frozen=True):
    in_the_dark: bool = False


class Sighted(Event, frozen=True):
    """The reader has seen a tag, which has a disk if it is enrolled."""

    disk: int | None
    uid: bytes = b""


class Finished(Event, frozen=True):
    """He has spoken an utterance to its end."""


class Unplayable(Event, frozen=True):
    clip: Clip
    reason: str


class Stocked(Event, frozen=True):
    """Which of the owner's clips of a kind are ready to play: None if the kind has no good one."""

    kind: str
    clips: tuple[Clip, ...] | None


class Health(Event, frozen=True):
    """A part has failed, or is back."""

    part: PartName
    ok: bool
    reason: str = ""


class Saved(Event, frozen=True):
    """The disk list has been saved, or could not be."""

    ok: bool
    reason: str = ""


class TimePassed(Event, frozen=True):
    """The wizard's deadline has come."""


Emit = Callable[[Event], None]
