"""gpiozero's mock pins, wired to the panel and to a plain RGB LED."""

from gpiozero import Factory, GPIOZeroError, PinInfo
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hal.board import Build
from hal.drivers.gpio import Gpio
from hal.mock.misuse import MisuseError
from hal.mock.panel import Contact, Panel
from hal.mock.room import Room

_ZERO_2_W = "902120"


class _ContactPin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: Factory, info: PinInfo, contact: Contact) -> None:
        super().__init__(factory, info)
        self._closed = contact.closed

    def _get_state(self) -> bool:
        if self._pull != "up" or self._function != "input":
            raise MisuseError(f"{self.info.name} has a contact to ground, so it must be a pulled-up input.")
        return not self._closed()


class _LedPin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: Factory, info: PinInfo, room: Room, channel: int) -> None:
        super().__init__(factory, info)
        self._room = room
        self._channel = channel

    def _change_state(self, value: float) -> bool:
        """Unlike gpiozero's own, this keeps no history, and is as coarse as the lgpio back end."""
        self._state = int(value * 100) / 100
        colour = list(self._room.ball)
        colour[self._channel] = self._state
        self._room.ball = (colour[0], colour[1], colour[2])
        return True


def mock_gpio(build: Build, panel: Panel, room: Room) -> Gpio:
    factory, pins = MockFactory(_ZERO_2_W, MockPWMPin), build.pins
    for number, contact in (
        (pins.game, panel.game),
        (pins.fortune, panel.fortune),
        (pins.repeat, panel.repeat),
    ):
        factory.pin(number, _ContactPin, contact=contact)
    if build.ball == "rgb":
        for channel, number in enumerate((pins.red, pins.green, pins.blue)):
            factory.pin(number, _LedPin, room=room, channel=channel)
    return Gpio(lambda: factory, (GPIOZeroError, OSError))
