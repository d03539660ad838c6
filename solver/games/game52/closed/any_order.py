"""Whether game 52 with its stock unseen is lost in every order of the cards that are not known."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from puzzles.cards import PLAIN_DECK
from puzzles.games.game52.closed import Closed52
from solver.games.game52.reasoning import Reasoner52
from solver.limits import Limits
from solver.reasoning import reason

_MOST_POSITIONS = 3000


def lost_in_every_order(position: Closed52, limits: Limits) -> bool:
    """A search in which the player also picks each unknown card. False may mean that it gave up."""
    waiting, seen = [position], {position}
    while waiting:
        here = waiting.pop()
        if here.is_solved or len(seen) > _MOST_POSITIONS or not limits.remaining:
            return False
        if here.turned is None and reason(Reasoner52(here), level=3).conclusion == "lost":
            continue
        new = [after for after in dict.fromkeys(_onward(here)) if after not in seen]
        seen.update(new)
        waiting += new
    return True


def _onward(position: Closed52) -> Iterator[Closed52]:
    moves = list(position.legal_moves())
    yield from map(position.play, moves)
    if not moves and position.stock:
        known = (*position.grid.cards().values(), *position.hands[0], *filter(None, position.stock))
        copies = Counter(card.face for card in known)
        for card in PLAIN_DECK[: 4 * position.grid.ranks]:
            if copies[card.face] < 2:
                yield replace(position, stock=(card, *position.stock[1:]))
