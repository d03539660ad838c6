"""Python's side of the kernels of game 52: from a position to their memory, and from steps back to moves."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from puzzles.board import Cell
from puzzles.cards import BOTH_DECKS, PLAIN_DECK, Card, faces_of
from puzzles.errors import PositionError
from puzzles.games.game52.closed import Closed52, Land, Place
from puzzles.games.game52.referee import AT_HOME, Lift, Move52, Position52
from puzzles.language import say
from solver.games.game52 import closed, search
from solver.games.game52.closed import CLOSED_FIELDS, LIFT, NONE, ROLLOUT_FIELDS, SHORTFALL_FIELDS
from solver.games.game52.moves import MATCHING_FIELDS, NOWHERE, PAIRING_FIELDS, STEP_FIELDS
from solver.games.game52.search import SPACE_FIELDS, SURVEY_FIELDS
from solver.games.game52.wins import check_wins, print_wins
from solver.kernels.bits import mask_of
from solver.kernels.deal import layout
from solver.kernels.jit import Array, Record
from solver.kernels.space import PAGE_FIELDS, register_space
from solver.kernels.workspace import Rollouts, Shortfall, Space
from solver.limits import Limits


class Space52(Space):
    LAYOUT = layout(
        PAGE_FIELDS,
        SPACE_FIELDS,
        STEP_FIELDS,
        MATCHING_FIELDS,
        PAIRING_FIELDS,
        SURVEY_FIELDS,
        register_space(search),
    )
    EXAMPLE = "52:10R.10Y.10B.10G.,stock=1Y1B1G1R"
    mark_valid, print_wins = staticmethod(search.mark_valid), staticmethod(print_wins)

    def __init__(self) -> None:
        super().__init__()
        self._faces = memoryview(self.deal["face"])
        self._stock = memoryview(self.deal["stock"])
        self._lister, self._steps = self.memory["lister"], self.memory["frames"]["step"]
        self._setting: object = None

    def write(self, position: Position52) -> None:
        grid, stock, rules = position.grid, position.stock, position.rules
        self._faces[:], self._stock[: len(stock)] = faces_of(grid.at), faces_of(stock)
        self.deal["stock_size"], self._lister["skips_lost"] = len(stock), False
        if (setting := (rules, grid.ranks)) != self._setting:  # one deal after another seldom changes it
            homes = position.homes
            masks = [mask_of((dark, light)) for dark, light in zip(homes.dark, homes.light, strict=True)]
            self.deal["homes"] = masks + [0] * (32 - len(masks))
            self.deal["chain"], self.deal["ends_with_stock"] = rules.chain == "yes", rules.end == "stock"
            self._setting = setting

    def search(self, limits: Limits) -> int:
        return self.run(search.search, self.table(limits), limits=limits)

    def skip_lost_moves(self) -> None:
        self._lister["skips_lost"] = True

    def win(self) -> list[Move52]:
        return self._turns(self.found["length"])

    @staticmethod
    def check_wins(example: Position52, deals: Array, wins: Array, accepted: Array) -> None:
        check_wins(Shortfall52.reused(example).memory, deals, wins, accepted)

    def survey(self, table: Array, deals: Array, rows: Array, wins: Array) -> int:
        return search.survey(self.memory, table, deals, rows, wins)

    def deal_into(self, deals: Array, seed: int, cards: int, options: Mapping[str, str]) -> None:
        search.deal_into(self.memory, deals, seed, int(options.get(AT_HOME.name, 0)))

    def replay_every(self) -> int:
        """Without `chain` wins are rare, so the sample is denser."""
        return super().replay_every() if self.deal["chain"] else 25

    def _last_listed(self, state: list[int], row: list[int]) -> Move52:
        return self._turns(self.memory["frames"]["landed"].tolist().index(0, 1))[0]

    def _turns(self, length: int) -> list[Move52]:
        moves: list[Move52] = []
        for face, source, target in self._steps[:length].tolist():
            cell = None if target == NOWHERE else target
            if source == NOWHERE:
                moves.append(Move52(PLAIN_DECK[face], cell))
            else:
                moves[-1] = moves[-1]._replace(lifts=(*moves[-1].lifts, Lift(source, cell)))
        return moves


# --- The workspaces of `closed.py`: best scores and rollouts.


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


# The policy's weights, alone and among several. Those for one come from a random search on full deals.
WEIGHTS = ((20, 100, -18, 23, 17, 0, -60), (10, -20, 0, 0, 30, -30, 0))


class Shortfall52(Shortfall):
    LAYOUT = layout(CLOSED_FIELDS, SHORTFALL_FIELDS)

    def write(self, position: Position52 | Closed52) -> None:
        write_position(self.memory, as_closed(position))

    def search(self, table: Array, to_beat: int, floor: int, limits: Limits) -> int:
        return self.run(closed.search, table, to_beat, floor, limits=limits)

    def best_play(self, position: Position52 | Closed52) -> list[Any]:
        """A turn that has begun can only be ended step by step."""
        taken = self.found["best_steps"][: self.found["length"]].tolist()
        mid_turn = as_closed(position).turned is not None
        ending = 1 + len(list(takewhile(lambda step: step[LIFT] != NONE, taken))) if mid_turn else 0
        lands = [Land(optional_cell(target), optional_cell(lift)) for _, target, lift in taken[:ending]]
        return [*lands, *whole_turns(taken[ending:])]


class Rollouts52(Rollouts):
    LAYOUT = layout(CLOSED_FIELDS, ROLLOUT_FIELDS)

    def write(self, position: Closed52) -> None:
        deal = self.deal
        known = write_position(self.memory, position)
        in_layout, anywhere, in_stock = _unseen(position, known)
        unseen = in_layout + anywhere + in_stock
        deal["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
        deal["anywhere_from"], deal["anywhere_to"] = len(in_layout), len(in_layout) + len(anywhere)
        deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
        deal["unknown_in_stock"] = mask_of(place for place, card in enumerate(position.stock) if card is None)
        deal["cost"] = [
            _cost(known.get(number, card), position.scoring) for number, card in enumerate(BOTH_DECKS)
        ]
        deal["weights"] = WEIGHTS[position.players > 1]

    def propose(self, position: Closed52, moves: Sequence[Place | Land], horizon: int) -> None:
        first_steps = self.memory["frames"]["steps"][0]
        listed = first_steps[: closed.steps_after(self.memory, 0, 0)].tolist()
        # The rows go in the caller's order. A target names the face, and a step to the hand has no rival.
        by_cells = {(target, lift): (card, target, lift) for card, target, lift in listed}
        for row, move in enumerate(moves):
            target, lift = (NONE if cell is None else cell for cell in (move.target, move.lift))
            first_steps[row] = by_cells[target, lift]

    def roll_out(self, rows: Array, tally: Array, samples: int) -> None:
        closed.roll_out(self.memory, rows, tally, samples)


def _cost(card: Card, scoring: str) -> int:
    if scoring == "count":
        return 1
    return card.value * (10 if card.zero and scoring == "values-with-zeros" else 1)


def _unseen(position: Closed52, known: dict[int, Card]) -> tuple[list[int], list[int], list[int]]:
    """The unseen cards that must be in the layout, that may be anywhere, and that must be in the stock."""
    lifted = None if position.turned is None else position.grid.at[position.turned]
    layout_faces = {card.face for card in (lifted, *waiting_cards(position).values()) if card}
    stock_faces = {card.face for card in position.stock if card}
    layout: list[int] = []
    anywhere: list[int] = []
    stock: list[int] = []
    for face in range(4 * position.grid.ranks):
        missing = [number for number in (face, face + 32) if number not in known]
        if len(missing) == 2:
            stock.append(face)
            layout.append(face + 32)
        else:
            (stock if face in layout_faces else layout if face in stock_faces else anywhere).extend(missing)
    unknown_cells = sum(card is None for _, card in position.down)
    if not len(layout) <= unknown_cells <= len(layout) + len(anywhere):
        raise PositionError(say("solver.no_deal_fits"))
    # The zeros tell which deck a card came from, unless the position was written without them.
    with_zero = [number for number in anywhere if number >= 32]
    if len(layout) + len(with_zero) == unknown_cells:
        return layout + with_zero, [], stock + [number for number in anywhere if number < 32]
    return layout, anywhere, stock
