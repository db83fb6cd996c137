"""Find out what this computer has to play on, and play in real time."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random

import pygame
from rich.console import Console

from firmware.home.folder import Home
from hal.drivers.mixer import Mixer
from hal.ports import PartError, Speaker
from zandar.play.observed import ObservedState
from zandar.play.player_input import PlayerInput
from zandar.play.table.game_table import GameTable
from zandar.play.table.terminal import TableTerminal
from zandar.play.table.window import TableWindow
from zandar.play.terminal import Terminal
from zandar.play.window import Window
from zandar.sim.bot_game import without_self_check
from zandar.sim.rig import Rig

_FRAME = 1 / 40
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def play(home: Home, seated: Mapping[str, bool] | None = None) -> None:
    """`seated` has the players' names, and whether the computer plays each. None: no board game."""
    console = Console(highlight=False)
    with _stderr_silenced():
        speaker, display = _find_speaker(), _find_display()
    if speaker is None:
        console.print("No sound device: he speaks in captions only.")
    observed = ObservedState(home.library.clips)
    try:
        with Rig(without_self_check(home) if seated else home, speaker=speaker, on_line=observed.hear) as rig:
            player, muted = PlayerInput(rig, observed, Random()), speaker is None
            view: Window | Terminal
            if seated:
                table = GameTable(player, seated, Random())
                view = TableWindow(table, muted) if display else TableTerminal(table, console)
            else:
                view = Window(player, muted) if display else Terminal(player, console)
            view.run(ticks())
    finally:
        pygame.display.quit()


def ticks() -> Iterator[float]:
    """The seconds from each frame to the next. Frames that were missed are not made up."""
    last = time.monotonic()
    while True:
        time.sleep(max(0.001, last + _FRAME - time.monotonic()))
        now = time.monotonic()
        yield now - last
        last = now


def _find_speaker() -> Speaker | None:
    mixer = Mixer(None)
    try:
        mixer.open()
    except PartError:
        return None
    finally:
        mixer.close()
    return mixer


def _find_display() -> bool:
    """With no display SDL falls back, without a word, to a driver that shows nothing."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if driver == "x11":
        # Through OpenGL every change redraws the whole window: four times the CPU, with no graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver not in _UNSEEN_DRIVERS or driver in os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """ALSA and Wayland write a screenful to standard error about each device that they do not find."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as null:  # noqa: PTH123
            os.dup2(null.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
