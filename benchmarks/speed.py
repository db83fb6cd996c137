"""What he costs, side by side with a bare script, on Linux. Run it on a machine that is otherwise idle."""

import json
import os
import shutil
import subprocess
import sys
import time
import tty
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import cycle, islice
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from threading import Timer
from typing import Any

import msgspec

from benchmarks.aloud import peak_memory
from benchmarks.figure import Figure, percentile
from firmware.loop import TURN
from sounds import library
from sounds.custom import SPEECH

# With --mock he needs neither of the first two, but on a Pi he does.
_IMPORTS = "import serial, smbus2; from zandar.cli import main; "
_RUN = "main(['run', '--mock'])"
GAME = ["-c", _IMPORTS + _RUN]
_OFF = ["-c", f"{_IMPORTS} import hal.mock.panel as p; p.Contact.force = lambda *_: None; {_RUN}"]
# The switch's settling time is taken out, and a Pi's two libraries are loaded, as the firmware loads. So
# nothing is imported ahead of the decoder's start.
_NO_SETTLING = """
import sys
def find_spec(name, *_):
    if name == "firmware.senses.wave_input":
        sys.modules["firmware.senses.controls_input"].SWITCH_SETTLES = 0
        import serial, smbus2
sys.meta_path.insert(0, type("Finder", (), {"find_spec": find_spec}))
"""
# The driver looks for its card in a stand-in for /proc/asound, and only SDL is told of the disk driver.
_LATE_CARD = """
import os, pathlib
from hal.drivers import alsa, mixer
alsa.PROC = pathlib.Path({asound!r})
mixer.Mixer = lambda _, real=mixer.Mixer, **options: real("hw:CARD=Late", **options)
os.environ["SDL_AUDIODRIVER"] = "alsa"
os.putenv("SDL_AUDIODRIVER", "disk")
"""
_ALOUD = ["-c", f"{_IMPORTS} import runpy; runpy.run_module('benchmarks.aloud', run_name='__main__')"]

_STARTS = 41
_REST = 0.4  # Before each start, since the last one's decoder outlives it by as long as it takes to load.
_LATENESS = [0.23 * step for step in range(1, 11)]  # Out of step with the loop's turns.
_OWN_CLIPS = 500
_WAITS = 5
_WAIT_SECONDS = 6
_HOUR = "switch game\n" + "wave\nwave\nwait 28.7\n" * 120


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        # Both sides run from compiled modules, as they would once installed.
        self._env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        self._env |= {"PYTHONPYCACHEPREFIX": str(scratch), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        self._env["TMPDIR"] = str(scratch)  # A killed Zandar cannot clear away his copies of clips.

    @contextmanager
    def running(self, args: list[str], speaker: int | None = None) -> Iterator["subprocess.Popen[bytes]"]:
        env = self._env | {"SDL_AUDIODRIVER": "dummy"}
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        if speaker:
            env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": f"/dev/fd/{speaker}"}
            pipes["pass_fds"] = [speaker]
        with subprocess.Popen([sys.executable, *args], env=env, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def recording(self, args: list[str]) -> Iterator[tuple["subprocess.Popen[bytes]", FileIO]]:
        """The sound comes through a terminal, since for a pipe stdio holds back every other buffer."""
        ours, its = os.openpty()
        tty.setraw(its)
        with FileIO(ours) as sound, self.running(args, its) as process:
            os.close(its)
            yield process, sound

    def output(self, args: list[str]) -> bytes:
        with self.running(args) as process:
            output = process.communicate()[0]
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, args)
        return output

    def first_sound(self, args: list[str]) -> float:
        """Seconds from the start of the process until the mixer puts out anything but silence."""
        time.sleep(_REST)
        start = time.perf_counter()
        with self.recording(args) as (process, sound), suppress(OSError):  # It has ended.
            while not sound.read(1 << 16).strip(b"\0"):
                pass
            return time.perf_counter() - start
        raise subprocess.CalledProcessError(process.returncode, args)

    def after_a_late_card(self, late: float) -> float:
        """Seconds from the card's appearance, `late` seconds after the start, until the first sound."""
        asound = Path(mkdtemp(dir=self.scratch))
        (asound / "cards").touch()
        card = Timer(_REST + late, (asound / "Late").mkdir)
        card.start()
        return self.first_sound(["-c", _LATE_CARD.format(asound=str(asound)) + _IMPORTS + _RUN]) - late

    def waiting(self, args: list[str]) -> tuple[float, float]:
        """The share of a core that the main thread takes, and so not the mixer's; and the peak memory."""
        with self.running(args) as process:
            share = _cpu_meter(process)
            time.sleep(_WAIT_SECONDS)
            return share(), peak_memory(process.pid)


def _cpu_meter(process: "subprocess.Popen[bytes]") -> Callable[[], float]:
    """Waits for the thunder, or the glow, to end. It then gives the main thread's share of a core so far."""
    time.sleep(3)
    schedule = Path(f"/proc/{process.pid}/task/{process.pid}/schedstat")
    before, start = int(schedule.read_text().split()[0]), time.monotonic_ns()
    return lambda: (int(schedule.read_text().split()[0]) - before) / (time.monotonic_ns() - start)


def bare_script(clips: library.Library) -> list[str]:
    thunder = next(clip for clip in clips.clips if clip.kind == "thunder")
    return ["-m", "benchmarks.bare", str(clips.path(thunder))]


def at_once(*options: str) -> list[str]:
    return ["-c", f"{_NO_SETTLING}from zandar.__main__ import main; main()", "run", "--mock", *options]


def owners_home(home: Path, clips: library.Library, without: str = "") -> Path:
    """With the built-in clips, over and over, as an owner's clips of every kind."""
    wanted = (clip for clip in clips.clips if clip.kind != without)
    staples_first = sorted(wanted, key=lambda clip: clip.kind not in (*SPEECH, *library.EFFECTS))
    for number, clip in enumerate(islice(cycle(staples_first), _OWN_CLIPS)):
        (folder := home / "sounds" / clip.kind).mkdir(parents=True, exist_ok=True)
        shutil.copy(clips.path(clip), folder / f"{number}{clips.path(clip).suffix}")
    return home


def measure() -> list[Figure]:
    clips = library.load()
    bare = bare_script(clips)
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        return [*_start(bench, bare, clips), *_cost(bench, bare, clips), *own_voice(bench, clips)]


def _against(what: str, ours: float, bare: float, unit: str, most: float | None) -> Figure:
    measured = f"{ours / bare:.2f} x ({ours:.3g} against {bare:.3g} {unit})"
    return Figure(what, measured, f"{most} x", ours / bare <= most) if most else Figure(what, measured)


def _in_rounds(what: str, ours: Sequence[float], bare: Sequence[float], unit: str, most: float) -> Figure:
    """Each round has a ratio of its own, since the machine's speed drifts by half from one to the next."""
    ratio = median(map(truediv, ours, bare))
    measured = f"{ratio:.2f} x ({median(ours):.3g} against {median(bare):.3g} {unit})"
    return Figure(what, measured, f"{most} x", ratio <= most)


def _start(bench: Bench, bare: list[str], clips: library.Library) -> Iterator[Figure]:
    spoken = owners_home(bench.scratch / "home without thunder", clips, without="thunder")
    whole = owners_home(bench.scratch / "home", clips)
    starts = {
        "Start to thunder, with no settling time to work in": at_once(),
        f"The same, with {_OWN_CLIPS} of the owner's clips": at_once("--home", str(spoken)),
        "The same, when the thunder is one of them": at_once("--home", str(whole)),
    }
    programs = (bare, *starts.values())
    rounds = [[1000 * bench.first_sound(args) for args in programs] for _ in range(1 + _STARTS)]
    yardstick, *ours = zip(*rounds[1:], strict=True)
    for what, times in zip(starts, ours, strict=True):
        yield _in_rounds(what, times, yardstick, "ms", 1.2)

    waits = [1000 * bench.after_a_late_card(median(ours[0]) / 1000 + late) for late in _LATENESS]
    measured = f"{max(waits):.0f} ms at most (median {median(waits):.0f} ms) in {len(waits)} starts"
    yield Figure("From a late sound card to thunder", measured)


def _cost(bench: Bench, bare: list[str], clips: library.Library) -> Iterator[Figure]:
    rounds = [[bench.waiting(args) for args in (bare, GAME, _OFF)] for _ in range(_WAITS)]
    bares, game, off = ([100 * cpu for cpu, _ in column] for column in zip(*rounds, strict=True))
    yield _in_rounds("CPU, waiting in GAME", game, bares, "% of a core", 1.5)
    yield _in_rounds("CPU in OFF", off, bares, "% of a core", 0.5)
    yardstick = median(bares)
    yield from _turns(bench, bare, yardstick)
    yield _simulation(bench, bare_share=yardstick)

    bare_memory = median(memory for (_, memory), *_ in rounds)
    for copies in (1, 10):
        folder = bench.scratch / f"clips times {copies}"
        count = _multiply(clips, copies, folder)
        memory = json.loads(bench.output([*_ALOUD, "memory", str(folder)]))
        yield _against(f"Peak memory in 15 games, with {count:,} clips", memory, bare_memory, "MB", 1.3)


def _multiply(clips: library.Library, copies: int, folder: Path) -> int:
    listed = []
    for copy in range(copies):
        shutil.copytree(clips.folder / "clips", folder / str(copy) / "clips")
        listed += [msgspec.structs.replace(clip, file=f"{copy}/{clip.file}") for clip in clips.clips]
    (folder / library.MANIFEST).write_bytes(msgspec.json.encode(listed))
    return len(listed)


def own_voice(bench: Bench, clips: library.Library) -> Iterator[Figure]:
    home = owners_home(bench.scratch / "home", clips)
    owned = ["-c", f"{_IMPORTS}main(['run', '--mock', '--home', {str(home)!r}])"]
    label = f"with {_OWN_CLIPS} of the owner's clips, against none"

    games = [*_ALOUD, "memory", str(clips.folder)]
    none, ours = (json.loads(bench.output(args)) for args in (games, [*games, str(home)]))
    yield _against(f"Peak memory in 15 games, {label}", ours, none, "MB", 1.1)

    before = set(bench.scratch.glob("zandar-*/*"))
    with bench.running(owned) as process:
        time.sleep(15)  # Until every kind has had its turn.
        decoder = 0.0
        for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
            with suppress(FileNotFoundError):  # A thread may have ended since.
                decoder += sum(peak_memory(pid) for pid in listing.read_text().split())
        copies = sum(path.stat().st_size for path in set(bench.scratch.glob("zandar-*/*")) - before) / 2**20
    yield Figure("Besides that", f"{decoder:.1f} MB for the decoder while it runs, {copies:.1f} MB in TMPDIR")


def _turns(bench: Bench, bare: list[str], bare_alone: float) -> Iterator[Figure]:
    """The bare script runs meanwhile, on a machine of the same speed. `bare_alone` is a percentage."""
    with bench.running(bare) as process:
        share = _cpu_meter(process)
        turns = json.loads(bench.output([*_ALOUD, "turns", str(library.FOLDER)]))
        bare_turn = 1000 * TURN * share()
    every = [1000 * seconds for seconds, _ in turns]
    starts = [1000 * seconds for seconds, starts_a_clip in turns if starts_a_clip]
    what = f"CPU for a turn, at the 99.9th percentile of {len(every):,}, against the bare script's mean"
    yield _against(what, percentile(every, 99.9), bare_turn, "ms", 15)
    alone = 1000 * TURN * bare_alone / 100
    yield _against(
        "...against its mean when it ran alone, earlier", percentile(every, 99.9), alone, "ms", None
    )
    yield _against(
        f"The slowest of the {len(starts)} turns that start a clip", max(starts), bare_turn, "ms", None
    )


def _simulation(bench: Bench, bare_share: float) -> Figure:
    """`bare_share` is the percentage of a core that the bare script takes in real time."""
    (hour := bench.scratch / "hour.txt").write_text(_HOUR)
    start = time.perf_counter()
    transcript = bench.output(["-m", "zandar", "simulate", str(hour), "--json", "--seed", "1"])
    pace = json.loads(transcript.splitlines()[-1])["t"] / (time.perf_counter() - start)
    what = f"`zandar simulate`, a question every 30 s, at {pace:.0f} x real time: a simulated second"
    return _against(what, 1000 / pace, 10 * bare_share, "ms", 0.5)
