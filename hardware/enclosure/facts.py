"""What the OpenSCAD sources take from the rest of the project."""

import json

from hal import board
from hardware.enclosure import SOURCES
from tabletop.pieces import GEMS

INCLUDE = SOURCES / "facts.scad"


def as_scad() -> str:
    facts = {
        "footprint_diameter": board.FOOTPRINT_DIAMETER,
        "ball_diameter": board.BALL_DIAMETER,
        "sensor_from_axis": board.SENSOR_FROM_AXIS,
        "sensor_below_crown": board.SENSOR_BELOW_CROWN,
        "antenna_below_crown": board.ANTENNA_BELOW_CROWN,
        "button_hole": board.BUTTON_HOLE,
        "switch_lever": board.SWITCH_LEVER,
        "switch_throw": board.SWITCH_THROW,
        "switch_slot": board.SWITCH_SLOT,
        "pixel_count": board.PIXELS,
        "gems": [(f"gem_{gem.name}", gem.colour, gem.corners) for gem in GEMS],
    }
    heading = (
        "// Written by `make enclosure` from hal/board.py and tabletop/pieces.py. Edit those instead.\n\n"
    )
    return heading + "".join(f"{name} = {json.dumps(value)};\n" for name, value in facts.items())
