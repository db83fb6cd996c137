"""Sets up Raspberry Pi OS Lite to run him at boot, and takes that back."""
