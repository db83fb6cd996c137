"""An owner's list of questions: which cannot be printed, and what the rest will make."""

import unicodedata
from collections.abc import Iterable, Iterator

from tabletop.kit import cards, lettering
from tabletop.pieces import CARDS
from tabletop.user_text import quote

# Soft hyphens, direction marks and the like come along unseen when text is pasted or files are joined.
_UNSEEN = dict.fromkeys(map(ord, "\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_TOO_LONG = "is too long for a card. Keep to about 120 letters, and 25 in any one word."
_MOST_QUESTIONS, _LONGEST_LINE, _MOST_PROBLEMS = 5000, 1000, 200


class DeckError(Exception):
    """Questions that cannot be printed: one message each, with file, line and remedy."""


def read(lines: Iterable[str], name: str) -> list[str]:
    questions: list[str] = []
    problems: list[str] = []
    for number, line in enumerate(lines, 1):
        if len(questions) > _MOST_QUESTIONS or len(problems) >= _MOST_PROBLEMS:
            break
        if len(line := line.strip()) > _LONGEST_LINE:
            problems.append(f"{name}, line {number}: {quote(line)} {_TOO_LONG}")
            continue
        # A Mac may save an accent as a character of its own, which would not be placed over its letter.
        if question := " ".join(unicodedata.normalize("NFC", line.translate(_UNSEEN)).split()):
            questions.append(question)
            problems += [f"{name}, line {number}: {quote(question)} {fault}" for fault in _faults(question)]
    if len(questions) > _MOST_QUESTIONS:
        problems.append(f"{name}: has more than {_MOST_QUESTIONS:,} questions. Split it.")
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
        yield _TOO_LONG


def _name(char: str) -> str:
    code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    return f"{char} ({code})" if char.isprintable() else code


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
