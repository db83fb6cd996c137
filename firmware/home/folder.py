"""Loads all that he needs from storage, once, before play begins."""

from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from firmware.home import durable
from firmware.home.text import MEGABYTE, InputError, read_file, read_lines
from firmware.settings import Settings
from sounds import library
from sounds.library import Library

T = TypeVar("T")


class Home(Struct, frozen=True):
    settings: Settings
    disks: Mapping[bytes, int] | None
    """Each tag's disk, or None if there is no disk list."""
    library: Library
    problems: tuple[str, ...] = ()


def load_home(folder: Path | None) -> Home:
    """Never fails: what is good is used, defaults fill in, and the rest is listed in `problems`."""
    # The parsers are imported only for a file that is there, which shortens most start-ups.
    clips = library.load()
    problems = list(clips.problems)
    settings = Settings()
    disks: dict[bytes, int] | None = None
    rescued: dict[Path, bytes] = {}
    try:
        files = {path.name.lower(): path for path in sorted(folder.iterdir())} if folder else {}
    except OSError as error:
        files = {}
        problems.append(f"{folder}: cannot be read ({error.strerror}). Check the name of the home folder.")

    if spare := files.get("disks.csv" + durable.SPARE):
        listed = files.get("disks.csv", spare.with_suffix(""))
        if (content := durable.rescue(listed)) is not None:
            files["disks.csv"], rescued[listed] = listed, content

    def read(path: Path, parse: Callable[[list[str], str], tuple[T, list[str]]], fallback: T) -> T:
        try:
            name = str(path)
            lines = read_lines(BytesIO(rescued[path]), name, MEGABYTE) if path in rescued else read_file(path)
            result, found = parse(lines, name)
        except InputError as error:
            result, found = fallback, [str(error)]
        problems.extend(found)
        return result

    if path := _find(files, "zandar.toml"):
        from firmware.home.settings_file import parse_settings

        settings = read(path, parse_settings, settings)
    if path := _find(files, "disks.csv"):
        from firmware.home.disks_file import parse_disks

        disks = read(path, parse_disks, dict[bytes, int]())
    return Home(settings, disks, clips, tuple(problems))


def _find(files: Mapping[str, Path], name: str) -> Path | None:
    """Windows hides extensions, so Notepad and Excel add one without their user knowing."""
    spellings = (name, f"{name}.txt", name + Path(name).suffix)
    return next((files[spelling] for spelling in spellings if spelling in files), None)
