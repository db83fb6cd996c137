"""Shapes and words, saved as SVG or PNG."""

import os
from collections.abc import Iterable
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple

ENDINGS = (".png", ".svg")

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

_FONT_SIZE = 12
_OVERSAMPLE = 4  # SDL puts each letter on a whole pixel, which spaces small text unevenly.


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    anchor: Anchor


class Drawing:
    def __init__(self, width: int, height: int) -> None:
        self._size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        self._shapes: list[str] = []
        self._labels: list[_Label] = []
        self.box((0, 0), (width, height), "#ffffff")

    def shape(self, outline: Iterable[Point], colour: str) -> None:
        """Filled and stroked, so that one with no area still shows as a line."""
        points = "L".join(f"{x:.1f},{y:.1f}" for x, y in outline)
        self._shapes.append(
            f'<path d="M{points}Z" fill="{colour}" stroke="{colour}" stroke-linejoin="round"/>'
        )

    def box(self, corner: Point, opposite: Point, colour: str) -> None:
        (left, top), (right, bottom) = corner, opposite
        self.shape([corner, (right, top), opposite, (left, bottom)], colour)

    def label(self, x: float, y: float, text: str, colour: str, anchor: Anchor = "start") -> None:
        """`y` is the middle of the line."""
        printable = "".join(char if char.isprintable() else "?" for char in text)
        self._labels.append(_Label(x, y, printable, colour, anchor))

    def save(self, path: Path) -> None:
        path.write_bytes(self._png() if path.suffix.lower() == ".png" else self._svg())

    def _svg(self) -> bytes:
        words = (
            f'<text x="{x:.1f}" y="{y + _FONT_SIZE / 3:.1f}" fill="{colour}" text-anchor="{anchor}">'
            f"{escape(text)}</text>"
            for x, y, text, colour, anchor in self._labels
        )
        font = f'font-family="sans-serif" font-size="{_FONT_SIZE}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {self._size} {font}>'
        return "\n".join([opening, *self._shapes, *words, "</svg>\n"]).encode()

    def _png(self) -> bytes:
        """pygame renders the shapes of an SVG, but not its text."""
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        image = pygame.image.load(BytesIO(self._svg()), "drawing.svg")
        pygame.font.init()
        font = pygame.font.Font(None, round(1.5 * _FONT_SIZE * _OVERSAMPLE))  # Its own font runs small.
        for x, y, text, colour, anchor in self._labels:
            ink = pygame.transform.smoothscale_by(font.render(text, True, colour), 1 / _OVERSAMPLE)
            left = x - ink.get_width() * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            image.blit(ink, (left, y - ink.get_height() / 2 + 1))
        png = BytesIO()
        pygame.image.save(image, png, "drawing.png")
        return png.getvalue()
