"""From the chip's first measurement of a plain hand to the whoosh, in virtual time."""

from functools import partial
from math import inf
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.figure import Figure, percentile, spread
from benchmarks.scenes import BEST, NO_GAIN, UNSEEN, Chip, Scene
from benchmarks.waves import draw_pass
from firmware.home.folder import load_home
from firmware.settings import Settings
from zandar.sim.rig import Rig

SITUATIONS = ("GAME", "FORTUNE, the reader busy with a disk", "FORTUNE, the reader dead")
LIMIT = 0.045

_ABOVE_REST = 20  # In the counts of one pulse.
_PASSES = 5  # In FORTUNE, that stops short of the fifth fortune.


def trial(seed: int, situation: str, chip: Chip = BEST) -> list[float]:
    """Passes that never get so far above rest are left out. One that does, and is missed, takes for ever."""
    rng = Random(f"latency {seed}")
    home = replace(load_home(None), settings=Settings(min_lux=0))
    whooshes = {home.library.path(clip) for clip in home.library.clips if clip.kind == "whoosh"}
    raised: list[float] = []
    handed_over: list[float] = []
    latencies = []

    with Rig(home, seed) as rig:
        room, measure_proximity = rig.room, rig.room.proximity

        def watch_the_chip(t: float, period: float, signal: float, noise: float) -> float:
            counts = measure_proximity(t, period, signal, noise)
            if counts >= signal * (room.resting_count + _ABOVE_REST):
                raised.append(t)
            return counts

        def watch_the_mixer(now: float, _action: str, detail: object) -> None:
            if isinstance(detail, Path) and detail in whooshes:
                handed_over.append(now)

        Scene(rng, chip=chip, room=room).fit(rig.unit.sensor)
        room.proximity = watch_the_chip  # type: ignore[method-assign,assignment]
        room.resting_tag = rig.tag(1) if "busy" in situation else None
        rig.unit.speaker.tap = watch_the_mixer
        rig.unit.plug("reader", "dead" not in situation)
        rig.panel.slide("game" if situation == "GAME" else "fortune")
        for _ in range(_PASSES):
            rig.listen()
            handed_over.clear()
            hand = draw_pass(rng).after([], room.now + rng.uniform(0.1, 0.3))
            rig.run_until(room.add(hand))
            if first := next((t for t in raised if hand.arrives <= t <= hand.leaves), None):
                latencies.append(min(handed_over, default=inf) - first)
    return latencies


def measure() -> list[Figure]:
    figures = [_figure(situation, situation, BEST) for situation in SITUATIONS]
    return [*figures, _figure("GAME, with no gain", "GAME", NO_GAIN)._replace(target="", met=None)]


def _figure(name: str, situation: str, chip: Chip) -> Figure:
    trials = spread(partial(trial, situation=situation, chip=chip), range(UNSEEN, UNSEEN + 400), name)
    latencies = [latency for found in trials for latency in found]
    typical, slow = percentile(latencies, 50), percentile(latencies, 99)
    measured = f"{1000 * slow:.0f} ms (median {1000 * typical:.0f} ms) of {len(latencies):,} passes"
    return Figure(name, measured, f"{1000 * LIMIT:.0f} ms at the 99th percentile", slow <= LIMIT)
