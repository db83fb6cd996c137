"""The board: its device nodes, the movable pins, and where the parts sit. GPIO numbers are BCM numbers."""

from msgspec import Struct

I2C_DEVICE = "/dev/i2c-1"
SPI_DEVICE = "/dev/spidev0.0"
UART_DEVICE = "/dev/ttyAMA0"
AUDIO_DEVICE = "plughw:CARD=MAX98357A,DEV=0"  # By name, since ALSA's card numbers move between boots.

PIXELS = 8

HEADER_GPIOS = range(28)

# In millimetres. The enclosure is built to these, and the mock room's hands move by them.
FOOTPRINT_DIAMETER = 170.0
BALL_DIAMETER = 80.0
SENSOR_FROM_AXIS = 40.0  # In front of the ball, towards the players. It looks straight up.
SENSOR_BELOW_CROWN = 5.0
ANTENNA_BELOW_CROWN = 16.0  # Any higher, and the corners of the reader's board would meet the ball.

# The controls, which both bodies have holes for. docs/enclosure.md says how to measure yours.
BUTTON_HOLE = 12.0
SWITCH_LEVER = 5.0, 5.0, 7.0  # Along the slide, across it, and its length.
SWITCH_THROW = 4.0  # From one position to the next.
SWITCH_SLOT = SWITCH_LEVER[0] + 2 * SWITCH_THROW + 1, SWITCH_LEVER[1] + 1


class Pins(Struct, frozen=True):
    """The pins that a maker may move. Red, green and blue are used only by a plain RGB LED."""

    game: int = 5
    fortune: int = 6
    repeat: int = 17
    red: int = 12
    green: int = 13
    blue: int = 26
