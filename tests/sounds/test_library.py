"""A damaged installation loses as little as it can, and says what to do."""

import msgspec
import pytest

from sounds.library import MANIFEST, Clip, load

YES = Clip("yes", "clips/yes.ogg", 4, 1.0, "Yes!", bytes([0, 255]))
NO = Clip("no", "clips/no.ogg", 4, 1.0, "No!")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clips").mkdir()
    for clip in (YES, NO):
        (tmp_path / clip.file).write_bytes(b"OggS")
    (tmp_path / MANIFEST).write_bytes(msgspec.json.encode([YES, NO]))
    return tmp_path


def test_a_whole_set_loads(folder):
    library = load(folder)

    assert library.clips == (YES, NO)
    assert library.problems == ()
    assert library.path(YES) == folder / "clips" / "yes.ogg"


@pytest.mark.parametrize("content", [None, b"", b"Ogg", b"OggS and more"])
def test_a_missing_or_damaged_clip_is_named_and_the_rest_play(folder, content):
    if content is None:
        (folder / NO.file).unlink()
    else:
        (folder / NO.file).write_bytes(content)

    library = load(folder)

    assert library.clips == (YES,)
    (problem,) = library.problems
    assert problem.startswith(str(folder / NO.file))
    assert "zandar voice" in problem


@pytest.mark.parametrize("content", [None, b"", b'[{"kind": "yes", "fi', b"\0" * 512, b"{}", b"[{}]"])
def test_a_missing_or_damaged_manifest_is_one_problem(folder, content):
    if content is None:
        (folder / MANIFEST).unlink()
    else:
        (folder / MANIFEST).write_bytes(content)

    library = load(folder)

    assert library.clips == ()
    (problem,) = library.problems
    assert problem.startswith(str(folder / MANIFEST))
    assert "zandar voice" in problem
