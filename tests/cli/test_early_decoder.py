"""The head start that `zandar run` gives an owner's thunder, in the real command's own process."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sounds import library

pytestmark = [pytest.mark.realtime, pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")]

# It notes each file as it is opened, in any process, and ends at the first thunder.
SCRIPT = """
import json, os, signal, sys, time
from hal.drivers.mixer import Mixer
from sounds import decoding, recording

def note(*what):
    os.write(3, json.dumps(what).encode() + b"\\n")

def read(path, read=recording.read):
    note("fork", os.path.basename(path), os.getpid())
    if "mishap" in path:
        {mishap}
    return read(path)

def prepare(self, clip, target, prepare=decoding.Decoder.prepare):
    orders.append(os.path.basename(clip.file))
    return prepare(self, clip, target)

def play(_, path):
    note("played", path.is_relative_to(decoding._PACKAGES), orders[:1])
    os.kill(os.getpid(), signal.{ending})

os.dup2(1, 3)
orders, decoding.Decoder.prepare = [], prepare
recording.read, Mixer.play_effect, decoding.PATIENCE = read, play, {patience}
from zandar.__main__ import main
main()
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    def run(*names, mishap="pass", ending="SIGTERM", patience=30):
        clips = library.load()
        thunder = clips.path(next(clip for clip in clips.clips if clip.kind == "thunder"))
        for name in names:
            (path := tmp_path / "home/sounds" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text("No sound.") if "text" in name else shutil.copy(thunder, path)
        script = SCRIPT.format(mishap=mishap, ending=ending, patience=patience)
        command = [sys.executable, "-c", script, "run", "--mock", "--home", tmp_path / "home"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
        return [json.loads(line) for line in result.stdout.splitlines()], result.stderr

    return run


def is_gone(pid):
    for _ in range(200):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
                return True
        except FileNotFoundError:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_the_thunder_that_the_fork_began_is_played_first_and_the_fork_ends_with_him(start, ending):
    notes, _ = start(*(f"thunder/{n}.wav" for n in range(30)), "thunder/._0.wav", ending=ending)

    played = [note[0] for note in notes].index("played")
    (_, first, pid), *others = notes[:played]
    assert notes[played][1:] == [False, [first]], "It is the built-in thunder, or another."
    assert first not in [name for _, name, _ in others], "It was converted twice."
    assert is_gone(pid)


def test_other_clips_get_no_fork(start):
    notes, _ = start("yes/a.wav")

    assert "fork" not in [note[0] for note in notes]


def test_a_file_that_is_no_clip_is_dropped_even_if_it_hangs_the_fork(start):
    notes, log = start("thunder/mishap text.txt", "yes/a.wav", mishap="time.sleep(99)")

    assert "crashed or hung" not in log
    assert ["played", True] in [note[:2] for note in notes]
    assert all(is_gone(note[2]) for note in notes if note[0] == "fork")


@pytest.mark.parametrize(
    ("name", "mishap", "cause"),
    [("text.wav", "pass", "is damaged"), ("mishap.wav", "time.sleep(99)", "the decoder crashed or hung")],
)
def test_a_bad_thunder_is_named_and_the_built_in_one_is_played(start, name, mishap, cause):
    notes, log = start(f"thunder/{name}", mishap=mishap, patience=0.5 if "sleep" in mishap else 30)

    assert f"{name}: {cause}" in log
    assert ["played", True] in [note[:2] for note in notes]
