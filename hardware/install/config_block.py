"""Zandar's block in config.txt: its lines, and how it is taken out from among the owner's."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from hal.build import Build
from hal.catalogue import AUDIO, BALLS, READERS, SENSORS
from hardware.install.target import InstallError

BEGIN = "# Zandar: begin. `zandar install` rewrites this block."
END = "# Zandar: end."

_ALL = "[all]"
_NO_OVERLAY = "dtoverlay="


def block(build: Build) -> list[str]:
    """The lines of config.txt that the build needs."""
    needed = dict.fromkeys(line for part in build.descriptions.values() for line in part.boot)
    overlays = [line.text for line in needed if line.text.startswith("dtoverlay=")]
    others = [line.text for line in needed if line.text not in overlays]
    # A dtparam goes first to the overlay above it, so the last one has no parameters. An empty name will do.
    overlays.sort(key=lambda text: "," not in text)
    if not overlays or "," in overlays[-1]:
        overlays.append(_NO_OVERLAY)
    pi5 = [line.pi5.text for line in needed if line.pi5]
    return [_ALL, *overlays, *others, *(["[pi5]", *pi5, _ALL] if pi5 else [])]


def line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def added(text: str, build: Build) -> str:
    end = line_end(text)
    return text + end + end.join((BEGIN, *block(build), END)) + end


def removed(text: str) -> str:
    """Each of the owner's lines keeps its section, and no `dtparam` of theirs passes to another overlay."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    ours = _our_lines([line.strip() for line in lines])
    end = line_end(text)
    kept: list[str] = []
    before, after = _Context(), _Context()
    for index, line in enumerate(lines):
        setting = line.strip()
        if index in ours:
            before = before.following(setting, ours=True)
            continue
        for bridge in after.bridge_to(before, setting):
            kept.append(bridge + end)
            after = after.following(bridge)
        kept.append(line)
        before, after = before.following(setting), after.following(setting)
    theirs = "".join(kept)
    # A block that is last, with no blank line above it, was added to a file that had no final line end.
    first = min(ours, default=0)
    if ours and len(kept) == first and lines[first].strip():
        return re.sub(r"\r?\n\Z", "", theirs)
    return theirs


class _Context(NamedTuple):
    """What the lines above mean for the next one."""

    filters: tuple[str, ...] = ()
    in_owners_overlay: bool = False

    def following(self, setting: str, ours: bool = False) -> "_Context":
        if setting.startswith("["):
            return self._replace(filters=() if setting.startswith(_ALL) else (*self.filters, setting))
        if setting.startswith(_NO_OVERLAY):
            return self._replace(in_owners_overlay=not ours and setting != _NO_OVERLAY)
        return self

    def bridge_to(self, wanted: "_Context", setting: str) -> list[str]:
        """The lines that give `setting` the wanted context."""
        bridge = []
        if setting and not setting.startswith(_ALL) and self.filters != wanted.filters:
            bridge += [*([_ALL] if self.filters else []), *wanted.filters]
        if setting.startswith("dtparam") and self.in_owners_overlay and not wanted.in_owners_overlay:
            bridge.append(_NO_OVERLAY)
        return bridge


def _our_lines(settings: list[str]) -> set[int]:
    """The indexes of each block's markers, the blank line above it, and what the installer put in it."""
    marks = [index for index, setting in enumerate(settings) if setting.startswith((BEGIN, END))]
    ours = set(marks)
    for begin, end in zip(marks[::2], [*marks[1::2], None], strict=False):
        if end is None or (settings[begin], settings[end]) != (BEGIN, END):
            raise InstallError(
                f"config.txt, line {begin + 1}: has only one end of Zandar's block. "
                "Delete what is left of the block."
            )
        if begin and not settings[begin - 1]:
            ours.add(begin - 1)
        written = _likeliest_block(Counter(settings[begin + 1 : end]))
        for index in range(begin + 1, end):
            if written[settings[index]]:
                written[settings[index]] -= 1
                ours.add(index)
    return ours


def _likeliest_block(found: Counter[str]) -> Counter[str]:
    """The build may have changed since the block was written, so that of every build is tried."""
    choices = product(SENSORS, [*READERS, "none"], BALLS, AUDIO)
    blocks = (Counter(block(Build(sensor=s, reader=r, ball=b, audio=a))) for s, r, b, a in choices)
    return max(blocks, key=lambda lines: (lines & found).total() - (lines - found).total())
