"""A scene as PNG."""

from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from puzzles.drawing.shapes import Box, Label, Point, Polygon, Rect, Scene, Shape, Stroke, sans_file

_PIXELS_PER_UNIT = 1.5
_OVERSAMPLING = 3  # Pillow does not antialias shapes, so they are drawn large and then reduced
_SCALE = _PIXELS_PER_UNIT * _OVERSAMPLING
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def render_png(scene: Scene) -> bytes:
    image = Image.new("RGB", (ceil(scene.width * _SCALE), ceil(scene.height * _SCALE)), "white")
    canvas = ImageDraw.Draw(image)
    for shape in scene.shapes:
        _draw(canvas, shape)
    stream = BytesIO()
    image.reduce(_OVERSAMPLING).save(stream, "PNG")
    return stream.getvalue()


def _draw(canvas: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Box(rect, fill, radius, border, border_width):
            # Pillow draws a border inside the edge, and a scene centres it on the edge.
            out = border_width / 2 if border else 0
            rounding = round((radius + out) * _SCALE) if radius else 0
            canvas.rounded_rectangle(
                _corners(rect.grown(out)), rounding, fill, border, round(2 * out * _SCALE)
            )
        case Polygon(points, fill):
            canvas.polygon(list(map(_scaled, points)), fill)
        case Stroke(points, colour, width):
            canvas.line(list(map(_scaled, points)), colour, round(width * _SCALE))
            for point in points:
                canvas.ellipse(_corners(Rect.around(point, width, width)), colour)
        case Label(at, text, size, colour, anchor, bold):
            # The built-in font has no bold face, so an outline thickens it.
            thickening = round(size * _SCALE * (0.025 if bold else 0.008))
            font = _font(round(size * _SCALE), text.isascii())
            canvas.text(_scaled(at), text, colour, font, _ANCHORS[anchor], stroke_width=thickening)


@lru_cache(maxsize=32)
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size) if is_ascii else ImageFont.truetype(sans_file(bold=False), size)


def _scaled(point: Point) -> tuple[int, int]:
    return round(point[0] * _SCALE), round(point[1] * _SCALE)


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    right, bottom = _scaled(rect.at(1, 1))
    return *_scaled(rect.at(0, 0)), right - 1, bottom - 1
