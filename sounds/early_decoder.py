"""Gives an owner's first thunder a head start, on another core while the firmware loads. For Linux.

To start another Python, load PyAV and convert a clip takes longer than the firmware's whole start. A fork
spares the first of these, but is safe only before any thread has been started.
"""

import gc
import os
import signal
from contextlib import suppress
from pathlib import Path
from random import choice
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from sounds.decoding import Decoder


def start(home: str) -> "Decoder | None":
    """A decoder that has begun on one of this home folder's thunders, if there are any."""
    with suppress(Exception):  # What matters will fail again, where the reason is noted.
        files = Path(home, "sounds/thunder").absolute().iterdir()
        thunder = str(choice([path for path in files if not path.name.startswith(".")]))
        fork = _Fork(thunder)
        from sounds.decoding import Decoder  # The fork does not wait for it.

        return Decoder(fork, begun_on=thunder)
    return None


class _Fork:
    """The converter, with as much of `subprocess.Popen` as the decoder uses."""

    def __init__(self, thunder: str) -> None:
        (its_input, stdin), (stdout, its_output) = os.pipe(), os.pipe()
        self.stdin: IO[bytes] | None = os.fdopen(stdin, "wb")
        self.stdout: IO[bytes] | None = os.fdopen(stdout, "rb")
        with os.fdopen(its_input) as orders, os.fdopen(its_output, "w") as replies:
            self._pid = os.fork()
            if not self._pid:
                try:
                    os.close(stdin)  # Or it would not see the end of its input if the firmware is killed.
                    os.setsid()  # Or Ctrl-C would kill it, and a good clip would get the blame.
                    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                    from sounds import converter

                    gc.freeze()  # `zandar run` forks with the collector off, to spare the shared pages.
                    gc.enable()
                    converter.serve(orders, replies, thunder)
                finally:
                    os._exit(0)

    def poll(self) -> int | None:
        """It is left unreaped, so that its number is not reused while `kill` may still be called."""
        return 0 if os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) else None

    def kill(self) -> None:
        if pid := self._pid:
            os.kill(pid, signal.SIGKILL)

    def wait(self) -> int:
        pid, self._pid = self._pid, 0
        return os.waitpid(pid, 0)[1]
