"""Setting pages with Typst. Everything reaches a template as JSON, so no text can become markup."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from math import ceil, inf
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.drawing.shapes import Box, Label, Scene, Shape, Stroke
from puzzles.drawing.svg import font_folder, fonts
from puzzles.errors import OptionError, quoted
from puzzles.language import Message, say, translated
from puzzles.position import Json

TEMPLATES = Path(__file__).parent / "templates"
_ZERO = re.compile(r"\b([1-8])0(?=[RYGB]\b)")
_NEVER_PRINTED = ("Cc", "Cs", "Co", "Cn", "Zl", "Zp")  # categories of Unicode: controls, line breaks and such

# The least that Amazon KDP accepts, in points, with a little over for rounding.
LEAST_TYPE, LEAST_STROKE = 7.05, 0.76
LABEL_SIZE = 0.94  # DejaVu Sans runs large, so a label is set at this share of its size.
SAFE_GROWTH = 1.25


class Picture(NamedTuple):
    """A scene on paper, at `scale` points to its unit."""

    scene: Scene
    scale: float
    most_growth: float = inf  # A label that grows more than `SAFE_GROWTH` times may cover its neighbours.

    def shapes(self) -> Iterator[Shape]:
        """Those of the scene, with no type or stroke too fine to print."""
        size, width = (ceil(10 * least / self.scale) / 10 for least in (LEAST_TYPE, LEAST_STROKE))
        for shape in self.scene.shapes:
            if isinstance(shape, Label):
                own = LABEL_SIZE * shape.size
                yield shape._replace(size=min(max(own, size), own * self.most_growth))
            elif isinstance(shape, Box) and shape.border:
                yield shape._replace(border_width=max(shape.border_width, width))
            elif isinstance(shape, Stroke):
                yield shape._replace(width=max(shape.width, width))
            else:
                yield shape


def typeset(template: str, document: Json, lang: str, format: Any = "pdf", dpi: float = 300) -> bytes:
    """`document` may hold messages and pictures. Neither the clock nor the machine's fonts play any part."""
    import typst

    output = typst.compile(
        TEMPLATES / f"{template}.typ",
        font_paths=fonts(),
        sys_inputs={"document": _as_json(document, lang)},
        format=format,
        ppi=dpi,
        pdf_tags=False,
    )
    assert isinstance(output, bytes), "a picture has one page"
    return output


def clear_cache() -> None:
    """Typst keeps all that it worked out for its last ten documents, and offers no other way to drop that."""
    import typst

    for _ in range(11):
        typst.compile(b"", font_paths=fonts())


def _as_json(document: Json, lang: str) -> str:
    """Boards share most of their shapes, so each is listed once, and a scene holds their numbers."""
    numbers: dict[Shape, int] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Message):
            return _for_paper(translated(value, lang))
        if isinstance(value, Picture):
            shapes = [numbers.setdefault(shape, len(numbers)) for shape in value.shapes()]
            return {
                "width": value.scene.width,
                "height": value.scene.height,
                "scale": value.scale,
                "shapes": shapes,
            }
        if isinstance(value, dict):
            return {name: plain(item) for name, item in value.items()}
        return list(map(plain, value)) if isinstance(value, list | tuple) else value

    data = plain(document)
    shapes = [[type(each).__name__, *(each[:-1] if isinstance(each, Label) else each)] for each in numbers]
    return json.dumps({**data, "lang": lang, "least_type": LEAST_TYPE, "shapes": shapes})


def _for_paper(text: str) -> str:
    """With no zeros and with real arrows. No line starts with an arrow or a dash."""
    return _ZERO.sub(r"\1", text).replace(" -> ", "\xa0\N{RIGHTWARDS ARROW}\xa0").replace(" —", "\xa0—")


def check_printable(name: str, text: str, most: int = 80) -> None:
    """Refuse a title, an author or a caption that is too long, or has a letter that our fonts lack."""
    what = say(f"booklet.refusal.{name}")
    if len(text) > most:
        raise OptionError(say("booklet.refusal.long", what=what, most=most, length=len(text)))
    for letter in text:
        if unicodedata.category(letter) in _NEVER_PRINTED or not (
            letter.isascii() or ord(letter) in _letters()
        ):
            raise OptionError(say("booklet.refusal.no_glyph", what=what, letter=quoted(letter)))


@cache
def _letters() -> set[int]:
    """Those of the font that fills the gaps of the others."""
    from matplotlib.ft2font import FT2Font

    plain, bold = (FT2Font(str(font_folder() / f"DejaVuSans{face}.ttf")) for face in ("", "-Bold"))
    return plain.get_charmap().keys() & bold.get_charmap().keys()


def directed(text: str) -> Json:
    """A user's text with its direction, which is that of its first letter."""
    kinds = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return {"text": text, "rtl": next(kinds, "L") != "L"}
