"""Whole games, by computer players with human habits, who know him only by what they see and hear."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from firmware.home.folder import Home
from hal.mock.panel import Position
from tabletop import bots, questions
from tabletop.commentary import Commentary
from tabletop.disks import SUBJECTS
from tabletop.pieces import SEATS
from tabletop.rules import Game, solo
from zandar.sim.rig import Rig
from zandar.sim.transcript import Line
from zandar.sim.waver import Waver

ANSWERS = ("yes", "no", "again", "friend")

_THINKING = (0.7, 3.0)
_READING_ALOUD = (2.0, 4.0)
_SNACK = (100.0, 300.0)
# The chance of each, at a move.
_REACHES_OVER = 0.05
_REACHES_OVER_TO_PLACE = 0.5
_MASHES_REPEAT = 0.02
_GOES_FOR_A_SNACK = 0.003


class Outcome(NamedTuple):
    game: Game | None
    """None in solo play."""
    seconds: float
    askings: list[list[Line]]
    """For each time that he was asked, all that he answered."""
    fortunes: list[tuple[int, Line]]
    """Each with the disk that was waved for it."""


def for_a_game(home: Home) -> Home:
    """Players would wave through a self-check at start-up, and leave a false report of it in the folder."""
    return replace(home, settings=replace(home.settings, self_check=False))


class BotGame:
    def __init__(self, home: Home, names: Sequence[str], seed: int, on_line: Callable[[Line], None]) -> None:
        self._names = names
        self._rng = Random(f"party {seed}")
        self._on_line = on_line
        self._said: list[Line] = []
        self._questions = questions.load()
        self.rig = Rig(for_a_game(home), seed, on_line=self._hear)
        self._players = [Waver(self.rig, self._rng, seat, self._said) for seat in SEATS[len(names)]]

    def play(self) -> Outcome:
        """From set-up to the last thunder, and back to OFF for the next game."""
        start = self.rig.room.now
        game = Game(self._names, self._rng) if len(self._names) > 1 else None
        askings = self._play_out(game) if game else []
        disks = game.prize if game else solo(self._rng)
        self._note("win", player=game.asker.name if game else self._names[0], disks=disks)

        self._slide("fortune")
        winner, fortunes = self._asker(game), []
        for disk in disks:
            self._dawdle(winner, reaches_over=0)  # The others keep their hands out of a reading.
            fortunes += [(disk, line) for line in winner.consult(("fortune",), disk)]
            self._note("table", text=f"The disk says: {SUBJECTS[disk]}!")
        self._slide("off")
        return Outcome(game, self.rig.room.now - start, askings, fortunes)

    def _play_out(self, game: Game) -> list[list[Line]]:
        commentary, askings = Commentary(game, self._questions), []
        self._slide("game")
        while game.step != "over":
            if game.step == "ask":
                self._pass_time(*_READING_ALOUD)
                askings.append(self._asker(game).consult(ANSWERS))
                game.hear(askings[-1][-1]["kind"])
            else:
                reaches_over = _REACHES_OVER_TO_PLACE if game.step == "place" else _REACHES_OVER
                self._dawdle(self._asker(game), reaches_over)
                if not bots.move(game, game.seats, self._rng):
                    game.settle()
            for text in commentary.news():
                self._note("table", text=text)
        return askings

    def _dawdle(self, player: Waver, reaches_over: float) -> None:
        rng = self._rng
        self._pass_time(*(_SNACK if rng.random() < _GOES_FOR_A_SNACK else _THINKING))
        if rng.random() < reaches_over:
            player.reach_across()
        if rng.random() < _MASHES_REPEAT:
            for _ in range(rng.randint(1, 12)):
                player.click()

    def _asker(self, game: Game | None) -> Waver:
        return self._players[game.seats.index(game.asker) if game else 0]

    def _slide(self, position: Position) -> None:
        self.rig.panel.slide(position, crossing=self._rng.uniform(0.02, 0.3))
        self._pass_time(0.6, 1.0)
        self.rig.listen()

    def _pass_time(self, least: float, most: float) -> None:
        self.rig.run_until(self.rig.room.now + self._rng.uniform(least, most))

    def _hear(self, line: Line) -> None:
        if line["event"] == "speech":
            self._said.append(line)
        self._on_line(line)

    def _note(self, event: str, **fields: object) -> None:
        self._on_line({"t": round(self.rig.room.now, 3), "event": event, **fields})
