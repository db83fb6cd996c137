"""A picture of what the sensor read, and of what the detector made of it."""

from collections import Counter, defaultdict
from pathlib import Path

from zandar.sim.trace.chart import HEADING, INK, LEFT, RIGHT, WIDTH, Panel, Scale, time_axis
from zandar.sim.trace.detection import Detection
from zandar.sim.trace.drawing import Drawing
from zandar.sim.trace.envelope import Envelope
from zandar.sim.trace.file import Reading

_BLUE, _GREEN, _AMBER, _RED, _PURPLE = "#5b9bdc", "#00502f", "#b86200", "#c8322d", "#7a3fb0"
_PALE_PURPLE, _PALE_GREY = "#e0d0f0", "#d0d0d0"

_TOP, _WAVES_BOTTOM = 52, 76
_PANEL = 120
_AXIS = 48
_FEW_WAVES = 60  # With more, a line through the panels for each would hide the curves.
_BAR = 4


class Plot:
    def __init__(self, detection: Detection) -> None:
        self._detection = detection
        self._series: defaultdict[str, Envelope] = defaultdict(Envelope)

    def add(self, reading: Reading, waved: bool) -> None:
        """Take a reading that the detector has just been fed."""
        t, detector, series = self._detection.seconds, self._detection.detector, self._series
        series["counts"].add(t, reading.proximity)
        if reading.lux is not None:
            series["lux"].add(t, reading.lux)
        if waved:
            series["waves"].add(t, 1)
        if not (background := detector.background):
            series["settling"].add(t, 1)
            return
        rest = background.level
        series["rest"].add(t, rest)
        series["rise"].add(t, reading.proximity - rest)
        series["noise"].add(t, background.noise)
        series["spikes"].add(t, detector.spikes.height(background.noise))
        series["evidence"].add(t, detector.evidence)

    def save(self, path: Path, name: str) -> None:
        series = self._series
        time = Scale(0, max(self._detection.seconds, 0.1), LEFT, RIGHT)
        bottom = _WAVES_BOTTOM + (4 if series["lux"].slices else 3) * (HEADING + _PANEL)
        drawing = Drawing(WIDTH, bottom + _AXIS)
        drawing.label(LEFT, 16, f"{name}: {self._detection.summary}", INK)
        self._mark_waves(drawing, time)
        tops = iter(range(_WAVES_BOTTOM + HEADING, bottom, HEADING + _PANEL))

        def panel(title: str, low: float, high: float) -> Panel:
            top = next(tops)
            self._shade(drawing, time, top)
            return Panel(drawing, title, time, Scale(low, high, top + _PANEL, top))

        low, high = self._extent("counts")
        counts = panel("Proximity, in counts", max(low - 5, 0), high + 5)
        counts.curve(series["counts"], _BLUE, "reading")
        counts.curve(series["rest"], _GREEN, "resting level")

        close_up = panel("Counts above rest, close up", -10, max(2 * self._extent("spikes")[1], 50))
        close_up.curve(series["rise"], _BLUE)
        close_up.curve(series["spikes"], _RED, "highest spike")
        close_up.curve(series["noise"], _AMBER, "noise")

        evidence = panel("Evidence of a hand", 0, 1.1)
        evidence.curve(series["evidence"], _BLUE)
        evidence.rule(1, _RED, "convinced")

        if series["lux"].slices:
            panel("Light, in lux", 0, 1.1 * self._extent("lux")[1] + 1).curve(series["lux"], _AMBER)
        time_axis(drawing, time, self._detection.start, bottom)
        drawing.save(path)

    def _extent(self, name: str) -> tuple[float, float]:
        slices = self._series[name].slices
        return min((s.low for s in slices), default=0), max((s.high for s in slices), default=0)

    def _mark_waves(self, drawing: Drawing, time: Scale) -> None:
        bars: Counter[int] = Counter()
        width = 1 if self._detection.waves <= _FEW_WAVES else _BAR
        for piece in self._series["waves"].slices:
            bars[round(time.pixel(piece.t) / width) * width] += piece.count
        most = max(bars.values(), default=1)
        drawing.label(LEFT, _TOP - 12, "Waves" if most == 1 else f"Waves (the tallest bar is {most})", INK)
        drawing.label(RIGHT, _TOP - 12, "Grey: he is learning the resting level", INK, "end")
        for x, count in bars.items():
            top = _WAVES_BOTTOM - (_WAVES_BOTTOM - _TOP) * count / most
            drawing.box((x - 1, top), (x + 1, _WAVES_BOTTOM), _PURPLE)

    def _shade(self, drawing: Drawing, time: Scale, top: int) -> None:
        """Behind a panel's curves: where he was settling, and where he saw a wave."""
        spans = [(run[0].t, run[-1].t, _PALE_GREY) for run in self._series["settling"].runs(gap=0.1)]
        if self._detection.waves <= _FEW_WAVES:
            spans += [(wave.t, wave.t, _PALE_PURPLE) for wave in self._series["waves"].slices]
        for start, end, colour in spans:
            drawing.box((time.pixel(start) - 0.5, top), (time.pixel(end) + 0.5, top + _PANEL), colour)
