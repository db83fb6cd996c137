"""Makes a read-only home folder writable for a moment.

Linux has one read-only flag for a file system, and one for each mount of it. The save service runs with
mounts of its own, so it never changes the system's mount: nobody else can write meanwhile, and the flag there
still tells, even after a kill, how things were.
"""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MS_RDONLY = 1
_MS_REMOUNT = 32
_KEPT = 2 | 4 | 8 | 16  # nosuid, nodev, noexec and sync, which statvfs and mount number alike.


@contextmanager
def writable(folder: Path) -> Iterator[None]:
    if not _is_read_only(folder):
        yield
        return
    _remount(folder, 0)
    try:
        yield
    finally:
        _remount(folder, _MS_RDONLY)


def relock(folder: Path) -> None:
    """Finish for a process that was killed inside `writable`."""
    if folder.is_dir() and _is_read_only(folder):
        _remount(folder, _MS_RDONLY)


def _is_read_only(folder: Path) -> bool:
    return bool(os.statvfs(folder).f_flag & os.ST_RDONLY)


def _remount(folder: Path, flags: int) -> None:
    flags |= _MS_REMOUNT | os.statvfs(folder).f_flag & _KEPT
    if ctypes.CDLL(None, use_errno=True).mount(None, bytes(folder), None, ctypes.c_ulong(flags), None):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
