"""What every layout draws: the bare board, the piles below it, and the arrows of a move."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil, dist

from puzzles.board import FILE_LETTERS, SIDE, Cell, Grid, is_dark
from puzzles.drawing.cards import back, face
from puzzles.drawing.shapes import Box, Colour, Label, Palette, Point, Polygon, Rect, Shape, Stroke
from puzzles.language import say
from puzzles.pieces import Pile
from puzzles.position import Position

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
    if cell in marked and not palette.printed:  # On paper a tint would make a light cell look dark.
        return palette.marked_cell
    return palette.dark_cell if is_dark(cell) else palette.light_cell


def chequers(
    grid: Grid, marked: Collection[Cell], palette: Palette, label_size: float = 16
) -> Iterator[Shape]:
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
        yield Label(
            (x, board.height - 16 + label_size / 2), FILE_LETTERS[file], label_size, palette.coordinates
        )
    for rank in range(grid.ranks):
        _, y = cell_rect(grid, SIDE * rank).centre
        yield Label((FRAME / 2, y + 6), str(rank + 1), label_size, palette.coordinates)


def time_tabs(grid: Grid, times: Mapping[Cell, int], palette: Palette) -> Iterator[Shape]:
    """Light on dark and in a corner, so that nobody takes a time for the cell's value."""
    for cell, time in times.items():
        tab = cell_rect(grid, cell)._replace(width=29, height=23)
        yield Box(tab, palette.ink)
        yield Label(tab.at(0.5, 0.78), str(time), 17, palette.card, bold=True)


def marks(grid: Grid, marked: Collection[Cell], palette: Palette) -> Iterator[Shape]:
    """A border and four corners for each marked cell: a tint alone is lost in black and white."""
    for cell in grid.cells():
        if cell in marked and palette.printed:
            yield Box(cell_rect(grid, cell).grown(-1), None, 12, palette.mark, 6)
        elif cell in marked:
            rect = cell_rect(grid, cell)
            yield Box(rect.grown(-1), None, border=palette.mark, border_width=2)
            for x, inner_x in ((0, 0.17), (1, 0.83)):
                for y, inner_y in ((0, 0.17), (1, 0.83)):
                    yield Polygon((rect.at(x, y), rect.at(inner_x, y), rect.at(x, inner_y)), palette.mark)


_SMALL_WIDTH, _SMALL_HEIGHT = 36, 46
_GAP = 4
_ABOVE_PILE = 14
_CAPTION = 22
_NARROWEST_SLOT = 30
_LEFT = FRAME + _GAP / 2


class Shelf:
    """The piles and lines of text below the board. It grows downwards from `top` as they are added."""

    def __init__(self, top: float, width: float, palette: Palette) -> None:
        self.bottom = top
        self.width = width
        self.palette = palette
        self.shapes: list[Shape] = []

    @property
    def height(self) -> float:
        """Of the whole picture."""
        return self.bottom + _ABOVE_PILE

    def pile(
        self, name: str, cards: Pile, note: str = "", *, spare: int = 0, active: bool = False
    ) -> list[Rect]:
        """Add a pile, and give the places of its cards and then of `spare` more. None is a card's back."""
        in_a_row = int(self.width - 2 * FRAME) // (_SMALL_WIDTH + _GAP)
        slots = [
            Rect(
                _LEFT + index % in_a_row * (_SMALL_WIDTH + _GAP),
                self.bottom + _ABOVE_PILE + index // in_a_row * (_SMALL_HEIGHT + _GAP),
                _SMALL_WIDTH,
                _SMALL_HEIGHT,
            )
            for index in range(len(cards) + spare)
        ]
        self.bottom += ceil(len(slots) / in_a_row) * (_SMALL_HEIGHT + _GAP)
        # The caption is underneath, out of the way of an arrow to the board.
        key = "drawing.pile" if cards else "drawing.empty_pile"
        self.line(say(key, name=name, count=len(cards), note=note), active=active)
        for card, slot in zip(cards, slots, strict=False):
            self.shapes += face(card, slot, self.palette) if card else back(slot, self.palette)
        return slots

    def strip(self, cards: Pile) -> list[Rect]:
        """Add a pile as a table of each card's number and name. It takes less paper."""
        room, palette = self.width - 2 * FRAME, self.palette
        rows = max(1, ceil(len(cards) * _NARROWEST_SLOT / room))
        in_a_row = max(1, ceil(len(cards) / rows))
        width, top = min(_SMALL_WIDTH + _GAP, room / in_a_row), self.bottom + 2 * _GAP
        slots = [
            Rect(FRAME + place % in_a_row * width, top + place // in_a_row * 50, width, 46)
            for place in range(len(cards))
        ]
        self.bottom += 50 * rows - 6
        for number, (card, slot) in enumerate(zip(cards, slots, strict=True), 1):
            name, ink = (
                (f"{card.value}{card.suit}", palette.suits[card.suit].ink) if card else ("?", palette.ink)
            )
            self.shapes += [
                Box(slot._replace(height=21), palette.ink),
                Box(slot, None, 0, palette.card_edge),
                Label(slot.at(0.5, 0.35), str(number), 16, palette.card, bold=True),
                Label(slot.at(0.5, 0.86), name, 18, ink),
            ]
        return slots

    def line(self, text: str, *, active: bool = False, bold: bool = False, indent: float = 0) -> None:
        """Add a line of text. A pointer in the margin marks the `active` player's."""
        self.bottom += _ABOVE_PILE + _CAPTION
        y = self.bottom - 6
        room = self.width - _LEFT - indent - _GAP
        self.shapes.append(Label((_LEFT + indent, y), text, 15, self.palette.ink, "start", bold, room))
        if active:
            self.shapes.append(Polygon(((9, y - 13), (21, y - 5.5), (9, y + 2)), self.palette.ink))


def seat_status(position: Position) -> Iterator[str]:
    """Whose turn it is in a closed game, or how it has ended. A lone player's turn is not shown."""
    if position.outcome == "playing":
        if position.players > 1:
            yield say("drawing.status.to_move", player=position.turn + 1)
    elif position.players == 1:
        yield say(f"drawing.status.{position.outcome}")
    else:
        players = [player + 1 for player in position.winners]
        yield say("drawing.status.won" if players else "drawing.status.draw", players=players)


_SHAFT = 3.5
_HALO = 3  # a pale edge keeps an arrow clear over any card
_HEAD = 14
_MOST_BEND = 70


def arrows(steps: Sequence[tuple[Rect, Rect]], middle: Point | None, palette: Palette) -> Iterator[Shape]:
    """An arrow for each source and target, numbered if there are several.

    They bend towards `middle`, which keeps them inside the picture. With none they are straight. On paper
    they stop at the edge of the target, clear of its value.
    """
    curves = [_curve(source, target.grown(7 * palette.printed), middle) for source, target in steps]
    for curve in curves:
        yield from _arrow(curve, palette)
    for number, curve in enumerate(curves, 1):
        x, y = curve[0]
        size = 18 if len(curves) > 1 else 10
        yield Box(Rect.around((x, y), size, size), palette.move, size / 2, palette.card, 1.5)
        if len(curves) > 1:
            yield Label((x, y + 4.2), str(number), 12, palette.card, bold=True)


def _curve(source: Rect, target: Rect, middle: Point | None) -> list[Point]:
    """Points from just inside one card to just inside the other, so that both stay readable."""
    (x0, y0), (x2, y2) = source.centre, target.centre
    length = dist(source.centre, target.centre)
    side_x, side_y = (y0 - y2) / length, (x2 - x0) / length
    bend = min(0.4 * length, _MOST_BEND) if middle else 0
    if middle and side_x * (middle[0] - x0) + side_y * (middle[1] - y0) < 0:
        bend = -bend
    x1, y1 = (x0 + x2) / 2 + bend * side_x, (y0 + y2) / 2 + bend * side_y
    count = round(length / 3)
    points = [
        (
            (1 - t) ** 2 * x0 + 2 * t * (1 - t) * x1 + t * t * x2,
            (1 - t) ** 2 * y0 + 2 * t * (1 - t) * y1 + t * t * y2,
        )
        for t in (step / count for step in range(count + 1))
    ]
    inner_source, inner_target = source.grown(-3), target.grown(-10)
    return [point for point in points if not inner_source.holds(point) and not inner_target.holds(point)]


def _arrow(curve: list[Point], palette: Palette) -> Iterator[Shape]:
    tip = curve[-1]
    shaft = (curve[0], *(point for point in curve[1:] if dist(point, tip) >= _HEAD))
    x, y = shaft[-1]
    side_x, side_y = 0.48 * (y - tip[1]), 0.48 * (tip[0] - x)
    head = (tip, (x + side_x, y + side_y), (x - side_x, y - side_y))
    shaft = (*shaft[:-1:3], (x, y))  # A third of the points is enough for a smooth curve.
    yield Stroke(shaft, palette.card, _SHAFT + _HALO)
    yield Stroke((*head, tip), palette.card, _HALO)
    yield Stroke(shaft, palette.move, _SHAFT)
    yield Polygon(head, palette.move)
