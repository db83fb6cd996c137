"""A slice of each wave benchmark, on the seeds for tuning. `make bench` has the full-size figures."""

import math
from random import Random

import pytest

from benchmarks import covers, disks, false_waves, gestures, latency, waves
from benchmarks.detectors import detect, fixed_threshold
from benchmarks.figure import percentile, share
from benchmarks.scenes import NO_GAIN, ONE_PULSE
from firmware.senses.waves import WaveDetector
from hal.mock.hand import Hand, Pose


# So few passes leave the margin of a percent or two below the targets.
@pytest.mark.parametrize(
    ("condition", "least", "strays"), [("indoors", 0.98, 0), ("uneven", 0.95, 0), ("sunlight", 0.95, 2)]
)
def test_straight_passes_are_counted_once(condition, least, strays):
    (ours,) = waves.total(waves.trial(seed, condition) for seed in range(15))

    assert sum(ours.once) / len(ours.once) >= least
    assert ours.strays <= strays


def test_with_one_pulse_he_makes_fewer_mistakes_than_the_best_fixed_threshold():
    ours, *thresholds = waves.total(waves.trial(seed, "indoors", ONE_PULSE) for seed in range(15))

    assert ours.mistakes < min(threshold.mistakes for threshold in thresholds)


@pytest.mark.parametrize("way", gestures.TARGETS, ids=lambda way: way.name)
@pytest.mark.parametrize("setup", [gestures.Setup(), gestures.Setup(NO_GAIN, (20, 80))], ids=["gain", "none"])
@pytest.mark.slow
def test_natural_gestures_are_counted_rightly(way, setup):
    right = [result.right for seed in range(6) for result in gestures.trial(seed, way, setup)]

    assert 100 * sum(right) / len(right) >= gestures.TARGETS[way][0] - 5


def test_a_hand_far_above_him_is_missed():
    results = gestures.trial(0, gestures.ONE_PASS, gestures.Setup(heights=(400, 500)))

    assert not any(result.right for result in results)


@pytest.mark.parametrize("scale", [1, 3, 8])
@pytest.mark.parametrize("spiky", [True, False])
def test_he_learns_whether_the_sensor_has_spikes_and_how_high_they_go(scale, spiky):
    rng, detector = Random(scale), WaveDetector(pulses=8)
    for n in range(3000):
        spike = rng.uniform(8, 15) if spiky and rng.random() < 0.02 else 0
        assert not detector.feed(n / 50, round(scale * (rng.gauss(50, 2) + spike)))

    assert detector.spikes.present == spiky
    assert detector.baseline.noise == pytest.approx(2 * scale, rel=0.2)
    assert not spiky or 15 * scale <= detector.spikes.height(2 * scale) < 21 * scale


def test_a_winner_who_starts_too_high_and_does_as_he_asks_loses_only_her_first_disk():
    assert [disks.high_trial(seed) for seed in range(3)] == [4, 4, 4]


@pytest.mark.slow
def test_half_an_hour_of_empty_rooms_has_no_wave():
    assert false_waves.trial(0) + false_waves.trial(1) == 0


@pytest.mark.parametrize(
    "cover", [covers.OBJECT, covers.UNDER_A_HAND, covers.SWAYING], ids=lambda cover: cover.name
)
@pytest.mark.slow
def test_a_cover_is_one_wave_at_most_and_he_is_normal_after_it(cover):
    at_most_one, normal = zip(*(covers.trial(seed, cover) for seed in range(25)), strict=True)

    assert all(normal)
    assert at_most_one.count(False) <= (0 if cover.target == 100 else 2)


def test_brushed_disks_are_identified_unless_they_are_out_of_range():
    assert all(disks.trial(0, reach=35) + disks.trial(1, reach=35))
    assert not any(disks.trial(0, reach=15))


@pytest.mark.parametrize("situation", latency.SITUATIONS)
def test_the_whoosh_follows_the_hand_within_45_milliseconds_of_virtual_time(situation):
    latencies = [delay for seed in range(3) for delay in latency.trial(seed, situation)]

    assert len(latencies) > 10
    assert 0 < percentile(latencies, 100) <= latency.LIMIT


def test_a_pass_that_is_missed_or_counted_twice_is_a_mistake_and_so_is_a_stray_wave():
    found = waves.tally([Hand(times=[t], leaves=t + 1) for t in (1, 3, 5)], [1.1, 3.0, 3.3, 4.5])

    assert (found.once, found.strays, found.mistakes) == ([True, False, False], 1, 3)


def test_the_fixed_threshold_is_calibrated_and_joins_spread_fingers():
    raised = {150, 160, 250}
    readings = [(n / 100, 500 + 20 * (n in raised), 0) for n in range(300)]

    assert fixed_threshold(readings, 20) == [1.5, 2.5]
    assert fixed_threshold(readings, 21) == []


def test_a_figure_says_whether_it_meets_its_target():
    assert [share("", [True] * 98 + [False] * 2, least).met for least in (98, 99, None)] == [
        True,
        False,
        None,
    ]
    assert [percentile(range(1, 1001), percent) for percent in (50, 99.9, 100)] == [500, 999, 1000]


@pytest.mark.parametrize("period", [0.001, 0.005, 0.01, 0.02])
def test_a_pair_of_the_largest_spikes_is_no_wave_however_often_it_is_read(period):
    noise = Random(0)
    times = [n * period for n in range(round(10 / period))]

    assert detect((t, round(noise.gauss(100 + 15 * (t % 1 > 0.96), 1))) for t in times) == []


def test_a_gap_in_the_readings_does_not_split_a_hand_in_two():
    times = [n / 100 for n in range(300) if not 120 < n < 170]

    assert detect((t, 5 + 70 * (1 <= t < 2)) for t in times) == [1]


@pytest.mark.parametrize("slope", [-5, -2, 2, 5])
def test_he_follows_a_steep_drift_and_sees_every_pass(slope):
    noise = Random(slope)
    times = [n / 50 for n in range(3000)]
    waves = detect((t, round(noise.gauss(1000 + slope * t + 30 * (t % 10 > 9.7), 1.5))) for t in times)

    assert waves == pytest.approx([9.7, 19.7, 29.7, 39.7, 49.7, 59.7], abs=0.1)


def test_a_sensor_that_rests_at_exactly_zero_sees_passes_as_strong_as_a_hand_that_stayed():
    times = [n / 100 for n in range(1600)]

    assert detect((t, 75 * (2 <= t < 7 or 13 <= t < 13.3 or 15 <= t < 15.3)) for t in times) == [2, 13, 15]


def test_full_scale_in_a_trace_is_sun_and_no_wave():
    times = [n / 100 for n in range(500)]

    assert detect((t, 65535 if 1 <= t < 3 else 5 + 70 * (4 <= t < 4.3)) for t in times) == [4]


@pytest.mark.parametrize("hertz", [0.2, 0.5, 1])
def test_a_pass_is_seen_soon_after_a_hand_that_swayed_over_him_from_the_start(hertz):
    noise = Random(0)

    def counts(t):
        return 200 + 25 * math.sin(math.tau * hertz * t) if t < 20 else 5 + 30 * (22 <= t < 22.3)

    waves = detect((n / 50, round(noise.gauss(counts(n / 50), 1.5))) for n in range(1200))

    assert [t for t in waves if t > 20] == [pytest.approx(22, abs=0.1)]


@pytest.mark.parametrize("start", [0, 0.1, 0.2])
def test_a_child_who_waves_from_before_he_wakes_over_a_covered_sensor_is_soon_seen(start):
    noise = Random(start)
    counts = (4000 + 500 * ((n / 50 + start) % 0.7 < 0.25) for n in range(750))
    waves = detect(((n / 50, round(noise.gauss(level, 4))) for n, level in enumerate(counts)), pulses=8)

    assert len([t for t in waves if 3 <= t < 10]) == 10


@pytest.mark.parametrize("rest", [5, 40, 1500])
def test_a_sensor_that_comes_back_from_reading_zero_makes_no_wave(rest):
    noise = Random(rest)

    def counts(t):
        return 0 if 5 <= t % 10 < 8 else round(noise.gauss(rest + 30 * (49 <= t < 49.3), 1.5))

    assert detect((n / 50, counts(n / 50)) for n in range(2500)) == [pytest.approx(49, abs=0.05)]


def missed(first, gap, speed, rest, drift=0):
    way, hands = waves.Pass(Pose(reflectance=2), 100, speed), []
    for n in range(10):
        hands.append(way.after(hands, gap if n else first))
    noise = Random(0)
    times = [n / 50 for n in range(round(50 * hands[-1].leaves) + 25)]
    counts = (rest + drift * t + sum(hand.reflection(t) for hand in hands) for t in times)
    found = detect((t, round(noise.gauss(level, 2))) for t, level in zip(times, counts, strict=True))
    return waves.tally(hands, found).mistakes


@pytest.mark.parametrize("drift", [-10, -3, 3])
def test_a_drift_from_the_start_is_not_taken_for_a_sway(drift):
    assert missed(3, 1, 0.4, 500, drift) == 0


def test_nor_is_a_child_who_waves_high_and_slowly_from_the_start():
    assert missed(0.7, 0.35, 0.2, 500) == 0


def test_a_pass_like_the_hand_that_he_woke_under_is_seen_though_the_sensor_rests_at_zero():
    times = [n / 50 for n in range(1000)]

    assert detect((t, 50 * (t < 4 or (t > 9 and t % 2 < 0.3))) for t in times) == pytest.approx(
        [10, 12, 14, 16, 18], abs=0.05
    )


def test_he_sees_again_when_the_resting_level_falls_to_zero_for_good():
    noise = Random(0)

    def counts(t):
        return round(noise.gauss(50, 2)) if t < 40 else 40 * (t % 2 > 1.7)

    assert detect((n / 50, counts(n / 50)) for n in range(2500)) == pytest.approx(
        [43.7, 45.7, 47.7, 49.7], abs=0.1
    )


@pytest.mark.parametrize("low", [0, 20, 50])
def test_a_low_reading_or_two_make_no_wave(low):
    noise = Random(low)

    assert detect((n / 50, low if n % 250 > 247 else round(noise.gauss(80, 2))) for n in range(3000)) == []


def test_a_fall_of_the_resting_level_long_after_waking_blinds_him_to_nothing():
    noise = Random(0)

    def counts(t):
        return round(noise.gauss(1000 - 30 * (t > 20) + 40 * (21 <= t < 21.3), 2))

    assert detect((n / 50, counts(n / 50)) for n in range(1200)) == [pytest.approx(21, abs=0.05)]
