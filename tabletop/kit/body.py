"""The card body: flat on its sheets, and as it looks when it is made."""

from functools import partial

from tabletop.kit import body_artwork
from tabletop.kit.lettering import DISPLAY
from tabletop.kit.net import Edge, Face, Laid, Point, Vector, dot, unfold
from tabletop.kit.palette import CRIMSON, INK
from tabletop.kit.pen import Pen, polar
from tabletop.kit.shape import HEIGHT, Figures, Part, parts
from tabletop.kit.sheet import Sheet

# For each sheet: its parts, with where the first corner of each lies and how far it is turned.
LAYOUT: list[dict[str, tuple[Point, float]]] = [
    {"front": ((-6, -120), 90), "back": ((88, -120), 90)},
    {"lid": ((-60, 8), 0), "floor": ((-60, -126), 0)},
    {"cradle": ((-62, -100), 90), "post": ((0, -122), 0), "book": ((46, -10), 0)},
    {"wizard": ((-60, -102), 0)},
]

_KEY = "Cut solid lines and crossed holes; score dashed lines; glue lettered tabs, but tape F."
_CAPTIONS = {
    "front": "Walls: front and right",
    "back": "Walls: back and left",
    "lid": "Lid",
    "floor": "Floor",
    "cradle": "Cradle",
    "post": "Lectern",
    "book": "Book",
    "wizard": "The wizard",
}
_TURN, _TILT = 24, 16


def sheets(figures: Figures) -> list[Sheet]:
    return [Sheet("Body", "card", _KEY, partial(_sheet, figures=figures, places=places)) for places in LAYOUT]


def assembled(pen: Pen, figures: Figures) -> None:
    """Seen from the front, a little to the right and above, with the middle of the floor at the origin."""
    (cos, sin), (level, rise) = polar(1, _TURN), polar(1, _TILT)
    right, up, towards = (cos, sin, 0), (-sin * rise, cos * rise, level), (sin * level, -cos * level, rise)

    def seen(point: Vector) -> Point:
        return dot(point, right), dot(point, up)

    def show(face: Face) -> None:
        along, upwards, out = face.axes()
        lowest = 0 if face.name in ("front", "right") else HEIGHT  # The lectern's root is under the lid.
        outline = [seen((x, y, max(z, lowest))) for x, y, z in face.corners]
        if dot(out, towards) > 0:
            with pen.inside(outline):
                pen.canvas.transform(*seen(along), *seen(upwards), *seen(face.corners[0]))
                body_artwork.paint(pen, face, figures)
        pen.polygon(outline, "" if dot(out, towards) > 0 else "#ecebf3", INK, 0.4)

    body = parts(figures)
    for name in "wizard", "lid", "front", "cradle", "post", "book":
        if name == "cradle":
            pen.picture("scenery/ball", *seen(figures.ball_centre), figures.ball)
        for face in body[name].faces:
            if name == "wizard" or dot(face.axes()[2], towards) > 0:
                show(face)


def _sheet(pen: Pen, figures: Figures, places: dict[str, tuple[Point, float]]) -> None:
    for name, (origin, degrees) in places.items():
        pen.stamp(f"body-{name}", partial(_part, name=name, figures=figures, origin=origin, degrees=degrees))


def _part(pen: Pen, name: str, figures: Figures, origin: Point, degrees: float) -> None:
    part = parts(figures)[name]
    net = list(unfold(part.faces, part.tabs, origin, degrees))
    folds = {edge for _, hinge in net if hinge for edge in (hinge, hinge[::-1])} | set(part.tabs)
    for laid, _ in net:
        with pen.at(laid.origin.real, laid.origin.imag, turn=laid.degrees):
            body_artwork.paint(pen, laid.face, figures)
    reach: list[Point] = []
    for laid, hinge in net:
        for edge in laid.face.edges():
            ends = [(end.real, end.imag) for end in map(laid.place, edge)]
            reach += _tab(pen, part, laid, edge) if edge in part.tabs else ends
            if edge == hinge or edge in part.tabs:
                pen.line(ends, "#e4e2ee", 0.3)  # So that the dashes show on a dark face.
                pen.line(ends, INK, 0.3, dash=(2, 1.5))
            elif edge not in folds:
                pen.line(ends, INK, 0.3)
    xs, ys = zip(*reach, strict=True)
    pen.text((min(xs) + max(xs)) / 2, max(ys) + 5, _CAPTIONS[name], 5, CRIMSON, DISPLAY)


def _tab(pen: Pen, part: Part, laid: Laid, edge: Edge) -> list[Point]:
    outline = laid.tab(edge, part.tab_depth)
    pen.polygon(outline, pen.ground("#ecebf3"))
    pen.line(outline, INK, 0.3)
    x, y = (sum(axis) / len(outline) for axis in zip(*outline, strict=True))
    pen.text(x, y, part.tabs[edge], 4, INK, DISPLAY)
    return outline
