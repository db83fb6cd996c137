"""The fixtures of `zandar.testing`, with helpers that also look inside the unit."""

from contextlib import ExitStack

import pytest

from firmware.home.folder import load_home
from zandar.sim import scenario
from zandar.sim.bench import BenchUnit

ANSWERS = ("yes", "no", "again", "friend")


class ProbedUnit:
    """Leaves `play`, `said` and `sounds` to the public bench that it wraps."""

    def __init__(self, bench):
        self._bench = bench
        self.said = bench.said
        self.transcript, self.library, self.rig = bench._transcript, bench._home.library, bench._rig
        self.room, self.unit = self.rig.room, self.rig.unit

    def play(self, *steps):
        self._bench.play(*steps)
        return self

    def do(self, *steps):
        """Play without listening afterwards."""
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
        return self._bench.sounds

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
def make_zandar(make_zandar):
    """The plugin's `zandar` fixture gets the helpers through this too."""
    return lambda *args, **options: ProbedUnit(make_zandar(*args, **options))


@pytest.fixture
def boot(tmp_path):
    """Like `make_zandar`, but the home folder is `tmp_path`, and may hold clips and bad files."""
    with ExitStack() as rigs:

        def start(settings="", disks=None, change=lambda home: home):
            (tmp_path / "zandar.toml").write_text(settings)
            if disks is not None:
                (tmp_path / "disks.csv").write_text(disks)
            probed = ProbedUnit(BenchUnit(change(load_home(tmp_path)), seed=1))
            rigs.enter_context(probed.rig)
            return probed

        yield start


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
