"""What is wrong with him, and whether he has said so yet."""

from firmware.events import Mode, PartName


class FaultNotices:
    def __init__(self) -> None:
        self._faulty: set[PartName] = set()
        self._made: set[str] = set()
        self.bad_settings = self.unsaved = False

    @property
    def mute(self) -> bool:
        return "speaker" in self._faulty

    def is_faulty(self, part: PartName) -> bool:
        return part in self._faulty

    def note(self, part: PartName, ok: bool) -> None:
        if ok:
            self._faulty.discard(part)
            self._made.discard(f"no_{part}")
        else:
            self._faulty.add(part)

    def slid(self) -> None:
        """A faulty part is named again after each slide, but the settings only once."""
        self._made &= {"bad_settings"}

    def pending(self, mode: Mode) -> str | None:
        """The name of the next notice that he owes."""
        grounds = {
            "no_sensor": "sensor" in self._faulty,
            "no_reader": "reader" in self._faulty and mode == "fortune",
            "bad_settings": self.bad_settings,
            "cannot_save": self.unsaved,
        }
        return next((name for name, holds in grounds.items() if holds and name not in self._made), None)

    def made(self, name: str) -> None:
        self._made.add(name)
