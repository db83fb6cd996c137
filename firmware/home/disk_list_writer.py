"""Enters newly learnt tags in the disk list."""

import re
from collections.abc import Mapping

from firmware.home.disks_file import COLUMNS, find_columns, parse_disks, read_entries
from firmware.home.folder import disk_list
from firmware.home.table import Header
from firmware.home.text import LINE_END, MEGABYTE, InputError, SaveError, decode_lines, encoding_of
from firmware.home.writer import HomeWriter
from tabletop.disks import SUBJECTS

BACKUP = "disks-backup.csv"


class DiskListWriter:
    """Saves one enrolment round's tags. Each save rereads the list, which may have been edited meanwhile."""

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


def amend(content: bytes, learnt: Mapping[bytes, int], name: str) -> bytes:
    """The list with these tags in it. It only gains rows and # signs: every byte of the owner's stays."""
    lines = decode_lines(content, name)
    encoding = encoding_of(content)
    pieces = re.split(f"({LINE_END.pattern})", content.decode(encoding))  # Line, end, line, end, ..., line.
    header, titled = find_columns(lines)
    entries = list(read_entries(lines, header))
    missing = dict(learnt)
    for entry in entries:
        uid, disk = entry.parsed()
        if uid and uid in learnt:
            if disk == learnt[uid]:
                missing.pop(uid, None)
            else:  # The tag has moved to another disk.
                for line in entry.lines:
                    pieces[2 * line - 2] = re.sub("^\ufeff?", r"\g<0># ", pieces[2 * line - 2])

    added = []
    if not titled and not entries:
        header = Header(0, ",", (*COLUMNS, "subject"))
        added.append(",".join(header.titles))
    for uid, disk in missing.items():
        row = {"disk": str(disk), "uid": uid.hex(":").upper(), "subject": SUBJECTS[disk]}
        added.append(header.delimiter.join(row.get(title, "") for title in header.titles))
    end = pieces[1] if len(pieces) > 1 and pieces[1].isascii() else "\r\n"
    if added and lines[-1]:
        pieces.append(end)
    amended = "".join([*pieces, *(row + end for row in added)]).encode(encoding)

    if len(amended) > MEGABYTE:
        raise SaveError(f"{name}: would grow past 1 MB, and so is left as it is. Remove some rows.")
    meant = parse_disks(lines, name)[0] | dict(learnt)
    if not meant.items() <= parse_disks(decode_lines(amended, name), name)[0].items():
        raise SaveError(f"{name}: is too muddled to add to, and so is left as it is. Run zandar check.")
    return amended
