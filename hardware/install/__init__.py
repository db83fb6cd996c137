"""Sets up Raspberry Pi OS Lite to run Zandar at boot, and takes that back."""
