"""Reads `disks.csv`: which tag is stuck on which disk."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from firmware.home.text import number, quote
from tabletop.disks import SUBJECTS

_UID_BYTES = (4, 7, 10)
_DELIMITERS = ",;\t|"
_COLUMNS = ("disk", "uid")
_REMARK = re.compile(r"#(?!N/A|[A-Z/0]+[!?]$)")  # But not a spreadsheet's error value, such as #REF!
_LINES_IN_A_ROW = 10


def parse_uid(text: str) -> bytes:
    """A whole UID, from hex in any usual spelling. The ValueError's message names cause and remedy."""
    bare = text.strip("=\"' \t").lower()
    groups = [group.removeprefix("0x") for group in re.split(r"[\s:,.-]+", bare)]
    digits = "".join(group.zfill(2) for group in groups)
    mangled = re.fullmatch(r"\d+([.,]\d+)?e\+\d+|\d[.,]\d+e\d+|\d+[.,]0+", bare)
    if re.fullmatch("[0-9a-f]+", digits) and len(digits) / 2 in _UID_BYTES and all(groups) and not mangled:
        return bytes.fromhex(digits)
    remedy = "Write it in hex with colons, like 04:A1:B2:C3:D4:E5:F6."
    if mangled or bare.isdecimal():
        raise ValueError(f"the UID {quote(text)} has been made into a number, as spreadsheets do. {remedy}")
    raise ValueError(f"{quote(text)} is not a UID of 4, 7 or 10 bytes. {remedy}")


def parse_disk(text: str) -> int:
    with suppress(ValueError):
        if (disk := number(text)) in SUBJECTS:
            return int(disk)
    raise ValueError(f"there is no disk {quote(text)}. Give a number from 1 to {len(SUBJECTS)}.")


def parse_disks(lines: list[str], name: str) -> tuple[dict[bytes, int], list[str]]:
    """The disk of each good row by its UID, and a message for each bad row."""
    disks: dict[bytes, int] = {}
    problems = []
    skipped, delimiter, columns = _find_header(lines)
    for line_number, cells in _rows(lines, skipped, delimiter):
        disk_text, uid_text = (cells[column] if column < len(cells) else "" for column in columns)
        if not any(cells) or _REMARK.match(cells[0]) or (disk_text.lower(), uid_text.lower()) == _COLUMNS:
            continue
        try:
            if len(cells) < 2 and not disk_text.isdecimal():
                raise ValueError(f"{quote(cells[0])} is not a row of disk and uid. Put # before a remark.")
            disk = parse_disk(disk_text)
            # A disk with no UID is one that has not been given its sticker yet.
            if uid_text and (first := disks.setdefault(parse_uid(uid_text), disk)) != disk:
                raise ValueError(f"this tag is on disk {first} already. Remove one of the two rows.")
        except ValueError as error:
            problems.append(f"{name}, line {line_number}: {error}")
    return disks, problems


def _find_header(lines: list[str]) -> tuple[int, str, tuple[int, int]]:
    """How many lines come before the data, the delimiter, and the places of our two columns."""
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            titles = [title.strip('" \t') for title in line.lower().split(delimiter)]
            if set(_COLUMNS) <= set(titles):
                return index + 1, delimiter, (titles.index("disk"), titles.index("uid"))
    return 0, max(_DELIMITERS, key="".join(lines).count), (0, 1)


def _rows(lines: list[str], index: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may hold line breaks, but a stray quote must not swallow the rows after it."""
    while index < len(lines):
        ahead = lines[index : index + _LINES_IN_A_ROW]
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = lines[index].split(delimiter), 1
        yield index + 1, [cell.strip('" \t') for cell in cells]
        index += taken
