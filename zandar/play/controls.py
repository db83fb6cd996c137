"""The panel on the left: the switch, the buttons and the room's dimmer."""

from pygame import Rect

from zandar.play.canvas import CoordinateFrame, Point, Sprite
from zandar.play.keys import SLIDES
from zandar.play.lettering import keycap, label
from zandar.play.paint import CREAM, EDGE, GOLD, MUTED, PANEL, RUBY, TEAL, WELL, layer, plate
from zandar.play.player_input import LUX, POSITIONS, PlayerInput

BOUNDS = Rect(0, 0, 288, 752)
SWITCH = Rect(24, 176, 240, 116)
WAVE = Rect(24, 336, 240, 64)
REPEAT = Rect(24, 416, 240, 64)
DIMMER = Rect(56, 560, 176, 44)
QUIT = Rect(84, 692, 120, 40)


def draw(frame: CoordinateFrame, player: PlayerInput) -> list[Sprite]:
    return [
        plate(frame, BOUNDS, PANEL, EDGE, 22),
        layer(frame.inner((144, 72)), "fittings", "title"),
        *_switch(frame, player),
        *button(
            frame,
            WAVE,
            "WAVE",
            "Space",
            TEAL,
            down=bool(player.current_wave and not player.current_wave.disk),
        ),
        *button(frame, REPEAT, "REPEAT", "R", RUBY, down=player.rig.panel.pressed),
        *_dimmer(frame, player),
        *keycap(frame, (QUIT.left + 32, QUIT.centery), "Q"),
        label(frame, Rect(QUIT.left + 52, QUIT.top, 52, QUIT.height), "Quit", 16, MUTED),
    ]


def grab(player: PlayerInput, point: Point) -> Rect | None:
    """The mouse's button goes down. Gives the control that it now holds."""
    held = next((box for box in (SWITCH, WAVE, REPEAT, DIMMER) if box.collidepoint(point)), None)
    if held is WAVE:
        player.wave()
    elif held is REPEAT:
        player.press()
    elif DIMMER.inflate(88, 0).collidepoint(point) and held is None:
        player.dim(player.dimmer + (1 if point[0] > DIMMER.centerx else -1))
    drag(player, held, point)
    return held


def drag(player: PlayerInput, held: Rect | None, point: Point) -> None:
    if held is SWITCH:
        player.slide(POSITIONS[_nearest_stop(SWITCH, len(POSITIONS), point)])
    elif held is DIMMER:
        player.dim(_nearest_stop(DIMMER, len(LUX), point))


def button(frame: CoordinateFrame, box: Rect, name: str, key: str, colour: str, down: bool) -> list[Sprite]:
    top = Rect(box.left, box.top + 5 * down, box.width, box.height - 6)
    return [
        plate(frame, top.move(0, box.bottom - top.bottom), WELL),
        plate(frame, top, colour, GOLD if down else colour),
        label(frame, Rect(top.left + 8, top.top, top.width - 84, top.height), name, 21),
        *keycap(frame, (top.right - 26 - 5 * len(key), top.centery), key),
    ]


def heading(frame: CoordinateFrame, y: int, text: str) -> Sprite:
    return label(frame, Rect(12, y, BOUNDS.width - 24, 24), text, 15, MUTED)


def _switch(frame: CoordinateFrame, player: PlayerInput) -> list[Sprite]:
    y = SWITCH.centery - 2
    sprites = [
        heading(frame, SWITCH.top - 34, "His switch"),
        plate(frame, Rect(SWITCH.left + 18, y - 14, SWITCH.width - 36, 28), WELL, EDGE, 13),
    ]
    for stop, (key, position) in enumerate(SLIDES.items()):
        x, here = _stop(SWITCH, len(SLIDES), stop), position == player.rig.panel.position
        sprites += [
            label(frame, Rect(x - 44, SWITCH.top, 88, 26), position.upper(), 16, GOLD if here else CREAM),
            layer(frame.inner((x, y), 0.22), "fittings", "knob") if here else _notch(frame, x, y),
            *keycap(frame, (x, SWITCH.bottom - 14), key.upper()),
        ]
    return sprites


def _dimmer(frame: CoordinateFrame, player: PlayerInput) -> list[Sprite]:
    y, stops = DIMMER.centery, [_stop(DIMMER, len(LUX), stop) for stop in range(len(LUX))]
    return [
        heading(frame, DIMMER.top - 30, "Light in the room"),
        plate(frame, Rect(DIMMER.left + 4, y - 9, DIMMER.width - 8, 18), WELL, EDGE, 8),
        *(_notch(frame, x, y) for x in stops),
        layer(frame.inner((stops[player.dimmer], y), 0.15), "fittings", "knob"),
        *keycap(frame, (DIMMER.left - 18, y), "\N{EN DASH}"),
        *keycap(frame, (DIMMER.right + 18, y), "+"),
        label(frame, DIMMER.move(0, 36), f"{LUX[player.dimmer]} lux", 16),
    ]


def _notch(frame: CoordinateFrame, x: int, y: int) -> Sprite:
    return plate(frame, Rect(x - 4, y - 4, 8, 8), EDGE, radius=3)


def _stop(box: Rect, stops: int, stop: int) -> int:
    return round(box.left + (stop + 0.5) * box.width / stops)


def _nearest_stop(box: Rect, stops: int, point: Point) -> int:
    return min(range(stops), key=lambda stop: abs(_stop(box, stops, stop) - point[0]))
