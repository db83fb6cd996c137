"""What a maker builds: the SD image, and the same system on Raspberry Pi OS."""
