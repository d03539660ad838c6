"""The ways to look at a board."""

from collections.abc import Collection, Iterator
from itertools import product

from puzzles.board import SIDE, Cell

View = dict[Cell, tuple[int, int]]


def views(cells: Collection[Cell]) -> Iterator[View]:
    """Mirrored and turned in all eight ways, each with the corner of the cells at the origin."""
    for up, right, turn in product((1, -1), repeat=3):
        turned = {cell: (up * (cell // SIDE), right * (cell % SIDE))[::turn] for cell in cells}
        low = [min((place[axis] for place in turned.values()), default=0) for axis in (0, 1)]
        yield {cell: (place[0] - low[0], place[1] - low[1]) for cell, place in turned.items()}
