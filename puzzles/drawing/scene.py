"""A position laid out as shapes, once, for every back end."""

from collections.abc import Collection
from itertools import islice

from puzzles.board import Cell
from puzzles.drawing.chequers import board_rect, chequers, marks
from puzzles.drawing.hiding import as_pictured, pictured_part
from puzzles.drawing.layout52 import layout52
from puzzles.drawing.layout65 import shapes65
from puzzles.drawing.layout65_closed import closed_layout65
from puzzles.drawing.layout_duel import duel_layout
from puzzles.drawing.palettes import COLOURED, MONOCHROME, Palette
from puzzles.drawing.shapes import Box, Layout, Rect, Scene
from puzzles.errors import IllegalMoveError
from puzzles.games.duel import Duel, Step
from puzzles.games.game52.closed import Closed52, ClosedMove52
from puzzles.games.game52.referee import Move52, Position52
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65, Position65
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
    seen, move = as_pictured(position), pictured_part(position, move)
    width, height, cards = _layout(seen, move, marked, palette)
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


def _layout(position: Position, move: Move | None, marked: Collection[Cell], palette: Palette) -> Layout:
    if isinstance(position, Position65) and isinstance(move, Move65 | None):
        _, _, width, height = board_rect(position.grid)
        return Layout(width, height, tuple(shapes65(position.grid, move, palette)))
    if isinstance(position, Closed65) and isinstance(move, Turn | Move65 | None):
        return closed_layout65(position, move, palette)
    if isinstance(position, Position52) and isinstance(move, Move52 | None):
        return layout52(position, move, marked, palette)
    if isinstance(position, Closed52) and isinstance(move, ClosedMove52 | None):
        return layout52(position, move, marked, palette)
    if isinstance(position, Duel) and isinstance(move, Step | None):
        return duel_layout(position, move, marked, palette)
    raise TypeError(f"cannot draw game {position.game} with the move {move!r}")
