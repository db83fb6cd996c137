import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.home.text import decode, encoding_of

SHORT = [
    "# café\nvolume = 5\n",
    "ball = \u201crgb\u201d\n",
    "Will I win \u2013 or not?",
    "Will I be Zoë\u2019s friend?",
    "Will I be rich\u2026 or not?",
    "¿Tendré un ñandú?",
    "Serai-je très célèbre à Noël ?",
    "Får jeg en blå bæ på øen?",
    "# coding: cp1251, née\n",
    "1,04:01:01:01\r\n",
]


@pytest.mark.parametrize("text", SHORT)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_short_western_text_is_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"]), st.binary())
def test_any_bytes_survive_the_way_to_text_and_back(mark, rest):
    encoding = encoding_of(mark + rest)

    assert (mark + rest).decode(encoding).encode(encoding) == mark + rest
