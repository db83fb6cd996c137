"""The simulated sound cards under ALSA's own aplay and amixer, and then under our drivers."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from benchmarks import sound_cards
from benchmarks.alsa.kernel import ADAPTER, SOCKET, SPEAKER, Kernel

pytestmark = pytest.mark.realtime


@pytest.fixture
def alsa(program):
    program("aplay", "alsa-utils"), program("cc", "gcc")
    if not Path("/usr/include/alsa").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the system package libasound2-dev")


@pytest.fixture
def kernel(alsa, tmp_path):
    kernel = Kernel(tmp_path)
    env = os.environ | kernel.environment() | {"LC_ALL": "C"}
    kernel.run = lambda *command: subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    soundfile.write(tmp_path / "tone.wav", 0.5 * np.sin(np.arange(8820) / 7)[:, None] * [1, 1], 44_100)
    kernel.aplay = lambda device: kernel.run("aplay", "--device", device, tmp_path / "tone.wav")
    return kernel


@pytest.mark.parametrize(("card", "rate"), [(SPEAKER, 48_000), (ADAPTER, 44_100), (SOCKET, 44_100)])
def test_aplay_is_heard_at_the_cards_rate_and_at_the_level_that_amixer_sets(kernel, card, rate):
    kernel.plug(card)
    assert kernel.run("amixer", "-D", "hw:0", "--", "sset", card.output, "-6dB", "unmute").returncode == 0

    assert kernel.aplay("plughw:0").returncode == 0

    heard = np.fromfile(kernel.heard, np.float32)
    assert heard.max() == pytest.approx(0.25, rel=0.03)
    assert np.ptp(np.flatnonzero(abs(heard) > 0.01)) == pytest.approx(0.2 * rate, rel=0.01)


def test_a_card_refuses_what_a_real_one_would(kernel):
    assert "No such file" in kernel.aplay("plughw:0").stderr
    kernel.plug(SPEAKER)
    assert "got = 48000Hz" in kernel.aplay("hw:0").stderr
    assert not np.fromfile(kernel.heard, np.float32).any(), "It starts muted."
    kernel.hold(SPEAKER, True)
    assert "busy" in kernel.aplay("plughw:0").stderr


@pytest.mark.parametrize(
    ("card", "levels"), [(SPEAKER, (147, 1)), (ADAPTER, (37, 1, 0, 0)), (SOCKET, (0, 1))]
)
def test_our_driver_sets_the_output_to_0_db_and_spares_the_microphone(kernel, card, levels):
    kernel.plug(card)

    kernel.run(sys.executable, "-c", "from hal.drivers.card_level import set_full; set_full(0)")

    assert kernel.levels(card) == levels


def test_a_program_ends_cleanly_while_a_failed_card_is_being_closed(kernel):
    kernel.plug(SPEAKER)
    script = f"""
import pathlib, threading, time
from hal.drivers import alsa, mixer
from hal.ports import PartError

alsa.PROC = pathlib.Path({str(kernel.proc)!r})
(speaker := mixer.Mixer("plughw:0")).open()
(stalled := alsa.PROC / "card0/stalled").touch()
try:
    for look in range(100):
        time.sleep(0.02)
        speaker.check(look)
except PartError as error:
    print(error)
speaker.close()
(resumption := threading.Timer(0.3, stalled.unlink)).daemon = True
resumption.start()
"""
    ended = kernel.run(sys.executable, "-c", script)

    assert (ended.returncode, "has stopped taking sound" in ended.stdout) == (0, True)


@pytest.mark.slow
def test_a_round_of_the_benchmark_ends_with_the_card_playing_after_every_fault(alsa):
    findings = sound_cards.play("USB speaker", rounds=1)

    assert max(max(findings[fault]) for fault in sound_cards.FAULTS) < sound_cards.PATIENCE
    assert findings["level"] == [pytest.approx(0, abs=1)]
