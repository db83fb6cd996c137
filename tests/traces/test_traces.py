"""Every CSV file in this folder is a test. Its name says how many waves it holds: kitchen-12-waves.csv."""

import re
from pathlib import Path

import pytest

from zandar.sim.trace.detection import Detection
from zandar.sim.trace.file import read

TRACES = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix.lower() == ".csv")


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.name)
def test_he_sees_as_many_waves_as_the_name_says(path):
    label = re.search(r"(\d+)[-_ ]?wave", path.name, re.I)
    assert label, "Put the number of waves in the file's name, as in kitchen-12-waves.csv."

    with path.open("rb") as file:
        seen = [wave["t"] for wave in map(Detection().feed, read(file, path.name)) if wave]

    assert len(seen) == int(label[1])
