"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection, Sequence
from itertools import islice

from puzzles.board import Cell
from puzzles.drawing.board import Shelf, board_rect, centred, chequers, marks, time_tabs
from puzzles.drawing.cards import back, face, outline
from puzzles.drawing.shapes import (
    Box,
    Label,
    Layout,
    Palette,
    Rect,
    Scene,
    Shape,
    mixed,
    palette_of,
)
from puzzles.errors import IllegalMoveError
from puzzles.language import say, translated
from puzzles.position import Move, Position

# Moves onto an unknown card are listed early, and the clusters that follow them can be too many to list.
_MOST_LISTED = 1000
_SHADES = (0.0, 1.0, 0.18, 0.6, 0.36)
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
    palette = palette_for(monochrome, printed)
    if move is not None:
        _check(position, move)  # the layouts trust the move
    seen, move = position.pictured(move)
    title = seen.code if move is None else f"{seen.code}; {translated(seen.describe(move), lang)}"
    return _scene(seen, seen.layout(move, marked, palette), title, marked, palette, times, lang)


def answer_scene(
    position: Position, moves: Sequence[Move], *, monochrome: bool = False, lang: str = "en"
) -> Scene:
    """A puzzle's solution in one picture for paper."""
    palette, seen = palette_for(monochrome, printed=True), position.view()
    title = translated(say("drawing.answer", code=seen.code), lang)
    return _scene(
        seen, position.answer_layout(moves, palette), title, (), palette, False, lang, label_size=22
    )


def palette_for(monochrome: bool, printed: bool) -> Palette:
    palette = palette_of(colour=not monochrome)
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
    label_size: float = 16,
) -> Scene:
    shapes = (
        Box(Rect(0, 0, layout.width, layout.height), palette.paper),
        *chequers(seen.grid, marked, palette, label_size),
        *marks(seen.grid, marked, palette),
        *layout.shapes,
        *time_tabs(seen.grid, seen.times if times else {}, palette),
    )
    return Scene(
        layout.width, layout.height, title, tuple(_translated_label(shape, lang) for shape in shapes)
    )


def _translated_label(shape: Shape, lang: str) -> Shape:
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


def layout(position: Position, move: Move | None, marked: Collection[Cell], palette: Palette) -> Layout:
    """The layout of a game that has none of its own. A move shows as a ring on each cell that it changes."""
    grid, board = position.grid, board_rect(position.grid)
    shapes: list[Shape] = []
    for cell in position.stacks:
        card = grid.at[cell]
        shapes += face(card, centred(grid, cell), palette) if card else back(centred(grid, cell), palette)
    after = grid if move is None else position.play(move).grid
    shapes += [
        outline(centred(grid, cell), palette) for cell in grid.cells() if grid.at[cell] != after.at[cell]
    ]
    shelf = Shelf(board.height, board.width, palette)
    for name, cards in position.piles.items():
        shelf.pile(say(f"drawing.{name}") if name in ("stock", "hand") else name.capitalize(), cards)
    return Layout(board.width, shelf.height if position.piles else board.height, (*shapes, *shelf.shapes))


def answer_layout(position: Position, moves: Sequence[Move], palette: Palette) -> Layout:
    """Each card with the number of the move that takes it; or, if moves remove no groups, the first move."""
    if not position.REMOVES_GROUPS:
        seen, first = position.pictured(moves[0])
        return seen.layout(first, (), palette)  # type: ignore[no-any-return]
    shapes: list[Shape] = []
    grids = [each.grid for each in position.replay(moves)]
    for cell, card in position.grid.cards().items():
        number = next((number for number, grid in enumerate(grids) if grid.at[cell] != card), 0)
        # Five shades and three outlines give fifteen moves a look each, also in black and white.
        shade, form = _SHADES[(number - 1) % len(_SHADES)], (number - 1) % 3
        rect, ink = centred(position.grid, cell).grown(3), palette.card if shade > 0.5 else palette.ink
        if form == 2:
            shapes.append(Box(rect.grown(3), palette.card, 0, palette.ink, 1.5))
            rect = rect.grown(-2)
        shapes += [
            Box(rect, mixed(palette.move, palette.card, shade), (3, 22, 0)[form], palette.ink, 1.5),
            Label(rect.at(0.5, 0.51), str(number), 38, ink, bold=True),
            Label(rect.at(0.5, 0.88), f"{card.value}{card.suit}", 21, ink),
        ]
    return Layout(*board_rect(position.grid)[2:], tuple(shapes))
