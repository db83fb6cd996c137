"""Zandar without hardware: scenarios, the window and the terminal."""
