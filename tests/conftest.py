import os
import shutil

import pytest

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")


@pytest.fixture
def program():
    """Find a program that comes from a system package. Only CI must have them all."""

    def find(name, package):
        path = shutil.which(name)
        if path is None:
            reason = f"needs {name}, from the system package {package}"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return path

    return find
