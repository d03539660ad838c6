"""Cells, and a rectangle of them with cards on it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from puzzles.cards import NAME_OF, Card, spell
from puzzles.errors import NotationError, quoted
from puzzles.language import say

Cell = int  # 8 * rank + file, from 0, on a board of any size: a1 is 0, b1 is 1, a2 is 8

SIDE = 8
FILE_LETTERS = "abcdefgh"
LATIN_FILES = str.maketrans("\u0430\u0441\u0435", "ace")  # a Russian keyboard has these three alike
CELL_NAMES = tuple(f"{letter}{rank}" for rank in range(1, SIDE + 1) for letter in FILE_LETTERS)
_CELL_NAMED = {name: cell for cell, name in enumerate(CELL_NAMES)}


def parse_cell(text: object) -> Cell:
    """The number of a cell, from its name. `CELL_NAMES` goes the other way.

    >>> opencards.parse_cell("b2")
    9
    """
    name = text.lower().translate(LATIN_FILES) if isinstance(text, str) else None
    if name not in _CELL_NAMED:
        raise NotationError(say("rules.unknown_cell", text=quoted(text)))
    return _CELL_NAMED[name]


def parse_optional_cell(text: object) -> Cell | None:
    return None if text is None else parse_cell(text)


def optional_name(cell: Cell | None) -> str | None:
    return None if cell is None else CELL_NAMES[cell]


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [CELL_NAMES[cell] for cell in cells]


def is_dark(cell: Cell) -> bool:
    return sum(divmod(cell, SIDE)) % 2 == 0


def ray(cell: Cell, right: int, up: int) -> tuple[Cell, ...]:
    """The cells beyond `cell` in one direction, nearest first, to the edge of the full board."""
    rank, file = divmod(cell, SIDE)
    steps = ((file + right * n, rank + up * n) for n in range(1, SIDE))
    return tuple(SIDE * y + x for x, y in steps if 0 <= x < SIDE and 0 <= y < SIDE)


@cache
def stretches(files: int, ranks: int, shortest: int, longest: int = SIDE) -> list[tuple[Cell, ...]]:
    """Every so many neighbouring cells of a row, a column or a diagonal of a board, in rising order."""
    board, ways = Grid(files, ranks, ()), ((1, 0), (-1, 1), (0, 1), (1, 1))
    rays = ((cell, *filter(board.has, ray(cell, *way))) for cell in board.cells() for way in ways)
    return [cells[:count] for cells in rays for count in range(shortest, min(longest, len(cells)) + 1)]


View = dict[Cell, tuple[int, int]]


def views(cells: Collection[Cell]) -> Iterator[View]:
    """Mirrored and turned in all eight ways, each with the corner of the cells at the origin."""
    for up, right, turn in product((1, -1), repeat=3):
        turned = {cell: (up * (cell // SIDE), right * (cell % SIDE))[::turn] for cell in cells}
        low = [min((place[axis] for place in turned.values()), default=0) for axis in (0, 1)]
        yield {cell: (place[0] - low[0], place[1] - low[1]) for cell, place in turned.items()}


# The cells beside each cell, not diagonally.
NEIGHBOURS = tuple(
    tuple(other for way in ((0, -1), (-1, 0), (1, 0), (0, 1)) for other in ray(cell, *way)[:1])
    for cell in range(SIDE * SIDE)
)


class Grid(NamedTuple):
    """A board of `files` by `ranks`. `at` always has 64 entries, one for each `Cell`."""

    files: int
    ranks: int
    at: tuple[Card | None, ...]

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Card | None]]) -> "Grid":
        """The board with these rows, which are of equal length, highest rank first."""
        at: list[Card | None] = [None] * (SIDE * SIDE)
        for rank, row in enumerate(reversed(rows)):
            at[SIDE * rank : SIDE * rank + len(row)] = row
        return cls(len(rows[0]), len(rows), tuple(at))

    def rows(self) -> list[tuple[Card | None, ...]]:
        """The rows of the board, highest rank first."""
        return [self.at[SIDE * rank : SIDE * rank + self.files] for rank in reversed(range(self.ranks))]

    def cells(self) -> list[Cell]:
        """Every cell of the board, from a1 along each rank."""
        return [SIDE * rank + file for rank in range(self.ranks) for file in range(self.files)]

    def has(self, cell: Cell) -> bool:
        """Whether the cell is on the board."""
        return 0 <= cell < SIDE * self.ranks and cell % SIDE < self.files

    def cards(self) -> dict[Cell, Card]:
        """The card on each occupied cell."""
        return {cell: card for cell, card in enumerate(self.at) if card}

    def changed(self, changes: Mapping[Cell, Card | None]) -> "Grid":
        """A new board, with these cells changed. None empties a cell."""
        at = list(self.at)
        for cell, card in changes.items():
            at[cell] = card
        return Grid(self.files, self.ranks, tuple(at))

    def label(self, cell: Cell) -> str:
        """A card and its place, such as "5G on c3"."""
        return say("words.card_on", card=NAME_OF[self.at[cell]], cell=CELL_NAMES[cell])

    @property
    def size(self) -> str:
        """Files by ranks, such as "5x4"."""
        return f"{self.files}x{self.ranks}"

    @property
    def code(self) -> str:
        return "/".join(map(spell, self.rows()))
