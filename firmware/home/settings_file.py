"""Reads `zandar.toml` a line at a time, so that one bad line costs only its own setting."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Literal, get_args, get_origin

import msgspec

from firmware.home.text import nearest, number, quote, straighten
from firmware.settings import Settings
from hal.board import HEADER_GPIOS, Pins

_TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings) if field.name != "pins"}
_PIN_KEYS = [f"pins.{name}" for name in Pins.__struct_fields__]
# Far more than all the settings need. They keep some other file, given this name, from holding him up.
_MOST_LINES = 200
_LONGEST_LINE = 500


class _BadLineError(Exception):
    pass


def parse_settings(lines: list[str], name: str) -> tuple[Settings, list[str]]:
    """The settings, with defaults in place of the bad ones, and a message for each problem."""
    values: dict[str, Any] = {}
    line_of: dict[str, int] = {}
    problems: list[tuple[int, str]] = []
    table = ""
    stripped = enumerate(map(str.strip, lines), 1)
    written = ((line_number, line) for line_number, line in stripped if line and line[0] != "#")
    for line_number, whole in islice(written, _MOST_LINES):
        line = straighten(whole[:_LONGEST_LINE])
        if header := re.fullmatch(r"\[([^]]*)]\s*(#.*)?", line):
            table = f"{header[1].strip().lower()}."
            continue
        for word, value in _assignments(line):
            # A line added at the end of the file lands under [pins], and can mean only one thing.
            key = word if word in _TYPES or word in _PIN_KEYS or value is None else table + word
            try:
                if key in values:
                    raise _BadLineError(f"{key} is set on line {line_of[key]} too. Remove one.")
                values[key] = _checked(key, value)
                line_of[key] = line_number
            except _BadLineError as error:
                problems.append((line_number, str(error)))
    if unread := next(written, None):
        problems.append((unread[0], "the rest is not read. Check that it is the right file."))

    while clash := (settings := _settings(values)).pin_clash(values):
        key, problem = clash
        problems.append((line_of[key], problem))
        del values[key]

    return settings, [f"{name}, line {line}: {problem}" for line, problem in sorted(problems)]


def _assignments(line: str) -> Iterator[tuple[str, object]]:
    """A line's keys and values. What TOML refuses is taken as `key = word`; the value may be None."""
    try:
        parsed = tomllib.loads(line)
    except (ValueError, RecursionError):
        key, equals, word = line.partition("#")[0].partition("=")
        parsed = {key.strip(): word.strip(" \t\"'") if equals else None} if key.strip() or equals else {}
    for key, value in parsed.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}".lower(), item) for inner, item in value.items())
        else:
            yield key.lower(), value


def _checked(key: str, value: object) -> object:
    if value is None:
        raise _BadLineError(f"{quote(key)} is no setting. Write it as name = value, or put # before it.")
    if key in _PIN_KEYS:
        pin = _convert(key, value, int)
        if pin not in HEADER_GPIOS:
            raise _must_be(key, value, f"a GPIO number up to {HEADER_GPIOS[-1]}, not a header position")
        return pin
    if key not in _TYPES:
        raise _BadLineError(
            f"{quote(key)} is no setting. Did you mean {nearest(key, [*_TYPES, *_PIN_KEYS])}?"
        )

    checked = _convert(key, value, _TYPES[key])
    if key == "reminder_seconds" and 0 < checked < 10:
        raise _must_be(key, value, _describe(_TYPES[key]))
    if key == "audio_device" and not (checked.strip() and checked.isprintable()):
        raise _must_be(key, value, _describe(str))
    return checked


def _convert(key: str, value: object, kind: Any) -> Any:
    tidied = value
    if isinstance(value, str) and kind is not str:
        tidied = value.strip().lower()
        with suppress(ValueError):
            tidied = number(tidied)
    if get_origin(kind) is Literal and isinstance(tidied, float) and tidied.is_integer():
        tidied = int(tidied)  # msgspec does this for a range of numbers, but not for a choice of them.
    try:
        return msgspec.convert(tidied, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _must_be(key, value, _describe(kind)) from error


def _describe(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(json.dumps(choice) for choice in get_args(kind))
    plain = {bool: "true or false", int: "a whole number", str: "a name in quotes"}
    return plain.get(kind) or get_args(kind)[1].description


def _must_be(key: str, value: object, wanted: str) -> _BadLineError:
    return _BadLineError(f"{key} is {quote(str(value))}, but must be {wanted}.")


def _settings(values: dict[str, Any]) -> Settings:
    pins = {key.removeprefix("pins."): values[key] for key in _PIN_KEYS if key in values}
    return Settings(pins=Pins(**pins), **{key: values[key] for key in _TYPES if key in values})
