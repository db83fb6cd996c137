"""Reads Raspberry Pi OS's config.txt, as far as it bears on his buses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hal.board import AUDIO_DEVICE, BUS_PINS
from hal.build import Build

# Each model filter, with what it matches in the board's name.
_MODELS = {
    "pi0": "Zero", "pi0w": "Zero (2 )?W", "pi02": "Zero 2", "pi2": "Pi 2", "pi3": "(Pi|Module) 3",
    "pi3+": "3.* Plus", "pi4": "(Pi|Module) 4", "pi400": "Pi 400", "pi5": "(Pi|Module) 5", "pi500": "Pi 500",
    "cm3": "Module 3", "cm4": "Module 4", "cm5": "Module 5",
}  # fmt: skip
_SYNONYMS = {"i2c": "i2c_arm", "i2c1": "i2c_arm"}
_ON = ("", "on", "true", "yes", "y", "1")
_DEEPEST_INCLUDE = 3
_SD_PIN = "sdmode-pin=" + next(str(gpio) for gpio, use in BUS_PINS.items() if "shutdown" in use)


def missing_lines(config: Path, model: str, build: Build) -> list[str]:
    """What this build needs on this board, and does not get."""
    switched_on: dict[str, bool] = {}
    overlays: dict[str, list[str]] = {}
    for line in _in_force(config, model):
        key, _, value = line.partition("=")
        if key == "dtoverlay":
            name, *parameters = re.split("[,:]", value)
            overlays[name] = parameters
        elif key == "dtparam":
            for name, _, state in (parameter.partition("=") for parameter in value.split(",")):
                switched_on[_SYNONYMS.get(name, name)] = state in _ON

    met = {"dtparam=i2c_arm=on": bool(switched_on.get("i2c_arm"))}
    if build.ball == "apa102":
        met["dtparam=spi=on"] = bool(switched_on.get("spi"))
    if build.audio_device == AUDIO_DEVICE:
        # With no-sdmode the amplifier's SD pin is left unwired, which works too.
        met[f"dtoverlay=max98357a,{_SD_PIN}"] = bool(
            {_SD_PIN, "no-sdmode"} & {*overlays.get("max98357a", ())}
        )
    if build.reader != "none" and re.search(_MODELS["pi5"], model):
        met["dtoverlay=uart0-pi5"] = "uart0-pi5" in overlays or bool(switched_on.get("uart0"))
    elif build.reader != "none":
        met["dtoverlay=disable-bt"] = any(name.endswith(("disable-bt", "miniuart-bt")) for name in overlays)
    return [line for line, there in met.items() if not there]


def _in_force(config: Path, model: str) -> Iterator[str]:
    """A filter that is not about the model, such as one on a pin's level, is taken to hold."""
    right_model = enabled = True
    for line in _lines(config, _DEEPEST_INCLUDE):
        if line == "[all]":
            right_model = enabled = True
        elif line == "[none]":
            enabled = False
        elif section := re.fullmatch(r"\[((?:pi|cm)\d.*)\]", line):
            right_model = section[1] in _MODELS and bool(re.search(_MODELS[section[1]], model))
        elif right_model and enabled:
            yield line


def _lines(path: Path, depth: int) -> Iterator[str]:
    for raw in path.read_text("utf-8", "replace").splitlines():
        line = raw.partition("#")[0].strip()
        if not line.startswith("include "):
            yield line
        elif depth:
            with suppress(OSError):  # The Pi boots without it too.
                yield from _lines(path.parent / line.removeprefix("include ").strip(), depth - 1)
