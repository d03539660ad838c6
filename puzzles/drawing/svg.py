"""A scene as SVG, and that as PNG."""

from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from puzzles.drawing.scene import build_scene
from puzzles.drawing.shapes import Box, Label, Point, Polygon, Scene, Shape, Stroke
from puzzles.position import Position

_PNG_PAGE = b"#set page(width: auto, height: auto, margin: 0pt); #image(bytes(sys.inputs.svg))"
_PNG_DPI = 144  # An SVG has 96 units to the inch, so each gets a pixel and a half.


def as_svg(position: Position, **shown: Any) -> str:
    """`shown` is as for `build_scene`."""
    return render_svg(build_scene(position, **shown))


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


def render_png(scene: Scene) -> bytes:
    import typst

    svg = render_svg(scene, "DejaVu Sans")
    return typst.compile(_PNG_PAGE, font_paths=fonts(), sys_inputs={"svg": svg}, format="png", ppi=_PNG_DPI)


def font_folder() -> Path:
    """It has DejaVu Sans as matplotlib ships it, so that nothing depends on the machine's fonts."""
    package = find_spec("matplotlib")
    return Path(str(package and package.origin)).parent / "mpl-data" / "fonts" / "ttf"


@cache
def fonts() -> Any:
    import typst

    return typst.Fonts(include_system_fonts=False, font_paths=[font_folder()])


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
