"""The VL53L0X, a time-of-flight range finder on I2C."""

from hal.buses import I2C
from hal.description import Remedy, SensorDescription
from hal.parts.i2c_sensor import wiring_remedies

_PLACE = "Peel the film off it. It must look up from in front of the ball, through an open hole."

VL53L0X = SensorDescription(
    value="vl53l0x",
    name="VL53L0X",
    noun="sensor",
    bus=I2C,
    driver="hal.drivers.vl53l0x:Vl53l0x",
    chip="hal.mock.vl53l0x:Vl53l0xChip",
    wires={"sda": "SDA", "scl": "SCL"},
    power=1,
    detector="echo",
    full_scale=0xFFFF,
    period=0.02,
    remedies={
        **wiring_remedies("VL53L0X: a VL53L1X or VL6180X will not do", " Leave XSHUT unconnected."),
        "covered": Remedy(f"Something is less than 30 cm above the sensor. {_PLACE}", ("fix_overhead",)),
        "dazzled": Remedy(
            "Something moved over it, or hangs about 30 cm above it, or sun dazzles it. Move him.",
            ("fix_overhead", "fix_dazzled"),
        ),
        "faint": Remedy(
            f"The sensor faces away or is in the sun, or the hand was too high. {_PLACE}", ("fix_faint",)
        ),
    },
)
