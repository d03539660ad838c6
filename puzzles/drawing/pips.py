"""The shape of each suit. They are polygons, since a font may lack the glyphs."""

from math import cos, sin, tau

from puzzles.drawing.shapes import Colour, Point, Polygon

_ANGLES = [tau * step / 28 for step in range(28)]


def _heart(t: float) -> Point:
    height = 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)
    return 1.05 * sin(t) ** 3, -(height + 2.5) / 15


_OUTLINES: dict[str, list[Point]] = {
    "R": [_heart(angle) for angle in _ANGLES],
    "Y": [(0, -1.15), (0.85, 0), (0, 1.15), (-0.85, 0)],
    "G": [(0, -1), (1.05, 0.88), (-1.05, 0.88)],
    "B": [(0.92 * cos(angle), 0.92 * sin(angle)) for angle in _ANGLES],
}


def pip(suit: str, centre: Point, radius: float, colour: Colour) -> Polygon:
    """A red heart, a yellow diamond, a green triangle or a blue circle."""
    return Polygon(
        tuple((centre[0] + x * radius, centre[1] + y * radius) for x, y in _OUTLINES[suit]), colour
    )
