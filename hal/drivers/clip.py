"""What must be known of a sound file before SDL may see it."""

import os
import struct
from pathlib import Path
from typing import BinaryIO

from hal.ports import ClipError


def refusal(path: Path, cause: str) -> ClipError:
    return ClipError(f"{path}: {cause}. Replace it with an Ogg Vorbis, MP3, FLAC or 16-bit WAV file.")


def vet(path: Path) -> None:
    """Refuse a file that cannot be read, of which SDL says nothing useful, or one that would crash it."""
    try:
        with path.open("rb") as file:
            head = file.read(12)
            empty = not head or (head[:4] == b"RIFF" and head[8:] == b"WAVE" and _is_empty(file))
    except OSError as error:
        raise refusal(path, f"cannot be read ({error.strerror})") from error
    if empty:
        raise refusal(path, "has no sound in it")


def _is_empty(wav: BinaryIO) -> bool:
    """Whether it holds under a millisecond: a stray frame or two can be resampled to none.

    The module `wave` cannot tell, since it rejects kinds of WAV that SDL plays.
    """
    bytes_per_second = 0
    while len(header := wav.read(8)) == 8:
        name, size = struct.unpack("<4sI", header)
        start = wav.tell()
        if name == b"fmt ":
            bytes_per_second = int.from_bytes(wav.read(12)[8:], "little")
        elif name == b"data":
            return bool(min(size, wav.seek(0, os.SEEK_END) - start) <= bytes_per_second / 1000)
        wav.seek(start + size + size % 2)
    return True
