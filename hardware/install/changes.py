"""Single changes to the target. Each function yields nothing if the target is that way already."""

import difflib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hardware.install.target import Target


class Change(NamedTuple):
    """One step of an install: what the user is told, and the function that does it."""

    description: str
    make: Callable[[], object]


def write(target: Target, place: PurePosixPath, text: str) -> Iterator[Change]:
    if target.read(place) != text:
        yield Change(f"Write {place}", lambda: _replace(target.path(place), text))


def edit(target: Target, place: PurePosixPath, text: str) -> Iterator[Change]:
    """For a file of the owner's, who is shown each line."""
    if (old := target.read(place) or "") != text:
        _, _, *lines = *difflib.unified_diff(old.splitlines(), text.splitlines(), n=0), "@", "@"
        shown = "".join(f"\n    {line}" for line in lines if not line.startswith("@"))
        yield Change(f"Edit {place}{shown}", lambda: _replace(target.path(place), text))


def link(target: Target, place: PurePosixPath, to: PurePosixPath) -> Iterator[Change]:
    path = target.path(place)

    def make() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(to)

    if not (path.is_symlink() and path.readlink() == Path(to)):
        yield Change(f"Link {place}", make)


def remove(target: Target, place: PurePosixPath) -> Iterator[Change]:
    path = target.path(place)
    if path.is_symlink() or path.is_file():
        yield Change(f"Remove {place}", path.unlink)
    elif path.is_dir():
        yield Change(f"Remove {place}", lambda: shutil.rmtree(path))


def _replace(path: Path, text: str) -> None:
    """Through a second file, so that a full SD card leaves the Pi able to boot."""
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f"{path.name}.zandar-new")
    try:
        with new.open("wb") as file:
            file.write(text.encode("latin-1"))
            file.flush()
            os.fsync(file.fileno())
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
