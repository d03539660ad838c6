"""What a publisher chooses, and the pictures that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from generators.packs.pagination import PAPERS, Paper
from generators.packs.typesetting import Picture, check_printable, directed
from puzzles.cards import Card
from puzzles.drawing.board import FRAME
from puzzles.drawing.cards import face
from puzzles.drawing.scene import answer_scene, build_scene
from puzzles.drawing.shapes import COLOURED, MONOCHROME, Rect, Scene, palette_of
from puzzles.errors import check_choice, checked_language
from puzzles.position import Json, Position

Part = tuple[str, Json]  # a function of templates/booklet.typ, and its arguments

_LONGEST_IMPRINT = 3000


def part(kind: str, **fields: Any) -> Part:
    return kind, fields


@dataclass(frozen=True)
class Look:
    """A bad choice is refused here, before any puzzle is made."""

    title: str
    author: str = ""
    paper_name: str = "a4"
    lang: str = "en"
    large_print: bool = False
    colour: bool = False
    interior: bool = False
    imprint: str | None = None
    page_count: int = 0  # It sets the inside margin.

    def __post_init__(self) -> None:
        check_choice("paper", self.paper_name.lower(), PAPERS)
        checked_language(self.lang)
        check_printable("title", self.title)
        check_printable("author", self.author)
        check_printable("imprint", " ".join((self.imprint or "").split()), _LONGEST_IMPRINT)

    @cached_property
    def paper(self) -> Paper:
        return Paper.named(self.paper_name.lower(), self.large_print, self.page_count)

    @property
    def settings(self) -> Json:
        """What templates/booklet.typ needs to know."""
        size = self.paper.type_size
        return {
            "title": directed(self.title),
            "author": directed(self.author),
            "paper": self.paper._asdict(),
            "size": size,
            "small": size if self.large_print else size - 1.5,
            "interior": self.interior,
            "large": self.large_print,
            "accent": COLOURED.back if self.colour else MONOCHROME.ink,
            "frame": FRAME,
        }

    def board(self, position: Position, **shown: Any) -> Scene:
        """`shown` may be a `move`, or `marked` cells."""
        return build_scene(position, colour=self.colour, times=True, lang=self.lang, printed=True, **shown)

    def diagram(self, position: Position, moves: Sequence[Any]) -> Scene:
        return answer_scene(position, moves, colour=self.colour, lang=self.lang)

    def row(self, cards: Sequence[Card]) -> Scene:
        palette = palette_of(colour=self.colour, printed=True)
        faces = (face(card, Rect(1 + 60 * place, 1, 54, 72), palette) for place, card in enumerate(cards))
        return Scene(60 * len(cards) - 4, 74, tuple(shape for shapes in faces for shape in shapes))

    def picture(self, scene: Scene, zoom: float) -> Picture:
        return Picture(scene, self.paper.scale(scene, zoom))

    def illustration(self, scenes: Sequence[Scene], caption: str | None, zoom: float = 0.9) -> Part:
        return part("illustration", scenes=[self.picture(scene, zoom) for scene in scenes], caption=caption)
