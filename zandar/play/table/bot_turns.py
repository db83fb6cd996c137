"""The computer players' moves, paced so that people can follow them."""

from tabletop import bots
from tabletop.rules import TurnStep
from zandar.play import keys
from zandar.play.table.game_table import GameTable

_PAUSE = 1.2
# Time to read the question card, the question, the tokens, and the winner's disk.
_LONGER: dict[TurnStep, float] = {"choose": 2.0, "guess": 2.5, "reveal": 3.0, "over": 3.5}
_OFFER_IS_FRESH = 5.0


def act(table: GameTable) -> None:
    """Do the next thing, if it is theirs to do and its time has come."""
    player, game = table.player, table.game
    step = game.step if game else "over"
    if not player.waiting or player.now < table.moved_at + _LONGER.get(step, _PAUSE):
        return
    if game and table.switched_right and step not in ("ask", "over"):
        if bots.move(game, table.bots, table.rng):
            table.moved()
        elif table.up_to_a_bot:  # Nobody is left who could play ASK AGAIN.
            table.attempt(game.settle)
    elif table.up_to_a_bot:
        _consult(table)


def _consult(table: GameTable) -> None:
    """One wave at a time, for as long as there is no answer, so a missed one is simply made again."""
    player, speech = table.player, table.player.observed.speech
    if not table.switched_right:
        player.slide(table.wanted)
    elif speech and speech.kind == "too_dark" and player.now < speech.ends + _OFFER_IS_FRESH:
        keys.handle_key(player, keys.REPEAT)
    elif not table.prize:
        player.wave()
    else:
        table.mark(next(place for place, disk in enumerate(table.prize) if disk not in table.turned))
        table.wave_disk()
