"""The built-in questions. Each consecutive pair makes one question card."""

from importlib.resources import files


def load() -> list[str]:
    return files("tabletop").joinpath("questions.txt").read_text(encoding="utf-8").splitlines()
