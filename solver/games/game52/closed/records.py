"""From a position of game 52 to the memory of `steps`, and from its steps back to moves."""

from collections.abc import Iterable, Sequence

from puzzles.board import Cell
from puzzles.cards import BOTH_DECKS, Card
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Lift, Move52, Position52
from solver.games.game52.closed.steps import NONE
from solver.kernels.bits import mask_of
from solver.kernels.jit import Record


def as_closed(position: Position52 | Closed52) -> Closed52:
    """An open game has the moves of one whose stock alone is unseen."""
    if isinstance(position, Closed52):
        return position
    return Closed52(
        position.grid, (), position.stock, (position.hand,), 0, None, "stock", "count", position.rules
    )


def waiting_cards(position: Closed52) -> dict[Cell, Card | None]:
    """The cards that a neighbour could lift."""
    owner = position.homes.owner
    showing = position.grid.cards().items()
    astray = {cell: card for cell, card in showing if card.face != owner[cell] and cell != position.turned}
    return {**astray, **dict(position.down)}


def write_position(memory: Record, position: Closed52) -> dict[int, Card]:
    """Fill frame 0, and return the known cards by their numbers. Unknown cards are left for the caller."""
    deal, frames = memory["deal"], memory["frames"]
    known: dict[int, Card] = {}

    def numbered(card: Card | None) -> int:
        if card is None:
            return NONE
        number = card.face + 32 * card.zero
        number ^= 32 * (number in known)  # a position may be written without its zeros
        known[number] = card
        return number

    homes, waiting, showing = position.homes, waiting_cards(position), position.grid.cards()
    deal["chain"], deal["players"] = position.rules.chain == "yes", position.players
    deal["ends_with_stock"] = position.players > 1 or position.rules.end == "stock"
    deal["board"] = mask_of(range(len(homes.owner)))
    deal["owner"][: len(homes.owner)] = homes.owner
    deal["homes"][: len(homes.dark)] = list(map(mask_of, zip(homes.dark, homes.light, strict=True)))
    frames["hands"][0, : position.players] = [mask_of(map(numbered, hand)) for hand in position.hands]
    deal["stock_size"] = len(position.stock)
    deal["stock"][: len(position.stock)] = list(map(numbered, position.stock))
    for cell, card in (showing | waiting).items():
        deal["card"][cell] = numbered(card)
    frames["waiting"][0] = mask_of(waiting)
    frames["filled"][0] = mask_of(showing.keys() - waiting.keys() - {position.turned})
    frames["lifted"][0] = NONE if position.turned is None else deal["card"][position.turned]
    frames["drawn"][0], frames["mover"][0] = 0, position.mover
    return known


def optional_cell(number: int) -> Cell | None:
    return None if number == NONE else number


def whole_turns(steps: Iterable[Sequence[int]]) -> list[Move52]:
    """The turns that these steps make, of which the first must start one."""
    turns: list[Move52] = []
    lifted = NONE
    for card, target, lift in steps:
        if lifted == NONE:
            turns.append(Move52(BOTH_DECKS[card & 31], optional_cell(target)))
        else:
            turns[-1] = turns[-1]._replace(lifts=(*turns[-1].lifts, Lift(lifted, optional_cell(target))))
        lifted = lift
    return turns
