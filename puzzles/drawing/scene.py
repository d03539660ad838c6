"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection, Sequence
from itertools import islice

from puzzles.board import Cell, Grid
from puzzles.drawing.board import Shelf, board_rect, centred, chequers, marks, time_tabs
from puzzles.drawing.cards import back, face, outline
from puzzles.drawing.shapes import Box, Label, Palette, Rect, Scene, Shape, mixed, palette_of
from puzzles.errors import IllegalMoveError
from puzzles.language import say, translated
from puzzles.position import Move, Position

# Moves onto an unknown card are listed early, and the clusters that follow them can be too many to list.
_MOST_LISTED = 1000
_SHADES = (0.0, 1.0, 0.18, 0.6, 0.36)
_LETTER = 0.64  # the width of a letter in a wide font, as a share of its size


def build_scene(
    position: Position,
    *,
    move: Move | None = None,
    marked: Collection[Cell] = (),
    colour: bool = True,
    times: bool = False,
    lang: str = "en",
    printed: bool = False,
) -> Scene:
    """The picture of `position`, with `move` about to be made. An illegal move is an `IllegalMoveError`.

    `times` adds each cell's time, in a game that has them. A `printed` picture is a puzzle for paper.
    Neither the shapes nor the title depend on a card that lies face down.
    """
    palette = palette_of(colour=colour, printed=printed)
    if move is not None:
        _check(position, move)  # the layouts trust the move
    seen, move = position.pictured(move)
    title = seen.code if move is None else f"{seen.code}; {translated(seen.describe(move), lang)}"
    scene = seen.layout(move, marked, palette)
    tabs = time_tabs(seen.grid, seen.times if times else {}, palette)
    return _on_board(
        seen.grid, scene._replace(shapes=(*scene.shapes, *tabs), title=title), palette, lang, marked
    )


def answer_scene(
    position: Position, moves: Sequence[Move], *, colour: bool = True, lang: str = "en"
) -> Scene:
    """A puzzle's solution in one picture for paper."""
    palette = palette_of(colour=colour, printed=True)
    return _on_board(position.grid, position.answer_layout(moves, palette), palette, lang, label_size=22)


def _on_board(
    grid: Grid,
    scene: Scene,
    palette: Palette,
    lang: str,
    marked: Collection[Cell] = (),
    label_size: float = 16,
) -> Scene:
    """A game's layout, with the bare board under it."""
    shapes = (
        Box(Rect(0, 0, scene.width, scene.height), palette.paper),
        *chequers(grid, marked, palette, label_size),
        *marks(grid, marked, palette),
        *scene.shapes,
    )
    return scene._replace(
        shapes=tuple(_fitted(each, lang) if isinstance(each, Label) else each for each in shapes)
    )


def _fitted(label: Label, lang: str) -> Label:
    """The label in `lang`, and smaller if it would not fit its room."""
    text = translated(label.text, lang)
    return label._replace(text=text, size=min(label.size, label.room / (_LETTER * len(text) or 1)))


def _check(position: Position, move: Move) -> None:
    try:
        position.play(move)
    except IllegalMoveError:
        # A move that turns or captures an unknown card cannot be played out, but it can be drawn.
        if move not in islice(position.legal_moves(), _MOST_LISTED):
            raise


def layout(position: Position, move: Move | None, marked: Collection[Cell], palette: Palette) -> Scene:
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
    return Scene(board.width, shelf.height if position.piles else board.height, (*shapes, *shelf.shapes))


def answer_layout(position: Position, moves: Sequence[Move], palette: Palette) -> Scene:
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
    return Scene(*board_rect(position.grid)[2:], tuple(shapes))
