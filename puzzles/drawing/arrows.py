"""Arrows from one card's place to another's."""

from collections.abc import Iterator, Sequence
from math import dist

from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Box, Label, Point, Polygon, Rect, Shape, Stroke

_WIDTH = 3.5
_HALO = 3  # a pale edge keeps an arrow clear over any card
_HEAD = 14
_MOST_BEND = 70


def arrows(steps: Sequence[tuple[Rect, Rect]], middle: Point | None, palette: Palette) -> Iterator[Shape]:
    """An arrow for each source and target, numbered if there are several.

    They bend towards `middle`, which keeps them inside the picture. With none they are straight.
    """
    curves = [_curve(source, target, middle) for source, target in steps]
    for curve in curves:
        yield from _arrow(curve, palette)
    for number, curve in enumerate(curves, 1):
        x, y = curve[0]
        size = 18 if len(curves) > 1 else 10
        yield Box(Rect.around((x, y), size, size), palette.move, size / 2, palette.card, 1.5)
        if len(curves) > 1:
            yield Label((x, y + 4.2), str(number), 12, palette.card, bold=True)


def _curve(source: Rect, target: Rect, middle: Point | None) -> list[Point]:
    """Points from just inside one card to just inside the other, so that both stay readable."""
    (x0, y0), (x2, y2) = source.centre, target.centre
    length = dist(source.centre, target.centre)
    side_x, side_y = (y0 - y2) / length, (x2 - x0) / length
    bend = min(0.4 * length, _MOST_BEND) if middle else 0
    if middle and side_x * (middle[0] - x0) + side_y * (middle[1] - y0) < 0:
        bend = -bend
    x1, y1 = (x0 + x2) / 2 + bend * side_x, (y0 + y2) / 2 + bend * side_y
    count = round(length / 3)
    points = [
        (
            (1 - t) ** 2 * x0 + 2 * t * (1 - t) * x1 + t * t * x2,
            (1 - t) ** 2 * y0 + 2 * t * (1 - t) * y1 + t * t * y2,
        )
        for t in (step / count for step in range(count + 1))
    ]
    inner_source, inner_target = source.grown(-3), target.grown(-10)
    return [point for point in points if not inner_source.holds(point) and not inner_target.holds(point)]


def _arrow(curve: list[Point], palette: Palette) -> Iterator[Shape]:
    tip = curve[-1]
    shaft = (curve[0], *(point for point in curve[1:] if dist(point, tip) >= _HEAD))
    x, y = shaft[-1]
    side_x, side_y = 0.48 * (y - tip[1]), 0.48 * (tip[0] - x)
    head = (tip, (x + side_x, y + side_y), (x - side_x, y - side_y))
    shaft = (*shaft[:-1:3], (x, y))  # the cut needed close points, but the eye does not
    yield Stroke(shaft, palette.card, _WIDTH + _HALO)
    yield Stroke((*head, tip), palette.card, _HALO)
    yield Stroke(shaft, palette.move, _WIDTH)
    yield Polygon(head, palette.move)
