"""What a few seconds of the sensor's readings, with no hand about, tell of it."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median, pstdev
from typing import NamedTuple

from hal.ports import Sample

Readings = Sequence[tuple[float, Sample]]

LEAST_NOISE = 1.0  # Counts are whole numbers, so a smaller rise cannot be told from none.
_WITHOUT_SPIKES = 0.95
_SPIKE = 4.5  # Times the noise.
_LEAST_AGREEING = 12


class RestingStats(NamedTuple):
    """Statistics of the readings at rest."""

    seconds: float
    level: float
    noise: float
    """The standard deviation, spikes aside."""
    spikes: int
    period: float | None
    """Seconds between the chip's measurements, if the readings show it."""


def measure(readings: Readings) -> RestingStats:
    counts = [sample.proximity for _, sample in readings]
    level = median(counts)
    noise = pstdev(sorted(counts)[: 1 + int(_WITHOUT_SPIKES * len(counts))])
    spike = level + _SPIKE * max(noise, LEAST_NOISE)
    spikes = sum(before <= spike < after for before, after in pairwise(counts))
    return RestingStats(readings[-1][0] - readings[0][0], level, noise, spikes, _period(readings))


def _period(readings: Readings) -> float | None:
    """The chip has no ready flag, so this times how long each count is held.

    A quiet chip repeats its counts, and holds many for several periods. But whatever the noise, at least
    half are held for just one, so the lower quartile is among those, and the rest of them lie within a
    reading of it. A count that only drifts is held for no regular time, and gives no answer.
    """
    changes = [t for (_, a), (t, b) in pairwise(readings) if a.proximity != b.proximity]
    holds = sorted(end - start for start, end in pairwise(changes))
    if not holds:
        return None
    between_readings = median(later - t for (t, _), (later, _) in pairwise(readings))
    quartile = holds[len(holds) // 4]
    single = [hold for hold in holds if abs(hold - quartile) < 1.5 * between_readings]
    if len(single) < max(_LEAST_AGREEING, len(holds) / 3):
        return None
    period = fmean(single)
    # If nearly every reading is new, the readings are too far apart to show the chip's pace.
    return period if period > 1.25 * between_readings else None
