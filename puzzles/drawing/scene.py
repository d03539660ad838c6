"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection

from puzzles.board import Cell
from puzzles.drawing.chequers import board_rect, chequers, marks
from puzzles.drawing.layout52 import Layout52
from puzzles.drawing.layout65 import shapes65
from puzzles.drawing.palettes import COLOURED, MONOCHROME
from puzzles.drawing.shapes import Box, Rect, Scene
from puzzles.game52.referee import Move52, Position52
from puzzles.game65.referee import Move65, Position65
from puzzles.position import Move, Position


def build_scene(
    position: Position, *, move: Move | None = None, marked: Collection[Cell] = (), monochrome: bool = False
) -> Scene:
    """The picture of `position`, with `move` about to be made. An illegal move is an `IllegalMoveError`."""
    palette = MONOCHROME if monochrome else COLOURED
    grid = position.grid
    _, _, width, height = board_rect(grid)
    if isinstance(position, Position65) and isinstance(move, Move65 | None):
        cards = shapes65(position, move, palette)
    elif isinstance(position, Position52) and isinstance(move, Move52 | None):
        layout = Layout52(position, move, palette)
        cards, height = layout.shapes(marked), layout.height
    else:
        raise TypeError(f"cannot draw game {position.game} with the move {move!r}")
    title = _title(position, move)
    paper = Box(Rect(0, 0, width, height), palette.paper)
    shapes = (paper, *chequers(grid, marked, palette), *marks(grid, marked, palette), *cards)
    return Scene(width, height, title, shapes)


def _title(position: Position, move: Move | None) -> str:
    if move is None:
        return position.code
    position.play(move)  # the layouts trust the move, so the referee sees it before they are drawn
    return f"{position.code}; {position.describe(move)}"
