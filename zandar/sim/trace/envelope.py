"""A series of any length, reduced to what a picture can show of it."""

from dataclasses import dataclass

_MOST_SLICES = 2000


@dataclass(slots=True)
class Slice:
    """The extremes of the values in one stretch of time."""

    t: float
    """Of its first value."""
    low: float
    high: float
    count: int = 1


class Envelope:
    """Keeps the extremes of each slice of time, so no peak is lost. The slices widen as time goes on."""

    def __init__(self) -> None:
        self.slices: list[Slice] = []
        self._width = 2.0**-10

    def add(self, t: float, value: float) -> None:
        """Times start from zero, and never fall."""
        while t > self._width * _MOST_SLICES:
            self._width *= 2
            narrow, self.slices = self.slices, []
            for piece in narrow:
                self._merge(piece)
        self._merge(Slice(t, value, value))

    def runs(self, gap: float) -> list[list[Slice]]:
        """The slices, parted wherever there were no values for that long."""
        runs: list[list[Slice]] = []
        for piece in self.slices:
            if not runs or piece.t - runs[-1][-1].t > gap + 2 * self._width:
                runs.append([])
            runs[-1].append(piece)
        return runs

    def _merge(self, piece: Slice) -> None:
        if self.slices and (last := self.slices[-1]).t // self._width == piece.t // self._width:
            last.low, last.high = min(last.low, piece.low), max(last.high, piece.high)
            last.count += piece.count
        else:
            self.slices.append(piece)
