"""A board to lay real cards on, tiled over sheets of paper. All lengths here are in millimetres."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from generators.deals import deal
from generators.packs import pagination
from generators.packs.typesetting import Picture, typeset
from puzzles.board import CELL_NAMES, SIDE, Cell, is_dark
from puzzles.calls import public
from puzzles.drawing.cards import pip
from puzzles.drawing.shapes import Box, Label, Palette, Point, Polygon, Rect, Scene, Shape, mixed, palette_of
from puzzles.errors import OptionError, check_choice, checked_language, quoted
from puzzles.faces import value_shown
from puzzles.files import write_atomically
from puzzles.language import say
from puzzles.position import GameName
from puzzles.suits import DEFAULT_SUITS, SUITS_OPTION, cell_suit

PAPERS = ("a4", "letter")
POKER_CARD = "64x89"
MARGIN = 12.7  # Half an inch is the widest edge that home printers leave blank.

_STRIP = 13  # Beside the card, so that a covered cell still shows its name, value and suit.
_PLAY = 3  # A cell is this much wider and higher than its card and strip.
_CAPTION = 6  # The sheet's number stands in a band of this width, on the left.
_INK, _GREY, _DARK_CELL, _WHITE = "#000000", "#777777", "#dcdcdc", "#ffffff"


@dataclass(frozen=True)
class Tiling:
    """Sheets hold whole cells, so no card lies on a joint. They are numbered by rows, from the top left."""

    page: tuple[float, float]
    cell: tuple[float, float]
    files: int
    ranks: int

    @property
    def cells_a_sheet(self) -> tuple[int, int]:
        width, height = self.page[0] - 2 * MARGIN - _CAPTION, self.page[1] - 2 * MARGIN
        return int(width // self.cell[0]), int(height // self.cell[1])

    @property
    def across(self) -> int:
        return ceil(self.files / self.cells_a_sheet[0])

    @property
    def count(self) -> int:
        return self.across * ceil(self.ranks / self.cells_a_sheet[1])

    def sheet_of(self, cell: Cell) -> int:
        rank, file = divmod(cell, SIDE)
        return (
            (self.ranks - 1 - rank) // self.cells_a_sheet[1] * self.across + file // self.cells_a_sheet[0] + 1
        )

    def cells(self) -> list[Cell]:
        return [SIDE * rank + file for rank in range(self.ranks) for file in range(self.files)]

    def rects(self, sheet: int) -> dict[Cell, Rect]:
        """The cells of a sheet, from its top left corner."""
        (width, height), (files, ranks) = self.cell, self.cells_a_sheet
        return {
            cell: Rect(
                cell % SIDE % files * width, (self.ranks - 1 - cell // SIDE) % ranks * height, width, height
            )
            for cell in self.cells()
            if self.sheet_of(cell) == sheet
        }


@public
def save_board(
    path: str | Path,
    game: GameName = 52,
    *,
    size: str | None = None,
    suits: str | None = None,
    paper: str = "a4",
    card_size: str = POKER_CARD,
    colour: bool = True,
    lang: str = "en",
) -> int:
    """Write a PDF of a game's board for real cards, tiled over "a4" or "letter". Returns how many sheets.

    `card_size` is a card's width and height in millimetres. The first page says how to join the sheets.

    >>> opencards.save_board("board.pdf")
    12
    """
    if Path(path).suffix.lower() != ".pdf":
        raise OptionError(say("table_board.ending", path=path))
    position, lang = deal(game, 0, size=size), checked_language(lang)
    suits = SUITS_OPTION.read(suits) if suits else position.options.get("suits", DEFAULT_SUITS)
    tiling = _fewest_sheets(paper, card_size, position.grid.files, position.grid.ranks)
    palette = palette_of(colour=colour)
    sheets = [_sheet(tiling, number, suits, palette) for number in range(1, tiling.count + 1)]
    width, height = (
        round(cells * length / 10)
        for cells, length in zip((tiling.files, tiling.ranks), tiling.cell, strict=True)
    )
    facts = {"count": tiling.count, "width": width, "height": height}
    document = {
        "title": say("table_board.title"),
        "width": tiling.page[0] * pagination.MM,
        "height": tiling.page[1] * pagination.MM,
        "size": 12,
        "steps": [say(f"table_board.{step}", **facts) for step in ("print", "cut", "join", "use")],
        "ruler": say("table_board.ruler"),
        "map": Picture(_map(tiling), pagination.MM),
        "sheets": [Picture(sheet, pagination.MM) for sheet in sheets],
    }
    write_atomically(path, typeset("board", document, lang))
    return tiling.count


def _fewest_sheets(paper: str, card_size: str, files: int, ranks: int) -> Tiling:
    check_choice("paper", paper.lower(), PAPERS)
    given = re.fullmatch(
        r"(\d+\.?\d*)[x\u00d7\u0445*](\d+\.?\d*)(?:mm)?", "".join(card_size.lower().split()).replace(",", ".")
    )
    if not given or not all(30 <= float(length) <= 150 for length in given.groups()):
        raise OptionError(say("table_board.card_size", text=quoted(card_size)))
    page = pagination.PAPERS[paper.lower()]
    cell = float(given[1]) + _STRIP + _PLAY, float(given[2]) + _PLAY
    return min(
        (Tiling(turned, cell, files, ranks) for turned in (page, page[::-1])), key=lambda each: each.count
    )


def _sheet(tiling: Tiling, number: int, suits: str, palette: Palette) -> Scene:
    rects = {cell: rect._replace(x=rect.x + _CAPTION) for cell, rect in tiling.rects(number).items()}
    shapes = [shape for cell, rect in rects.items() for shape in _cell(cell, rect, suits, palette)]
    shapes += [shape for cell, rect in rects.items() for shape in _joints(tiling, cell, rect)]
    width, height = map(max, zip(*(rect.at(1, 1) for rect in rects.values()), strict=True))
    shapes.append(Label((0, 4), str(number), 3.8, _INK, "start", bold=True))
    return Scene(width, height, tuple(shapes))


def _cell(cell: Cell, rect: Rect, suits: str, palette: Palette) -> Iterator[Shape]:
    suit, value = cell_suit(suits, cell), value_shown(cell // SIDE + 1)
    fill, ink, _ = palette.suits[suit]
    card = Rect(rect.x + _STRIP, rect.y, rect.width - _STRIP, rect.height).grown(-_PLAY / 2)
    yield Box(rect, _DARK_CELL if is_dark(cell) else None, 0, _INK, 0.3)
    yield Box(card, None, 3, _GREY, 0.3)
    size = min(card.width, card.height * 0.7)
    ground = _DARK_CELL if is_dark(cell) else _WHITE
    # These are pale, so that an empty cell does not look like a card.
    yield Label(card.at(0.5, 0.47), value, 0.42 * size, mixed(ink, ground, 0.45), bold=True)
    yield pip(suit, card.at(0.5, 0.65), 0.15 * size, mixed(fill, ground, 0.45))
    x = rect.x + _STRIP / 2 + 1
    yield Label((x, rect.y + 10), value, 9, ink, bold=True)
    yield pip(suit, (x, rect.y + 16), 3.8, fill)
    yield Label((x, rect.y + rect.height - 3), CELL_NAMES[cell], 6.5, _INK)


def _joints(tiling: Tiling, cell: Cell, rect: Rect) -> Iterator[Shape]:
    """Half a diamond on each edge that meets another sheet, with that sheet's number."""
    # The marks keep to the part of a cell that has nothing else on it.
    edges: dict[int, tuple[Point, Point]] = {
        -1: (rect.at(0, 0.66), (1, 0)),
        1: (rect.at(1, 0.66), (-1, 0)),
        SIDE: (rect.at(0.8, 0), (0, 1)),
        -SIDE: (rect.at(0.8, 1), (0, -1)),
    }
    for step, ((x, y), (right, down)) in edges.items():
        other = cell + step
        is_neighbour = other in tiling.cells() and (abs(step) == SIDE or other // SIDE == cell // SIDE)
        if is_neighbour and tiling.sheet_of(other) != tiling.sheet_of(cell):
            yield Polygon(
                ((x - 6 * down, y - 6 * right), (x + 6 * right, y + 6 * down), (x + 6 * down, y + 6 * right)),
                _INK,
            )
            yield Label(
                (x + 2.2 * right, y + 2.2 * down + 1), str(tiling.sheet_of(other)), 2.9, _WHITE, bold=True
            )


def _map(tiling: Tiling) -> Scene:
    """The whole board, small, with the outline and the number of each sheet."""
    side = 10

    def square(cell: Cell) -> Rect:
        return Rect(cell % SIDE * side, (tiling.ranks - 1 - cell // SIDE) * side, side, side)

    shapes: list[Shape] = [Box(square(cell), _DARK_CELL) for cell in tiling.cells() if is_dark(cell)]
    for number in range(1, tiling.count + 1):
        squares = list(map(square, tiling.rects(number)))
        (left, top), (right, bottom) = min(squares)[:2], max(squares).at(1, 1)
        sheet = Rect(left, top, right - left, bottom - top)
        x, y = sheet.centre
        shapes += [Box(sheet, None, 0, _INK, 0.6), Label((x, y + 2), str(number), 6, _INK, bold=True)]
    shapes.append(Label((side / 2, tiling.ranks * side + 5), CELL_NAMES[0], 4, _INK))
    return Scene(tiling.files * side, tiling.ranks * side + 6, tuple(shapes))
