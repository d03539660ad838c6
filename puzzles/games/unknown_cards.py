"""Cards that nobody has seen yet: which ones they can be, and writing one into a position."""

from contextlib import suppress

from puzzles.board import CELL_NAMES, parse_cell
from puzzles.cards import PLAIN_DECK, Card
from puzzles.errors import PositionError
from puzzles.language import say
from puzzles.position import Position, Spot


def cards_by_spot(position: Position) -> dict[Spot, Card | None]:
    """The cards on the board and in the stock. None is one that is not known."""
    on_board = {CELL_NAMES[cell]: stack[0].card for cell, stack in sorted(position.stacks.items())}
    return dict([*on_board.items(), *enumerate(position.piles.get("stock", ()), 1)])


def spot_in_words(spot: Spot) -> str:
    return say("playing.in_stock" if isinstance(spot, int) else "playing.on_cell", spot=spot)


def with_cards(position: Position, cards: dict[Spot, Card | None]) -> Position:
    """The position with these cards at these spots, or a `PositionError` if the decks do not allow it."""
    stacks, piles, spots = dict(position.stacks), dict(position.piles), cards_by_spot(position)
    for spot, card in cards.items():
        if spot not in spots:
            raise PositionError(say("playing.no_card_there", spot=spot_in_words(spot)))
        card = card and position.as_dealt(card, spot)
        if isinstance(spot, int):
            piles["stock"] = (*piles["stock"][: spot - 1], card, *piles["stock"][spot:])
        else:
            top, *under = stacks[parse_cell(spot)]
            stacks[parse_cell(spot)] = (top._replace(card=card), *under)
    grid = position.grid
    return position.from_stacks(grid.files, grid.ranks, stacks, piles, position.options)


def unseen(position: Position, spot: Spot) -> list[Card]:
    """The cards that the decks allow at `spot`, one of each pair of twins."""
    others = {card for other, card in cards_by_spot(position).items() if other != spot}
    others.update(card for name, pile in position.piles.items() if name != "stock" for card in pile)
    allowed = []
    for card in PLAIN_DECK:
        card = position.as_dealt(card._replace(zero=card in others), spot)
        with suppress(PositionError):
            with_cards(position, {spot: card})
            allowed.append(card)
    return allowed
