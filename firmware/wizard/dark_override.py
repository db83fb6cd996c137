"""Waves in the dark."""

from math import inf

from firmware.wizard.voice import Voice

_TOO_DARK_EVERY = 30.0
_OFFER_STANDS = 10.0


class DarkOverride:
    """Says that the room is too dark, and lets REPEAT lift that limit."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self.reset()

    def reset(self) -> None:
        self._next_offer = self._offered_until = -inf
        self.granted = False

    def offer(self) -> None:
        if self._voice.now >= self._next_offer:
            self._next_offer = self._voice.now + _TOO_DARK_EVERY
            self._voice.notice("too_dark")
            self._renew()
            self._voice.plan(self._renew)  # Again, at the end of the notice.

    def withdraw(self) -> None:
        self._offered_until = -inf

    def accept(self) -> bool:
        """Say whether there was an offer for REPEAT to accept."""
        offered = self._voice.now <= self._offered_until or self._voice.saying_notice("too_dark")
        if self.granted or not offered:
            return False
        self.granted = True
        self._voice.play("chime")
        return True

    def _renew(self) -> None:
        self._offered_until = self._voice.now + _OFFER_STANDS
