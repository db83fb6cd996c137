"""Single changes to the target. Each function yields nothing if the target is that way already."""

import difflib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hardware.install.target import Target
from storage import whole_file


class Change(NamedTuple):
    """One step of an install: what the user is told, and the function that does it."""

    description: str
    make: Callable[[], object]


def write(target: Target, place: PurePosixPath, text: str) -> Iterator[Change]:
    """For a file of Zandar's own. A link in its place, such as a unit's mask, is not followed."""
    path = target.path(place)

    def make() -> None:
        if path.is_symlink():
            path.unlink()
        _save(path, text)

    if path.is_symlink() or target.read(place) != text:
        yield Change(f"Write {place}", make)


def back_up(target: Target, place: PurePosixPath, backup: PurePosixPath, text: str) -> Iterator[Change]:
    """The backup is as private as the file, since fstab can hold passwords."""

    def make() -> None:
        umask = os.umask(~target.path(place).stat().st_mode & 0o777)
        try:
            _save(path, text)
        finally:
            os.umask(umask)

    path = target.followed(backup)
    if target.read(backup) != text:
        yield Change(f"Write {backup}", make)


def edit(target: Target, place: PurePosixPath, text: str) -> Iterator[Change]:
    """For a file of the owner's, who is shown each line."""
    if (old := target.read(place) or "") != text:
        _, _, *lines = *difflib.unified_diff(old.splitlines(), text.splitlines(), n=0), "@", "@"
        shown = "".join(f"\n    {line}" for line in lines if not line.startswith("@"))
        path = target.followed(place)
        yield Change(f"Edit {place}{shown}", lambda: _save(path, text))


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


def remove_drafts(target: Target, places: Iterable[PurePosixPath]) -> Iterator[Change]:
    """What a kill left beside these files, also under the name that the first release gave it."""
    drafts = set[Path]()
    for place in places:
        path = target.path(place)
        drafts.update(path.parent.glob(f"{path.name}.zandar-new"))
        for folder in (path.parent, Path(os.path.realpath(path)).parent):
            if folder.is_relative_to(target.root):
                drafts.update(folder.glob(whole_file.DRAFTS))
    for draft in sorted(drafts):
        yield from remove(target, PurePosixPath("/", draft.relative_to(target.root)))


def remove_folder_of(target: Target, place: PurePosixPath) -> Iterator[Change]:
    """If it will be empty once that file and any draft have gone."""
    folder = target.path(place.parent)
    if folder.is_dir() and not folder.is_symlink():
        ours = (place.name, f"{place.name}.zandar-new", whole_file.DRAFTS)
        if all(any(map(file.match, ours)) for file in folder.iterdir()):
            yield Change(f"Remove {place.parent}", folder.rmdir)


def _save(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    whole_file.write(path, text.encode("latin-1"))
