"""Which Windows code page a list of questions is in. Nothing in such a file says, so it is a guess."""

import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

WESTERN, _CENTRAL = "cp1252", "cp1250"
_PAGES = [WESTERN, _CENTRAL, "cp1251", "cp1253", "cp1254", "cp1257"]
_CENTRAL_LANGUAGES = {"Croatian", "Czech", "Hungarian", "Polish", "Romanian", "Slovak", "Slovene"}
_AS_GOOD = 0.1  # In the library's measure of chaos, which runs from 0 to about 1.
_ENOUGH_FOR_A_LANGUAGE = 400  # Bytes. With fewer, Italian or French may be taken for Czech.
# What Polish ł ą ż, Slovak ľ, Czech ě ů ř and Hungarian ő become in the Western page, where no word has them.
_NOT_WESTERN = re.compile(r"[a-zA-Z][³¹¿¾ìù][a-z]|øí|[áéö]\w{0,9}õ(?!e)|õ\w{0,9}[áé]")
# French, Italian, Nordic, Portuguese and Spanish spellings that make no word in the Central European page.
_ONLY_WESTERN = re.compile(r"[àå]|\bè\b|iù\b|ão\b|õe|ñ[ao]")


class Guess(NamedTuple):
    """A code page, and whether another that fits as well gives other letters."""

    encoding: str
    doubtful: bool


def guess(data: bytes) -> Guess:
    """The library tells alphabets apart, but scores the Latin pages alike. The Western one wins a tie."""
    matches = from_bytes(data, cp_isolation=_PAGES, threshold=math.inf, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        return Guess("latin_1", doubtful=True)
    close = [match for match in matches if match.chaos <= best.chaos + _AS_GOOD]
    by_page = {page: match for match in close for page in match.could_be_from_charset}
    if not (western := by_page.get(WESTERN)):
        return Guess(best.encoding, doubtful=True)
    if (central := by_page.get(_CENTRAL)) and central is not western:
        spoken_there = (
            len(data) >= _ENOUGH_FOR_A_LANGUAGE
            and central.language in _CENTRAL_LANGUAGES
            and not _ONLY_WESTERN.search(str(western))
        )
        if spoken_there or _NOT_WESTERN.search(str(western)):
            return Guess(_CENTRAL, doubtful=True)
    return Guess(WESTERN, doubtful=len(close) > 1)
