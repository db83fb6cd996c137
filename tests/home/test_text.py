from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.home.text import stream_lines


@given(
    before=st.integers(0, 12),
    end=st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]),
)
def test_letters_and_line_ends_survive_being_cut_between_two_reads(before, end, encoding):
    lines = ["x" * (4096 - before), "caf\u00e9", "", "\u20ac5"]

    assert list(stream_lines(BytesIO(end.join(lines).encode(encoding)), "f", longest=5000)) == lines


@pytest.mark.parametrize(("data", "lines"), [(b"", [""]), (b"a\r", ["a", ""]), (b"\xe9", ["\u00e9"])])
def test_nothing_is_lost_at_the_end(data, lines):
    assert list(stream_lines(BytesIO(data), "f", longest=10)) == lines
