"""In the guest: prints the disk list as the firmware would load it, and any problems with the home folder."""

import json
from pathlib import Path

from firmware.home.folder import load_home

home = load_home(Path("/zandar"))
print(json.dumps([{uid.hex(): disk for uid, disk in (home.disks or {}).items()}, home.problems]))
