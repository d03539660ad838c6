"""Naming unknown kings and decoys, which the referee must know before it lets one be captured."""

from collections.abc import Iterable
from dataclasses import replace

from puzzles.board import Cell
from puzzles.cards import Card
from puzzles.games.duel import Duel, Step
from puzzles.games.kings import KingGame

_DECOY_SUITS = {"1": "GY", "2": "YG"}  # by deck: south's and north's


def unknown_pair(position: Duel, side: int) -> list[Cell]:
    """The side's two face-down cards, if it is not known which is its king."""
    if not isinstance(position, KingGame) or position.decoys != "yes":
        return []
    cells = [cell for cell in position.cells_of(side) if position.board[cell][0].card is None]
    return cells if len(cells) == 2 else []


def with_decoy_on(position: Duel, side: int, decoy: Cell) -> Duel:
    assert isinstance(position, KingGame)
    king, board = position.king_of(side), list(position.board)
    for cell in unknown_pair(position, side):
        card = Card(1, _DECOY_SUITS[position.rules["deck"]][side], king.zero) if cell == decoy else king
        board[cell] = (board[cell][0]._replace(card=card),)
    return replace(position, board=tuple(board))


def every_case(position: Duel) -> list[Duel]:
    """The positions that this one may turn out to be."""
    cases = [position]
    for side in (0, 1):
        if pair := unknown_pair(position, side):
            cases = [with_decoy_on(case, side, cell) for case in cases for cell in pair]
    return cases


def hardest_case(position: Duel, line: Iterable[Step]) -> Duel:
    """The case in which the first unknown card that the mover captures on this line is the decoy."""
    defender = 1 - position.mover
    started_on = {cell: cell for cell in unknown_pair(position, defender)}
    for source, target, _ in line:
        if target is not None and target in started_on:
            return with_decoy_on(position, defender, started_on[target])
        if source is not None and target is not None and source in started_on:
            started_on[target] = started_on.pop(source)
    return position
