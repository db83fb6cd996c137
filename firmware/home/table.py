"""Rows and columns, whichever spreadsheet saved them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

DELIMITERS = ",;\t|"
_REMARK = re.compile(r"#(?!N/A|#+$|[A-Z/0]+[!?]$)")  # But not a spreadsheet's error value, such as #REF!
_LINES_IN_A_ROW = 10

Row = tuple[int, list[str]]
"""A line's number, and the cells that start on it."""


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: tuple[str, ...]
    """In lower case."""


def find_header(lines: Sequence[str], columns: Iterable[str]) -> Header | None:
    """The first row that names all these columns, under whichever delimiter makes it do so."""
    wanted = set(columns)
    for delimiter in DELIMITERS:
        for line, cells in _split(lines, delimiter):
            titles = tuple(cell.lower() for cell in cells)
            if wanted.issubset(titles):
                return Header(line, delimiter, titles)
    return None


def rows(lines: Iterable[str], header: Header) -> Iterator[Row]:
    """Those below the header, less blank rows and remarks."""
    for line, cells in _split(lines, header.delimiter):
        if line > header.line and any(cells) and not _REMARK.match(cells[0]):
            yield line, cells


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A quoted cell may hold line breaks, but a stray quote must not swallow the rows after it."""
    unread = iter(lines)
    ahead = deque(islice(unread, _LINES_IN_A_ROW))
    line = 1
    while ahead:
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = ahead[0].split(delimiter), 1
        yield line, [cell.strip('" \t') for cell in cells]
        line += taken
        for _ in range(taken):
            ahead.popleft()
        ahead.extend(islice(unread, taken))
