"""Simulates a small speaker in a noisy room, to test how clear a line is."""

import numpy as np

from sounds.render import audio
from sounds.render.audio import Samples

SPEAKER_HZ = (300, 6000)
SIGNAL_TO_NOISE_DB = 10
MARGIN_SECONDS = 0.3
CLATTERS_A_SECOND = 3


def in_quiet(sound: Samples) -> Samples:
    return np.pad(sound, audio.frames(MARGIN_SECONDS))


def in_noise(sound: Samples, random: np.random.Generator) -> Samples:
    """Half of the noise's power is pink noise, and half is clatter."""
    played = audio.band(sound, *SPEAKER_HZ, order=4)
    padded = in_quiet(played)
    pink, clatter = _pink(len(padded), random), _clatter(len(padded), random)
    noise = pink / audio.rms(pink) + clatter / audio.rms(clatter)
    return padded + noise * (audio.rms(played) / audio.rms(noise) * audio.gain(-SIGNAL_TO_NOISE_DB))


def _pink(length: int, random: np.random.Generator) -> Samples:
    hz = np.fft.rfftfreq(length, 1 / audio.RATE)
    # Rumble that nobody hears must not count towards the noise's level.
    slope = np.where(hz < 50, 0, 1 / np.sqrt(np.maximum(hz, 50)))
    return np.asarray(np.fft.irfft(np.fft.rfft(random.standard_normal(length)) * slope, length))


def _clatter(length: int, random: np.random.Generator) -> Samples:
    """Gems and tokens dropped on a table."""
    sound = np.zeros(length)
    decay = np.geomspace(1, 0.01, audio.frames(0.06))
    for start in random.integers(length - len(decay), size=1 + CLATTERS_A_SECOND * length // audio.RATE):
        hz = random.uniform(800, 4000)
        knock = audio.band(random.standard_normal(len(decay)), hz, 1.6 * hz)
        sound[start : start + len(decay)] += knock * decay * random.uniform(0.3, 1)
    return sound
