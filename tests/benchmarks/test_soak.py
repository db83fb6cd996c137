"""A few minutes of the soak, and proof that it would see a slow leak."""

import pytest

from benchmarks import soak

pytestmark = pytest.mark.slow


def test_a_leak_of_a_kilobyte_an_hour_misses_the_target_even_inside_one_object():
    kept = [bytearray()]
    for _ in range(2):  # What earlier code left behind can take more than one collection to go.
        soak.heap()

    before = soak.heap()
    kept[0] += bytes(1000)

    assert soak.growth([before, soak.heap()]) > soak.MOST_GROWTH


def test_a_slice_of_the_soak_keeps_every_promise_and_hardly_any_memory():
    record, (early, late) = soak.soak([1, 200], most_idling=30)

    assert record.breaches == []
    assert record.counts["games"] >= 2
    assert late - early < 15_000  # Over a whole soak, which does not grow, the heap varies by as much.
