"""The system files that the image and the installer share, and where they go."""

from importlib import resources
from pathlib import PurePosixPath

ENVIRONMENT = PurePosixPath("/opt/zandar")
PI_OS_HOME = PurePosixPath("/boot/firmware/zandar")

_UNITS = PurePosixPath("/etc/systemd/system")
_PLACES = {
    "zandar.service": _UNITS / "zandar.service",
    "zandar-save.service": _UNITS / "zandar-save.service",
    "zandar-save.socket": _UNITS / "zandar-save.socket",
    "zandar.rules": PurePosixPath("/etc/udev/rules.d/70-zandar.rules"),
    "sysusers.conf": PurePosixPath("/etc/sysusers.d/zandar.conf"),
    "modules.conf": PurePosixPath("/etc/modules-load.d/zandar.conf"),
}


def files(home: PurePosixPath) -> dict[PurePosixPath, str]:
    """Each file's content by its path on the target.

    They are written for Raspberry Pi OS. Any other home folder is taken to be a mount point.
    """
    texts = {place: _read(name) for name, place in _PLACES.items()}
    if home == PI_OS_HOME:
        return texts
    return {
        place: text.replace(str(PI_OS_HOME), str(home)).replace(_mount(PI_OS_HOME.parent), _mount(home))
        for place, text in texts.items()
    }


def links() -> dict[PurePosixPath, PurePosixPath]:
    """The links that `systemctl enable` would make, each with the unit that it points to."""
    return {
        _UNITS / f"{line.removeprefix('WantedBy=')}.wants" / name: place
        for name, place in _PLACES.items()
        for line in _read(name).splitlines()
        if line.startswith("WantedBy=")
    }


def _read(name: str) -> str:
    return resources.files("zandar_systemd").joinpath(name).read_text("utf-8")


def _mount(point: PurePosixPath) -> str:
    return "-".join(point.parts[1:]) + ".mount"
