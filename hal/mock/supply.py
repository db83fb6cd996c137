"""The 5 V supply and its cable, as a Pi with an under-voltage alarm feels them."""

from hal.mock.room import Room

_VOLTS = 5.1
_ALARM_VOLTS = 4.63
_PI_AMPS = 0.45
_CHANNEL_AMPS = 0.077


class Supply:
    """Sags with the ball's current."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.ohms = 0.15
        """Of the cable, there and back."""

    def sags(self) -> bool:
        return _VOLTS - self.ohms * (_PI_AMPS + _CHANNEL_AMPS * sum(self._room.ball)) < _ALARM_VOLTS
