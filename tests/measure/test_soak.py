"""A few minutes of the soak, and proof that it would see a slow leak."""

from bench.measure import soak


def test_a_leak_of_a_kilobyte_an_hour_misses_the_target_even_inside_one_object():
    kept = [bytearray()]

    before = soak.heap()
    kept[0] += bytes(1000)

    assert soak.growth([before, soak.heap()]) > soak.MOST_GROWTH
