"""From a position with its stock unseen to the kernels' memory."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import or_

import numpy as np

from puzzles.cards import FACE_OF, PLAIN_DECK, Card
from puzzles.errors import PositionError
from puzzles.games.game52.closed import Closed52
from puzzles.language import say
from solver.games.game52.blind import count, entries
from solver.games.game52.kernel import matching, steps
from solver.kernels import pages
from solver.kernels.bits import mask_of, signed
from solver.kernels.deal import FULL, WON, layout
from solver.kernels.numbering import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import Workspace
from solver.limits import Limits


class Blind52(Workspace):
    LAYOUT = layout(pages.FIELDS, steps.FIELDS, matching.FIELDS, count.FIELDS, entries.FIELDS)

    def write(self, position: Closed52) -> None:
        deal, homes, stock = self.deal, position.homes, undrawn(position)
        deal["chain"], deal["ends_with_stock"] = position.rules.chain == "yes", position.rules.end == "stock"
        deal["face"] = [FACE_OF[card] for card in position.grid.at]
        deal["stock"][: len(stock)], deal["stock_size"] = [card.face for card in stock], len(stock)
        masks = list(map(mask_of, zip(homes.dark, homes.light, strict=True)))
        deal["homes"], deal["owner"][: len(homes.owner)] = masks + [0] * (32 - len(masks)), homes.owner
        named = [0, *(mask_of([homes.light[card.face]] if card else []) for card in reversed(position.stock))]
        deal["named"][: len(named)] = named
        deal["named_below"][: len(named)] = list(accumulate(named, or_))

    def chances(
        self,
        positions: Sequence[Closed52],
        limits: Limits,
        horizon: int = count.NO_HORIZON,
        any_win: bool = False,
    ) -> list[float] | None:
        """Of the written position, or of those after its moves. None if a limit, or `any_win`, stopped it."""
        roots, chances = np.array([_root(each) for each in positions], np.int64), np.zeros(len(positions))
        self.deal["any_win"] = any_win
        for states in growing_sizes(limits.megabytes, BYTES_PER_STATE + chances.itemsize):
            status = self.run(entries.count, _new_table(states), roots, chances, horizon, limits=limits)
            if status != FULL:
                break
        return chances.tolist() if status == WON else None

    def play(self, position: Closed52, games: int, seed: int, limits: Limits) -> tuple[int, int]:
        """The quick player's wins from the written position, and the games that the limits allowed."""
        self.deal["any_win"] = False
        root = np.array(_root(position), np.int64)
        self.run(entries.play, _new_table(1), root, games, signed(seed), limits=limits)
        return int(self.memory["games"]["wins"]), int(self.memory["games"]["played"])


def undrawn(position: Closed52) -> list[Card]:
    """The cards of the stock, named or not, in the order of a new deck."""
    copies = Counter(card.face for card in (*position.grid.cards().values(), *position.hands[0]))
    cards = [card for card in PLAIN_DECK[: len(position.homes.light)] if copies[card.face] < 2]
    if absent := [card for card in cards if not copies[card.face]]:
        raise PositionError(say("blind.no_deal", card=absent[0]), "stock")
    return cards


def _new_table(states: int) -> count.Table:
    return *new_numbering(states), np.empty(states)


def _root(position: Closed52) -> list[int]:
    homes, cards = position.homes, position.grid.cards()
    astray = mask_of(cell for cell, card in cards.items() if card.face != homes.owner[cell])
    lights = mask_of(homes.light[card.face] for card in undrawn(position))
    lifted = mask_of([] if position.turned is None else [position.turned])
    return [astray, mask_of(cards) & ~astray, lights, lifted]
