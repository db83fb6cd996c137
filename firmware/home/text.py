"""Text, whichever editor or spreadsheet saved it."""

import codecs
import math
import re
from contextlib import suppress

MEGABYTE = 1 << 20
LINE_END = re.compile(r"\r{0,2}\n|[\r\u2028]")

# Latin-1 accepts any bytes, so that an unknown code page spoils only its own letters.
_NARROW = ["ascii", "utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CURLY_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"'))
_TYPOGRAPHY = str.maketrans(
    "\u2018\u2019\u201a\u2013\u2014\u2212\u00a0\u202f", "'''---  ", "\ufeff\u200b\x1a"
)


class InputError(Exception):
    """A file cannot be read. The message names the file, the line if there is one, and the remedy."""


class SaveError(Exception):
    """A file cannot be saved. The message names the file, the cause and the remedy."""


def unreadable(name: object, error: OSError) -> InputError:
    return InputError(f"{name}: cannot be read ({error.strerror}). Check its name and folder.")


def encoding_of(data: bytes) -> str:
    """A codec that decodes the data, and encodes the text back to the same bytes."""
    # Almost any few bytes pass for Chinese in UTF-16. Real UTF-16 has a mark, or a zero in each space.
    if b"\0" not in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        for encoding in _NARROW:
            with suppress(UnicodeDecodeError):
                data.decode(encoding)
                return encoding
    from charset_normalizer import from_bytes  # Most start-ups do without it.

    # No threshold, since a table of numbers looks like noise, and a remark about a charset declares nothing.
    match = from_bytes(
        data, cp_isolation=_NARROW + _WIDE, threshold=math.inf, preemptive_behaviour=False
    ).best()
    assert match is not None
    if match.encoding in ("utf_16", "utf_32"):  # These would write in this computer's byte order.
        return match.encoding + ("_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be")
    return match.encoding


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def within_limit(data: bytes, name: str, limit: int = MEGABYTE) -> bytes:
    if len(data) > limit:
        raise InputError(f"{name}: is larger than {limit // MEGABYTE} MB. Check that it is the right file.")
    return data


def decode_lines(data: bytes, name: str, limit: int = MEGABYTE) -> list[str]:
    return split_lines(decode(within_limit(data, name, limit)), name)


def split_lines(text: str, name: str) -> list[str]:
    """The lines without their ends, and with ASCII for a word processor's apostrophes, dashes and spaces."""
    return lines_as_written(text.translate(_TYPOGRAPHY), name)


def lines_as_written(text: str, name: str) -> list[str]:
    if "\0" in text or text.startswith(("{\\rtf", "PK\x03\x04")):
        raise InputError(f"{name}: is not plain text. Save it again as plain text, or as CSV.")
    return LINE_END.split(text)


def straighten(text: str) -> str:
    """Not done to every line, since inside a spreadsheet's quoted cell a curly quote is just a letter."""
    return text if text.isascii() else text.translate(_CURLY_QUOTES)


def number(text: str) -> float:
    """A decimal number, with a point or a comma. `1,000` could mean two things, and raises ValueError."""
    if not re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+|\d+,(\d\d?|\d{4,})|0,\d+)(e[-+]?\d+)?", text, re.I | re.A):
        raise ValueError(text)
    return float(text.replace(",", "."))
