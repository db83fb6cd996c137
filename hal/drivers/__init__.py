"""One driver for each part. The same code runs on the Pi and on the simulated chips."""
