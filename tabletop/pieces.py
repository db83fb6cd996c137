"""What is in the box, for the rules, the print kit, the printed gems and the table on screen."""

from typing import NamedTuple

CARDS = 68
CIRCLES = 18
GEMS_EACH = 5

# For each number of players, where they sit, in degrees round the table: 0 is in front of the unit, and 90 is
# to the right as seen from there. A horseshoe, since the figure blocks a hand from behind. In order of play.
SEATS: dict[int, tuple[float, ...]] = {
    1: (0,),
    2: (30, -30),
    3: (90, 0, -90),
    4: (90, 30, -30, -90),
}


class Gem(NamedTuple):
    """One player's kind of gem."""

    name: str
    colour: str
    corners: int
    """Of its outline, so that nobody has to go by colour."""


# One for each seat. These hues stay apart in the common kinds of colour blindness.
GEMS = (
    Gem("red", "#d5421f", 3),
    Gem("blue", "#1f6fd0", 4),
    Gem("green", "#1fb28a", 6),
    Gem("yellow", "#f2c21b", 12),
)
