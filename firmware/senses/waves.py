"""Finds waves in the proximity sensor's counts.

A high hand adds no more than a spike of noise does, so no threshold on the counts can tell them apart. But
a hand lasts. The detector adds up the evidence of each measurement, never letting the sum fall below zero
(Page's cumulative sum), and reports a wave when the sum is more than noise would have reached.
"""

from math import inf

from firmware.senses.background import SPIKE_HIGH, Background
from firmware.senses.plateau import Plateau
from firmware.senses.sway import Sway

# Sums of evidence. A spike brings about 2.7.
CONVINCED = 15.0
_STILL_THERE = 7.0
_SUSPICIOUS = 5.0
_MOST_FROM_ONE = 11.0

# The chip measures every 16 to 24 ms and has no ready flag. A spike that is read twice must count once.
_SHORTEST_PERIOD = 0.016
_LONGEST_PERIOD = 0.025
_NONE_MISSED = 0.022  # Readings further apart than this have most likely skipped a measurement.

_SATURATED = 60_000  # Sun. Even a mirror-bright hand touching the sensor gives far less.
CLEAR_AIR = 0.24
_WARM_UP = 0.25
_BRIEF = 1.0
_STILL_AFTER_A_RISE = 3.0
_STILL_AFTER_A_FALL = 0.15  # Short enough to fit between two waves.


class WaveDetector:
    def __init__(self, pulses: int = 1) -> None:
        self.pulses = pulses
        self.background = Background()
        self.evidence = 0.0
        self.covered = False
        """A hand is over him, or has not been gone for long enough."""
        self.settling = True
        """He has just woken, or something has been lifted off him, and he does not yet know the level."""
        self._plateau: Plateau | None = None
        self._sway = Sway()
        self._counts = inf
        self._level_before_zeros: float | None = None
        self._sees_from_zero = False
        self._due = self._read_at = self._measured_at = self._hand_at = self._leapt_at = -inf

    @property
    def unmistakable(self) -> float:
        """One measurement above this is a hand."""
        return self.background.level + 2 * SPIKE_HIGH + 5 * self.background.noise

    def feed(self, t: float, counts: float) -> bool:
        """Take one reading, at any rate, and say whether a hand has just arrived."""
        none_missed, self._read_at = t - self._read_at < _NONE_MISSED, t
        repeated = counts == self._counts and t - self._measured_at < _LONGEST_PERIOD
        if repeated or t < self._due or counts >= _SATURATED:
            return False
        due = self._due + _SHORTEST_PERIOD
        self._due = due if due > t else t
        if t - self._measured_at > CLEAR_AIR and self.evidence < CONVINCED:
            self.evidence = 0.0  # A suspicion does not outlast a gap in the readings.
        if not (counts and self._counts):
            self._mind_the_zeros(t, counts)
        self._measured_at, self._counts = t, counts
        if self._sway.possible or self.covered or self.settling:
            self._sway.note(t, counts, self.background.noise)

        if self.settling:
            self._settle(t, counts)
            return False
        arrived = False
        if self.evidence or self.covered or counts > self.background.level + 2:
            arrived = self._weigh(t, counts, in_a_run=none_missed)
        if self.covered:
            self._settle(t, counts)
        elif self.evidence < _SUSPICIOUS:
            self.background.learn(counts)
            if self.background.fallen:
                self.settling, self._plateau = True, Plateau(t, _STILL_AFTER_A_FALL)
        return arrived

    def _weigh(self, t: float, counts: float, in_a_run: bool) -> bool:
        if counts > self.unmistakable:
            step = CONVINCED
        else:
            step = min(self.background.evidence(counts, in_a_run), _MOST_FROM_ONE)
        # A gap in the readings with a hand on both sides of it is not clear air.
        unbroken = self.evidence == CONVINCED and step > 0
        if self.covered and not unbroken and t - self._hand_at >= CLEAR_AIR:
            self.covered = False
            self._sway.left(self._hand_at)

        self.evidence = min(max(self.evidence + step, 0.0), CONVINCED)
        if step <= 0 or self.evidence < (_STILL_THERE if self.covered else CONVINCED):
            return False
        self._hand_at = t
        if self.covered:
            return False
        if self._sway.explains(counts, self.background.noise):
            self.background.move_to(counts)
            self.evidence = 0.0
            return False
        self._sway.arrived(t)
        self._sees_from_zero |= self.background.level < 1
        self.covered, self._plateau = True, Plateau(t, _STILL_AFTER_A_RISE)
        return True

    def _mind_the_zeros(self, t: float, counts: float) -> None:
        """A dazzled sensor may read zero. A leap from there to the old level is its sight coming back."""
        background, before = self.background, self._level_before_zeros
        if self._counts:
            self._sees_from_zero |= t - self._leapt_at < _BRIEF  # That leap was a hand after all.
            self._level_before_zeros = None if self._sees_from_zero else background.level
        elif (
            counts and before and background.level < 1 < before and abs(counts - before) < 2 * background.band
        ):
            background.move_to(before)
            self._leapt_at = t

    def _settle(self, t: float, counts: float) -> None:
        """What stays still over him becomes scenery, and so does what is left when it is lifted."""
        self._plateau = self._plateau or Plateau(t, _WARM_UP, at_most=_WARM_UP)
        if (level := self._plateau.level(t, counts, self.background.band)) is not None:
            self.background.move_to(level)
            self._sway.possible |= self.covered  # What is left when something is lifted does not sway.
            self.settling = self.covered = False
            self.evidence = 0.0
