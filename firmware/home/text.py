"""Text, whichever editor or spreadsheet saved it."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

MEGABYTE = 1 << 20

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u202f", " ")
    | dict.fromkeys("\ufeff\u200b\x1a", "")
)


class InputError(Exception):
    """The message names the file, the line if there is one, and the remedy."""


def read_file(path: Path, limit: int = MEGABYTE) -> list[str]:
    try:
        with path.open("rb") as file:
            return read_lines(file, str(path), limit)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check its name and folder.") from error


def read_lines(file: BinaryIO, name: str, limit: int) -> list[str]:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{name}: is larger than {limit // MEGABYTE} MB. Check that it is the right file.")
    text = _decode(data)
    if text.startswith(("{\\rtf", "PK\x03\x04")) or "\0" in text:
        raise InputError(f"{name}: is not plain text. Save it again as plain text, or as CSV.")
    return re.split(r"\r*\n|[\r\u2028]", text.translate(_TYPOGRAPHY))


def number(text: str) -> float:
    """A decimal number, with a point or a comma. `1,000` could mean two things, and raises ValueError."""
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+|\d+,(\d\d?|\d{4,})|0,\d+)(e[-+]?\d+)?", text, re.I | re.A):
        raise ValueError(text)
    return float(text.replace(",", "."))


def nearest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # Only a mistake needs it, and start-up is short of time.

    return get_close_matches(word[:40], list(known), n=1, cutoff=0)[0]


def quote(text: str) -> str:
    """Someone's own words, made fit for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f'"{shown}..."' if len(text) > 40 else f'"{shown}"'


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:2].count(0) == 1:  # UTF-16 with no mark.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
