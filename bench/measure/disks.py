"""How often a fortune is the one for the disk that was waved, through the whole firmware."""

from functools import partial
from random import Random

from bench.measure.figure import Figure, share, spread
from bench.measure.scenes import UNSEEN, Scene
from bench.rig import Rig
from bench.transcript import Line
from firmware.home.folder import load_home
from firmware.wizard.fortune import FORTUNES
from hal.board import SENSOR_BELOW_CROWN
from tabletop.disks import SUBJECTS

TARGETS = {35: 99, 25: 80}


def trial(seed: int, reach: float) -> list[bool]:
    """One reading. A disk's second pass is as high and as fast as its first, so it repeats any mistake."""
    rng = Random(f"disks {seed}")
    lines: list[Line] = []
    identified = []
    with Rig(load_home(None), seed, on_line=lines.append) as rig:
        Scene(rng, room=rig.room)
        rig.room.tag_reach = reach
        rig.panel.slide("fortune")
        for disk in rng.sample(list(SUBJECTS), FORTUNES):
            rig.listen()
            lines.clear()
            height, speed = SENSOR_BELOW_CROWN + rng.uniform(0, 10), rng.uniform(0.2, 0.5)
            for _ in range(2):
                rig.run_until(rig.room.wave(height, speed, rig.tag(disk)))
            rig.run_until(rig.room.now + 1)
            identified.append([line["disk"] for line in lines if "disk" in line] == [disk])
    return identified


def measure() -> list[Figure]:
    figures = []
    for reach, target in TARGETS.items():
        readings = spread(partial(trial, reach=reach), range(UNSEEN, UNSEEN + 400), f"Disks at {reach} mm")
        figures.append(
            share(f"A tag range of {reach} mm", [one for five in readings for one in five], target)
        )
    return figures
