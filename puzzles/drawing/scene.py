"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection, Sequence
from itertools import islice

from puzzles.board import Cell
from puzzles.drawing.chequers import chequers, marks, time_tabs
from puzzles.drawing.palettes import COLOURED, MONOCHROME, Palette
from puzzles.drawing.shapes import Box, Label, Layout, Rect, Scene, Shape
from puzzles.errors import IllegalMoveError
from puzzles.language import say, translated
from puzzles.position import Move, Position

_MOST_LISTED = 1000  # every move onto an unknown card comes sooner; the clusters after them may never end
_LETTER = 0.64  # the width of a Russian letter, as a share of its size


def build_scene(
    position: Position,
    *,
    move: Move | None = None,
    marked: Collection[Cell] = (),
    monochrome: bool = False,
    times: bool = False,
    lang: str = "en",
    printed: bool = False,
) -> Scene:
    """The picture of `position`, with `move` about to be made. An illegal move is an `IllegalMoveError`.

    `times` adds each cell's time, in a game that has them. A `printed` picture is a puzzle for paper.
    Neither the shapes nor the title depend on a card that lies face down.
    """
    palette = _palette(monochrome, printed)
    if move is not None:
        _check(position, move)  # the layouts trust the move
    seen, move = position.pictured(move)
    title = seen.code if move is None else f"{seen.code}; {translated(seen.describe(move), lang)}"
    return _scene(seen, seen.layout(move, marked, palette), title, marked, palette, times, lang)


def answer_scene(
    position: Position, moves: Sequence[Move], *, monochrome: bool = False, lang: str = "en"
) -> Scene:
    """A puzzle's solution in one picture for paper."""
    palette, seen = _palette(monochrome, printed=True), position.view()
    title = translated(say("drawing.answer", code=seen.code), lang)
    return _scene(seen, position.answer_layout(moves, palette), title, (), palette, False, lang)


def _palette(monochrome: bool, printed: bool) -> Palette:
    palette = MONOCHROME if monochrome else COLOURED
    on_paper = palette._replace(paper=palette.card, frame=palette.card, coordinates=palette.ink, printed=True)
    return on_paper if printed else palette


def _scene(
    seen: Position,
    layout: Layout,
    title: str,
    marked: Collection[Cell],
    palette: Palette,
    times: bool,
    lang: str,
) -> Scene:
    shapes = (
        Box(Rect(0, 0, layout.width, layout.height), palette.paper),
        *chequers(seen.grid, marked, palette),
        *marks(seen.grid, marked, palette),
        *layout.shapes,
        *time_tabs(seen.grid, seen.times if times else {}, palette),
    )
    return Scene(layout.width, layout.height, title, tuple(_worded(shape, lang) for shape in shapes))


def _worded(shape: Shape, lang: str) -> Shape:
    """Layouts leave room for English, so a longer translation is set smaller."""
    if not isinstance(shape, Label) or (text := translated(shape.text, lang)) == shape.text:
        return shape
    return shape._replace(text=text, size=min(shape.size, shape.room / (_LETTER * len(text))))


def _check(position: Position, move: Move) -> None:
    try:
        position.play(move)
    except IllegalMoveError:
        # A move that turns or captures an unknown card cannot be played out, but it can be drawn.
        if move not in islice(position.legal_moves(), _MOST_LISTED):
            raise
