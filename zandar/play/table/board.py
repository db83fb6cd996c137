"""The ring around the wizard: 18 disks during a game, and the winner's five for the reading."""

import math
from functools import partial

from tabletop.pieces import CIRCLES, GEMS_EACH
from tabletop.rules import Game, Seat
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.paint import layer
from zandar.play.table import actions, art
from zandar.play.table.game_table import GameTable
from zandar.play.tray import large_disk

PLACES = [art.around(circle / CIRCLES, art.RING) for circle in range(CIRCLES)]
PRIZES = [art.around((place + 0.5) / GEMS_EACH, art.RING - 18) for place in range(GEMS_EACH)]

_SMALL, _LARGE = 36, 60


def in_play(table: GameTable) -> Game | None:
    """The game, until its disks are taken up. That waits for FORTUNE, so that the winning gem is seen."""
    return None if table.prize and (table.turned or table.switched_right) else table.game


def draw(frame: CoordinateFrame, table: GameTable) -> list[Sprite]:
    """What lies over the wizard, whose picture has corners."""
    if game := in_play(table):
        marked = game.asker.circles if table.prize else [table.cursor] * table.marking
        taken = {circle for seat in game.seats for circle in seat.circles}
        return [
            *(layer(frame.inner(place, 0.3), "fittings", "back") for place in PLACES),
            *(art.shadow(frame, PLACES[circle]) for circle in sorted(taken)),
            *(art.halo(frame, PLACES[circle], _SMALL + 1) for circle in marked),
        ]
    player = table.player
    sprites = [] if table.finished else [art.halo(frame, PRIZES[table.cursor], _LARGE + 3)]
    for place, disk in zip(PRIZES, table.prize, strict=True):
        if not (player.current_wave and player.current_wave.disk == disk):
            turned_for = player.now - table.turned.get(disk, player.now)
            sprites += large_disk(frame.inner(place, _LARGE / 100), disk, turned_for)
    return sprites


def gem_place(game: Game, seat: Seat, circle: int) -> Point:
    sharing = [other for other in game.seats if circle in other.circles]
    x, y = art.around((sharing.index(seat) + 0.5) / len(sharing), 0 if len(sharing) == 1 else 16)
    return PLACES[circle][0] + x, PLACES[circle][1] + y


def click(table: GameTable, point: Point) -> bool:
    """Say whether it was on a disk."""
    game = in_play(table)
    places, reach = (PLACES, _SMALL) if game else (PRIZES, _LARGE)
    place = next((n for n, centre in enumerate(places) if math.dist(centre, point) <= reach), None)
    if place is None:
        return False
    if game:
        actions.click_piece(table, game, partial(game.trade if game.step == "draw" else game.place, place))
    else:
        table.mark(place)
        if table.prize[place] not in table.turned:
            table.wave_disk()
    return True
