"""Cues in, sound and light out, over time."""
