"""The board and the gems, which are drawn by rule."""

import math
from functools import cache

from tabletop.pieces import CIRCLES, Gem
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.paint import CREAM, WELL, shape

RADIUS = 276
RING = 234

_BRASS = "#d9a84e"
_CIRCLE_COLOURS = ("#b93359", "#e08a3c", "#7b5cd6")


def around(share: float, radius: float) -> Point:
    """The point so much of a turn clockwise from the top."""
    return radius * math.sin(share * math.tau), -radius * math.cos(share * math.tau)


def board(frame: CoordinateFrame, circles: bool) -> Sprite:
    return shape(frame, (0, 0), RADIUS + 2, _board(circles))


def gem(frame: CoordinateFrame, centre: Point, kind: Gem) -> Sprite:
    return shape(frame, centre, 20, _gem(kind))


def shadow(frame: CoordinateFrame, centre: Point) -> Sprite:
    """Over a disk, whose moon would otherwise hide the shape of a gem."""
    return shape(frame, centre, 30, f'<circle r="28" fill="{WELL}" opacity=".85"/>')


def halo(frame: CoordinateFrame, centre: Point, radius: int) -> Sprite:
    ring = f'<circle r="{radius}" fill="none" stroke="{CREAM}" stroke-width="5"/>'
    return shape(frame, centre, radius + 4, ring)


@cache
def _board(circles: bool) -> str:
    parts = [
        f'<circle r="{RADIUS - 1}" fill="#33246b" stroke="{_BRASS}" stroke-width="3"/>',
        f'<circle r="{2 * RING - RADIUS}" fill="{WELL}" stroke="{_BRASS}" stroke-width="1.5"/>',
    ]
    for circle in range(CIRCLES):
        for radius in RING - 26, RING + 26:
            x, y = around((circle + 0.5) / CIRCLES, radius)
            parts.append(f'<path d="M{x} {y - 6}q1 5 6 6q-5 1-6 6q-1-5-6-6q5-1 6-6z" fill="{_BRASS}"/>')
        if circles:
            x, y = around(circle / CIRCLES, RING)
            colour = _CIRCLE_COLOURS[circle % len(_CIRCLE_COLOURS)]
            parts.append(f'<circle cx="{x}" cy="{y}" r="35" fill="{colour}"/>')
    return "".join(parts)


@cache
def _gem(kind: Gem) -> str:
    """The fewer its corners, the further they reach, so that all look about as big."""
    reach = 12 + 48 / kind.corners**2

    def outline(radius: float) -> str:
        corners = (around(corner / kind.corners, radius) for corner in range(kind.corners))
        return "points='" + " ".join(f"{x},{y}" for x, y in corners) + "' stroke-linejoin='round'"

    return (
        f'<polygon {outline(reach)} fill="none" stroke="{WELL}" stroke-width="5"/>'
        f'<polygon {outline(reach)} fill="{kind.colour}" stroke="{CREAM}" stroke-width="1.6"/>'
        f'<polygon {outline(reach * 0.48)} fill="#ffffff" opacity=".38"/>'
    )
