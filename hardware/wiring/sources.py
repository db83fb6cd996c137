"""The text that each picture is, or is drawn from."""

from pathlib import Path

from hal.build import Build
from hardware.wiring import buffer, harness, pinout
from hardware.wiring.circuit import steps

FOLDER = Path(__file__).parent / "pictures"


def sources(build: Build) -> dict[str, str]:
    """By file name."""
    each = steps(build)
    every = [wire for wires in each.values() for wire in wires]
    return {
        "header.svg": pinout.draw(every, build),
        "buffer.svg": buffer.draw(every),
        "all.yml": harness.source(every),
        **{f"{step}.yml": harness.source(wires) for step, wires in each.items()},
    }
