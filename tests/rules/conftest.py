"""The `zandar` fixture: the whole firmware on the mock HAL, played with the steps of a scenario."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from firmware.home.folder import load_home
from zandar.sim import scenario
from zandar.sim.rig import Rig

ANSWERS = ("yes", "no", "again", "friend")


class Table:
    def __init__(self, home, seed):
        self.transcript = []
        self.library = home.library
        self.rig = Rig(home, seed, on_line=lambda line: self.transcript.append(SimpleNamespace(**line)))
        self.room, self.unit = self.rig.room, self.rig.unit

    def play(self, *steps):
        """Like a scenario, it ends by listening."""
        return self.do(*steps, "listen")

    def do(self, *steps):
        scenario.play(self.rig, scenario.parse(steps, "test"))
        return self

    def ask(self, times=1):
        return self.play(*["wave", "wave", "listen"] * times)

    def read(self, *disks):
        """None is a disk with no tag."""
        for disk in disks:
            self.play(*["wave" if disk is None else f"wave disk={disk}"] * 2)
        return self

    def forget(self):
        """Look only at what happens from here on."""
        self.transcript.clear()
        return self

    def events(self, name):
        return [line for line in self.transcript if line.event == name]

    def said(self, *kinds):
        return [line for line in self.events("speech") if not kinds or line.kind in kinds]

    def times(self, sound):
        return [line.t for line in self.events("sound") if line.name == sound]

    def lines(self, kind):
        return {clip.text for clip in self.library.clips if clip.kind == kind}

    @property
    def answers(self):
        return self.said(*ANSWERS)

    @property
    def notices(self):
        return [line.notice for line in self.said("notice")]

    @property
    def sounds(self):
        return [line.name for line in self.events("sound")]

    @property
    def modes(self):
        return [line.mode for line in self.events("mode")]

    @property
    def faults(self):
        return [(line.part, line.ok) for line in self.events("fault")]

    @property
    def flashes(self):
        return [line.t for line in self.events("ball") if line.lit]

    @property
    def lit(self):
        """What the simulated LEDs give off, whatever the transcript says."""
        return any(self.room.ball)


@pytest.fixture
def set_up(tmp_path):
    """Build a Zandar with a home folder of its own."""
    with ExitStack() as rigs:

        def build(settings="", disks=None, seed=1, change=lambda home: home):
            (tmp_path / "zandar.toml").write_text(settings)
            if disks is not None:
                (tmp_path / "disks.csv").write_text(disks)
            table = Table(change(load_home(tmp_path)), seed)
            rigs.enter_context(table.rig)
            return table

        yield build


@pytest.fixture
def zandar(set_up):
    return set_up()


@pytest.fixture
def game(zandar):
    """In GAME, with the thunder over."""
    return zandar.play("switch game").forget()


@pytest.fixture
def reading(zandar):
    """In FORTUNE, with the greeting over."""
    return zandar.play("switch fortune").forget()


@pytest.fixture
def spent(reading):
    return reading.read(1, 2, 3, 4, 5).forget()
