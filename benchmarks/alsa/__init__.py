"""Simulated sound cards under the real ALSA library, in real time."""
