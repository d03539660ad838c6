"""Setting pages with Typst. Everything reaches a template as JSON, so no text can become markup."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from puzzles.drawing.fonts import sans_file
from puzzles.drawing.shapes import Label, Scene
from puzzles.errors import OptionError, quoted
from puzzles.language import Message, say, translated
from puzzles.position import Json

_TEMPLATES = Path(__file__).parent / "templates"
_ZERO = re.compile(r"\b([1-8])0(?=[RYGB]\b)")
_NEVER_PRINTED = ("Cc", "Cs", "Co", "Cn", "Zl", "Zp")  # categories of Unicode: controls, line breaks and such


def typeset(template: str, document: Json, lang: str, format: Any = "pdf", dpi: float = 300) -> bytes:
    """`document` may hold messages and scenes. Neither the clock nor the machine's fonts play any part."""
    import typst

    output = typst.compile(
        _TEMPLATES / f"{template}.typ",
        font_paths=_fonts(),
        sys_inputs={"document": json.dumps(_plain({**document, "lang": lang}, lang))},
        format=format,
        ppi=dpi,
        pdf_tags=False,
    )
    assert isinstance(output, bytes), "a picture has one page"
    return output


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts(include_system_fonts=False, font_paths=[sans_file(bold=False).parent])


def _plain(value: Any, lang: str) -> Any:
    if isinstance(value, Message):
        text = _ZERO.sub(r"\1", translated(value, lang)).replace(" —", "\N{NO-BREAK SPACE}—")
        return text.replace(" -> ", "\N{NO-BREAK SPACE}\N{RIGHTWARDS ARROW}\N{NO-BREAK SPACE}")
    if isinstance(value, Scene):
        shapes = [
            [type(shape).__name__, *(shape._replace(room=0) if isinstance(shape, Label) else shape)]
            for shape in value.shapes
        ]
        return {"width": value.width, "height": value.height, "shapes": shapes}
    if isinstance(value, dict):
        return {name: _plain(item, lang) for name, item in value.items()}
    return [_plain(item, lang) for item in value] if isinstance(value, list | tuple) else value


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

    plain, bold = (FT2Font(str(sans_file(bold=bold))).get_charmap().keys() for bold in (False, True))
    return plain & bold


def directed(text: str) -> Json:
    """A user's text with its direction, which is that of its first letter."""
    kinds = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return {"text": text, "rtl": next(kinds, "L") != "L"}
