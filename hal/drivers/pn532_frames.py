"""The frames of the PN532's serial link: 00 00 FF, length, its checksum, body, its checksum, 00.

Extended frames are left out, since the chip uses them only for bodies of more than 255 bytes.
"""

ACK_BODY = b""
SYNTAX_ERROR_BODY = b"\x7f"
NACK = bytes.fromhex("00 00 FF FF 00 00")
"""Asks the chip to repeat its last reply."""

_START = b"\x00\xff"
_ACK_HEADER = b"\x00\xff"


def frame(body: bytes) -> bytes:
    return bytes([0, *_START, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])


class FrameParser:
    """Finds frames in a stream that may be cut anywhere and hold anything. It keeps less than one frame."""

    def __init__(self) -> None:
        self._rest = b""
        self._skipped = False

    @property
    def loose_bytes(self) -> bool:
        """Whether more than padding has followed the last good frame: noise, or a frame not yet whole."""
        return self._skipped or any(self._rest)

    def feed(self, data: bytes) -> list[bytes]:
        """Give the body of each frame that these bytes complete."""
        stream = self._rest + data
        bodies = []
        taken = searched = 0
        while (start := stream.find(_START, searched)) >= 0:
            header = stream[start + 2 : start + 4]
            if len(header) < 2:
                break
            searched = start + 2
            if header == _ACK_HEADER:
                bodies.append(ACK_BODY)
                taken = searched = start + 4
            elif header[0] and sum(header) % 256 == 0:
                end = start + 4 + header[0] + 1
                if end > len(stream):
                    break
                # A frame that fails here may have been cut short, so the search goes on inside it.
                if sum(stream[start + 4 : end]) % 256 == 0:
                    bodies.append(stream[start + 4 : end - 1])
                    taken = searched = end
        else:
            start = max(taken, len(stream) - stream.endswith(b"\x00"))
        self._skipped = (self._skipped and not bodies) or any(stream[taken:start])
        self._rest = stream[start:]
        return bodies

    def flush(self) -> list[bytes]:
        """Stop waiting for the rest of a frame. If its header was noise, give the frames that it hid."""
        bodies = []
        while self._rest.startswith(_START):
            self._rest, self._skipped = self._rest.removeprefix(_START), True
            bodies += self.feed(b"")
        return bodies
