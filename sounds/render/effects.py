"""Thunder, whoosh and chime, synthesised from their recipes."""

import numpy as np
from scipy import signal

from sounds.render import audio
from sounds.render.audio import RATE, Samples
from sounds.render.script import Chime, Recipe, Thunder, Whoosh

PENTATONIC = 440 * 2 ** (np.add.outer(np.arange(-12, 48, 12), (3, 5, 7, 10, 12)).ravel() / 12)


def synthesise(recipe: Recipe) -> Samples:
    time = np.arange(audio.frames(recipe.seconds), dtype=np.float64) / RATE
    match recipe:
        case Thunder():
            sound = _thunder(recipe, time)
        case Whoosh():
            sound = _whoosh(recipe, time)
        case Chime():
            sound = _bell(time, recipe.hz, 0.11) + 0.7 * _bell(time - 0.07, 1.5 * recipe.hz, 0.11)
    sound = audio.fade(sound, 0.002, recipe.seconds / 4)
    return sound * (recipe.peak / float(np.abs(sound).max()))


def _thunder(recipe: Thunder, time: Samples) -> Samples:
    """A bright crack, then rolls that grow duller with distance."""
    random = np.random.default_rng(recipe.seed)

    def roar(high: float, flutter_hz: float) -> Samples:
        # A small speaker plays little below 300 Hz, so the rumble is in the flutter and not in the pitch.
        noise = audio.band(random.standard_normal(len(time)), 280, high)
        knots = np.arange(0, recipe.seconds, 1 / flutter_hz)
        flutter = np.interp(time, knots, random.lognormal(0, 0.6, len(knots)))
        return np.asarray(noise * flutter / audio.rms(noise))

    sound = 2.2 * roar(5000, 150) * _strike(time, 0.001, 0.1)
    sound += roar(1500, 60) * _strike(time, 0.005, 0.3)
    sound += 0.4 * roar(480, 25) * _strike(time, 0.05, recipe.seconds / 2)
    for roll in range(recipe.rolls):
        distance = (roll + random.uniform(0.4, 1)) / recipe.rolls
        swell = _strike(time - 0.7 * distance * recipe.seconds, 0.03, random.uniform(0.15, 0.35))
        sound += (0.8 - 0.55 * distance) * roar(1300 - 800 * distance, 35) * swell
    # Saturation buys loudness within the peak.
    return audio.band(np.tanh(0.7 * sound), 200, 7000)


def _whoosh(recipe: Whoosh, time: Samples) -> Samples:
    """A sweep of wind, and a run of tiny bells that follows it."""
    random = np.random.default_rng(recipe.seed)
    transform = signal.ShortTimeFFT.from_window("hann", RATE, 256, 192)
    spectrum = transform.stft(random.standard_normal(len(time)))
    centre = np.geomspace(recipe.from_hz, recipe.to_hz, spectrum.shape[1])
    octaves_off = np.log2(np.maximum(transform.f, 1)[:, None] / centre)
    wind = transform.istft(spectrum * np.exp(-((octaves_off / 0.4) ** 2)) / np.sqrt(centre), k1=len(time))
    sound = wind / audio.rms(wind) * np.interp(time / recipe.seconds, (0, 0.25, 1), (0.7, 1, 0.05))
    for step, hz in enumerate(np.geomspace(recipe.from_hz, recipe.to_hz, 7)):
        note = PENTATONIC[np.abs(PENTATONIC - hz).argmin()]
        sound += 0.9 * _bell(time - step * recipe.seconds / 10, note, 0.09)
    return audio.limit(sound, 2.8)


def _bell(time: Samples, hz: float, decay: float) -> Samples:
    phase = 2 * np.pi * hz * time
    overtone = 0.3 * np.sin(2.76 * phase) if 2.76 * hz < RATE / 2 else 0
    return np.sin(phase) * _strike(time, 0.002, decay) + overtone * _strike(time, 0.002, decay / 3)


def _strike(time: Samples, attack: float, decay: float) -> Samples:
    """Nothing before time 0, then a quick rise and a slow fall."""
    since = np.maximum(time, 0)
    return np.asarray((1 - np.exp(-since / attack)) * np.exp(-since / decay))
