"""The cards and the move in a picture of game 65."""

from collections.abc import Iterator

from puzzles.board import Cell, Grid
from puzzles.drawing.arrows import arrows
from puzzles.drawing.chequers import board_rect, cell_rect
from puzzles.drawing.faces import face, ghost, outline
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Rect, Shape, Stroke
from puzzles.game65.referee import Move65, Position65, shifted
from puzzles.lines import lines_among, longest_lines


def shapes65(position: Position65, move: Move65 | None, palette: Palette) -> Iterator[Shape]:
    grid = position.grid
    cards = grid.cards()
    if move:
        yield from _threads(grid, move, palette)
    for cell, card in cards.items():
        yield from face(card, _place(grid, cell), palette)
    if move is None:
        return
    steps = []
    if move.source is not None and move.target is not None:
        steps.append((_place(grid, move.source), _place(grid, move.target)))
        if move.target not in cards:
            yield from ghost(cards[move.source], _place(grid, move.target), palette)
    for cell in sorted(move.take):
        yield outline(_place(grid, cell), palette)
    yield from arrows(steps, board_rect(grid).centre, palette)


def _place(grid: Grid, cell: Cell) -> Rect:
    return Rect.around(cell_rect(grid, cell).centre, 56, 66)


def _threads(grid: Grid, move: Move65, palette: Palette) -> Iterator[Shape]:
    """A thread behind each line that goes, since outlines alone do not show how a cluster hangs together."""
    cards = grid.cards()
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    for line in longest_lines(lines_among({cell: cards[cell] for cell in sorted(move.take)})):
        yield Stroke((_place(grid, line[0]).centre, _place(grid, line[-1]).centre), palette.move, 8)
