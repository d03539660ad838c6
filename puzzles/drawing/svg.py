"""A scene as SVG."""

from collections.abc import Collection
from html import escape

from puzzles.board import Cell
from puzzles.drawing.scene import build_scene
from puzzles.drawing.shapes import Box, Label, Point, Polygon, Scene, Shape, Stroke
from puzzles.position import Move, Position


def as_svg(
    position: Position,
    *,
    move: Move | None = None,
    marked: Collection[Cell] = (),
    colour: bool = True,
    times: bool = False,
    lang: str = "en",
) -> str:
    """The picture of `position`, with `move` about to be made and the `marked` cells highlighted."""
    return render_svg(
        build_scene(position, move=move, marked=marked, monochrome=not colour, times=times, lang=lang)
    )


def render_svg(scene: Scene, font: str = "Helvetica, Arial, sans-serif") -> str:
    """There are no ids and no style sheet, so many pictures can share one web page."""
    root = _attributes(
        xmlns="http://www.w3.org/2000/svg",
        width=scene.width,
        height=scene.height,
        viewBox=f"0 0 {_number(scene.width)} {_number(scene.height)}",
        role="img",
        font_family=font,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    title = f"<title>{escape(scene.title)}</title>"
    return "\n".join([f"<svg {root}>", title, *map(_element, scene.shapes), "</svg>\n"])


def _element(shape: Shape) -> str:
    match shape:
        case Box(rect, fill, radius, border, border_width):
            attributes = _attributes(
                **rect._asdict(),
                rx=radius or None,
                fill=fill or "none",
                stroke=border,
                stroke_width=border_width if border else None,
            )
            return f"<rect {attributes}/>"
        case Polygon(points, fill):
            return f"<polygon {_attributes(points=_points(points), fill=fill)}/>"
        case Stroke(points, colour, width):
            attributes = _attributes(points=_points(points), fill="none", stroke=colour, stroke_width=width)
            return f"<polyline {attributes}/>"
        case Label((x, y), text, size, colour, anchor, bold):
            attributes = _attributes(
                x=x,
                y=y,
                font_size=size,
                font_weight="bold" if bold else None,
                text_anchor=anchor,
                fill=colour,
            )
            return f"<text {attributes}>{escape(text)}</text>"


def _attributes(**values: str | float | None) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in values.items()
        if value is not None
    )


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    # The first rounding hides the last bits of sin and cos, which differ between machines.
    return f"{round(round(value, 6), 1):g}"
