"""The units, udev rules and whatever else the system needs. `hardware.system` says where they go."""
