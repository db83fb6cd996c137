"""The record of which clips in an owner's `sounds` folder were rendered by `zandar voice`."""

from pathlib import Path

import msgspec

RECORD = ".rendered.json"


class Rendered(msgspec.Struct, omit_defaults=True):
    """One clip, as it was written."""

    file: str
    sha256: str
    subject: str | None = None
    """That of its disk at the time, if it was not the usual one."""

    def is_intact(self, folder: Path) -> bool:
        import hashlib  # Start-up seldom needs it.

        path = folder / self.file
        if ".." in path.parts[len(folder.parts) :] or not path.is_relative_to(folder):
            return False
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def read(folder: Path) -> dict[str, Rendered] | None:
    """None if the record is damaged."""
    try:
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=dict[str, Rendered])
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeError):
        return None
