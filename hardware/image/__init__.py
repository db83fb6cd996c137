"""Builds the SD image. `build.py` gives the order of the steps."""
