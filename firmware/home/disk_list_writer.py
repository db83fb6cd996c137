"""Enters newly learnt tags in the disk list."""

from collections.abc import Mapping

from firmware.home.disks_file import amend
from firmware.home.folder import disk_list
from firmware.home.text import InputError, SaveError
from firmware.home.writer import HomeWriter

BACKUP = "disks-backup.csv"


class DiskListWriter:
    """One for each round. Each save goes by the file as it is now, which may have been edited meanwhile."""

    def __init__(self, writer: HomeWriter) -> None:
        self._writer = writer
        self._backed_up = False

    def enter(self, learnt: Mapping[bytes, int]) -> None:
        """Give it all that the round has learnt, so that a save makes up for any that failed before it."""
        try:
            found = disk_list(self._writer.folder) if self._writer.folder else None
            name, content = found or ("disks.csv", b"")
            amended = amend(content, learnt, name)
        except InputError as error:
            raise SaveError(f"{error} It has been left as it is, and the new tags are not saved.") from error
        # A list that has been emptied by accident must not take the backup with it.
        if content.strip() and not self._backed_up:
            self._writer.save(BACKUP, content)
        self._backed_up = True
        self._writer.save("disks.csv", amended)
