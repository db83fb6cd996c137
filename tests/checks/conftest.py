"""Each form of the self-check on the mock HAL, with a simulated maker doing as she is asked."""

from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from firmware.checks.written import TerminalOperator, WrittenCheck
from firmware.home.folder import load_home
from firmware.loop import TURN
from hal.mock.room import Room
from hal.mock.unit import MockUnit
from zandar.sim.rig import Rig
from zandar.sim.simulated_maker import SimulatedMaker


@pytest.fixture
def home(tmp_path):
    def load(settings=""):
        (tmp_path / "zandar.toml").write_text(settings)
        return load_home(tmp_path)

    return load


@pytest.fixture
def doctor(home):
    """Give each check's result by its name."""

    def run(mistake=lambda unit: None, settings="", host=None, devices=True):
        loaded, room, results = home(settings), Room(Random(1)), {}
        unit = MockUnit(loaded.settings, room)
        maker = SimulatedMaker(unit)
        mistake(unit)
        parts = unit.parts._replace(host=host or unit.parts.host)
        person = TerminalOperator(maker.read, maker.typed)
        check = WrittenCheck(parts, loaded, person, lambda _, one: results.update({one.check: one}), devices)
        with closing(check):
            while check.step(now := room.now):
                room.now = max(room.now, now + TURN)
                maker.step()
        return results

    return run


@pytest.fixture
def spoken(home, tmp_path):
    """Start him with self_check = true, and go on until he is playing."""

    def run(mistake=lambda unit: None, settings="", attended=True):
        lines = []

        def hear(line):
            lines.append(line)
            if attended and "notice" in line:
                maker.hear(line["notice"])
            if line.get("notice") == "check_bad":
                rig.panel.slide("game")  # With GAME grounded, FORTUNE is no position at all.

        with Rig(home(f"self_check = true\n{settings}"), 1, on_line=hear) as rig:
            maker = SimulatedMaker(rig.unit)
            mistake(rig.unit)
            while not (lines and any(line["event"] == "mode" for line in lines[-5:])):
                assert rig.room.now < 240, "The check does not end."
                rig.run_until(rig.room.now + 0.1)
                maker.step()
        report = tmp_path / "self-check.txt"
        return SimpleNamespace(
            lines=lines,
            speech=" ".join(line["text"] for line in lines if line["event"] == "speech"),
            flashes=[line["t"] for line in lines if line.get("lit")],
            report=report.read_text() if report.is_file() else None,
        )

    return run
