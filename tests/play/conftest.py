from contextlib import contextmanager
from itertools import repeat
from random import Random

import pygame
import pytest

from firmware.home.folder import load_home
from tabletop.bots import seat_names
from zandar.play.observed import ObservedState
from zandar.play.player_input import PlayerInput
from zandar.play.table.game_table import GameTable
from zandar.play.table.window import TableWindow
from zandar.play.window import Window
from zandar.sim.rig import Rig

FRAME = 0.1


class Sitting:
    """A player at the real firmware, with the transcript kept."""

    def __init__(self, home):
        self.lines = []
        self.observed = ObservedState(home.library.clips)
        self.rig = Rig(home, seed=1, on_line=self._hear)
        self.player = PlayerInput(self.rig, self.observed, Random(1))

    def _hear(self, line):
        self.lines.append(line)
        self.observed.hear(line)

    def lay(self, players):
        """Lay the table, for `--players`."""
        return GameTable(self.player, seat_names(players), Random(0))

    def events(self, event):
        return [line for line in self.lines if line["event"] == event]

    def said(self, *kinds):
        return [line for line in self.events("speech") if line["kind"] in kinds]

    @property
    def answers(self):
        return self.said("yes", "no", "again", "friend")


class WindowDriver:
    """The window, small so that it paints quickly, on a clock that only the test moves."""

    def __init__(self, player, window):
        self.player = player
        self.window = window
        pygame.event.clear()
        self.resize(480, 300)

    def resize(self, *size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.wait(FRAME)

    def wait(self, seconds):
        self.window.run(repeat(FRAME, round(seconds / FRAME)))

    def listen(self):
        self.wait(FRAME)
        while not self.player.waiting:
            self.window.run([0.5])

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def type(self, *keys):
        for key in keys:
            code, unicode = (ord(key.lower()), key) if isinstance(key, str) else (key, "")
            self.post(pygame.KEYDOWN, key=code, unicode=unicode)
            self.post(pygame.KEYUP, key=code, unicode=unicode)

    def mouse(self, kind, part, point, button=pygame.BUTTON_LEFT):
        self.post(kind, button=button, pos=getattr(self.window.layout, part).pixel(point))

    def click(self, part, point, button=pygame.BUTTON_LEFT):
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            self.mouse(kind, part, point, button)

    def colour(self, part, point):
        return pygame.display.get_surface().get_at(getattr(self.window.layout, part).pixel(point))[:3]


@pytest.fixture(scope="session")
def home():
    return load_home(None)


@pytest.fixture
def sit(home):
    @contextmanager
    def sit():
        sitting = Sitting(home)
        with sitting.rig:
            sitting.player.advance(1)
            yield sitting

    return sit


@pytest.fixture
def sitting(sit):
    with sit() as sitting:
        yield sitting


@pytest.fixture
def display():
    pygame.display.init()
    yield
    pygame.display.quit()


@pytest.fixture
def ui(sitting, display):
    return WindowDriver(sitting.player, Window(sitting.player, muted=False))


@pytest.fixture
def lay(sitting):
    return sitting.lay


@pytest.fixture
def ui_for(display):
    return lambda table: WindowDriver(table.player, TableWindow(table, muted=False))
