"""The table in the window: where each piece lies, and which piece gets each click."""

import math
from functools import partial

import pygame
from pygame import Rect

from tabletop.pieces import GEMS_EACH
from tabletop.rules import Game, Seat
from zandar.play import controls, wizard_view
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.lettering import label
from zandar.play.paint import CREAM, EDGE, MUTED, PANEL, WELL, plate
from zandar.play.table import actions, art, board, bot_turns, prompt_panel, question_card, seats
from zandar.play.table.animation import PieceAnimator
from zandar.play.table.game_table import GameTable
from zandar.play.table.prompts import prompt
from zandar.play.window import Layout, Window, stage_direction

CENTRE = (761, 286)
CARD = (1048, 202)
PILE = Rect(258, 202, 216, 230)
CAPTION = Rect(484, 568, 554, 50)
WORDS = CAPTION.inflate(-20, -4)

_CORNERS = ((258, 16), (1048, 16), (1048, 442), (258, 442))
_HIS_REACH = 180


class TableWindow(Window):
    """The graphical view, with the board game added."""

    def __init__(self, table: GameTable, muted: bool) -> None:
        super().__init__(table.player, muted)
        self._table = table
        self._animator = PieceAnimator()

    @property
    def layout(self) -> Layout:
        layout = super().layout
        layout.controls = layout.page.inner((16, 16), 0.8)
        layout.wizard_view = layout.page.inner((CENTRE[0], CENTRE[1] - 196), 0.49)
        return layout

    def advance(self, seconds: float) -> None:
        self._table.advance(seconds)
        bot_turns.act(self._table)

    def handle_key(self, key: str) -> None:
        actions.handle_key(self._table, key)

    def click(self, layout: Layout, pixel: Point, button: int) -> None:
        table, page = self._table, layout.page
        if key := prompt_panel.key_for(prompt(table), page.point(pixel), button):
            self.handle_key(key)
        elif button != pygame.BUTTON_LEFT or board.click(table, page.inner(CENTRE).point(pixel)):
            return
        elif math.dist(page.point(pixel), CENTRE) < _HIS_REACH:
            self.handle_key("d" if table.prize else " ")
        elif game := board.in_play(table):
            question_card.click(table, game, page.inner(CARD).point(pixel))
            for seat in game.seats:
                if seats.ASK_AGAIN.collidepoint(page.inner(corner(game, seat)).point(pixel)):
                    table.attempt(partial(table.ask_again, game, seat))

    def picture(self, layout: Layout) -> list[Sprite]:
        table, page, playing = self._table, layout.page, board.in_play(self._table)
        sprites = [
            *controls.draw(layout.controls, table.player),
            art.board(page.inner(CENTRE), circles=playing is not None),
            *wizard_view.draw(layout.wizard_view, table.player),
            *board.draw(page.inner(CENTRE), table),
            *self._caption(page),
            *prompt_panel.commentary(page, table.news),
            *prompt_panel.draw(page, prompt(table), table.refusal, table.marking),
            *(
                question_card.draw(page.inner(CARD), table, playing)
                if playing
                else question_card.close_up(page.inner(CARD), table)
            ),
        ]
        if game := table.game:
            heading = label(page, Rect(PILE.left, PILE.top + 10, PILE.width, 24), "The pile", 15, MUTED)
            sprites += [plate(page, PILE, PANEL, EDGE, 18), heading]
            for seat in game.seats:
                sprites += seats.draw(page.inner(corner(game, seat)), game, seat)
                sprites += (
                    plate(page, Rect(x - 6, y - 6, 12, 12), WELL, radius=5) for x, y in _sockets(game, seat)
                )
            for seat in game.seats:
                sprites += self._gems(page, game, seat)[0 if playing else len(seat.circles) :]
        return sprites

    def _caption(self, page: CoordinateFrame) -> list[Sprite]:
        player, game = self._player, self._table.game
        # Left up, the last answer would seem to be about the next question.
        stale = game and game.step in ("draw", "choose", "guess", "secrets", "ask")
        words = (
            "" if stale and not player.observed.speaking(player.now) else player.observed.words(player.now)
        )
        return [
            plate(page, CAPTION, WELL, EDGE),
            label(page, WORDS, words or stage_direction(player), 18, CREAM if words else MUTED),
        ]

    def _gems(self, page: CoordinateFrame, game: Game, seat: Seat) -> list[Sprite]:
        """Board, hand, pile: in this order, a move changes the place of only the gems that are moved."""
        origin = CoordinateFrame(0, 0, 1)
        places = [
            *(origin.inner(CENTRE).pixel(board.gem_place(game, seat, circle)) for circle in seat.circles),
            *(origin.inner(corner(game, seat)).pixel(seats.gem_place(nth)) for nth in range(seat.in_hand)),
            *_sockets(game, seat)[GEMS_EACH - seat.in_pile :],
        ]
        return [
            art.gem(page, self._animator.towards((seat.gem, nth), place, self._player.now), seat.gem)
            for nth, place in enumerate(places)
        ]


def _sockets(game: Game, seat: Seat) -> list[Point]:
    """A row of the pile."""
    y = PILE.centery + 14 + 44 * (game.seats.index(seat) - (len(game.seats) - 1) / 2)
    return [(PILE.left + 32 + 38 * nth, y) for nth in range(GEMS_EACH)]


def corner(game: Game, seat: Seat) -> Point:
    """Clockwise, and two players face each other."""
    return _CORNERS[game.seats.index(seat) * (2 if len(game.seats) == 2 else 1)]
