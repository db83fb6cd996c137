"""Turns a script into clips. It runs on a computer with the `voice` extra, never on the device."""
