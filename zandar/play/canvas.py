"""A picture as a list of sprites, and the canvas that repaints only what has changed in it."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

Point = tuple[float, float]


class Sprite(NamedTuple):
    """An image at a place. Images are compared by identity, so they come from caches and never change."""

    image: Surface
    corner: tuple[int, int]
    blend: int = 0

    @property
    def rect(self) -> Rect:
        return self.image.get_rect(topleft=self.corner)


class CoordinateFrame(NamedTuple):
    """Where a drawing's own units lie on the screen. Frames nest, so a part can be put anywhere."""

    x: float
    y: float
    scale: float

    def inner(self, origin: Point, scale: float = 1.0) -> "CoordinateFrame":
        return CoordinateFrame(
            self.x + origin[0] * self.scale, self.y + origin[1] * self.scale, self.scale * scale
        )

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self.x + point[0] * self.scale), round(self.y + point[1] * self.scale)

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.x) / self.scale, (pixel[1] - self.y) / self.scale

    def centred(self, image: Surface, point: Point) -> Sprite:
        return Sprite(image, image.get_rect(center=self.pixel(point)).topleft)


class Canvas:
    """Paints sprites on the display, only where they differ from the last frame."""

    def __init__(self) -> None:
        self._shown: set[Sprite] = set()

    def forget(self) -> None:
        """Paint everything next time."""
        self._shown = set()

    def show(self, picture: Iterable[Sprite]) -> None:
        screen = pygame.display.get_surface()
        sprites = list(picture)
        changed = [sprite.rect for sprite in self._shown.symmetric_difference(sprites)]
        self._shown = set(sprites)
        if screen is None or not changed:
            return
        area = changed[0].unionall(changed).clip(screen.get_rect())
        screen.set_clip(area)
        for sprite in sprites:
            screen.blit(sprite.image, sprite.corner, special_flags=sprite.blend)
        pygame.display.update(area)
