"""The board: its device nodes, the movable pins, and where the parts sit. GPIO numbers are BCM numbers."""

from msgspec import Struct

I2C_DEVICE = "/dev/i2c-1"
SPI_DEVICE = "/dev/spidev0.0"
UART_DEVICE = "/dev/ttyAMA0"
AUDIO_DEVICE = "plughw:CARD=MAX98357A,DEV=0"  # By name, since ALSA's card numbers move between boots.

PIXELS = 8

HEADER_GPIOS = range(28)
BUS_PINS = {
    0: "the HAT EEPROM's data line",
    1: "the HAT EEPROM's clock",
    2: "the sensor's I2C data line",
    3: "the sensor's I2C clock",
    7: "a chip select of the ball's SPI bus",
    8: "a chip select of the ball's SPI bus",
    9: "the input of the ball's SPI bus",
    10: "the ball's SPI data line",
    11: "the ball's SPI clock",
    14: "the UART line to the reader",
    15: "the UART line from the reader",
    16: "the amplifier's shutdown line",
    18: "the amplifier's I2S bit clock",
    19: "the amplifier's I2S word clock",
    20: "the input of the amplifier's I2S bus",
    21: "the amplifier's I2S data line",
}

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
