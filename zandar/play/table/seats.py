"""A player's corner: her name, her gems, her YES/NO token and her ASK AGAIN card."""

from pygame import Rect

from tabletop.pieces import GEMS_EACH
from tabletop.rules import Game, Seat
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.lettering import label
from zandar.play.paint import CREAM, EDGE, GOLD, MUTED, PANEL, RUBY, TEAL, WELL, layer, plate
from zandar.play.table import art

BOUNDS = Rect(0, 0, 216, 176)
NAME = Rect(36, 6, 172, 42)
TOKEN = Rect(16, 100, 68, 68)
ASK_AGAIN = Rect(100, 104, 100, 60)

_HAND = Rect(10, 50, 128, 42)
_TOKENS = {
    None: ("YES NO", 13, WELL, MUTED),
    "pass": ("no guess", 14, WELL, CREAM),
    "hidden": ("?", 36, EDGE, GOLD),
    "yes": ("YES", 22, TEAL, CREAM),
    "no": ("NO", 22, RUBY, CREAM),
}


def draw(frame: CoordinateFrame, game: Game, seat: Seat) -> list[Sprite]:
    token = game.token(seat)
    text, size, fill, ink = _TOKENS[token]
    leads = seat is game.asker
    return [
        plate(frame, BOUNDS, "#33246b" if leads else PANEL, GOLD if leads else EDGE, 18),
        art.gem(frame.inner((22, NAME.centery), 0.6), (0, 0), seat.gem),
        label(frame, NAME, seat.name, 21, GOLD if leads else CREAM),
        plate(frame, _HAND, WELL, radius=12),
        *([] if seat.in_hand else [label(frame, _HAND, "no gems", 14, MUTED)]),
        label(frame, Rect(140, 49, 70, 26), f"{len(seat.circles)} of {GEMS_EACH}", 19),
        label(frame, Rect(140, 72, 70, 20), "placed", 13, MUTED),
        plate(frame, TOKEN, fill, EDGE if fill == WELL else GOLD, 33),
        label(frame, TOKEN.inflate(-18 if token else -32, -14), text, size, ink),
        *_ask_again_card(frame, seat),
    ]


def gem_place(nth: int) -> Point:
    return _HAND.left + 19 + 22.5 * nth, _HAND.centery + 1


def _ask_again_card(frame: CoordinateFrame, seat: Seat) -> list[Sprite]:
    if seat.can_ask_again:
        words = label(frame, ASK_AGAIN.inflate(-24, -8), "ASK AGAIN", 17, RUBY)
        return [plate(frame, ASK_AGAIN, CREAM, GOLD, 8), words]
    return [
        plate(frame, ASK_AGAIN, WELL, EDGE, 8),
        layer(frame.inner(ASK_AGAIN.center, 0.16), "fittings", "back"),
    ]
