"""Pieces that slide to a new place, so that the eye can follow a move."""

from collections.abc import Hashable

from zandar.play.canvas import Point

_SECONDS = 0.6


class PieceAnimator:
    """Eases each piece from where it was to where it belongs."""

    def __init__(self) -> None:
        self._paths: dict[Hashable, tuple[Point, Point, float]] = {}

    def towards(self, piece: Hashable, place: Point, now: float) -> Point:
        """Where a piece is now, given where it belongs."""
        start, end, since = self._paths.setdefault(piece, (place, place, now))
        eased = 1 - (1 - min(1, (now - since) / _SECONDS)) ** 3
        here = start[0] + (end[0] - start[0]) * eased, start[1] + (end[1] - start[1]) * eased
        if place != end:
            self._paths[piece] = here, place, now
        return here
