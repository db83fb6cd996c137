"""Some sensors have spikes: one or two measurements, about once a second, as high as a faint hand."""

from math import exp

_HEIGHT = 15.0  # The most, in counts, in recordings with one pulse. Their noise was 1 to 3.
_HEIGHT_OVER_MEAN = 1.55  # With a margin, since the mean of a few is rough.
_SIGMAS = 3.3  # Noise alone seldom jumps so far.
_MEMORY = 20.0  # In seconds.

# In spikes.
_PRIOR_WEIGHT = 0.5
_PRESUMED = 5.0
_FEW = 2.5


class Spikes:
    """Learns whether there are spikes, and how high they go. It starts by assuming the worst."""

    def __init__(self, pulses: int) -> None:
        self._pulses = pulses
        self._at: float | None = None
        self._presumed = _PRESUMED
        self._count = self._sum = 0.0

    @property
    def present(self) -> bool:
        return self._presumed + self._count > _FEW

    def height(self, noise: float) -> float:
        """How far above rest a measurement may jump with no hand there."""
        most = _HEIGHT * min(noise, self._pulses)
        seen = (_PRIOR_WEIGHT * most + _HEIGHT_OVER_MEAN * self._sum) / (_PRIOR_WEIGHT + self._count)
        return max(_HEIGHT, min(seen, most))

    def note(self, t: float, before: float, rise: float, after: float, noise: float) -> None:
        """Take three measurements in a row, in counts above rest."""
        kept, self._at = 1.0 if self._at is None else exp((self._at - t) / _MEMORY), t
        self._presumed *= kept
        self._count *= kept
        self._sum *= kept
        if rise > max(_SIGMAS * noise, 2 * before, 2 * after, _HEIGHT / 2):
            self._count += 1
            self._sum += min(rise, _HEIGHT * self._pulses)
