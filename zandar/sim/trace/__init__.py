"""Traces of the sensor: recording, reading, replaying and plotting them."""
