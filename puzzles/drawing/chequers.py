"""The picture of the bare board, and where each cell lies in it."""

from collections.abc import Collection, Iterator, Mapping

from puzzles.board import FILE_LETTERS, SIDE, Cell, Grid, is_dark
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Box, Colour, Label, Polygon, Rect, Shape

CELL = 80
FRAME = 26


def board_rect(grid: Grid) -> Rect:
    """The board with its frame."""
    return Rect(0, 0, CELL * grid.files + 2 * FRAME, CELL * grid.ranks + 2 * FRAME)


def cell_rect(grid: Grid, cell: Cell) -> Rect:
    rank, file = divmod(cell, SIDE)
    return Rect(FRAME + CELL * file, FRAME + CELL * (grid.ranks - 1 - rank), CELL, CELL)


def centred(grid: Grid, cell: Cell) -> Rect:
    """The place of a card in the middle of its cell."""
    return Rect.around(cell_rect(grid, cell).centre, 56, 66)


def off_centre(grid: Grid, cell: Cell) -> Rect:
    """The place of a card that leaves the cell's own suit and value in sight."""
    return Rect.around(cell_rect(grid, cell).at(0.6, 0.5), 53, 66)


def cell_colour(cell: Cell, marked: Collection[Cell], palette: Palette) -> Colour:
    if cell in marked:
        return palette.marked_cell
    return palette.dark_cell if is_dark(cell) else palette.light_cell


def chequers(grid: Grid, marked: Collection[Cell], palette: Palette) -> Iterator[Shape]:
    board = board_rect(grid)
    yield Box(board, palette.frame)
    # One sheet under the dark cells leaves no seams when a viewer scales the picture.
    yield Box(board.grown(-FRAME), palette.light_cell)
    for cell in grid.cells():
        if (colour := cell_colour(cell, marked, palette)) != palette.light_cell:
            yield Box(cell_rect(grid, cell), colour)
    yield Box(board.grown(-FRAME), None, border=palette.ink)
    for file in range(grid.files):
        x, _ = cell_rect(grid, file).centre
        yield Label((x, board.height - 8), FILE_LETTERS[file], 16, palette.coordinates)
    for rank in range(grid.ranks):
        _, y = cell_rect(grid, SIDE * rank).centre
        yield Label((FRAME / 2, y + 6), str(rank + 1), 16, palette.coordinates)


def time_tabs(grid: Grid, times: Mapping[Cell, int], palette: Palette) -> Iterator[Shape]:
    """Light on dark and in a corner, so that nobody takes a time for the cell's value."""
    for cell, time in times.items():
        tab = cell_rect(grid, cell)._replace(width=29, height=23)
        yield Box(tab, palette.ink)
        yield Label(tab.at(0.5, 0.78), str(time), 17, palette.card, bold=True)


def marks(grid: Grid, marked: Collection[Cell], palette: Palette) -> Iterator[Shape]:
    """A border and four corners for each marked cell: a tint alone is lost in black and white."""
    for cell in grid.cells():
        if cell in marked:
            rect = cell_rect(grid, cell)
            yield Box(rect.grown(-1), None, border=palette.mark, border_width=2)
            for x, inner_x in ((0, 0.17), (1, 0.83)):
                for y, inner_y in ((0, 0.17), (1, 0.83)):
                    yield Polygon((rect.at(x, y), rect.at(inner_x, y), rect.at(x, inner_y)), palette.mark)
