"""Which faults are to be named aloud."""

from firmware.events import PartName


class FaultNotices:
    """What is wrong, and which of its notices have been given."""

    def __init__(self, bad_settings: bool) -> None:
        self.faulty_parts: set[PartName] = set()
        self.given: set[str] = set()
        self.bad_settings, self.unsaved = bad_settings, False

    def note(self, part: PartName, ok: bool) -> None:
        if ok:
            self.faulty_parts.discard(part)
            self.given.discard(f"no_{part}")
        else:
            self.faulty_parts.add(part)

    def slid(self) -> None:
        """A faulty part is named again after each slide, but the settings only once."""
        self.given &= {"bad_settings"}

    def pending(self, reader_needed: bool) -> str | None:
        """The name of the next notice to give."""
        grounds = {
            "no_sensor": "sensor" in self.faulty_parts,
            "no_reader": "reader" in self.faulty_parts and reader_needed,
            "bad_settings": self.bad_settings,
            "cannot_save": self.unsaved,
        }
        return next((name for name, holds in grounds.items() if holds and name not in self.given), None)
