"""The wires between the parts and the header, where a maker's mistakes are made."""

from typing import Literal

Wire = Literal[
    "sensor VIN", "sensor GND", "sensor SDA", "sensor SCL",
    "reader VCC", "reader GND", "reader RXD", "reader TXD",
    "ball 5V", "ball data", "ball clock", "red", "green", "blue",
    "switch common", "game", "fortune", "repeat", "repeat ground",
    "amplifier",
]  # fmt: skip


class Wiring:
    """The wiring mistakes, none at first. Each simulated bus works out what follows from them."""

    def __init__(self) -> None:
        self.misplaced: dict[Wire, Wire | None] = {}
        """The wires that are not on their own pins, each with the wire whose pin it is on, if any."""
        self.grounded: set[Wire] = set()
        self.bridged: set[Wire] = set()
        """Wires that touch each other."""

    def pull(self, wire: Wire) -> None:
        self.misplaced[wire] = None

    def swap(self, one: Wire, other: Wire) -> None:
        self.misplaced |= {one: other, other: one}

    def joins(self, *wires: Wire) -> bool:
        return self.misplaced.keys().isdisjoint(wires)

    def on_pin_of(self, wire: Wire) -> Wire | None:
        if wire not in self.misplaced:
            return wire
        return next((other for other, place in self.misplaced.items() if place == wire), None)
