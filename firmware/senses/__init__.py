"""Readings in, events out."""
