"""The `zandar` command, the simulator and window behind it, and the pytest plugin."""
