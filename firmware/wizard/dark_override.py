"""What he does about a wave in the dark."""

from math import inf

from firmware.wizard.performer import Performer

_TOO_DARK_EVERY = 30.0
_OFFER_STANDS = 10.0


class DarkOverride:
    def __init__(self, performer: Performer) -> None:
        self._performer = performer
        self._next_offer = self._offered_until = -inf
        self.granted = False

    def offer(self, now: float) -> None:
        if now >= self._next_offer:
            self._performer.notice("too_dark")
            self._next_offer = now + _TOO_DARK_EVERY
            self._offered_until = now + self._performer.seconds + _OFFER_STANDS

    def withdraw(self) -> None:
        self._offered_until = -inf

    def accept(self, now: float) -> bool:
        """Say whether there was an offer for REPEAT to accept."""
        if self.granted or now > self._offered_until:
            return False
        self.granted = True
        self._performer.play("chime")
        return True
