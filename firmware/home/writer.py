"""Saving into the home folder, which play itself never does."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.home.text import SaveError

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_HOMES_WITH_A_SAVER = (Path("/boot/firmware/zandar"), Path("/zandar"))


class HomeWriter:
    """A save can take seconds, so with `background` it gets a thread. Virtual time needs none."""

    def __init__(self, folder: Path | None, background: bool = False) -> None:
        self.folder = folder
        self._background = background
        self._worker: ThreadPoolExecutor | None = None

    def save(self, name: str, content: bytes) -> None:
        """Returns once the content is safe, or raises SaveError. Within a turn, use `start`."""
        from firmware.home import save, saver  # Start-up does without these.

        if self.folder is None:
            raise SaveError(f"{name}: cannot be saved with no home folder. Name one with --home.")
        if not os.access(self.folder, os.W_OK) and self.folder.resolve() in _HOMES_WITH_A_SAVER:
            save.save(name, content)
        else:
            saver.write(self.folder / name, content)

    def start(self, job: Callable[[], None]) -> "Future[None]":
        """Do a job that saves. Jobs are done one at a time, in order."""
        from concurrent.futures import ThreadPoolExecutor, wait

        self._worker = self._worker or ThreadPoolExecutor(1)
        outcome = self._worker.submit(job)
        if not self._background:
            wait([outcome])
        return outcome

    def close(self) -> None:
        """Waits for the saves that have been started."""
        if self._worker:
            self._worker.shutdown()
