"""What a player would take a line to mean."""

import re

NEGATIVE = re.compile(r"\b(no|not|never|doubtful)\b|n't\b", re.IGNORECASE)
POSITIVE = re.compile(r"\b(yes|absolutely|definitely|certainly|course|excellent|think so)\b", re.IGNORECASE)


def verdict(words: str) -> str | None:
    if NEGATIVE.search(words):
        return "no"
    return "yes" if POSITIVE.search(words) else None
