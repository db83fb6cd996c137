"""The board game around the wizard."""
