"""The remedies that hold for any sensor on I2C that is fed from pin 1."""

from hal.buses import I2C
from hal.description import Remedy
from hal.ports import Symptom

_SDA, _SCL = I2C.lines["sda"], I2C.lines["scl"]


def wiring_remedies(chip: str, also: str = "") -> dict[Symptom, Remedy]:
    wires, aloud = (
        f"Check 3.3 V on pin 1, SDA on {_SDA}, SCL on {_SCL}, and ground.{also}",
        ("fix_sensor", "fix_ground"),
    )
    return {
        "silent": Remedy(f"A wire is loose, or SDA and SCL are swapped. {wires}", aloud),
        "flaky": Remedy(f"A wire makes poor contact. {wires}", aloud),
        "shorted": Remedy(f"SDA on {_SDA} or SCL on {_SCL} is shorted to ground.", ("fix_sensor_short",)),
        "wrong chip": Remedy(f"Another chip is on {_SDA} and {_SCL}. Fit a {chip}.", ("fix_sensor_chip",)),
        "resets": Remedy(
            "Its power wire is loose, or the supply is weak. Check 3.3 V on pin 1, and ground.",
            ("fix_sensor_power", "fix_ground"),
        ),
    }
