"""How people move a hand over the ball, drawn at random. docs/figures.md gives the ranges."""

from collections.abc import Callable, Iterable
from math import cos, hypot, pi, radians, sin, tau
from random import Random

from hal.mock.hand import CHILD, Hand, Point, Pose

SEATS = (-90, -45, 0, 45, 90)

_AT_THE_SEAT = 250.0  # How far back a hand rests, in millimetres.
_WIZARD_FACE = 45.0  # How far behind the ball's axis it is.
_REACHING = 0.3, 0.5  # Seconds from there to the ball.
STEPS = 8
"""Straight pieces in a stroke. The first stroke brings the hand from its seat."""
_SWAY_STEP = 0.05


def draw_pose(rng: Random, seat: float) -> Pose:
    """A flat hand, from a child's to an adult's, with its fingers together or a little apart."""
    return Pose(
        seat=seat + rng.uniform(-15, 15),
        size=rng.uniform(CHILD, 1),
        apart=rng.uniform(0, 40),
        spread=rng.uniform(1, 1.3),
        reflectance=rng.uniform(1, 3),
    )


class Gesture:
    """One visit of a hand: in from its seat, some strokes across the ball, and back.

    Each method that is named for a gesture makes the whole visit, and gives the hand.
    """

    def __init__(self, rng: Random, pose: Pose, start: float, height: float, blocked: bool = False) -> None:
        """`height` is above the crown. If `blocked`, a swing from a side seat stops short of the figure."""
        self._rng, self._hand, self._now, self._height = rng, Hand(pose), start, height
        self._sin, self._cos = sin(radians(pose.seat)), cos(radians(pose.seat))
        self._past = 0.0 if pose.tag else rng.uniform(10, 70 if abs(pose.seat) > 70 else 40)
        self._middle = rng.uniform(-15, 15)
        self._side = rng.choice((-1, 1))
        self._blocked = blocked

    def one_pass(self) -> Hand:
        return self._swing(self._rng.uniform(120, 180), [(self._rng.uniform(0.4, 1), 0.0)])

    def two_sweeps(self, sweeps: int = 2) -> Hand:
        rng = self._rng
        strokes = [(rng.uniform(0.4, 1), rng.uniform(0.05, 0.4)) for _ in range(sweeps)]
        return self._swing(rng.uniform(120, 180), strokes)

    def over_and_back(self, strokes: int = 2) -> Hand:
        rng = self._rng
        return self._swing(rng.uniform(70, 130), [(rng.uniform(0.3, 0.7), 0.0) for _ in range(strokes)])

    def waggle(self, seconds: float = 1.5) -> Hand:
        stroke = 0.5 / self._rng.uniform(1, 3)
        return self._swing(self._rng.uniform(30, 70), [(stroke, 0.0)] * round(seconds / stroke))

    def keep_waving(self) -> Hand:
        """Any of the last three, for about five seconds."""
        ways: tuple[Callable[[], Hand], ...] = (
            lambda: self.two_sweeps(6),
            lambda: self.over_and_back(10),
            lambda: self.waggle(5),
        )
        return self._rng.choice(ways)()

    def stay(self, seconds: float, sway: float) -> Hand:
        """Hold still over the ball, but for a sway of so many millimetres either way, in any direction."""
        rng, middle = self._rng, self._point(self._middle, self._past)
        hertz, phase, direction = rng.uniform(0.2, 1), rng.uniform(0, tau), [rng.gauss(0, 1) for _ in "xyz"]

        def at(t: float) -> Point:
            off = sway * sin(phase + tau * hertz * t) / hypot(*direction)
            x, y, z = (start + off * share for start, share in zip(middle, direction, strict=True))
            return x, y, z

        self._come_in(at(0))
        for step in range(1, round(seconds / _SWAY_STEP)):
            self._now += _SWAY_STEP
            self._hand.reach(self._now, at(step * _SWAY_STEP))
        return self._go_back(self._middle)

    def touch(self) -> Hand:
        """Bring a disk down onto the crown, to within 10 mm, and hold it there for a moment."""
        rng = self._rng
        x, y = rng.uniform(-10, 10), rng.uniform(-10, 10)
        self._come_in(self._point(0, 0))
        self._stroke(rng.uniform(0.2, 0.4), (x, y, 1))
        self._stroke(rng.uniform(0.2, 0.8), (x, y, 1))
        self._stroke(rng.uniform(0.2, 0.4), self._point(0, 0))
        return self._go_back(0)

    def reach_across(self) -> Hand:
        """Put a gem on the far side of the board, with the arm passing over or beside the ball."""
        rng = self._rng
        aside = self._side * rng.uniform(0, 150)
        self._come_in(gem := self._point(aside, rng.uniform(120, 220)), rng.uniform(0.6, 1.2))
        self._stroke(rng.uniform(0.3, 1.5), gem)
        return self._go_back(aside, rng.uniform(0.6, 1.2))

    def _swing(self, swing: float, strokes: Iterable[tuple[float, float]]) -> Hand:
        """Each stroke is its seconds, and those of the pause before the next."""
        across, pause = self._middle + self._side * swing, 0.0
        self._come_in(self._point(across, self._past), across=across)
        for seconds, next_pause in strokes:
            self._now += pause
            self._hand.reach(self._now, self._hand.points[-1])
            across, pause = 2 * self._middle - across, next_pause
            self._stroke(seconds, self._point(across, self._past))
        return self._go_back(across)

    def _come_in(self, point: Point, seconds: float = 0.0, across: float = 0.0) -> None:
        self._hand.reach(self._now, self._point(across, -_AT_THE_SEAT))
        self._stroke(seconds or self._rng.uniform(*_REACHING), point)

    def _go_back(self, across: float, seconds: float = 0.0) -> Hand:
        self._stroke(seconds or self._rng.uniform(*_REACHING), self._point(across, -_AT_THE_SEAT))
        return self._hand.withdraw()

    def _stroke(self, seconds: float, end: Point) -> None:
        """From rest to rest, as a pendulum swings."""
        start = self._hand.points[-1]
        for step in range(1, STEPS + 1):
            share = (1 - cos(pi * step / STEPS)) / 2
            x, y, z = (a + share * (b - a) for a, b in zip(start, end, strict=True))
            self._hand.reach(self._now + seconds * step / STEPS, (x, y, z))
        self._now += seconds

    def _point(self, across: float, past: float) -> Point:
        """So far to the player's right of the ball's axis, and so far past it."""
        x, y = across * self._cos - past * self._sin, across * self._sin + past * self._cos
        if self._blocked:
            y = min(y, _WIZARD_FACE - abs(self._sin) * self._hand.pose.width / 2)
        return x, y, self._height
