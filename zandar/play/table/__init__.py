"""The board game, laid out around the wizard."""
