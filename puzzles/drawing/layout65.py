"""The cards and the move in a picture of game 65."""

from collections.abc import Iterator

from puzzles.board import Grid
from puzzles.drawing.arrows import arrows
from puzzles.drawing.chequers import board_rect, centred
from puzzles.drawing.faces import face, ghost, outline
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Shape, Stroke
from puzzles.games.game65.referee import Move65, shifted
from puzzles.lines import lines_among, longest_lines


def shapes65(grid: Grid, move: Move65 | None, palette: Palette) -> Iterator[Shape]:
    cards = grid.cards()
    if move:
        yield from _threads(grid, move, palette)
    for cell, card in cards.items():
        yield from face(card, centred(grid, cell), palette)
    if move is None:
        return
    steps = []
    if move.source is not None and move.target is not None:
        steps.append((centred(grid, move.source), centred(grid, move.target)))
        if move.target not in cards:
            yield from ghost(cards[move.source], centred(grid, move.target), palette)
    for cell in sorted(move.take):
        yield outline(centred(grid, cell), palette)
    yield from arrows(steps, board_rect(grid).centre, palette)


def _threads(grid: Grid, move: Move65, palette: Palette) -> Iterator[Shape]:
    """A thread behind each line that goes, since outlines alone do not show how a cluster hangs together."""
    cards = grid.cards()
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    for line in longest_lines(lines_among({cell: cards[cell] for cell in sorted(move.take)})):
        yield Stroke((centred(grid, line[0]).centre, centred(grid, line[-1]).centre), palette.move, 8)
