"""The homes, the cards, the stock, the hands and the move in a picture of game 52, open or closed."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzles.board import CELL_NAMES, Cell, Grid
from puzzles.cards import PLAIN_DECK, Card
from puzzles.drawing.board import (
    FRAME,
    Shelf,
    arrows,
    board_rect,
    cell_colour,
    cell_rect,
    off_centre,
    seat_status,
)
from puzzles.drawing.cards import back, face, ghost, outline, pip, tag
from puzzles.drawing.shapes import Box, Label, Palette, Rect, Scene, Shape, mixed
from puzzles.faces import value_shown
from puzzles.games.game52.closed import Closed52, ClosedMove52, Land, Place
from puzzles.games.game52.referee import Move52, Position52
from puzzles.language import say

Table = Position52 | Closed52


class _Journey(NamedTuple):
    card: Card
    source: Cell | None  # None is the hand or the stock
    target: Cell | None  # None is the hand


def layout(position: Table, move: ClosedMove52 | None, marked: Collection[Cell], palette: Palette) -> Scene:
    """Below the board lie the stock and the hands. The mover's has room for the card that the move adds."""
    grid = position.grid
    board = board_rect(grid)
    journeys = _journeys(position, move)
    targets = [journey.target for journey in journeys]
    shelf = Shelf(board.height, board.width, palette)
    key: list[Shape] = []
    if palette.printed:
        stock_slots = shelf.strip(position.stock)
    else:
        stock_slots = shelf.pile(say("drawing.stock"), position.stock, say("drawing.top_first"))
        key += _key(board.width - FRAME, shelf.bottom, palette)
    hand, hand_slots = _shelve_hands(position, shelf, spare=targets.count(None))
    shapes = [*_cells(position, targets, marked, palette), *shelf.shapes, *key]
    steps = []
    for card, source, target in journeys:
        if source is not None:
            start = off_centre(grid, source)
        else:
            start = hand_slots[hand.index(card)] if card in hand and target is not None else stock_slots[0]
        end = hand_slots[-1] if target is None else off_centre(grid, target)
        if target is None or target not in position.stacks:
            shapes += ghost(card, end, palette)
        shapes.append(outline(start, palette))
        if start != end:  # a card that lay face down on its home may stay there
            steps.append((start, end))
    if not palette.printed:  # The cells are so full that an arrow would cover a value.
        shapes += arrows(steps, board.centre, palette)
    if isinstance(position, Closed52) and position.turned is not None and not steps:
        shapes += tag("lifted", off_centre(grid, position.turned), palette.ink, palette)
    if isinstance(move, Place | Land) and move.lift is not None:
        place = off_centre(grid, move.lift)
        shapes += [outline(place, palette), *tag("lift", place, palette.move, palette)]
    return Scene(board.width, shelf.height, tuple(shapes))


def answer_layout(position: Position52, moves: Sequence[Move52], palette: Palette) -> Scene:
    """A domino for each astray card and the cell that lifts it, which shows its time."""
    grid = position.grid
    dominoes, names = [], []
    for move in moves:
        lifters = [move.target, *(lift.target for lift in move.lifts)]
        for lifter, (source, _) in zip(lifters, move.lifts, strict=False):
            assert lifter is not None
            first, second = sorted((cell_rect(grid, lifter), cell_rect(grid, source)))
            right, bottom = second.at(1, 1)
            dominoes.append(Rect(first.x, first.y, right - first.x, bottom - first.y).grown(-8))
    for cell, card in grid.cards().items():
        place, ink = cell_rect(grid, cell).at(0.5, 0.64), palette.suits[card.suit].ink
        names.append(Label(place, f"{card.value}{card.suit}", 32, ink, bold=position.is_astray(cell)))
    for cell, time in position.times.items():
        names.append(Label(cell_rect(grid, cell).at(0.5, 0.63), str(time), 29, palette.ink))
    fills = [Box(rect, palette.card, 16) for rect in dominoes]  # all first: under `chain` they may overlap
    edges = [Box(rect, None, 16, palette.move, 4.5) for rect in dominoes]
    return Scene(*board_rect(grid)[2:], (*fills, *edges, *names))


def answer_table(position: Position52, moves: Sequence[Move52]) -> list[list[str]]:
    """A row for each turn, and one for each further lift of a chain. A star marks a card from the hand."""

    def place(cell: Cell | None) -> str:
        return say("drawing.table.hand") if cell is None else CELL_NAMES[cell]

    rows: list[list[str]] = [["", *(say(f"drawing.table.{name}") for name in ("card", "to", "lifts", "to"))]]
    states = pairwise(position.replay(moves))
    for number, (move, (before, after)) in enumerate(zip(moves, states, strict=True), 1):
        card = say(
            "drawing.table.drawn" if after.stock != before.stock else "drawing.table.held", card=move.card
        )
        start = [str(number), card, place(move.target)]
        lifts = [
            [say("drawing.table.lift", card=before.grid.at[cell], cell=place(cell)), place(to)]
            for cell, to in move.lifts
        ]
        rows += [([""] * 3 if later else start) + lift for later, lift in enumerate(lifts or [["", ""]])]
    return rows


def _journeys(position: Table, move: ClosedMove52 | None) -> list[_Journey]:
    cards = position.grid.cards()
    if move is None:
        return []
    if isinstance(move, Land):
        assert isinstance(position, Closed52)
        assert position.turned is not None
        return [_Journey(cards[position.turned], position.turned, move.target)]
    # A move may name its card by the twin. A card in hand that goes to a cell is played before the stock's.
    hand = _hands(position)[position.turn] if move.target is not None else ()
    played = next(card for card in (*hand, *position.stock[:1]) if card and card.face == move.card.face)
    lifts = move.lifts if isinstance(move, Move52) else ()
    return [_Journey(played, None, move.target), *(_Journey(cards[cell], cell, to) for cell, to in lifts)]


def _hands(position: Table) -> Sequence[tuple[Card, ...]]:
    return position.hands if isinstance(position, Closed52) else [position.hand]


def _shelve_hands(position: Table, shelf: Shelf, spare: int) -> tuple[tuple[Card, ...], list[Rect]]:
    """Add every hand, and give the mover's with its places."""
    hands, slots = _hands(position), []
    if shelf.palette.printed and not (spare or any(hands)):
        return (), []
    for player, hand in enumerate(hands):
        moves, several = player == position.turn, len(hands) > 1
        slots.append(
            shelf.pile(
                say("drawing.hand_of" if several else "drawing.hand", player=player + 1),
                hand,
                say("drawing.costing", cost=position.scores[player]) if several else "",
                spare=spare * moves,
                active=several and moves and position.outcome == "playing",
            )
        )
    if isinstance(position, Closed52) and position.players > 1:
        for text in seat_status(position):
            shelf.line(text, bold=True)
    return hands[position.turn], slots[position.turn]


def _cells(
    position: Table, targets: Collection[Cell | None], marked: Collection[Cell], palette: Palette
) -> Iterator[Shape]:
    grid, stacks = position.grid, position.stacks
    for cell in grid.cells():
        owner = PLAIN_DECK[position.homes.owner[cell]]
        yield from _home(grid, cell, owner, marked, palette, covered=cell in stacks or cell in targets)
        if card := grid.at[cell]:
            yield from face(card, off_centre(grid, cell), palette, solid=card.face == owner.face)
        elif cell in stacks:
            yield from back(off_centre(grid, cell), palette)


def _home(
    grid: Grid, cell: Cell, owner: Card, marked: Collection[Cell], palette: Palette, *, covered: bool
) -> Iterator[Shape]:
    """The cell's own value and suit: large if it is empty, and else in the strip beside the card."""
    ground = cell_colour(cell, marked, palette)
    strength = (0.7 if covered else 0.4) + 0.25 * palette.printed  # a press loses pale tints
    colour = mixed(palette.suits[owner.suit].ink, ground, strength)
    across, size = (0.135, 15 + 3 * palette.printed) if covered else (0.5, 25)
    x, y = cell_rect(grid, cell).at(across, 0.5 + 0.06 * palette.printed)
    yield Label((x, y - 0.15 * size), value_shown(owner.value), size, colour)
    yield pip(owner.suit, (x, y + 0.55 * size), 0.42 * size, colour)


def _key(right: float, bottom: float, palette: Palette) -> Iterator[Shape]:
    for x, fill, meaning in ((162, palette.suits["B"].fill, "at_home"), (62, palette.card, "astray")):
        yield Box(Rect(right - x, bottom - 19, 12, 16), fill, 2, palette.card_edge)
        yield Label((right - x + 18, bottom - 6), say(f"drawing.{meaning}"), 14, palette.ink, "start")
