"""The initramfs: BusyBox, `init.sh`, and the few modules that cannot wait for udev."""

import lzma
import shutil
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from hardware.image import host

_MODULES = (
    "bcm2835",  # The SD card's controller on a Pi 3 and a Zero 2 W.
    "fixed",  # On a Pi 4: the SD card's two regulators, and its controller.
    "gpio-regulator",
    "sdhci-iproc",
    "bcm2835-rng",  # With no saved seed, whatever first wants a random number would wait for these two.
    "iproc-rng200",
    "squashfs",
    "vfat",
    "nls_cp437",
    "nls_ascii",
)


def write(debian: Path, archive: Path, scratch: Path) -> None:
    tree = scratch / "initramfs"
    for folder in ("dev", "root", "modules"):
        (tree / folder).mkdir(parents=True)
    shutil.copy(debian / "usr/bin/busybox", tree)
    (tree / "init").write_bytes((files(__package__) / "init.sh").read_bytes())
    (tree / "init").chmod(0o755)

    (modules,) = debian.glob("usr/lib/modules/*")
    for place, path in enumerate(load_order((modules / "modules.dep").read_text(), _MODULES)):
        module = lzma.decompress((modules / path).read_bytes())
        (tree / f"modules/{place:02}-{Path(path).stem}").write_bytes(module)
    pack(tree, archive)


def load_order(modules_dep: str, names: Iterable[str]) -> list[str]:
    """The files of these modules, each after those that it needs."""
    lines = (line.replace(":", "").split() for line in modules_dep.splitlines())
    needs = {Path(paths[0]).name.removesuffix(".ko.xz"): paths[::-1] for paths in lines}
    try:
        return list(dict.fromkeys(path for name in names for path in needs[name]))
    except KeyError as error:
        raise host.BuildError(
            f"Debian's kernel no longer has the module {error}. Update hardware/image/initramfs.py."
        ) from error


def pack(tree: Path, archive: Path) -> None:
    host.run("sh", "-c", 'find . | cpio --create --format=newc --owner=0:0 -O "$0"', archive, cwd=tree)
