"""The window: where each part lies in it, and which part gets each event."""

from collections.abc import Iterable

import pygame
from pygame import Rect
from pygame.event import Event

from zandar.play import controls, keys, tray, wizard_view
from zandar.play.canvas import Canvas, CoordinateFrame, Point, Sprite
from zandar.play.hints import hint
from zandar.play.lettering import label
from zandar.play.light import ambient
from zandar.play.paint import CREAM, EDGE, GOLD, MUTED, WELL, layer, plate, solid
from zandar.play.player_input import PlayerInput

PAGE = Rect(0, 0, 1280, 800)
CAPTION = Rect(328, 644, 624, 94)
WORDS = CAPTION.inflate(-32, -12)
HINT = Rect(316, 744, 648, 36)

_WALL = (24, 17, 52)
_SMALLEST_SCALE = 0.2
_NAMED_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_RETURN: keys.ENTER,
    pygame.K_KP_ENTER: keys.ENTER,
}


class Layout:
    """The page, as large as fits, in the middle of the window."""

    def __init__(self, size: tuple[int, int]) -> None:
        scale = max(min(size[0] / PAGE.width, size[1] / PAGE.height), _SMALLEST_SCALE)
        self.size = size
        self.page = CoordinateFrame(
            (size[0] - PAGE.width * scale) // 2, (size[1] - PAGE.height * scale) // 2, scale
        )
        self.controls = self.page.inner((24, 24))
        self.wizard_view = self.page.inner((PAGE.centerx, 10), 0.9)
        self.tray = self.page.inner((PAGE.right - 24 - tray.BOUNDS.width, 24))


class Window:
    """The graphical view of the unit. pygame's display must be initialised first."""

    def __init__(self, player: PlayerInput, muted: bool) -> None:
        self._player = player
        self._canvas = Canvas()
        self._held: Rect | None = None
        self._repeat_key: int | None = None
        desktop = Layout(pygame.display.get_desktop_sizes()[0])
        size = CoordinateFrame(0, 0, min(1.0, 0.85 * desktop.page.scale)).pixel(PAGE.size)
        pygame.display.set_caption("Zandar (no sound device: captions only)" if muted else "Zandar")
        pygame.display.set_icon(layer(CoordinateFrame(0, 0, 0.32), "fittings", "back").image)
        pygame.display.set_allow_screensaver(True)
        pygame.display.set_mode(size, pygame.RESIZABLE)

    @property
    def layout(self) -> Layout:
        return Layout(pygame.display.get_window_size())

    def run(self, ticks: Iterable[float]) -> None:
        for seconds in ticks:
            self.advance(seconds)
            if not all(self._handle(event) for event in pygame.event.get()):
                return
            self._canvas.show([self._wall(), *self.picture(self.layout)])

    def advance(self, seconds: float) -> None:
        self._player.advance(seconds)

    def handle_key(self, key: str) -> None:
        keys.handle_key(self._player, key)

    def click(self, layout: Layout, pixel: Point, button: int) -> None:
        """On anything but the controls."""
        if button == pygame.BUTTON_LEFT:
            tray.click(self._player, layout.tray.point(pixel))
            if wizard_view.BOUNDS.collidepoint(layout.wizard_view.point(pixel)):
                self._player.wave()

    def picture(self, layout: Layout) -> list[Sprite]:
        player, page = self._player, layout.page
        words = player.observed.words(player.now)
        return [
            *controls.draw(layout.controls, player),
            *tray.draw(layout.tray, player),
            *wizard_view.draw(layout.wizard_view, player),
            plate(page, CAPTION, WELL, EDGE, 22),
            label(page, WORDS, words or stage_direction(player), 27, CREAM if words else MUTED),
            label(page, HINT, hint(player.observed, player.now), 18, GOLD),
        ]

    def _handle(self, event: Event) -> bool:
        """False if it is time to go."""
        match event.type:
            case pygame.QUIT:
                return False
            case pygame.KEYDOWN:
                return self._key_down(event)
            case pygame.KEYUP if event.key == self._repeat_key:
                self._player.release()
            case pygame.MOUSEBUTTONDOWN:
                return self._mouse_down(event.pos, event.button)
            case pygame.MOUSEMOTION:
                controls.drag(self._player, self._held, self.layout.controls.point(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                if self._held is controls.REPEAT:
                    self._player.release()
                self._held = None
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._canvas.forget()
        return True

    def _key_down(self, event: Event) -> bool:
        key = _NAMED_KEYS.get(event.key) or event.unicode.lower()
        if key == keys.REPEAT:
            self._repeat_key = event.key
            self._player.press()
        else:
            self.handle_key(key)
        return key != keys.QUIT

    def _mouse_down(self, pixel: Point, button: int) -> bool:
        layout = self.layout
        self.click(layout, pixel, button)
        if button != pygame.BUTTON_LEFT:
            return True
        self._held = controls.grab(self._player, layout.controls.point(pixel))
        return not controls.QUIT.collidepoint(layout.controls.point(pixel))

    def _wall(self) -> Sprite:
        red, green, blue = (channel * ambient(self._player.rig.room.lux) // 255 for channel in _WALL)
        return Sprite(solid(self.layout.size, (red, green, blue)), (0, 0))


def stage_direction(player: PlayerInput) -> str:
    return player.observed.noise(player.now) or (
        "(he sleeps)" if player.observed.mode == "off" else "(he waits)"
    )
