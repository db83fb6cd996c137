"""Loads all that he needs from storage, once, before play begins."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from firmware.home import durable
from firmware.home.text import MEGABYTE, InputError, files_in, find_file, read_file, read_lines, unreadable
from firmware.settings import Settings
from sounds import library
from sounds.library import Library


class Home(Struct, frozen=True):
    settings: Settings
    disks: Mapping[bytes, int] | None
    """Each tag's disk, or None if there is no disk list."""
    library: Library
    problems: tuple[str, ...] = ()
    folder: Path | None = None


def load_home(folder: Path | None) -> Home:
    """Never fails: what is good is used, defaults fill in, and the rest is listed in `problems`."""
    # The parsers are imported only for a file that is there, which shortens most start-ups.
    clips = library.load()
    problems = list(clips.problems)
    settings = Settings()
    disks: dict[bytes, int] | None = None
    try:
        files = files_in(folder) if folder else {}
    except InputError as error:
        return Home(settings, disks, clips, (*problems, str(error)), folder)

    if sounds := files.get("sounds"):
        from sounds import custom

        owners, found = custom.find(sounds, clips)
        clips = replace(clips, custom=tuple(owners))
        problems += found

    try:
        if path := find_file(files, "zandar.toml"):
            from firmware.home.settings_file import parse_settings

            settings, found = parse_settings(read_file(path), str(path))
            problems += found
    except InputError as error:
        problems.append(str(error))

    try:
        if listed := folder and disk_list(folder):
            from firmware.home.disks_file import parse_disks

            name, content = listed
            disks, found = parse_disks(read_lines(BytesIO(content), name, MEGABYTE), name)
            problems += found
    except InputError as error:
        disks = {}
        problems.append(str(error))
    return Home(settings, disks, clips, tuple(problems), folder)


def sound_problems(folder: Path) -> list[str]:
    """All that is wrong with the owner's sounds. It decodes every clip, so it is too slow for the loop."""
    from sounds import custom

    try:
        sounds = files_in(folder).get("sounds")
    except InputError as error:
        return [str(error)]
    return custom.check(sounds) if sounds else []


def disk_list(folder: Path) -> tuple[str, bytes] | None:
    """The file's name and content, from the spare if a save was cut short. Raises InputError."""
    files = files_in(folder)
    if spare := files.get("disks.csv" + durable.SPARE):
        torn = files.get("disks.csv", spare.with_suffix(""))
        if (content := durable.rescue(torn)) is not None:
            return str(torn), content
    if not (path := find_file(files, "disks.csv")):
        return None
    try:
        with path.open("rb") as file:
            return str(path), file.read(MEGABYTE + 1)
    except OSError as error:
        raise unreadable(str(path), error) from error
