"""The noisy room is as hard as the manual says."""

import numpy as np
import pytest

from sounds.render import audio, noise


def tone(hz):
    return np.sin(2 * np.pi * hz * np.arange(audio.frames(2)) / audio.RATE)


def speaker_and_noise(sound):
    """The same noise over a sound and over its inverse parts the two."""
    one, other = (noise.in_noise(sign * sound, np.random.default_rng(0)) for sign in (1, -1))
    margin = audio.frames(noise.MARGIN_SECONDS)
    return (one - other)[margin:-margin] / 2, (one + other) / 2


def test_the_noise_is_10_db_below_the_voice():
    played, noise = speaker_and_noise(tone(1000))

    assert audio.rms(noise) / audio.rms(played) == pytest.approx(audio.gain(-10))


@pytest.mark.parametrize(("hz", "passed"), [(100, 0), (300, 0.71), (1500, 1), (6000, 0.71), (10_000, 0)])
def test_the_speaker_plays_only_the_middle(hz, passed):
    played, _ = speaker_and_noise(tone(hz))

    assert audio.rms(played) / audio.rms(tone(hz)) == pytest.approx(passed, abs=0.03)
