"""Whether a board, a stock and a hand are together the two decks of game 52."""

from collections import Counter

from puzzles.board import CELL_NAMES, SIDE, Grid
from puzzles.cards import FACE_OF, NO_FACE, PLAIN_DECK, Card
from puzzles.errors import PositionError
from puzzles.games.game52.homes import Homes
from puzzles.words import counted, listed


def check_inventory(grid: Grid, stock: tuple[Card, ...], hand: tuple[Card, ...], homes: Homes) -> None:
    if grid.files != SIDE:
        raise PositionError(
            f"game 52 needs 8 files, and this board has {grid.files}", SIDE * (grid.ranks - 1)
        )
    board = list(map(FACE_OF.__getitem__, grid.at))
    in_stock = list(map(FACE_OF.__getitem__, stock))
    faces = [face for face in board if face != NO_FACE] + in_stock + [card.face for card in hand]
    if sorted(faces) != sorted(homes.owner):
        raise _misfit(grid, stock, hand)
    if len(set(in_stock)) < len(in_stock):
        raise PositionError(f"the stock is one deck, but holds {_repeated(in_stock)} twice", "stock")
    for face, cell in enumerate(homes.light):
        if board[cell] != NO_FACE and board[cell] != face:
            raise PositionError(
                f"{grid.label(cell)} is astray on a light cell: the layout lies on the dark ones, such as a1",
                cell,
            )
    astray = [board[cell] for face, cell in enumerate(homes.dark) if board[cell] not in (face, NO_FACE)]
    if len(set(astray)) < len(astray):
        twice = _repeated(astray)
        raise PositionError(f"the layout is one deck, but {twice} is astray twice", board.index(twice.face))


def _repeated(faces: list[int]) -> Card:
    return PLAIN_DECK[Counter(faces).most_common(1)[0][0]]


def _misfit(grid: Grid, stock: tuple[Card, ...], hand: tuple[Card, ...]) -> PositionError:
    """The first card that is too high or a third copy, or else the cards that are missing."""
    places: list[tuple[Card, int | str]] = [(card, cell) for cell, card in grid.cards().items()]
    places += [(card, "stock") for card in stock] + [(card, "hand") for card in hand]
    copies: Counter[int] = Counter()
    for card, where in places:
        place = f"in the {where}" if isinstance(where, str) else f"on {CELL_NAMES[where]}"
        copies[card.face] += 1
        if card.value > grid.ranks:
            return PositionError(
                f"{card} {place} has no home on a board of {counted(grid.ranks, 'rank')}", where
            )
        if copies[card.face] > 2:
            return PositionError(
                f"a third copy of {card} {place}: the two decks hold two of each card", where
            )
    if not stock and not hand:
        return PositionError("cards are missing: game 52 needs its 'stock', top card first", "stock")
    missing = [str(card) for card in PLAIN_DECK[: 4 * grid.ranks] if copies[card.face] < 2]
    return PositionError(
        f"the stock does not fit the layout: {listed(missing)} must appear twice among board, stock and hand",
        "stock",
    )
