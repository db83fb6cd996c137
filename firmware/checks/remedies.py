"""Each fault's likely cause and what to look at. Where causes look alike from the Pi, all are named."""

from firmware.checks.context import Remedy
from hal.board import BUS_PINS, Pins
from hal.header import HEADER_PIN

_GPIO = {use: gpio for gpio, use in BUS_PINS.items()}


def _pin(use: str) -> str:
    return f"pin {HEADER_PIN[_GPIO[use]]}"


_SDA, _SCL = _pin("the sensor's I2C data line"), _pin("the sensor's I2C clock")
_TO_READER, _FROM_READER = _pin("the UART line to the reader"), _pin("the UART line from the reader")
_DATA, _CLOCK = _pin("the ball's SPI data line"), _pin("the ball's SPI clock")
_BCLK, _LRC = _pin("the amplifier's I2S bit clock"), _pin("the amplifier's I2S word clock")
_DIN, _SD = _pin("the amplifier's I2S data line"), _pin("the amplifier's shutdown line")
_SENSOR_WIRES = f"3.3 V on pin 1, SDA on {_SDA}, SCL on {_SCL}, and ground"
_READER_WIRES = f"{_TO_READER} to its RXD, {_FROM_READER} to its TXD, 3.3 V on pin 17, and ground"

UNHEARD = Remedy(
    f"If he was silent, a wire of the amplifier is loose or swapped. Check 5 V on pin 2, BCLK on {_BCLK}, "
    f"LRC on {_LRC}, SD on {_SD}, DIN on {_DIN}, ground, and both leads of the speaker."
)
NO_VOLUME = Remedy("Raise volume in zandar.toml.", ("bad_settings",))
SETTINGS = Remedy("", ("bad_settings",))  # Each problem has a remedy of its own.
SUPPLY = Remedy(
    "The supply is too weak, or its cable too thin. Use 5.1 V at 2.5 A (3 A for a Pi 4 or 5), and a short "
    "cable. Between pins 2 and 6 it must stay above 4.75 V.",
    ("fix_supply",),
)
CONSOLE = Remedy(
    f"It talks to the reader on {_TO_READER} and {_FROM_READER}. Take every serial console= out of "
    "cmdline.txt and disable the serial login, as `zandar install` does. Then reboot.",
    ("fix_console",),
)
PIXELS = Remedy(
    f"A wire of the ball is loose, or data and clock are swapped. Check data on {_DATA}, clock on {_CLOCK}, "
    "5 V on pin 4, ground, the 74AHCT125 between, and that they go to the strip's input end.",
    ("fix_ball", "fix_ground"),
)

SENSOR_SILENT = Remedy(
    f"A wire is loose, or SDA and SCL are swapped. Check {_SENSOR_WIRES}.", ("fix_sensor", "fix_ground")
)
SENSOR_LOOSE = Remedy(f"A wire makes poor contact. Check {_SENSOR_WIRES}.", SENSOR_SILENT.notices)
SENSOR_SHORTED = Remedy(f"SDA on {_SDA} or SCL on {_SCL} is shorted to ground.", ("fix_sensor_short",))
SENSOR_STRANGER = Remedy(f"Another chip is on {_SDA} and {_SCL}. Fit a VCNL4040.", ("fix_sensor_chip",))
SENSOR_POWER = Remedy(
    "Its power wire is loose, or the supply is weak. Check 3.3 V on pin 1, and ground.",
    ("fix_sensor_power", "fix_ground"),
)
COVERED = Remedy(
    "The sensor is behind the ball or another cover, faces the case, or had a hand over it. It must look "
    "up from in front of the ball, through an open hole at least 13 mm wide.",
    ("fix_covered",),
)
DAZZLED = Remedy(
    "Sun or a filament lamp dazzles it, or something moved over it. Put him in the shade.", ("fix_dazzled",)
)
FAINT = Remedy(
    "The sensor sits too deep or faces away, or the hand was too high. It must look up from in front of "
    "the ball, through an open hole at least 13 mm wide. Wave about 5 cm above it.",
    ("fix_faint",),
)
FAINT_WITH_FEW_PULSES = Remedy(
    f"{FAINT.text} For more reach, set pulses = 8 in zandar.toml.", (*FAINT.notices, "fix_more_pulses")
)
DARK = Remedy("Turn on a lamp, uncover the sensor, or lower min_lux in zandar.toml.", ("fix_dark",))

READER_SILENT = Remedy(
    "TX and RX are swapped, a wire is loose, or it is in I2C or SPI mode. Check "
    f"{_READER_WIRES}. Set both its mode switches off, and cut the power once. "
    'If he has no reader, set reader = "none" in zandar.toml.',
    ("fix_reader", "fix_reader_mode"),
)
READER_GARBLED = Remedy(
    f"Its ground wire is loose, or something else talks on the line. Check {_READER_WIRES}.",
    ("fix_reader", "fix_ground"),
)
READER_SHORTED = Remedy(
    f"There is a short between {_TO_READER} and {_FROM_READER}. Part their wires.", ("fix_reader_short",)
)
READER_STRANGER = Remedy(
    f"Another chip is on {_TO_READER} and {_FROM_READER}. Fit a PN532.", ("fix_reader_chip",)
)
READER_POWER = Remedy(
    "A wire is loose, or its field draws more than it gets. Check 3.3 V on pin 17 and ground, and put "
    "100 uF across them.",
    ("fix_reader_power", "fix_ground"),
)
NO_TAG = Remedy(
    "The reader is too far under the ball's top, is near metal, or has weak power on pin 17; or the disk "
    "has no NTAG213 sticker. Try a sticker right on the reader.",
    ("fix_tag",),
)

_WIRES = {"game": "GAME", "fortune": "FORTUNE", "repeat": "REPEAT"}


def system(text: str) -> Remedy:
    return Remedy(text, ("fix_system",))


def too_slow(pulses: int) -> Remedy:
    return _fewer_pulses("So many pulses make it too slow to catch a hand.", pulses)


def disturbed(pulses: int) -> Remedy:
    return _fewer_pulses("It is well with one pulse, so more disturb it, unless a hand came near.", pulses)


def _fewer_pulses(cause: str, pulses: int) -> Remedy:
    return Remedy(f"{cause} Set pulses = {pulses} in zandar.toml.", ("fix_fewer_pulses",))


def colour_order(order: str) -> Remedy:
    return Remedy(f'Set colour_order = "{order}" in zandar.toml.', ("fix_colours",))


def loose(pins: Pins, *wires: str) -> Remedy:
    cause = "A wire is loose, or on the wrong leg or pin."
    if wires == ("repeat",):
        text, notices = _on_pins(cause, "fix_loose", pins, wires)
        return Remedy(f"{text} Its other side goes to ground.", (*notices, "fix_ground"))
    return _on_pins(cause, "fix_loose", pins, wires)


def swapped(pins: Pins, *wires: str) -> Remedy:
    return _on_pins("Wires are swapped.", "fix_swapped", pins, wires)


def stuck(pins: Pins, *wires: str) -> Remedy:
    cause = "A contact is stuck, is shorted to ground, or has its wires on legs that are always joined."
    return _on_pins(cause, "fix_stuck", pins, wires)


def no_common(pins: Pins) -> Remedy:
    cause = "The switch's common is not on ground, or both its other wires are loose."
    return _on_pins(cause, "fix_common", pins, ("game", "fortune"))


def _on_pins(cause: str, notice: str, pins: Pins, wires: tuple[str, ...]) -> Remedy:
    """These pins can be moved in the settings, so each has a line of its own."""
    numbers = {_WIRES.get(wire, wire): HEADER_PIN[getattr(pins, wire)] for wire in wires}
    places = " and ".join(f"{wire} on pin {number}" for wire, number in numbers.items())
    return Remedy(f"{cause} Check {places}.", (notice, *(f"pin_{number}" for number in numbers.values())))
