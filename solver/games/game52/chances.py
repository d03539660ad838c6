"""Python's side of `blind.py`: chances of a win in game 52 with the stock unseen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from operator import or_

import numpy as np

from puzzles.cards import FACE_OF, PLAIN_DECK, Card
from puzzles.errors import OptionError, PositionError
from puzzles.games.game52.closed import Closed52, ClosedMove52
from puzzles.games.game52.referee import Position52
from puzzles.language import say
from puzzles.seeds import Stream
from solver.analysis.blind import BlindChance, Rate
from solver.engines.portfolio import ask
from solver.games.game52 import blind
from solver.games.game52.blind import COUNT_FIELDS, GAME_FIELDS, NO_HORIZON
from solver.games.game52.moves import MATCHING_FIELDS, STEP_FIELDS
from solver.games.game52.workspace import as_closed, waiting_cards
from solver.kernels.bits import mask_of, signed
from solver.kernels.deal import FULL, WON, layout
from solver.kernels.space import PAGE_FIELDS
from solver.kernels.table import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import Workspace
from solver.limits import WORK_PER_SECOND, Limits
from solver.players.blind import Chances


class Blind52(Workspace):
    LAYOUT = layout(PAGE_FIELDS, STEP_FIELDS, MATCHING_FIELDS, COUNT_FIELDS, GAME_FIELDS)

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
        horizon: int = NO_HORIZON,
        any_win: bool = False,
    ) -> list[float] | None:
        """Of the written position, or of those after its moves. None if a limit, or `any_win`, stopped it."""
        roots, chances = np.array([_root(each) for each in positions], np.int64), np.zeros(len(positions))
        self.deal["any_win"] = any_win
        for states in growing_sizes(limits.megabytes, BYTES_PER_STATE + chances.itemsize):
            status = self.run(blind.count, _new_table(states), roots, chances, horizon, limits=limits)
            if status != FULL:
                break
        return chances.tolist() if status == WON else None

    def play(self, position: Closed52, games: int, seed: int, limits: Limits) -> tuple[int, int]:
        """The quick player's wins from the written position, and the games that the limits allowed."""
        self.deal["any_win"] = False
        root = np.array(_root(position), np.int64)
        self.run(blind.play, _new_table(1), root, games, signed(seed), limits=limits)
        return int(self.memory["games"]["wins"]), int(self.memory["games"]["played"])


def undrawn(position: Closed52) -> list[Card]:
    """The cards of the stock, named or not, in the order of a new deck."""
    copies = Counter(card.face for card in (*position.grid.cards().values(), *position.hands[0]))
    cards = [card for card in PLAIN_DECK[: len(position.homes.light)] if copies[card.face] < 2]
    if absent := [card for card in cards if not copies[card.face]]:
        raise PositionError(say("blind.no_deal", card=absent[0]), "stock")
    return cards


def _new_table(states: int) -> blind.Memo:
    return *new_numbering(states), np.empty(states)


def _root(position: Closed52) -> list[int]:
    homes, cards = position.homes, position.grid.cards()
    astray = mask_of(cell for cell, card in cards.items() if card.face != homes.owner[cell])
    lights = mask_of(homes.light[card.face] for card in undrawn(position))
    lifted = mask_of([] if position.turned is None else [position.turned])
    return [astray, mask_of(cards) & ~astray, lights, lifted]


# --- What the back end asks about a position with its stock unseen. Cards that its stock names stay in place.

_WORK_PER_SET = 16_000  # a count takes about this for each subset of the astray cards
_LOOK_AHEAD = 3  # steps after a move: its landing, and the next turn
_PROOF_WORK = 100_000_000
_GAMES = 200_000
_ORDERS = 5_000
_WORK_PER_ORDER = 10_000_000


def blind_chance(position: Position52 | Closed52, limits: Limits) -> BlindChance:
    """If the stock is written in full, its order is ignored."""
    seen = as_closed(position)
    if seen.face != "stock":
        raise OptionError(say("blind.only_52"))
    seen = seen if seen.has_unknown_cards else _unnamed(seen)
    workspace = Blind52.reused(seen)
    if counted := workspace.chances([seen], _worth_spending(seen, limits.share(0.8))):
        return BlindChance(counted[0], states=workspace.nodes)
    player = Rate(*workspace.play(seen, _GAMES, 0, limits.share(0.5)))
    return BlindChance(None, player=player, all_seeing=_all_seeing(seen, limits))


def chances_after(position: Closed52, moves: Sequence[ClosedMove52], limits: Limits) -> Chances | None:
    workspace, after = Blind52.reused(position), list(map(position.play, moves))
    if counted := workspace.chances(after, _worth_spending(position, limits.share(0.9))):
        return Chances(counted, exact=True)
    guessed = workspace.chances(after, limits, _LOOK_AHEAD)
    return Chances(guessed, exact=False) if guessed else None


def is_lost_in_any_order(position: Closed52, limits: Limits) -> bool:
    """False may mean that it gave up. Names are left out at first, as they keep many states apart."""
    return any(
        Blind52.reused(each).chances([each], limits.share(work=_PROOF_WORK), any_win=True) == [0]
        for each in dict.fromkeys([_unnamed(position), position])
    )


def _unnamed(position: Closed52) -> Closed52:
    return replace(position, stock=(None,) * len(position.stock))


def _worth_spending(position: Closed52, limits: Limits) -> Limits:
    """A position that is far too large gets a short try, which is enough if it is all but decided."""
    allowed = int(min(limits.work, limits.remaining * WORK_PER_SECOND))
    is_in_reach = _WORK_PER_SET << len(waiting_cards(position)) <= allowed
    return limits if is_in_reach else limits.share(work=allowed // 50)


def _all_seeing(position: Closed52, limits: Limits) -> Rate:
    named = {card.face for card in position.stock if card}
    cards, stream = [card for card in undrawn(position) if card.face not in named], Stream(0)
    verdicts: list[str] = []
    while len(verdicts) < _ORDERS and limits.remaining:
        order = stream.shuffled(cards)
        known = replace(position, stock=tuple(card or order.pop() for card in position.stock))
        verdicts.append(ask("dfs", known, limits.share(work=_WORK_PER_ORDER)).verdict)
    return Rate(verdicts.count("solvable"), len(verdicts), verdicts.count("unknown"))
