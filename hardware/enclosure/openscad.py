"""Runs OpenSCAD on the sources."""

import subprocess
from pathlib import Path

from hardware.enclosure import SOURCES


class OpenScadError(Exception):
    """OpenSCAD is missing, or a render failed."""


def export(output: Path, *options: str, **variables: str) -> str:
    """Writes the kind of file that the suffix names, and returns OpenSCAD's log."""
    command = ["openscad", "-o", str(output), *options, str(SOURCES / "zandar.scad")]
    command += [f'-D{name}="{value}"' for name, value in variables.items()]
    try:
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise OpenScadError("OpenSCAD is not on the PATH. On Debian: sudo apt install openscad") from None
    # After a misspelt name or a failed boolean it only warns, and writes the wrong shape.
    if run.returncode or "WARNING" in run.stderr or "ERROR" in run.stderr:
        raise OpenScadError(f"OpenSCAD could not make {output.name}:\n{run.stderr}")
    return run.stderr
