"""Python's side of the kernels of game 65: from a position to their memory, and from masks back to moves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from puzzles.board import SIDE, ray
from puzzles.cards import BOTH_DECKS, FACE_OF, NO_FACE, faces_of
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65, Position65
from puzzles.games.game65.variants import foreseen
from puzzles.lines import KINDS
from solver.games.game65 import closed, search
from solver.games.game65.candidates import all_cards, candidates, with_turns
from solver.games.game65.closed import (
    LINE_FIELDS,
    NO_CELL,
    ROLLOUT_FIELDS,
    SHORTFALL_FIELDS,
    TURNING_FIELDS,
)
from solver.games.game65.moves import (
    EVERY_MOVE,
    LEVELS,
    LISTER_FIELDS,
    ORDER_FIELDS,
    PAGE,
    PATH_FIELDS,
    PRICED_MOVES,
    RULE_FIELDS,
    SLOT_FIELDS,
    TAKE,
)
from solver.games.game65.search import COVER_FIELDS, MAX_OPTIONS, SEARCH_FIELDS, SURVEY_FIELDS, list_ahead
from solver.games.game65.wins import check_wins, print_wins
from solver.kernels.bits import Mask, cells_of, mask_of
from solver.kernels.deal import STOPPED, STRANDED, WON, Memory, layout, words
from solver.kernels.jit import Array, Record
from solver.kernels.partition import MoveTable, Prices, move_table
from solver.kernels.space import DETAIL, PAGE_FIELDS, A, new_pages, register_space
from solver.kernels.workspace import Rollouts, Shortfall, Space, Workspace
from solver.limits import Limits

_MOVE_FIELDS = (PAGE_FIELDS, LISTER_FIELDS, ORDER_FIELDS, PATH_FIELDS, RULE_FIELDS, SLOT_FIELDS)


def _write_rules(deal: Record, position: Position65 | Closed65) -> None:
    rule = position.line_rule
    deal["single"], deal["overlay"] = position.rules.crossing == "single", position.rules.overlay == "yes"
    deal["shortest"], deal["wrap"] = rule.shortest, rule.wrap
    for kind in KINDS:
        deal[f"by_{kind}"] = -(kind in rule.kinds)


def _give_slots(memory: Memory, position: Position65 | Closed65) -> None:
    """A kernel cannot call a variant's `is_line`, so it is given the answers."""
    memory["deal"]["given"] = position.line_rule.own is not None
    if position.line_rule.own is None:
        return
    standing, gaps, obstacle = foreseen(position)
    assert obstacle is None, "the back end does not serve such a position"
    rows: list[tuple[Iterable[int], ...]] = [(line, (), ()) for line in standing]
    rows += [(set(line) - {target}, [target], sources) for line, target, sources in gaps]
    slots = memory["slots"]
    slots["cards"] = mask_of(position.grid.cards())
    slots["standing"][0], slots["count"][0] = len(standing), len(rows)
    for column, name in enumerate(("fixed", "target", "fits")):
        slots[name][0, : len(rows)] = [mask_of(row[column]) for row in rows]


class Space65(Space):
    LAYOUT = layout(*_MOVE_FIELDS, COVER_FIELDS, SEARCH_FIELDS, SURVEY_FIELDS, register_space(search))
    EXAMPLE = "65:1R1G1B"
    mark_valid, print_wins = staticmethod(search.mark_valid), staticmethod(print_wins)

    def __init__(self) -> None:
        super().__init__()
        self.pages = new_pages(LEVELS, PAGE)
        self.options = new_pages(MAX_OPTIONS)
        self._faces = memoryview(self.deal["face"])

    def write(self, position: Position65) -> None:
        deal, grid, rules = self.deal, position.grid, position.rules
        self._faces[:] = faces_of(grid.at)
        deal["files"], deal["ranks"] = grid.files, grid.ranks
        deal["forced"] = rules.removal == "forced"
        _write_rules(deal, position)
        _give_slots(self.memory, position)

    def search(self, limits: Limits) -> int:
        return self.run(search.search, self.table(limits), self.pages, self.options, limits=limits)

    def win(self) -> list[Move65]:
        length = self.found["length"]
        path = (self.found[name][:length].tolist() for name in ("path_cards", "path_detail"))
        return list(map(move_of, *path))

    @staticmethod
    def check_wins(example: Position65, deals: Array, wins: Array, accepted: Array) -> None:
        check_wins(_Check65.reused(example).memory, deals, wins, accepted)

    def survey(self, table: Array, deals: Array, rows: Array, wins: Array) -> int:
        if self.deal["given"]:  # each deal needs its own slots from Python, so all are left to `solve`
            rows["verdict"] = STOPPED
            return len(rows)
        return search.survey(self.memory, table, self.pages, self.options, deals, rows, wins)

    def deal_into(self, deals: Array, seed: int, cards: int, options: Mapping[str, str]) -> None:
        search.deal_into(self.memory, deals, seed, cards)

    def opening(self, position: Position65) -> list[Move65]:
        return position.compulsory_takes()

    def _last_listed(self, state: list[int], row: list[int]) -> Move65:
        return move_of(state[0] & ~row[A], row[DETAIL])


class _Check65(Workspace):
    LAYOUT = layout(RULE_FIELDS, LINE_FIELDS, {"deal": words("forced")})

    def write(self, position: Position65) -> None:
        _write_rules(self.deal, position)
        self.deal["board"] = mask_of(position.grid.cells())
        self.deal["forced"] = position.rules.removal == "forced"


def move_of(cards: Mask, detail: int) -> Move65:
    if detail == TAKE:
        return Move65(None, None, frozenset(cells_of(cards)))
    source, target = divmod(detail, 64)
    return Move65(source, target, frozenset(cells_of(cards & ~(1 << source) | 1 << target)))


# --- Every move that a game of 65 could come to, as a table: see `solver.kernels.partition`.

_MOST_MOVES = 1 << 22
_BYTES_PER_MOVE, _BYTES_PER_CANDIDATE = 160, 4000


def every_move(position: Position65, limits: Limits, prices: Prices | None = None) -> MoveTable | None:
    """With optional removal, only a card on its target blocks a move. Prices thin only the clusters."""
    if position.rules.removal == "forced":
        return _from_candidates(position, limits)
    workspace, board = Space65.reused(position), mask_of(position.grid.cards())
    lister, single = workspace.memory["lister"], position.rules.crossing == "single"
    listings = [(EVERY_MOVE, single)]
    if prices and not single:
        listings = [(EVERY_MOVE, True), (PRICED_MOVES, False)]
        lister["price"], lister["if_legal"], lister["first_floor"], lister["step"] = prices
    page, listed = new_pages(int(min(_MOST_MOVES, limits.megabytes * 2**20 / _BYTES_PER_MOVE))), 0
    for listing in listings:
        if workspace.run(list_ahead, *listing, page[listed:], limits=limits) != WON:
            return None
        listed += int(lister["listed"])
    after, details = page[:listed, A], page[:listed, DETAIL].copy()
    groups, blockers = board & ~after, np.where(details == TAKE, 0, 1 << (details & 63) & after)
    return move_table(
        np.stack([groups, blockers], 1), lambda row: move_of(int(groups[row]), int(details[row]))
    )


def _from_candidates(position: Position65, limits: Limits) -> MoveTable | None:
    """The kernel does not list what would enlarge a move, but the constraint model does."""
    moves, masks = [], []
    for count, each in enumerate(candidates(position, position.rules.crossing == "single")):
        if count * _BYTES_PER_CANDIDATE > limits.megabytes * 2**20 or not limits.remaining:
            return None
        if not each.is_blocked_on(each.cards):
            moves.append(each.move)
            masks.append([mask_of(cards) for cards in (each.cards, *each.blockers)])
    rows = np.zeros((len(masks), max(map(len, masks), default=1)), np.int64)
    for row, filled in zip(rows, masks, strict=True):
        row[: len(filled)] = filled
    return move_table(rows, moves.__getitem__)


# --- The workspaces of `closed.py`: best scores and rollouts.

# The policy's weights, alone and among several. Those for one come from a random search on full deals.
WEIGHTS = ((50, -45, 13, 28, 43, -35, -8), (0, 0, -5, 0, 40, 0, 0))

_WAYS = [(right, up) for right in (-1, 0, 1) for up in (-1, 0, 1) if right or up]


class Shortfall65(Shortfall):
    LAYOUT = layout(*_MOVE_FIELDS, TURNING_FIELDS, SHORTFALL_FIELDS)

    def __init__(self) -> None:
        super().__init__()
        self.pages = new_pages(LEVELS, PAGE)

    def write(self, position: Position65 | Closed65) -> None:
        deal = self.deal
        grid, rules, closed = position.grid, position.rules, isinstance(position, Closed65)
        cards = all_cards(position) if isinstance(position, Closed65) else grid.cards()
        turned = position.turned if isinstance(position, Closed65) else None
        deal["face"] = [FACE_OF[cards.get(cell)] for cell in range(SIDE * SIDE)]
        deal["files"], deal["ranks"] = grid.files, grid.ranks
        _write_rules(deal, position)
        _give_slots(self.memory, position)
        deal["forced"] = rules.removal == "forced" and not closed
        deal["closed"], deal["closed_forced"] = closed, rules.removal == "forced"
        deal["shown"], deal["turned"] = mask_of(grid.cards()), mask_of([] if turned is None else [turned])
        # The bound needs every doomed card. With STRANDED, `doomed_cards` would stop at the stranded ones.
        if rules.overlay == "no":
            deal["techniques"] &= ~STRANDED

    def search(self, table: Array, to_beat: int, floor: int, limits: Limits) -> int:
        return self.run(closed.search, table, self.pages, to_beat, floor, limits=limits)

    def best_play(self, position: Position65 | Closed65) -> list[Any]:
        path = (self.found[name][: self.found["length"]].tolist() for name in ("best_cards", "best_detail"))
        removals = list(map(move_of, *path))
        return with_turns(position, removals) if isinstance(position, Closed65) else removals


class Rollouts65(Rollouts):
    LAYOUT = layout(RULE_FIELDS, LINE_FIELDS, ROLLOUT_FIELDS)

    def __init__(self) -> None:
        super().__init__()
        for name, away in (("near", 1), ("far", 2)):
            self.deal[name] = [
                mask_of(other for way in _WAYS for other in ray(cell, *way)[away - 1 : away])
                for cell in range(SIDE * SIDE)
            ]

    def write(self, position: Closed65) -> None:
        deal = self.deal
        showing = position.grid.cards()
        known = showing | {cell: card for cell, card in position.down if card}
        seen = [*known.values(), *(card for pile in position.taken for card in pile)]
        unseen = sorted(
            (Counter(card.face for card in BOTH_DECKS) - Counter(c.face for c in seen)).elements()
        )
        self.memory["trial"]["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
        self.memory["faces"]["face"] = [
            known[cell].face if cell in known else NO_FACE for cell in range(SIDE * SIDE)
        ]
        deal["board"], deal["up"] = mask_of(position.grid.cells()), mask_of(showing)
        deal["down"] = mask_of(cell for cell, _ in position.down)
        deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
        _write_rules(deal, position)
        deal["players"], deal["mover"] = position.players, position.mover
        deal["taken_before"][: position.players] = list(map(len, position.taken))
        deal["weights"] = WEIGHTS[position.players > 1]

    def propose(self, position: Closed65, moves: Sequence[Turn | Move65], horizon: int) -> None:
        showing = position.grid.cards()
        self.deal["horizon"] = horizon
        mover, following = position.mover, (position.mover + 1) % position.players
        for row, move in enumerate(moves):
            if isinstance(move, Move65):
                then = mover if position.turned is None else following
                candidate = mask_of(move.group & showing.keys()), NO_CELL, then, then
            elif move.cell is None:
                candidate = 0, NO_CELL, following, following
            else:
                candidate = 0, move.cell, mover, following
            self.memory["trial"]["candidates"][row, :4] = candidate

    def roll_out(self, rows: Array, tally: Array, samples: int) -> None:
        closed.roll_out(self.memory, rows, tally, samples)
