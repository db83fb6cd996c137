"""The room and the hand, against published figures for the real parts."""

from itertools import groupby
from random import Random
from statistics import median, stdev

import pytest

from hal.board import ANTENNA_BELOW_CROWN, SENSOR_BELOW_CROWN
from hal.mock.hand import Hand, grey_card
from hal.mock.room import Room

TAG = bytes.fromhex("04a1b2c3d4e5f6")
PERIOD = 0.02


@pytest.fixture
def room():
    return Room(Random(1))


def moments(until, step=0.001):
    return [n * step for n in range(round(until / step))]


# Read off the curves of Vishay's application note 84307, for 4T at 200 mA.
@pytest.mark.parametrize(
    ("height", "counts"),
    [(2.5, 5600), (5, 3100), (10, 1030), (20, 290), (30, 128), (50, 49), (70, 26), (100, 13), (150, 6)],
)
def test_the_grey_card_follows_vishays_curve(height, counts):
    assert grey_card(height) == pytest.approx(counts, rel=0.1)


def test_a_finger_on_the_sensor_reads_as_farther_away():
    assert grey_card(0) == 0
    assert grey_card(0.5) < grey_card(10)
    assert grey_card(1) == pytest.approx(2500, rel=0.25)


@pytest.mark.parametrize(("height", "counts"), [(50, 75), (100, 19), (150, 8)])
def test_a_hand_is_tens_of_counts(height, counts):
    hand = Hand(0, height)

    assert max(map(hand.reflection, moments(hand.leaves))) == pytest.approx(counts, rel=0.1)


def test_a_hand_reflects_only_between_arriving_and_leaving():
    hand = Hand(0.1, stays=0.3)

    seen = [t for t in moments(1) if hand.reflection(t) > 0.001]

    assert (seen[0], seen[-1]) == pytest.approx((hand.arrives, hand.leaves), abs=0.002)


def test_a_fast_hand_lasts_about_four_measurements():
    hand = Hand(0, speed=1.0)

    above_half = [t for t in moments(hand.leaves) if hand.reflection(t) > 37]

    assert len(above_half) / 1000 == pytest.approx(4 * PERIOD, rel=0.05)


def test_spread_fingers_make_dips_inside_a_pass():
    hand = Hand(0, height=30, outline=((0, 15), (35, 50), (70, 85)))

    runs = [high for high, _ in groupby(hand.reflection(t) > 100 for t in moments(hand.leaves))]

    assert runs.count(True) == 3


def test_noise_is_a_narrow_bell_with_spikes_that_sometimes_pair(room):
    seconds = 600
    counts = [room.proximity(t, PERIOD) for t in moments(seconds, PERIOD)]
    rest = median(counts)
    spikes = [len(list(run)) for high, run in groupby(count > rest + 7 for count in counts) if high]

    assert 1 <= rest <= 9
    assert 1 <= stdev(counts) <= 3
    assert 0.3 < len(spikes) / seconds < 1
    assert 0.03 < spikes.count(2) / len(spikes) < 0.2
    assert 14 < max(counts) - rest < 21


def test_under_the_hand_the_light_falls_tenfold(room):
    over = room.wave()

    assert min(map(room.light, moments(over))) == pytest.approx(room.lux / 10)


def test_beside_the_hand_there_is_shadow_but_no_reflection(room):
    room.add(hand := Hand(1.0))

    assert hand.reflection(1.0) == pytest.approx(0, abs=0.001)
    assert 0.5 < room.light(1.0) / room.lux < 0.95


def test_the_ball_lights_the_sensor(room):
    room.lux, room.ball = 0, (1.0, 1.0, 1.0)

    assert room.light(0) > 10


# Millimetres of readable path, from the static field of a 36 mm square loop and a 22 mm coil.
PATHS = {25: (36, 28, 0, 0, 0, 0), 35: (46, 44, 39, 30, 0, 0), 45: (52, 53, 52, 49, 43, 32)}


@pytest.mark.parametrize("reach", PATHS)
def test_a_disks_readable_path_follows_the_antennas_field(reach):
    def path(above):
        hand = Hand(0, above - ANTENNA_BELOW_CROWN + SENSOR_BELOW_CROWN, speed=1.0, tag=TAG)
        return sum(hand.tag_within(t, reach) for t in moments(0.3))

    assert [path(above) for above in range(15, 45, 5)] == pytest.approx(PATHS[reach], abs=5)


def test_a_brushed_disk_is_in_reach_for_a_while_and_a_high_one_never(room):
    brushed = room.wave(tag=TAG)
    high = room.wave(height=50, tag=TAG)

    seen = [t for t in moments(high) if room.tags(t) == [TAG]]

    assert 0.08 < len(seen) / 1000 < 0.12
    assert seen[-1] < brushed


def test_a_default_wave_takes_about_0_6_s_and_a_hover_as_long_as_asked(room):
    assert room.wave() == pytest.approx(0.6, abs=0.05)
    room.now = 5
    room.hover(2)
    assert room.hands[-1].leaves == pytest.approx(7)


def test_hands_that_have_gone_are_forgotten(room):
    room.now = room.wave() + 5

    assert room.light(room.now) == room.lux
    assert room.hands == []
