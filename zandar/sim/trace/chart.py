"""Panels of curves, one under another, on one axis of time."""

import math
from typing import NamedTuple

from zandar.sim.trace.drawing import Drawing
from zandar.sim.trace.envelope import Envelope

WIDTH = 1000
LEFT, RIGHT = 64, 970
HEADING = 32
INK = "#222222"

_GRID, _FAINT_INK = "#e4e4e4", "#666666"
_KEY_SPACING = 130
_OUTAGE = 0.5


class Scale(NamedTuple):
    low: float
    high: float
    low_pixel: float
    high_pixel: float

    def pixel(self, value: float) -> float:
        """What is off the scale is drawn at its end."""
        share = min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)
        return self.low_pixel + share * (self.high_pixel - self.low_pixel)

    def ticks(self, spacing: float) -> list[tuple[float, str]]:
        """The pixels and labels of round values, at least so many pixels apart."""
        least = (self.high - self.low) * spacing / abs(self.high_pixel - self.low_pixel)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(self.pixel(count * step), f"{count * step:.10g}") for count in counts]


class Panel:
    def __init__(self, drawing: Drawing, title: str, time: Scale, values: Scale) -> None:
        self._drawing, self._time, self._values = drawing, time, values
        self._key_y = values.high_pixel - 12
        self._key_x = RIGHT
        drawing.label(LEFT, self._key_y, title, INK)
        for y, text in values.ticks(spacing=20):
            drawing.shape([(LEFT, round(y) + 0.5), (RIGHT, round(y) + 0.5)], _GRID)
            drawing.label(LEFT - 8, y, text, _FAINT_INK, "end")

    def curve(self, series: Envelope, colour: str, name: str = "") -> None:
        for run in series.runs(_OUTAGE):
            edge = [(piece.t, piece.high) for piece in run] + [(piece.t, piece.low) for piece in run[::-1]]
            points = [(self._time.pixel(t), self._values.pixel(value)) for t, value in edge]
            x, y = points[-1]
            self._drawing.shape([*points, (x + 0.5, y)], colour)  # Or a lone reading would not show.
        self._key(name, colour)

    def rule(self, value: float, colour: str, name: str) -> None:
        y = self._values.pixel(value)
        self._drawing.shape([(LEFT, y), (RIGHT, y)], colour)
        self._key(name, colour)

    def _key(self, name: str, colour: str) -> None:
        if name:
            self._key_x -= _KEY_SPACING
            x, y = self._key_x, self._key_y
            self._drawing.box((x, y - 1), (x + 14, y + 1), colour)
            self._drawing.label(x + 20, y, name, INK)


def time_axis(drawing: Drawing, time: Scale, start: float, y: float) -> None:
    """In the trace's own time, unless that is too long to read, as seconds since 1970 are."""
    own = abs(start) < 100_000
    offset = start if own else 0
    for x, text in time._replace(low=time.low + offset, high=time.high + offset).ticks(spacing=60):
        drawing.shape([(x, y), (x, y + 5)], _FAINT_INK)
        drawing.label(x, y + 15, text, _FAINT_INK, "middle")
    drawing.label(WIDTH / 2, y + 34, "seconds" if own else f"seconds after t = {start:.15g}", INK, "middle")
