"""The VCNL4040, a proximity and light sensor on I2C. Its limits come from Vishay's curves."""

from hal.buses import I2C
from hal.description import Remedy, SensorDescription
from hal.parts.i2c_sensor import wiring_remedies

_PLACE = "It must look up from in front of the ball, through an open hole at least 13 mm wide."


VCNL4040 = SensorDescription(
    value="vcnl4040",
    name="VCNL4040",
    noun="sensor",
    bus=I2C,
    driver="hal.drivers.vcnl4040:Vcnl4040",
    driver_settings=("pulses",),
    chip="hal.mock.vcnl4040:Vcnl4040Chip",
    wires={"sda": "SDA", "scl": "SCL"},
    power=1,
    full_scale=0xFFFF,
    period=0.02,
    most_at_rest=100,  # An open sensor reads under 10, and one behind a cover some hundreds.
    most_noise=4.0,  # Indoors it is 1 to 3, and in sun 5 to 10.
    pulses=(1, 2, 4, 8),
    remedies={
        **wiring_remedies("VCNL4040"),
        "covered": Remedy(
            "The sensor is behind the ball or another cover, faces the case, or had a hand over it. "
            + _PLACE,
            ("fix_covered",),
        ),
        "dazzled": Remedy(
            "Sun or a filament lamp dazzles it, or something moved over it. Put him in the shade.",
            ("fix_dazzled",),
        ),
        "faint": Remedy(
            f"The sensor sits too deep or faces away, or the hand was too high. {_PLACE} Wave about 5 cm "
            "above it.",
            ("fix_faint",),
        ),
    },
)
