"""Every wire of the reference build. Signals follow the pin map; supply pins and colours are chosen here."""

from collections.abc import Iterable
from typing import NamedTuple

from hal.board import BUS_PINS, PIXELS, Pins
from hal.header import HEADER_PIN, SIGNAL

Terminal = int | str


class Part(NamedTuple):
    """A box in a wiring diagram."""

    name: str
    kind: str
    terminals: tuple[Terminal, ...]
    """In the order that they have on the part, where all of its makes agree."""
    note: str = ""
    warning: str = ""


class Wire(NamedTuple):
    """A lead between two terminals."""

    source: Part
    start: Terminal
    colour: str
    target: Part
    end: Terminal


LOW_VOLTAGE = "3.3 V ONLY. 5 V here damages the Pi."

PI = Part("Pi", "header pin", tuple(sorted(SIGNAL)))
SENSOR = Part(
    "Sensor",
    "VCNL4040",
    ("VIN", "3Vo", "GND", "SCL", "SDA", "INT"),
    "A STEMMA QT cable has the same colours,\nbut its RED lead is the 3.3 V one.",
    LOW_VOLTAGE,
)
READER = Part(
    "Reader",
    "PN532 V3, four-pin row",
    ("GND", "VCC", "TXD (SDA)", "RXD (SCL)"),
    "Both mode switches off.\n100 µF across VCC (+) and GND.",
    LOW_VOLTAGE,
)
AMPLIFIER = Part("Amplifier", "MAX98357A", ("LRC", "BCLK", "DIN", "GAIN", "SD", "GND", "Vin", "+", "-"))
SPEAKER = Part("Speaker", "4 ohm, 3 W", ("+", "-"), warning="Never ground either lead.")
BUFFER = Part(
    "Buffer",
    "74AHCT125 on its board",
    ("5 V rail", "ground rail", "leg 2", "leg 3", "leg 5", "leg 6"),
    "Its links and capacitors\nhave their own picture.",
    "Legs 3 and 6 give 5 V:\nnever wire them to the Pi.",
)
STRIP = Part(
    "Strip",
    f"{PIXELS} APA102 or SK9822",
    ("5V", "GND", "DI", "CI"),
    "The input end.\nThe pads' order varies.",
)
SWITCH = Part("Switch", "SP3T slide", ("common", "OFF", "GAME", "FORTUNE"), "The legs' order varies.")
BUTTON = Part("REPEAT", "push button", ("one side", "other side"))

# Each leg of the 74AHCT125, and the rail that it is tied to. An input left floating picks up noise and wastes
# current, so those of the two spare gates are grounded with the enables.
LEGS = {
    1: ("1OE", "ground"), 2: ("1A", None), 3: ("1Y", None), 4: ("2OE", "ground"),
    5: ("2A", None), 6: ("2Y", None), 7: ("GND", "ground"),
    8: ("3Y", None), 9: ("3A", "ground"), 10: ("3OE", "ground"), 11: ("4Y", None),
    12: ("4A", "ground"), 13: ("4OE", "ground"), 14: ("VCC", "5 V"),
}  # fmt: skip


def steps(pins: Pins) -> dict[str, list[Wire]]:
    """The wires of each step of the build guide. Pin 6 stays bare, for a meter's probe."""
    bus = {use: HEADER_PIN[gpio] for gpio, use in BUS_PINS.items()}
    return {
        "sound": [
            Wire(PI, bus["the amplifier's I2S word clock"], "blue", AMPLIFIER, "LRC"),
            Wire(PI, bus["the amplifier's I2S bit clock"], "yellow", AMPLIFIER, "BCLK"),
            Wire(PI, bus["the amplifier's I2S data line"], "green", AMPLIFIER, "DIN"),
            Wire(PI, bus["the amplifier's shutdown line"], "violet", AMPLIFIER, "SD"),
            Wire(PI, 39, "black", AMPLIFIER, "GND"),
            Wire(PI, 2, "red", AMPLIFIER, "Vin"),
            Wire(AMPLIFIER, "+", "white", SPEAKER, "+"),
            Wire(AMPLIFIER, "-", "grey", SPEAKER, "-"),
        ],
        "controls": [
            Wire(PI, 30, "black", SWITCH, "common"),
            Wire(PI, HEADER_PIN[pins.game], "green", SWITCH, "GAME"),
            Wire(PI, HEADER_PIN[pins.fortune], "violet", SWITCH, "FORTUNE"),
            Wire(PI, HEADER_PIN[pins.repeat], "white", BUTTON, "one side"),
            Wire(PI, 14, "black", BUTTON, "other side"),
        ],
        "sensor": [
            Wire(PI, 1, "orange", SENSOR, "VIN"),
            Wire(PI, 9, "black", SENSOR, "GND"),
            Wire(PI, bus["the sensor's I2C clock"], "yellow", SENSOR, "SCL"),
            Wire(PI, bus["the sensor's I2C data line"], "blue", SENSOR, "SDA"),
        ],
        "ball": [
            Wire(PI, 4, "red", BUFFER, "5 V rail"),
            Wire(PI, 25, "black", BUFFER, "ground rail"),
            Wire(PI, bus["the ball's SPI data line"], "green", BUFFER, "leg 2"),
            Wire(PI, bus["the ball's SPI clock"], "yellow", BUFFER, "leg 5"),
            Wire(BUFFER, "5 V rail", "red", STRIP, "5V"),
            Wire(BUFFER, "ground rail", "black", STRIP, "GND"),
            Wire(BUFFER, "leg 3", "green", STRIP, "DI"),
            Wire(BUFFER, "leg 6", "yellow", STRIP, "CI"),
        ],
        "reader": [
            Wire(PI, 20, "black", READER, "GND"),
            Wire(PI, 17, "orange", READER, "VCC"),
            Wire(PI, bus["the UART line from the reader"], "white", READER, "TXD (SDA)"),
            Wire(PI, bus["the UART line to the reader"], "violet", READER, "RXD (SCL)"),
        ],
    }


def on_header(wires: Iterable[Wire]) -> dict[int, Wire]:
    """The jumper on each header pin, which has room for one."""
    jumpers: dict[int, Wire] = {}
    for wire in wires:
        if wire.source is PI and (other := jumpers.setdefault(int(wire.start), wire)) != wire:
            raise ValueError(
                f"Header pin {wire.start} is wanted by {other.target.name} {other.end} and by "
                f"{wire.target.name} {wire.end}. Move one of them in hal/board.py."
            )
    return jumpers
