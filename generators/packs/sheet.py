"""Pages of a PDF, with text and scenes on them. As in a scene, y grows downwards. Units are points."""

import io
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from puzzles.drawing.shapes import Box, Label, Point, Polygon, Scene, Shape, Stroke
from puzzles.errors import OptionError, quoted
from puzzles.language import say

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
MARGIN = 42
_LONGEST_TITLE = 80
_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


def title_font(title: str) -> str:
    """A font that has every letter of the user's `title`."""
    if len(title) > _LONGEST_TITLE:
        raise OptionError(say("generators.pack.long_title", most=_LONGEST_TITLE, length=len(title)))
    if title.isascii() and title.isprintable():
        return BOLD
    font = _wide_font()
    for letter in title:
        if not letter.isprintable() or ord(letter) not in font.face.charToGlyph:
            raise OptionError(say("generators.pack.no_glyph", letter=quoted(letter)))
    return str(font.fontName)


def body_font(text: str) -> str:
    return PLAIN if text.isascii() else str(_wide_font().fontName)


@cache
def _wide_font() -> Any:
    """The fonts built into PDF have no Cyrillic or Greek. matplotlib ships one that has."""
    package = find_spec("matplotlib")
    folder = Path(str(package and package.origin)).parent
    font = TTFont("DejaVuSans-Bold", folder / "mpl-data" / "fonts" / "ttf" / "DejaVuSans-Bold.ttf")
    registerFont(font)
    return font


def wrapped(text: str, size: float, width: float, font: str = PLAIN) -> list[str]:
    return list(simpleSplit(text, font, size, width))


def fitting_size(text: str, font: str, size: float, width: float) -> float:
    return min(size, size * width / max(1.0, float(stringWidth(text, font, size))))


class Sheet:
    """Places are measured from the top left corner inside the margins."""

    def __init__(self, title: str, paper: str) -> None:
        self._paper = A4 if paper == "a4" else LETTER
        self._title, self._bytes, self._started = title, io.BytesIO(), False
        self.width: float = self._paper[0] - 2 * MARGIN
        self.height: float = self._paper[1] - 2 * MARGIN - 12
        # `invariant` leaves the time out, so that the same puzzles give the same bytes.
        self._canvas = Canvas(self._bytes, self._paper, invariant=True, pageCompression=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("opencards")

    def new_page(self, bookmark: str | None = None) -> None:
        if self._started:
            self._canvas.showPage()
        self._started = True
        font, foot = title_font(self._title), self.height + 22
        self.text((0, foot), self._title, fitting_size(self._title, font, 7, self.width - 40), font)
        self.text((self.width, foot), str(self._canvas.getPageNumber()), 9, anchor="end")
        if bookmark:
            self._canvas.bookmarkPage(bookmark)
            self._canvas.addOutlineEntry(bookmark, bookmark)

    def text(self, at: Point, text: str, size: float, font: str = PLAIN, anchor: str = "start") -> None:
        """`at` is on the baseline. The text is set as it is, with no markup."""
        x = at[0] - _SHARE_BEFORE_ANCHOR[anchor] * stringWidth(text, font, size)
        self._canvas.setFont(font, size)
        self._canvas.drawString(MARGIN + x, self._paper[1] - MARGIN - at[1], text)

    def scene(self, at: Point, scene: Scene, scale: float) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(MARGIN + at[0], self._paper[1] - MARGIN - at[1])
        canvas.scale(scale, scale)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for shape in scene.shapes:
            self._draw(shape)
        canvas.restoreState()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._bytes.getvalue()

    def _draw(self, shape: Shape) -> None:
        canvas = self._canvas
        match shape:
            case Box((x, y, width, height), fill, radius, border, border_width):
                inks = self._inks(fill, border, border_width)
                if radius:
                    canvas.roundRect(x, -y - height, width, height, radius, **inks)
                else:
                    canvas.rect(x, -y - height, width, height, **inks)
            case Polygon(points, fill):
                canvas.drawPath(self._path(points), **self._inks(fill, None))
            case Stroke(points, colour, width):
                canvas.drawPath(self._path(points), **self._inks(None, colour, width))
            case Label((x, y), text, size, colour, anchor, bold):
                font = BOLD if bold else PLAIN
                self._inks(colour, None)
                canvas.setFont(font, size)
                canvas.drawString(x - _SHARE_BEFORE_ANCHOR[anchor] * stringWidth(text, font, size), -y, text)

    def _inks(self, fill: str | None, stroke: str | None, width: float = 1) -> dict[str, bool]:
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if stroke:
            self._canvas.setStrokeColor(HexColor(stroke))
            self._canvas.setLineWidth(width)
        return {"fill": bool(fill), "stroke": bool(stroke)}

    def _path(self, points: tuple[Point, ...]) -> Any:
        path = self._canvas.beginPath()
        path.moveTo(points[0][0], -points[0][1])
        for x, y in points[1:]:
            path.lineTo(x, -y)
        return path
