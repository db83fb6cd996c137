import pytest

from firmware.home.folder import load_home
from firmware.home.text import InputError
from hal.mock.hand import Pose
from zandar.sim import scenario
from zandar.sim.rig import Rig


def refusal(*lines):
    with pytest.raises(InputError) as error:
        scenario.parse(lines, "play.txt")
    return str(error.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wvae", '"wvae" is no step. Did you mean "wave"?'),
        ("My first game", "Put # before a title"),
        ("swich fortune", 'Did you mean "switch fortune"?'),
        ("switch gmae", 'Did you mean "switch game"?'),
        ("switch", "switch takes one of off, game, fortune."),
        ("unplug raeder", 'Did you mean "unplug reader"?'),
        ("wave hieght=30", 'Did you mean "wave height=50"?'),
        ("wave disk", 'Did you mean "wave disk=7"?'),
        ("wave disk=25", "Give a number from 1 to 24."),
        ("wave disk=1 disk=2", "disk is given twice."),
        ("wave disk=1 tag=9EB36E66", "not both"),
        ("wave tag=123", "UID"),
        ("wave speed=0", "from 0.01 to 10"),
        ("wave height=-5", "from 1 to 1,000"),
        ("place", 'Did you mean "place disk=7"?'),
        ("listen 5", 'Did you mean "listen"?'),
        ("wait", 'Write it like "wait 2".'),
        ("wait -1", "0 or more"),
        ("wait nan", "not a number of seconds"),
        ("wait 1,000", "not a number of seconds"),
        ("wait 1e999", "7 days"),
        ("move 0 0 50 1", 'there is no hand to move. Put the step "hand" before it.'),
        ("withdraw", "there is no hand to withdraw."),
        ("move 0 50 0,5", "move takes X, Y and Z in mm, and the seconds."),
        ("move 0 0 50 -1", "not a number of seconds"),
        ("move 0 0 1e9 1", "from -10000 to 10,000"),
        ("hand hands=3", "hands takes one of 1, 2."),
        ("hand size=0", "from 0.2 to 2"),
        ("hand seta=90", 'Did you mean "hand seat=0"?'),
        ("light bright", 'Write it like "light 150".'),
    ],
)
def test_a_bad_line_gets_its_number_and_the_nearest_valid_step(line, message):
    problem = refusal("switch game", "", "# a remark", line)

    assert problem.startswith("play.txt, line 4: ")
    assert message in problem


@pytest.mark.parametrize(
    "text",
    [
        "wait 1.5,,\n,,\nwave speed=0.2 disk=7,,",
        "sep=;\nwait;1,5;;\nwave;speed=0,2;disk=7;# slowly",
        '"# a remark, quoted",,\n"wait","1,5",\n"wave","speed=0,2","disk=7"',
        "wait\t1.5\nwave\tspeed\t0.2\tdisk\t7",
        "Wait,1.5\nWave,speed,0.2,tag,\u201c04:A1:B2:C3\u201d",
    ],
)
def test_it_is_read_as_a_spreadsheet_saves_it(text):
    assert [step.seconds for step in scenario.parse(text.split("\n"), "play.csv")] == pytest.approx(
        [1.5, 0.76]
    )


def test_too_many_steps_are_refused():
    assert len(scenario.parse(["press"] * 100_000, "play.txt")) == 100_000
    assert "line 100001: a scenario may have 100,000 steps" in refusal(*["press"] * 100_001)


def test_too_much_time_is_refused():
    week = ["wait 86400"] * 6 + ["hover 86400"]

    assert len(scenario.parse(week, "play.txt")) == 7
    assert "line 8: a scenario may last 7 days" in refusal(*week, "wave")


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        *[(line, 0) for line in ("switch game", "place disk=1", "lift", "press", "release", "light 9")],
        *[(line, 0) for line in ("unplug sensor", "plug speaker", "place tag=9e b3 6e 66")],
        ("wave", 0.63),
        ("  WAVE Speed = 0,2  # slowly", 0.9),
        ("hover 2", 2),
        ("repeat", 0.25),
        ("wait 1,5", 1.5),
        ("listen", 0.5),
    ],
)
def test_each_step_takes_its_time(line, seconds):
    with Rig(load_home(None), seed=0) as rig:
        scenario.play(rig, scenario.parse([line], "play.txt"))

        assert rig.room.now == pytest.approx(seconds, abs=0.03 if seconds else 0)


@pytest.mark.parametrize(
    "move", ["move -10 20 50 0.5", "move,-10,20,50,0.5", "move;-10;20;50;0,5", "Move -10, 20, 50, 0.5"]
)
def test_a_hand_appears_at_its_first_move_goes_evenly_to_the_next_and_is_withdrawn(move):
    with Rig(load_home(None), 1) as rig:
        scenario.play(rig, scenario.parse(["hand seat=-45 size=0.72 hands=2", "wait 1", move], "test"))
        scenario.play(rig, scenario.parse(["hand", "move 0 0 0 0", "move 10 20 30 1", "withdraw"], "test"))
        first, second = rig.room.hands

    assert first.pose == Pose(seat=-45, size=0.72, hands=2)
    assert [first.fingertips(t) for t in (0.9, 1.1, 1.6)] == [None, (-10, 20, 50), None]
    assert second.fingertips(2) == pytest.approx((5, 10, 15), abs=0.1)
    assert second.fingertips(2.6) is None
