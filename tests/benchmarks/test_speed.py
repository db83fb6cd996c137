"""That the speed benchmark's probes work. What they read is for `make bench` to judge."""

import subprocess
import sys

import pytest

from benchmarks import speed
from sounds import library

pytestmark = [
    pytest.mark.slow,
    pytest.mark.realtime,
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
]


def test_both_sides_get_as_far_as_thunder_and_a_silent_one_is_an_error(tmp_path):
    bench = speed.Bench(tmp_path)

    assert bench.first_sound(speed.bare_script(library.load())) > 0
    assert bench.first_sound(speed.GAME) > speed.SWITCH_SETTLES
    with pytest.raises(subprocess.CalledProcessError):
        bench.first_sound(["-c", "pass"])
