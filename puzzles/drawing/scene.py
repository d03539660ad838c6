"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection
from itertools import islice

from puzzles.board import Cell
from puzzles.drawing.chequers import chequers, marks
from puzzles.drawing.palettes import COLOURED, MONOCHROME
from puzzles.drawing.shapes import Box, Rect, Scene
from puzzles.errors import IllegalMoveError
from puzzles.position import Move, Position

_MOST_LISTED = 1000  # every move onto an unknown card comes sooner; the clusters after them may never end


def build_scene(
    position: Position, *, move: Move | None = None, marked: Collection[Cell] = (), monochrome: bool = False
) -> Scene:
    """The picture of `position`, with `move` about to be made. An illegal move is an `IllegalMoveError`.

    Neither the shapes nor the title depend on a card that lies face down.
    """
    palette = MONOCHROME if monochrome else COLOURED
    if move is not None:
        _check(position, move)  # the layouts trust the move
    seen, move = position.pictured(move)
    width, height, cards = seen.layout(move, marked, palette)
    title = seen.code if move is None else f"{seen.code}; {seen.describe(move)}"
    paper = Box(Rect(0, 0, width, height), palette.paper)
    shapes = (paper, *chequers(seen.grid, marked, palette), *marks(seen.grid, marked, palette), *cards)
    return Scene(width, height, title, shapes)


def _check(position: Position, move: Move) -> None:
    try:
        position.play(move)
    except IllegalMoveError:
        # A move that turns or captures an unknown card cannot be played out, but it can be drawn.
        if move not in islice(position.legal_moves(), _MOST_LISTED):
            raise
