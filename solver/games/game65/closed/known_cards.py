"""Putting the turning of cards back into a line of removals of closed game 65."""

from collections.abc import Iterable

from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65
from puzzles.lines import Cards, lines_among


def all_cards(position: Closed65) -> Cards:
    return position.grid.cards() | {cell: card for cell, card in position.down if card}


def with_turns(position: Closed65, removals: Iterable[Move65]) -> list[Turn | Move65]:
    cards, up = all_cards(position), set(position.grid.cards())
    down = cards.keys() - up
    moves: list[Turn | Move65] = []
    for removal in removals:
        fresh = removal.group & down
        lines = lines_among({cell: cards[cell] for cell in up | fresh})
        # Last comes the card that is shifted, or one without which no new line stands.
        last = fresh.intersection(*(line for line in lines if fresh.intersection(line)))
        order = sorted(fresh, key=lambda cell: (cell == removal.source, cell in last, cell))
        moves += [*map(Turn, order), removal]
        up -= removal.group
        down -= fresh
    return moves
