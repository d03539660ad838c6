"""Chances of a win in game 52 with hidden cards: Python's side of `blind.py`, and reasons for a loss."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import or_

import numpy as np

from puzzles.board import CELL_NAMES, NEIGHBOURS, Cell
from puzzles.cards import BOTH_DECKS, FACE_OF, PLAIN_DECK, Card
from puzzles.errors import OptionError, PositionError
from puzzles.games.game52.closed import Closed52, ClosedMove52
from puzzles.games.game52.referee import Position52
from puzzles.games.game52.witness import witness_of
from puzzles.language import say
from puzzles.seeds import Stream
from puzzles.witness import Witness
from solver.analysis.blind import BlindChance, Chances, Loss, Rate
from solver.games.game52 import blind
from solver.games.game52.blind import COUNT_FIELDS, GUESS_FIELDS, ORDER_FIELDS
from solver.games.game52.moves import MATCHING_FIELDS, STEP_FIELDS
from solver.games.game52.workspace import Rollouts52, as_closed, waiting_cards
from solver.kernels.bits import cells_of, mask_of
from solver.kernels.deal import FULL, WON, layout
from solver.kernels.space import PAGE_FIELDS
from solver.kernels.table import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import Workspace
from solver.limits import WORK_PER_SECOND, Limits

_STATES_PER_ORDER = 1 << 14


class Blind52(Workspace):
    LAYOUT = layout(PAGE_FIELDS, STEP_FIELDS, MATCHING_FIELDS, GUESS_FIELDS, COUNT_FIELDS, ORDER_FIELDS)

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
        self, positions: Sequence[Closed52], limits: Limits, guessing: bool = False, any_win: bool = False
    ) -> list[float] | None:
        """Of the written position, or of those after its moves. None if a limit, or `any_win`, stopped it."""
        roots, chances = np.array([root_of(each) for each in positions], np.int64), np.zeros(len(positions))
        self.deal["any_win"] = any_win
        for states in growing_sizes(limits.megabytes, BYTES_PER_STATE + chances.itemsize):
            status = self.run(blind.count, new_memo(states), roots, chances, guessing, limits=limits)
            if status != FULL:
                break
        return chances.tolist() if status == WON else None

    def rates(self, positions: Sequence[Closed52], orders: int, limits: Limits) -> list[BlindChance]:
        """Of each position, and last of a player who may pick any, in so many orders as the limits allow."""
        self.deal["any_win"] = False
        roots, tally = np.array(list(map(root_of, positions))), np.zeros((len(positions) + 1, 4), np.int64)
        places = np.flatnonzero([card is None for card in reversed(positions[0].stock)]) + 1
        self.run(blind.try_orders, new_memo(_STATES_PER_ORDER), roots, places, tally, orders, limits=limits)
        return [
            BlindChance(None, player=Rate(won, played), all_seeing=Rate(solvable, played, undecided))
            for played, solvable, undecided, won in tally.tolist()
        ]


def undrawn(position: Closed52) -> list[Card]:
    """The cards of the stock, named or not, in the order of a new deck."""
    copies = Counter(card.face for card in (*position.grid.cards().values(), *position.hands[0]))
    cards = [card for card in PLAIN_DECK[: len(position.homes.light)] if copies[card.face] < 2]
    if absent := [card for card in cards if not copies[card.face]]:
        raise PositionError(say("blind.no_deal", card=absent[0]), "stock")
    return cards


def new_memo(states: int) -> blind.Memo:
    return *new_numbering(states), np.empty(states)


def root_of(position: Closed52) -> list[int]:
    homes, cards = position.homes, position.grid.cards()
    astray = mask_of(cell for cell, card in cards.items() if card.face != homes.owner[cell])
    lights = mask_of(homes.light[card.face] for card in undrawn(position))
    lifted = mask_of([] if position.turned is None else [position.turned])
    return [astray, mask_of(cards) & ~astray, lights, lifted]


# --- What the back end asks about a position with its stock unseen. Cards that its stock names stay in place.

_WORK_PER_SET = 16_000  # A count takes about this for each subset of the astray cards.
_ORDERS = 200_000
_ORDERS_WORK = 5 * WORK_PER_SECOND
_MOST_ROOTS = 64  # A mask has a bit for each.


def blind_chance(position: Position52 | Closed52, limits: Limits) -> BlindChance:
    """If the stock is written in full, its order is ignored."""
    seen = as_closed(position)
    if seen.face != "stock":
        raise OptionError(say("blind.only_52"))
    seen = seen if seen.has_unknown_cards else _unnamed(seen)
    workspace = Blind52.reused(seen)
    if counted := workspace.chances([seen], _worth_spending(seen, limits.share(0.8))):
        return BlindChance(counted[0], states=workspace.nodes)
    return workspace.rates([seen], _ORDERS, limits.share(work=_ORDERS_WORK))[0]


def chances_after(position: Closed52, moves: Sequence[ClosedMove52], limits: Limits) -> Chances | None:
    """This is how `bot` plays: by the exact count if that is in reach, and else by guesses."""
    workspace, after = Blind52.reused(position), list(map(position.play, moves)) or [position]
    if counted := workspace.chances(after, _worth_spending(position, limits.share(0.9))):
        return Chances(counted, exact=True)
    guessed = workspace.chances(after, limits, guessing=True)
    return Chances(guessed, exact=not any(guessed)) if guessed else None


def rates_after(position: Closed52, moves: Sequence[ClosedMove52], limits: Limits) -> list[BlindChance]:
    if not 0 < len(moves) <= _MOST_ROOTS:
        return Blind52.reused(position).rates([position], _ORDERS, limits)[:1]
    *after, best = Blind52.reused(position).rates(list(map(position.play, moves)), _ORDERS, limits)
    return [best, *after]


def _unnamed(position: Closed52) -> Closed52:
    return replace(position, stock=(None,) * len(position.stock))


def _worth_spending(position: Closed52, limits: Limits) -> Limits:
    """A position that is far too large gets a short try, which is enough if it is all but decided."""
    allowed = int(min(limits.work, limits.remaining * WORK_PER_SECOND))
    is_in_reach = _WORK_PER_SET << len(waiting_cards(position)) <= allowed
    return limits if is_in_reach else limits.share(work=allowed // 50)


# --- Why a game is lost whatever the unknown cards are.


def loss_in_any_order(position: Closed52, limits: Limits) -> Loss | None:
    """None may mean that it gave up. Names are left out at first, as they keep many states apart."""
    for each in dict.fromkeys([_unnamed(position), position]):
        if Blind52.reused(each).chances([each], limits, any_win=True) == [0]:
            return _explained(position, limits)
    return None


def wins_in_some_order(position: Closed52, limits: Limits) -> bool:
    workspace = Blind52.reused(position)
    workspace.chances([position], limits, any_win=True)
    return bool(workspace.memory["tree"]["status"] == blind.SAW_A_WIN)


def _explained(position: Closed52, limits: Limits) -> Loss:
    if position.outcome != "playing":
        return Loss(say("rules.game_over"))
    if position.rules.chain == "no" and position.turned is not None:
        # A card that may choose does best on its dark home, which leaves the light one to lift.
        landing = max(position.legal_moves(), key=lambda move: move.target in position.homes.dark)
        if (after := position.play(landing)).outcome == "playing":
            return Loss(say("blind.lost.once_landed", reason=_explained(after, limits).reason))
    if position.turned is not None:
        return Loss(say("results.no_win_in_any_order"))
    workspace, astray = Blind52.reused(position), len(waiting_cards(position))
    workspace.chances([position], limits, guessing=True)
    if witness := blind_witness(position, cells_of(workspace.found["witness"])):
        return Loss(Position52.explain(witness), witness)
    may_lift_from_hand = any(
        not position.grid.at[position.homes.light[card.face]] for card in position.hands[0]
    )
    if position.rules.chain == "yes" or may_lift_from_hand:
        return Loss(say("results.no_win_in_any_order"))
    if position.rules.end == "stock" and astray >= len(position.stock):
        return Loss(say("blind.lost.few_turns", count=astray, stock=len(position.stock)))
    return Loss(say(f"blind.lost.spoilt_{position.rules.end}", count=astray))


def blind_witness(position: Closed52, cells: Collection[Cell]) -> Witness | None:
    """Astray cards that too few cells can lift, whichever card of the stock comes last."""
    if position.face != "stock" or position.turned is not None or set(cells) - waiting_cards(position).keys():
        return None
    to_come = (*undrawn(position), *position.hands[0])
    return witness_of(position.grid, position.homes, to_come, position.rules.chain == "yes", cells)


def loss_face_down(position: Closed52) -> Loss | None:
    """A face-down card is astray if its cell's two cards are elsewhere, and then a neighbour must lift it."""
    down, homes = dict(position.down), position.homes
    shown = [*position.grid.cards().values(), *position.hands[0], *position.stock, *down.values()]
    copies = Counter(card.face for card in shown if card)
    for cell, card in position.down:
        owner = PLAIN_DECK[homes.owner[cell]]
        is_astray = card.face != owner.face if card else copies[owner.face] == 2
        lifters = [
            near for near in NEIGHBOURS[cell] if position.grid.has(near) and not position.grid.at[near]
        ]
        if is_astray and not lifters:
            return Loss(say("blind.lost.face_down", cell=CELL_NAMES[cell]))
    return None


def sampled_deal(position: Closed52, stream: Stream, lucky: bool) -> Closed52:
    """The unknown cards dealt at random. In a `lucky` deal, those of the layout lie at home if they can."""
    deal = Rollouts52.reused(position).deal
    unseen = [BOTH_DECKS[number] for number in deal["unseen"][: deal["unseen_count"]]]
    anywhere = slice(deal["anywhere_from"], deal["anywhere_to"])
    unseen[anywhere] = stream.shuffled(unseen[anywhere])
    cells = [cell for cell, card in position.down if card is None]
    layout, stock = stream.shuffled(unseen[: len(cells)]), stream.shuffled(unseen[len(cells) :])
    for card in list(layout) if lucky else ():
        if (home := position.homes.dark[card.face]) in cells:
            here, there = layout.index(card), cells.index(home)
            layout[here], layout[there] = layout[there], card
    return replace(
        position,
        down=tuple((cell, card or layout.pop(0)) for cell, card in position.down),
        stock=tuple(card or stock.pop() for card in position.stock),
    )
