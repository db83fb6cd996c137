"""The VCNL4040's beam, and what a surface in it sends back. From Vishay's application note 84307."""

import math

INTENSITY = {0: 1, 5: 0.9, 10: 0.72, 15: 0.5, 20: 0.33, 25: 0.19, 30: 0.065, 35: 0.035, 40: 0.012, 57: 0.012}
"""The emitter's, by degrees off its axis."""

SPOTS = ((0.887, 0.207), (0.113, 0.384))
"""What a level plane sends back, as round Gaussian spots: the share of each, and its sigma 1 mm up."""


def grey_card(height: float) -> float:
    """Counts from a large 18 % grey card so many millimetres up, with one 4T pulse of 200 mA.

    An inverse square, which collapses below 2.5 mm because emitter and receiver no longer see the same spot.
    """
    return 124_000 / (height**2 + 14) * math.pow(min(1.0, height / 2.6), 1.5)
