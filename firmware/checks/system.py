"""The Pi's own set-up. These open no device, and need nothing that the service lacks."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from firmware.checks import remedies
from firmware.checks.boot_config import missing_lines
from firmware.checks.context import CheckContext, Outcome
from hal.board import I2C_DEVICE, SPI_DEVICE, UART_DEVICE
from hal.build import Build

_CONFIG = "boot/firmware/config.txt"
_ONLY_ON_THE_IMAGE = "etc/systemd/system/zandar-devices.service"
_NEW_CARD = "The image has this built in, and dtparam= and overlays do not work on it. Write the card again."
# With Bluetooth left on, the reader's pins go to the mini UART.
_ON_THE_READERS_PINS = {Path(UART_DEVICE).name, "ttyS0"}


class _Node(NamedTuple):
    pattern: str
    group: str
    needs: str


def on_a_pi(check: Callable[[Path, Build], Outcome]) -> Callable[[CheckContext], Outcome]:
    def run(context: CheckContext) -> Outcome:
        if (root := context.parts.host.root) is None:
            return Outcome("skipped", "This is not a Pi.")
        try:
            return check(root, context.settings)
        except OSError as error:
            return Outcome("skipped", f"{error.filename}: cannot be read ({error.strerror}).")

    return run


def boot(root: Path, build: Build) -> Outcome:
    model = (root / "proc/device-tree/model").read_text("ascii", "replace").strip("\0")
    if _is_the_image(root):
        # Its boot partition is not mounted, but only its own device trees have this node.
        if (root / "proc/device-tree/amplifier").exists():
            return Outcome("ok", f"{model}, booted with the image's device tree.")
        return Outcome("failed", f"{model}, booted with another device tree.", remedies.system(_NEW_CARD))
    if missing := missing_lines(root / _CONFIG, model, build):
        remedy = "Run `zandar install`, or add that under [all] at the end. Then reboot."
        return Outcome(
            "failed", f"{model}. /{_CONFIG} lacks {' and '.join(missing)}.", remedies.system(remedy)
        )
    return Outcome("ok", f"{model}. /{_CONFIG} has his lines.")


def devices(root: Path, build: Build) -> Outcome:
    missing = [node for node in _nodes(build) if not _paths(root, node)]
    if not missing:
        return Outcome("ok", f"Found {_list(list(_nodes(build)))}.")
    needs = "; ".join(f"{node.pattern} needs {node.needs}" for node in missing)
    remedy = _NEW_CARD if _is_the_image(root) else f"{needs}. Run `zandar install`, and reboot."
    return Outcome("failed", f"There is no {_list(missing)}.", remedies.system(remedy))


def permissions(root: Path, build: Build) -> Outcome:
    closed = [
        node
        for node in _nodes(build)
        if (paths := _paths(root, node)) and not any(os.access(path, os.R_OK | os.W_OK) for path in paths)
    ]
    if not closed:
        return Outcome("ok", "This user may open each device that is there.")
    remedy = (
        f"Run `sudo usermod -aG {','.join(node.group for node in closed)} $USER`, and log in again. "
        "For the service, run `zandar install`, and reboot."
    )
    found = f"This user may not open {_list(closed)}."
    return Outcome("failed", found, remedies.system(_NEW_CARD if _is_the_image(root) else remedy))


def console(root: Path, build: Build) -> Outcome:
    if build.reader == "none":
        return Outcome("skipped", 'The settings have reader = "none".')
    # Not cmdline.txt, whose serial0 is a Pi 5's debug socket, and may have been edited since the boot.
    consoles = (root / "sys/class/tty/console/active").read_text("ascii").split()
    rivals = [f"the kernel's console is on {tty}" for tty in consoles if tty in _ON_THE_READERS_PINS]
    # systemd keeps such a link for each running unit. The service cannot see other users' processes.
    for link in root.glob("run/systemd/units/invocation:serial-getty@*"):
        tty = (root / "dev" / link.stem.partition("@")[2]).resolve().name
        if tty in _ON_THE_READERS_PINS:
            rivals.append(f"a login prompt is on {tty}")
    if rivals:
        return Outcome("failed", f"The reader's UART is taken: {' and '.join(rivals)}.", remedies.CONSOLE)
    return Outcome("ok", "No console or login is on the reader's UART.")


def _is_the_image(root: Path) -> bool:
    return (root / _ONLY_ON_THE_IMAGE).exists()


def _nodes(build: Build) -> Iterator[_Node]:
    yield _Node("/dev/gpiochip*" if build.gpio == "lgpio" else "/dev/gpiomem", "gpio", "the Pi's own kernel")
    yield _Node(I2C_DEVICE, "i2c", "its boot line and the module i2c-dev")
    if build.ball == "apa102":
        yield _Node(SPI_DEVICE, "spi", "its boot line")
    if build.reader != "none":
        yield _Node(UART_DEVICE, "dialout", "its boot line")
    yield _Node("/dev/snd/pcm*p", "audio", "the amplifier's boot line, or a USB sound card")


def _paths(root: Path, node: _Node) -> list[Path]:
    return list(root.glob(node.pattern.removeprefix("/")))


def _list(nodes: list[_Node]) -> str:
    return ", ".join(node.pattern for node in nodes)
