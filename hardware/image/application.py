"""The virtual environment, as the installer makes it, and compiled by the image's own Python.

On a read-only root, Python would otherwise compile every module at every start.
"""

import shutil
from pathlib import Path

from hardware.image import host
from hardware.image.debian import SUITE
from hardware.install import device, environment
from hardware.install.target import RELEASES
from hardware.system import ENVIRONMENT

_RELEASE = RELEASES[SUITE]
_SITE = ENVIRONMENT / f"lib/python{_RELEASE.python}/site-packages"


def write(debian: Path, root: Path) -> None:
    environment.fill(root / ENVIRONMENT.relative_to("/"), _RELEASE)
    site = root / _SITE.relative_to("/")
    for unused in ("docs", "examples", "tests"):
        shutil.rmtree(site / "pygame" / unused, ignore_errors=True)
    own = list(device.FILES)

    def compile_libraries(folder: Path) -> None:
        shutil.copytree(site, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("zandar-*"))
        for package in own:
            shutil.rmtree(folder / package)
        _compile(debian, folder, ["."])

    versions = sorted(record.name for record in site.glob("*.dist-info"))
    shutil.copytree(host.cached("libraries", [SUITE, *versions], compile_libraries), site, dirs_exist_ok=True)
    _compile(debian, site, own)


def _compile(debian: Path, site: Path, packages: list[str]) -> None:
    python = (f"usr/bin/python{_RELEASE.python}", "-BSP", "-m", "compileall")
    options = ("-q", "--invalidation-mode=unchecked-hash", "-s", str(site), "-p", str(_SITE))
    host.run_from(debian, *python, *options, *(site / package for package in packages))
