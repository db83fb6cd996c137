"""Numbers as spreadsheets write them, in any country."""

import re
from collections.abc import Iterable

from firmware.home.text import number

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[,. '])(?:\d{2,3}\1)*\d{3}(?P<fraction>(?!\1)[.,]\d+)?")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")


def ambiguous(text: str) -> bool:
    """`1,234` and `1.234` are each a thousand times more in one country than in another. `0,234` is not."""
    return bool(_AMBIGUOUS.fullmatch(text))


def decimal_marks(texts: Iterable[str], *, sure: bool) -> list[str]:
    """The last mark of each number that has one. If `sure`, only those that cannot be parting thousands."""
    return [
        marks[-1]
        for text in texts
        if (marks := re.findall("[.,]", text))
        and not (sure and (grouped := _GROUPED.fullmatch(text)) and not grouped["fraction"])
    ]


def parse(text: str, decimal: str | None) -> float:
    """A number from a file with that decimal mark. A ValueError's message says what it is instead."""
    if grouped := _GROUPED.fullmatch(text):
        if decimal is None and ambiguous(text):
            raise ValueError("may have decimals or thousands. Save the column with no thousands separator.")
        if grouped["mark"] != decimal:
            text = text.replace(grouped["mark"], "")
    try:
        return number(text.replace(",", "."))
    except ValueError:
        raise ValueError("is not a number. Correct it, or delete the row.") from None
