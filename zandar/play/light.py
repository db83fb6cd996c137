"""From light in the room to values on a screen."""

import math

from hal.ports import Colour
from zandar.play.player_input import LUX

Rgb = tuple[int, int, int]


def on_screen(light: Colour) -> Rgb:
    red, green, blue = (round(255 * channel ** (1 / 2.2)) for channel in light)
    return red, green, blue


def ambient(lux: float) -> int:
    """How bright things look, up to 255. Eyes adapt, so the picture is still just visible at 1 lux."""
    return round(255 * (0.2 + 0.8 * math.log(lux, LUX[-1])))
