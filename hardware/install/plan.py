"""What installing and undoing would change, in order, and the carrying out of it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import PurePosixPath

from hal.build import Build
from hal.buses import UART
from hardware import system
from hardware.install import boot, environment
from hardware.install.changes import Change, edit, link, remove, write
from hardware.install.target import BOOT, InstallError, Target, run

_CONFIG = BOOT / "config.txt"
_CMDLINE = BOOT / "cmdline.txt"
_FSTAB = PurePosixPath("/etc/fstab")
_INITRAMFS_MODULES = PurePosixPath("/usr/share/initramfs-tools/modules.d/zandar")
_SERVICE = PurePosixPath("/etc/systemd/system/zandar.service")
_ON_THE_UART = ("hciuart", "serial-getty@serial0", f"serial-getty@{PurePosixPath(UART.device).name}")
# Drop-ins, because undoing a mask could not tell ours from the owner's.
_UART_DROP_INS = [_SERVICE.parent / f"{unit}.service.d/zandar.conf" for unit in _ON_THE_UART]
_STAND_ASIDE = f"# Zandar's reader has the UART.\n[Unit]\nConditionPathExists=!{_SERVICE}\n"
_GPIOMEM = "# For RPi.GPIO, in time for DeviceAllow= in zandar.service.\nraspberrypi-gpiomem\n"
_ASK_SYSTEMD = "See `systemctl status zandar`."


def install(target: Target, build: Build, read_only: bool) -> Iterator[Change]:
    """What needs the network comes first, so that its failure leaves the Pi booting as it did."""
    yield from _packages(target, [*target.release.libraries, *(["overlayroot"] if read_only else [])])
    if not environment.is_current(target):
        yield Change(
            f"Put Zandar and its libraries in {system.ENVIRONMENT}", lambda: environment.build(target)
        )
    for place, text in _files(build).items():
        yield from write(target, place, text)
    for place in _UART_DROP_INS:
        yield from write(target, place, _STAND_ASIDE) if boot.uses_uart(build) else remove(target, place)
    yield from _user(target, build)
    if not (home := target.path(system.PI_OS_HOME)).is_dir():
        yield Change(f"Make the home folder, {system.PI_OS_HOME}", home.mkdir)
    for place, unit in system.links().items():
        yield from link(target, place, unit)
    if read_only:
        yield from _initramfs(target)
    yield from _amend(target, _CONFIG, lambda text: boot.config(text, build))
    original = target.read(_backup(_CMDLINE)) or ""
    yield from _amend(target, _CMDLINE, lambda text: boot.cmdline(text, original, build, read_only))
    if read_only:
        yield from _amend(target, _FSTAB, lambda text: boot.fstab(text, read_only=True))


def undo(target: Target) -> Iterator[Change]:
    """The home folder stays, and so do the user and any packages."""
    files = _files(Build())  # Their places are the same for every build.
    if target.is_running and target.path(_SERVICE).exists():
        units = [place.name for place in files if place.parent == _SERVICE.parent]
        yield Change("Stop the service", lambda: run("systemctl", "stop", *units, remedy=_ASK_SYSTEMD))
    yield from _restore(target, _CONFIG, lambda text, _: boot.config_undone(text))
    yield from _restore(target, _CMDLINE, boot.cmdline_undone)
    if target.path(_backup(_FSTAB)).exists():  # It has one only if we made the boot partition read-only.
        yield from _restore(target, _FSTAB, lambda text, _: boot.fstab(text, read_only=False))
    for place in (*system.links(), *files, *_UART_DROP_INS, _INITRAMFS_MODULES, system.ENVIRONMENT):
        yield from remove(target, place)


def is_protected(target: Target) -> bool:
    """Whether it boots with the read-only overlay."""
    return boot.OVERLAY in (target.read(_CMDLINE) or "")


def carry_out(target: Target, changes: list[Change], tell: Callable[[str], None]) -> None:
    with ExitStack() as afterwards:
        afterwards.callback(os.umask, os.umask(0o022))  # The service's user has to read what we write.
        if target.is_running:
            _prepare_running(target, afterwards)
        for change in changes:
            tell(change.description)
            change.make()


def _prepare_running(target: Target, afterwards: ExitStack) -> None:
    if boot.OVERLAY in (target.read("/proc/cmdline") or ""):
        raise InstallError(
            "The read-only overlay is on, so every change would be lost. Run "
            "`sudo raspi-config nonint disable_overlayfs`, reboot, and try again."
        )
    if os.geteuid():
        raise InstallError("Only root can change the system. Run it again with sudo.")
    if os.statvfs(target.path(BOOT)).f_flag & os.ST_RDONLY:
        run("mount", "-o", "remount,rw", str(BOOT), remedy="Check that the SD card can be written.")
        afterwards.callback(run, "mount", "-o", "remount,ro", str(BOOT), remedy="Reboot.")


def _files(build: Build) -> dict[PurePosixPath, str]:
    return {
        **system.files(system.PI_OS_HOME, build.parts.values()),
        PurePosixPath("/etc/modules-load.d/zandar-gpiomem.conf"): _GPIOMEM,
    }


def _packages(target: Target, wanted: list[str]) -> Iterator[Change]:
    missing = [package for package in wanted if package not in target.packages]
    if not missing:
        return
    names = " ".join(missing)
    if not target.is_running:
        raise InstallError(
            f"{target.root} lacks {names}, which only the Pi itself can install. Boot the SD card and run "
            f"`sudo apt install {names}`, or install Zandar from there."
        )

    def make() -> None:
        for job in (["update"], ["install", "--yes", *missing]):
            run("apt-get", *job, remedy=f"Check the network, or try `sudo apt install {names}`.")

    yield Change(f"Install the packages {names}", make)


def _initramfs(target: Target) -> Iterator[Change]:
    """The overlay starts in the initramfs. If it cannot, the Pi boots with a writable SD card and no warning.

    Installing overlayroot is not enough: on some releases that skips the Pi 5's initramfs, or the module.
    """
    if not boot.loads_initramfs(target.read(_CONFIG) or ""):
        raise InstallError(f"{_CONFIG}: loads no initramfs, which --read-only needs. Add auto_initramfs=1.")
    yield from write(target, _INITRAMFS_MODULES, "overlay\n")
    if target.is_running and not is_protected(target):
        command = ("update-initramfs", "-u", "-k", "all")
        yield Change("Rebuild each initramfs", lambda: run(*command, remedy=f"Check that {BOOT} has room."))


def _user(target: Target, build: Build) -> Iterator[Change]:
    """A boot would not do it: systemd-sysusers runs then only if /usr has changed."""
    joined = re.findall(r"^([^:\n]+):.*[:,]zandar(?:,|$)", target.read("/etc/group") or "", re.M)
    needed = system.groups(part.bus for part in build.parts.values())
    if not (re.search("^zandar:", target.read("/etc/passwd") or "", re.M) and set(needed) <= set(joined)):
        command = ("systemd-sysusers", f"--root={target.root}", "zandar.conf")
        yield Change("Add the user zandar", lambda: run(*command, remedy="Run this as root, under systemd."))


def _amend(target: Target, place: PurePosixPath, amended: Callable[[str], str]) -> Iterator[Change]:
    """The backup is of the file as it was before the first install."""
    text = target.read(place) or ""
    if amended(text) != text and target.read(_backup(place)) is None:
        yield from write(target, _backup(place), text)
    yield from edit(target, place, amended(text))


def _restore(target: Target, place: PurePosixPath, undone: Callable[[str, str], str]) -> Iterator[Change]:
    """Takes out our edits only, so the owner's later ones stay."""
    text, original = target.read(place) or "", target.read(_backup(place))
    yield from edit(target, place, undone(text, text if original is None else original))
    yield from remove(target, _backup(place))


def _backup(place: PurePosixPath) -> PurePosixPath:
    return place.with_name(f"{place.name}.before-zandar")
