"""The picture of a game that has no layout of its own: its cards, and its piles below them."""

from collections.abc import Collection

from puzzles.board import Cell
from puzzles.drawing.chequers import board_rect, centred
from puzzles.drawing.faces import back, face, outline
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Layout, Shape
from puzzles.drawing.shelf import Shelf
from puzzles.position import Move, Position


def layout(position: Position, move: Move | None, marked: Collection[Cell], palette: Palette) -> Layout:
    """A move shows as a ring on each cell that it changes."""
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
        shelf.pile(name.capitalize(), cards)
    return Layout(board.width, shelf.height if position.piles else board.height, (*shapes, *shelf.shapes))
