"""Closed game 65 with unknown cards: the deals that they could make, and losses that hold in all of them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations, product

from puzzles.board import CELL_NAMES, Cell, stretches
from puzzles.cards import BOTH_DECKS, Card
from puzzles.games.game65.closed import Closed65
from puzzles.language import say
from solver.analysis.blind import Loss
from solver.engines.portfolio import ask
from solver.limits import Limits

_MOST_DEALS = 150  # So many are few enough to solve one by one.


def unseen_cards(position: Closed65) -> list[Card]:
    """A position may be written without its zeros, so a card is told only by its face."""
    known = [*position.grid.at, *(card for _, card in position.down), *sum(position.taken, ())]
    copies = Counter(card.face for card in known if card)
    return [card for card in BOTH_DECKS if copies[card.face] <= card.zero]


def dealt_with(position: Closed65, cards: Iterable[Card]) -> Closed65:
    supply = iter(cards)
    return replace(position, down=tuple((cell, card or next(supply)) for cell, card in position.down))


def sure_loss(position: Closed65, limits: Limits) -> Loss | None:
    unseen, rule = unseen_cards(position), position.line_rule
    if position.rules.overlay == "no" and rule.parts_are_lines:
        if 0 < len(position.stacks) < rule.shortest:
            return Loss(say("blind.lost.too_few", count=len(position.stacks)))
        for cell, card in position.grid.cards().items():
            if cell != position.turned and not _may_join_a_line(position, cell, unseen):
                return Loss(say("blind.lost.no_line", card=card, cell=CELL_NAMES[cell]))
    unknown = sum(card is None for _, card in position.down)
    if not unknown or math.perm(len(unseen), unknown) > _MOST_DEALS:
        return None
    deals = (dealt_with(position, order) for order in permutations(unseen, unknown))
    each = limits.share(work=limits.work // _MOST_DEALS)
    is_lost = all(ask("dfs", deal, each).verdict == "unsolvable" for deal in deals)
    return Loss(say("results.no_win_in_any_order")) if is_lost else None


def _may_join_a_line(position: Closed65, cell: Cell, unseen: Sequence[Card]) -> bool:
    """A card that was turned earlier never moves. Its line has the cards that lie there, but for a shift."""
    showing = position.grid.cards()
    choices = {each: [card] for each, card in showing.items()}
    choices |= {each: [card] if card else _faces(unseen) for each, card in position.down}
    movers = [*(each for each, _ in position.down), *(each for each in showing if each == position.turned)]
    grid, length = position.grid, position.line_rule.shortest
    # Any longer line through the cell holds one of the shortest.
    for line in (each for each in stretches(grid.files, grid.ranks, length, length) if cell in each):
        shifted = _faces(card for mover in movers if mover not in line for card in choices[mover])
        for target in (None, *(each for each in line if each != cell)):
            if _has_line(position, [shifted if each == target else choices.get(each, []) for each in line]):
                return True
    return False


def _faces(cards: Iterable[Card]) -> list[Card]:
    return list({card.face: card for card in cards}.values())


def _has_line(position: Closed65, choices: list[list[Card]]) -> bool:
    """Whether one card of each list makes a line. The start of a line is of the same kind as the whole."""
    starts: Iterable[list[Card]] = [[card] for card in choices[0]]
    for cards in choices[1:]:
        starts = filter(
            position.line_rule.kind_of, ([*start, card] for start, card in product(starts, cards))
        )
    return any(starts)
