"""An owner's list of questions: which cannot be printed, and what the rest will make."""

import unicodedata
from collections.abc import Iterable, Iterator

from tabletop.kit import cards, lettering
from tabletop.pieces import CARDS

# Soft hyphens and direction marks come along unseen when text is pasted.
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200e\u200f\u2060"))


class DeckError(Exception):
    """Questions that cannot be printed: one message each, with file, line and remedy."""


def read(lines: Iterable[str], name: str) -> list[str]:
    questions, problems = [], []
    for number, line in enumerate(lines, 1):
        # A Mac may save an accent as a character of its own, which would not be placed over its letter.
        if question := " ".join(unicodedata.normalize("NFC", line.translate(_UNSEEN)).split()):
            questions.append(question)
            problems += [f"{name}, line {number}: {_quote(question)} {fault}" for fault in _faults(question)]
    if problems:
        raise DeckError("\n".join(problems))
    if not questions:
        raise DeckError(f"{name}: has no questions. Write one on each line.")
    return questions


def describe(questions: int) -> Iterator[str]:
    count = (questions + 1) // 2
    yield f"{_some(questions, 'question')} on {_some(count, 'card')}."
    if count < CARDS:
        yield f"The usual deck has {CARDS}, so you will shuffle the discards sooner."
    elif count > CARDS:
        yield f"The usual deck has {CARDS}; all of yours are printed."
    if questions % 2:
        yield "The last has room to write in one more."
    if spares := cards.spares(questions):
        yield f"The last sheet of cards is filled up with {_some(spares, 'blank card')}."


def _faults(question: str) -> Iterator[str]:
    if lacking := lettering.lacking(question):
        names = ", ".join(map(_name, lacking[:5]))
        yield f"has {names}, which the font lacks. Use other characters."
    elif not cards.set_question(question):
        yield "is too long for a card. Keep to about 120 letters, and 25 in any one word."


def _name(char: str) -> str:
    code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    return f"{char} ({code})" if char.isprintable() else code


def _quote(question: str) -> str:
    shown = "".join(char if char.isprintable() else "?" for char in question)
    return f'"{shown[:40]}..."' if len(shown) > 40 else f'"{shown}"'


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
