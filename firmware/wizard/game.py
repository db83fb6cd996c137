"""GAME: his answers."""

from random import Random

from firmware.cues import Say
from firmware.wizard.repertoire import Repertoire, in_one_voice

_NON_ANSWERS = 0.14
# One may not follow another, so they must be likelier when allowed, to keep their share in the long run.
_NON_ANSWER_WHEN_ALLOWED = _NON_ANSWERS / (1 - _NON_ANSWERS)
_LEAD_INS = 1 / 3


class Oracle:
    kinds = ("lead_in", "yes", "no", "again", "friend")
    """He waits for all of these or for none, since a wait for one would give the verdict away."""

    def __init__(self, repertoire: Repertoire, rng: Random) -> None:
        self._repertoire = repertoire
        self._rng = rng
        self._dodged = False

    def answer(self) -> Say:
        # Players bet on the verdict, so nothing about the lead-in may depend on it.
        lead_in = self._repertoire.draw("lead_in") if self._rng.random() < _LEAD_INS else ()
        self._dodged = not self._dodged and self._rng.random() < _NON_ANSWER_WHEN_ALLOWED
        verdict = self._rng.choice(("again", "friend") if self._dodged else ("yes", "no"))
        if self._repertoire.is_custom("yes") != self._repertoire.is_custom("no"):
            lead_in = ()  # Its voice would tell which was coming.
        return Say(verdict, in_one_voice(lead_in + self._repertoire.draw(verdict)))
