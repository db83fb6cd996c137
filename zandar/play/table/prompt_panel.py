"""The prompt with its buttons, and the commentary beside it."""

from collections.abc import Reversible

import pygame
from pygame import Rect

from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.lettering import keycap, label
from zandar.play.paint import CREAM, EDGE, GOLD, MUTED, PANEL, RUBY, TEAL, WELL, plate
from zandar.play.table.prompts import Prompt

NEWS = Rect(16, 628, 364, 156)
PROMPT = Rect(392, 628, 872, 156)
TEXT = Rect(412, 636, 832, 58)

_BUTTONS = Rect(404, 698, 848, 54)
_FOOT = Rect(412, 754, 832, 26)
_GAP = 10
_ALARM = "#ff9db0"
_SECRET = ("YES: left click here, or press 1", "NO: right click here, or press 2")
_MARKING = "Click a disk, or move the mark with the arrows."


def buttons(prompt: Prompt) -> list[tuple[Rect, str, str]]:
    """Each one's box, label and key. A secret has one button, or the pointer would give it away."""
    offers = [(choice.label, choice.key) for choice in prompt.offers]
    if prompt.secret:
        offers[:2] = [(_SECRET[0], "")]
    widths = [max(220, 110 + 9 * len(text)) for text, _ in offers]
    gaps = _GAP * (len(offers) - 1)
    if sum(widths) + gaps > _BUTTONS.width:
        widths = [(_BUTTONS.width - gaps) // len(offers)] * len(offers)
    left, found = _BUTTONS.centerx - (sum(widths) + gaps) // 2, []
    for width, (text, key) in zip(widths, offers, strict=True):
        found.append((Rect(left, _BUTTONS.top, width, _BUTTONS.height), text, key))
        left += width + _GAP
    return found


def key_for(prompt: Prompt, point: Point, button: int) -> str:
    """The key that a click stands for, if any."""
    for box, _, key in buttons(prompt):
        if box.collidepoint(point):
            meanings = {pygame.BUTTON_LEFT: key or "1", pygame.BUTTON_RIGHT: "" if key else "2"}
            return meanings.get(button, "")
    return ""


def draw(frame: CoordinateFrame, prompt: Prompt, refusal: str, marking: bool) -> list[Sprite]:
    caps = {choice.key: choice.keycap for choice in prompt.offers}
    words = TEXT if caps else TEXT.union(_BUTTONS).move(0, 12)
    sprites = [plate(frame, PROMPT, PANEL, GOLD, 18), label(frame, words, prompt.text, 21, GOLD)]
    for box, text, key in buttons(prompt):
        colour = RUBY if text == "NO" or text.endswith(("ASK AGAIN", "REPEAT")) else TEAL if key else EDGE
        sprites += [
            plate(frame, box.move(0, 3), WELL, radius=13),
            plate(frame, box, colour, radius=13),
            *(_legend(frame, box, text, caps[key]) if key else _secret_legend(frame, box)),
        ]
    return [*sprites, label(frame, _FOOT, refusal or _MARKING * marking, 17, _ALARM if refusal else MUTED)]


def _legend(frame: CoordinateFrame, box: Rect, text: str, cap: str) -> list[Sprite]:
    room = 28 + 10 * len(cap)
    return [
        label(frame, Rect(box.left + 8, box.top + 3, box.width - room - 16, box.height - 6), text, 18),
        *keycap(frame, (box.right - room / 2 - 6, box.centery), cap),
    ]


def _secret_legend(frame: CoordinateFrame, box: Rect) -> list[Sprite]:
    """One over the other, since side by side they would look like two buttons."""
    return [label(frame, box.move(0, 23 * row - 11), text, 17) for row, text in enumerate(_SECRET)]


def commentary(frame: CoordinateFrame, news: Reversible[str]) -> list[Sprite]:
    """The latest line is at the bottom, under as many older ones as there is room for."""
    sprites, bottom = [plate(frame, NEWS, WELL, EDGE, 18)], NEWS.bottom - 10.0
    for age, text in enumerate(reversed(news)):
        image = label(frame, Rect(0, 0, NEWS.width - 28, 44), text, 15, MUTED if age else CREAM).image
        height = image.get_height() / frame.scale + 3
        if bottom - height < NEWS.top + 6:
            break
        sprites.append(frame.centred(image, (NEWS.centerx, bottom - height / 2)))
        bottom -= height
    return sprites
