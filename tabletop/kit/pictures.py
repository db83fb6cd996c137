"""Layers of SVG files, as drawings in flat colour.

Flat, because ReportLab gives a reusable form neither gradients nor transparency.
"""

from copy import deepcopy
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from reportlab.graphics.shapes import Drawing
from svglib.svglib import svg2rlg

from tabletop.kit.palette import DUSK, mix, pale

ART = Path(__file__).parents[1] / "art"

_SVG = "{http://www.w3.org/2000/svg}"


def load(file: Path, layers: tuple[str, ...], low_ink: bool) -> Drawing:
    """One unit of the drawing is one of the file, and the file's origin is at (0, 1)."""
    source = ElementTree.parse(file).getroot()
    root = Element(f"{_SVG}svg", width="1pt", height="1pt", viewBox="0 0 1 1")
    root.extend(source.findall(f"{_SVG}defs"))
    group = ElementTree.SubElement(root, f"{_SVG}g", {k: v for k, v in source.items() if k != "viewBox"})
    by_name = {layer.get("id"): layer for layer in source}
    group.extend(deepcopy(by_name[name]) for name in layers)
    _expand(root)
    _flatten(root)
    if low_ink:
        _wash(root)
        group.attrib = {"stroke-width": "1.2"} | group.attrib | {"stroke": DUSK}
    drawing = svg2rlg(BytesIO(ElementTree.tostring(root)))
    assert drawing
    return drawing


def _expand(root: Element) -> None:
    """Put a copy in place of each `use`, which svglib would leave out."""
    originals = {f"#{element.get('id')}": element for element in root.iter()}
    while (use := root.find(f".//{_SVG}use")) is not None:
        use.tag = f"{_SVG}g"
        use.append(deepcopy(originals[use.attrib.pop("href")]))
        shift = f"translate({use.attrib.pop('x', 0)} {use.attrib.pop('y', 0)})"
        use.set("transform", f"{use.get('transform', '')} {shift}".strip())


def _flatten(root: Element) -> None:
    """A gradient becomes its mean colour. What is translucent is only light or shade, and is left out."""
    means = {
        f"url(#{gradient.get('id')})": mix([stop.attrib["stop-color"] for stop in gradient])
        for gradient in root.iter()
        if gradient.tag.endswith("Gradient")
    }
    blushes = {f"url(#{glow.get('id')})" for glow in root.iterfind(".//*[@stop-opacity]/..")}
    for element in root.iter():
        if element.get("opacity") or element.get("fill") in blushes:
            element.set("display", "none")
        if element.attrib.pop("fill-opacity", None):
            element.set("fill", "none")
        element.attrib |= {key: means[value] for key, value in element.items() if value in means}


def _wash(root: Element) -> None:
    for element in root.iter():
        if (fill := element.get("fill", "")).startswith("#"):
            element.set("fill", pale(fill))
        if element.get("stroke") in ("#f7d37e", "#fff3d9"):
            element.set("stroke", DUSK)
