"""The deck, the question card drawn from it, and in the end a close look at the winner's disk."""

from functools import partial

from pygame import Rect

from tabletop.rules import Game
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.lettering import label
from zandar.play.paint import CREAM, GOLD, MUTED, PANEL, RUBY, layer, plate
from zandar.play.table import actions, prompts
from zandar.play.table.game_table import GameTable
from zandar.play.tray import large_disk

BOUNDS = Rect(0, 0, 216, 230)
HALVES = [Rect(8, 8 + 110 * half, 200, 104) for half in range(2)]

_PASSED_OVER = "#9a8f9c"


def draw(frame: CoordinateFrame, table: GameTable, game: Game) -> list[Sprite]:
    if game.card is None:
        return [
            plate(frame, BOUNDS, "#5c1f45", GOLD, 14),
            plate(frame, BOUNDS.inflate(-16, -16), "none", RUBY, 9),
            layer(frame.inner((BOUNDS.centerx, 96), 0.72), "fittings", "title"),
            label(frame, Rect(8, 150, 200, 30), f"{len(game.deck) or len(game.discards)} cards", 16, MUTED),
        ]
    sprites = [plate(frame, BOUNDS, CREAM, GOLD, 14)]
    if game.question is None:
        sprites.append(plate(frame, Rect(40, BOUNDS.centery - 2, 136, 4), RUBY, radius=1))
    for half, (box, question) in enumerate(zip(HALVES, prompts.drawn_questions(table, game), strict=True)):
        chosen = game.question is not None and game.question % 2 == half
        if chosen:
            sprites.append(plate(frame, box, GOLD, RUBY, 9))
        ink = PANEL if chosen or game.question is None else _PASSED_OVER
        sprites.append(label(frame, box.inflate(-16, -8), question, 18, ink))
    return sprites


def close_up(frame: CoordinateFrame, table: GameTable) -> list[Sprite]:
    """The disk last turned, until the next is waved."""
    player, centre = table.player, frame.inner(BOUNDS.center)
    disk, when = list(table.turned.items())[-1] if table.turned else (0, player.now)
    speech = player.observed.speech
    current = table.finished or (speech is not None and speech.ends == when)
    return large_disk(centre, disk, player.now - when if current else 0)


def click(table: GameTable, game: Game, point: Point) -> None:
    for half, box in enumerate(HALVES):
        if box.inflate(16, 6).collidepoint(point):
            actions.click_piece(table, game, game.draw if game.card is None else partial(game.choose, half))
