"""The reader: sightings of tags."""

from collections.abc import Mapping

from firmware.events import Emit, TagSeen
from firmware.supervisor import Supervisor
from hal.ports import Reader


class TagInput:
    """Reports each tag that the reader sees, with its disk."""

    def __init__(self, reader: Reader, disks: Mapping[bytes, int], emit: Emit) -> None:
        self.supervisor = Supervisor("reader", reader, emit)
        self.disks = dict(disks)
        self._emit = emit

    def poll(self, now: float, search: bool) -> None:
        uid = self.supervisor.use(now, lambda reader: reader.poll(now, search))
        if uid:
            self._emit(TagSeen(self.disks.get(uid), uid))
