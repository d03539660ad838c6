"""The picture of a game that has no layout of its own: its cards, and its piles below them."""

from collections.abc import Collection, Sequence

from puzzles.board import Cell
from puzzles.drawing.chequers import board_rect, centred
from puzzles.drawing.faces import back, face, outline
from puzzles.drawing.palettes import Palette, mixed
from puzzles.drawing.shapes import Box, Label, Layout, Shape
from puzzles.drawing.shelf import Shelf
from puzzles.language import say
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
        shade = (0.0, 0.85, 0.3)[(number - 1) % 3]  # neighbouring moves are told apart at a glance
        rect, ink = centred(position.grid, cell).grown(2), palette.card if shade > 0.5 else palette.ink
        shapes += [
            Box(rect, mixed(palette.move, palette.card, shade), 8, palette.ink, 1.5),
            Label(rect.at(0.5, 0.56), str(number), 38, ink, bold=True),
            Label(rect.at(0.5, 0.9), f"{card.value}{card.suit}", 21, ink),
        ]
    return Layout(*board_rect(position.grid)[2:], tuple(shapes))
