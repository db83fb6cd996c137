"""The panel on the right: the 24 disks, and a close look at one of them."""

import pygame
from pygame import Rect, Surface

from tabletop.disks import SUBJECTS
from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.controls import button, heading
from zandar.play.lettering import keycap, label
from zandar.play.paint import CREAM, EDGE, MUTED, PANEL, RUBY, TEAL, WELL, layer, plate
from zandar.play.player_input import COLUMNS, PlayerInput

BOUNDS = Rect(0, 0, 288, 752)
PLACES = [Rect(24 + 60 * (n % COLUMNS), 50 + 56 * (n // COLUMNS), 60, 56) for n in range(len(SUBJECTS))]
WAVE = Rect(24, 446, 240, 64)
CLOSE_UP = Rect(44, 528, 200, 200)
SUBJECT = CLOSE_UP.inflate(-56, -106)

_TURNING = 0.5


def draw(frame: CoordinateFrame, player: PlayerInput) -> list[Sprite]:
    turned = player.observed.turned(player.now)
    ring = Rect(0, 0, 60, 60)
    ring.center = PLACES[player.place].center
    sprites = [
        plate(frame, BOUNDS, PANEL, EDGE, 22),
        heading(frame, 18, "Fortune disks"),
        plate(frame, ring, WELL, CREAM, 29),
    ]
    for box, disk in zip(PLACES, player.disks, strict=True):
        if not (player.current_wave and player.current_wave.disk == disk):
            sprites.append(layer(frame.inner(box.center, 0.24), "fittings", _side(disk in turned)))
            if disk in turned:
                sprites.append(label(frame, box, str(list(turned).index(disk) + 1), 18, RUBY))
    return [
        *sprites,
        *keycap(frame, (106, 414), "Arrows"),
        label(frame, Rect(150, 400, 76, 28), "choose", 16, MUTED),
        *button(
            frame, WAVE, "WAVE DISK", "D", TEAL, down=bool(player.current_wave and player.current_wave.disk)
        ),
        *_close_up(frame, player, turned),
    ]


def click(player: PlayerInput, point: Point) -> None:
    for place, box in enumerate(PLACES):
        if box.collidepoint(point):
            player.choose(place)
            if player.disk not in player.observed.turned(player.now):
                player.wave(player.disk)
    if WAVE.collidepoint(point) or CLOSE_UP.collidepoint(point):
        player.wave(player.disk)


def _close_up(frame: CoordinateFrame, player: PlayerInput, turned: dict[int, float]) -> list[Sprite]:
    """The chosen disk. One just read stays until the next wave, in case another was chosen meanwhile."""
    disk, speech = player.disk, player.observed.speech
    if disk not in turned and speech:
        disk = next((read for read, when in turned.items() if when == speech.ends), disk)
    return large_disk(frame.inner(CLOSE_UP.center), disk, player.now - turned.get(disk, player.now))


def large_disk(frame: CoordinateFrame, disk: int, turned_for: float) -> list[Sprite]:
    """About the frame's origin. It is face down at 0 seconds, and then turns over."""
    turn = min(turned_for / _TURNING, 1.0)
    sides = [layer(frame, "fittings", _side(turn > 0.5))]
    if turn > 0.5:
        sides.append(
            label(frame, SUBJECT.move(-CLOSE_UP.centerx, -CLOSE_UP.centery), SUBJECTS[disk], 25, PANEL)
        )
    if turn in (0, 1):
        return sides
    return [frame.centred(_narrowed(side.image, abs(2 * turn - 1)), (0, 0)) for side in sides]


def _side(face_up: bool) -> str:
    return "face" if face_up else "back"


def _narrowed(image: Surface, share: float) -> Surface:
    return pygame.transform.smoothscale(image, (max(1, round(image.get_width() * share)), image.get_height()))
