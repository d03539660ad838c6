"""Game 52 as a constraint model: which light cell lifts each waiting card, and when.

The game is won once no card is astray, because every card then finds a home. Only a light cell lifts, at the
moment that it is filled. Where cards may stay, a face ends with one card that is not at home exactly if one
of its cards is still astray, or if another card is astray on its dark home. Under `end=stock` that home
must also be cleared before the last turn, or be filled in it.

These are the rules once more, but as constraints, so that a loss is proved apart from the kernels.
The referee turns a solution into turns.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import CELL_NAMES, NEIGHBOURS, Cell
from puzzles.cards import PLAIN_DECK, Card
from puzzles.games.game52.closed import Closed52, Land, Place
from puzzles.games.game52.referee import Lift, Move52, Position52
from solver.engines.constraints import Session, Values, WholeModel
from solver.games.game52.workspace import as_closed, waiting_cards

_LAST = 32  # no card need be lifted at a later time, except in a chain of the last turn


def decide(position: Position52, session: Session) -> list[Move52] | None:
    """A win, or None if there is none."""
    return next(map(_joined, _better_steps(as_closed(position), None, session)), None)


def better_plays(position: Position52 | Closed52, to_beat: int, session: Session) -> Iterator[list[Any]]:
    """Plays that leave fewer than `to_beat` cards away from home. If it ends, the best is among them."""
    yield from map(_joined, _better_steps(as_closed(position), to_beat, session))


def whole_model(position: Position52) -> WholeModel:
    plan = _Plan(as_closed(position), may_stay=False)
    if position.rules.end == "stock" and not position.stock and not position.is_solved:
        plan.model.add_bool_or([])
    time = (
        "A time only orders the lifts. Every card takes its light home if that is empty."
        if position.rules.chain == "yes"
        else "Time 0 is the first draw. A card in hand with an empty light home may be played before it."
    )
    notes = [
        "An astray card is known by its cell. Each is lifted by a light cell of its own, as that is filled.",
        time,
    ]
    return WholeModel(plan.model, lambda value: _joined(plan.steps(value)), notes)


def _better_steps(position: Closed52, to_beat: int | None, session: Session) -> Iterator[list[Any]]:
    """With no figure to beat, every waiting card must be lifted, which is a smaller model."""
    if position.rules.end == "stock" and not position.stock and position.turned is None:
        if position.shortfall < (1 if to_beat is None else to_beat):
            yield []
        return
    if position.turned is not None:  # the model starts between turns
        yield from _after_each_move(position, to_beat, session)
        return
    plan = _Plan(position, may_stay=to_beat is not None)
    if to_beat is None and (solver := session.solve(plan.model)):
        yield plan.steps(solver.value)
    while to_beat is not None:
        plan.model.add(plan.shortfall < to_beat)
        if (solver := session.solve(plan.model)) is None:
            return
        steps = plan.steps(solver.value)
        reached = position.replay(steps)[-1].shortfall
        if reached >= to_beat and any(map(solver.value, plan.refills)):
            yield from _after_each_move(position, to_beat, session)
            return
        if reached >= to_beat:
            raise AssertionError(f"the referee rejects the plan of cpsat for {position.code}")
        to_beat = reached
        yield steps


def _after_each_move(position: Closed52, to_beat: int | None, session: Session) -> Iterator[list[Any]]:
    for move in position.legal_moves():
        for rest in _better_steps(position.play(move), to_beat, session):
            yield [move, *rest]
            to_beat = to_beat and position.replay([move, *rest])[-1].shortfall


def _joined(steps: list[Any]) -> list[Any]:
    """The steps as whole turns, but for the end of a turn that had begun."""
    moves: list[Any] = []
    for before, step in zip([None, *steps], steps, strict=False):
        if isinstance(step, Place):
            moves.append(Move52(step.card, step.target))
        elif moves and before and isinstance(moves[-1], Move52):
            moves[-1] = moves[-1]._replace(lifts=(*moves[-1].lifts, Lift(before.lift, step.target)))
        else:
            moves.append(step)
    return moves


class _Plan:
    def __init__(self, position: Closed52, may_stay: bool) -> None:
        self.position, self.homes, self.model = position, position.homes, cp_model.CpModel()
        grid, model = position.grid, self.model
        self.waiting = {card.face: cell for cell, card in waiting_cards(position).items() if card}
        self.lifts = {
            (light, cell): model.new_bool_var(f"{CELL_NAMES[light]} lifts {CELL_NAMES[cell]}")
            for cell in self.waiting.values()
            for light in NEIGHBOURS[cell]
            if grid.has(light) and not grid.at[light]
        }
        self.ends_with_stock, chain = position.rules.end == "stock", position.rules.chain == "yes"
        self.last_turn = _LAST if chain else len(position.stock) - 1  # the time at which it starts
        never = (2 * _LAST if chain and self.ends_with_stock else _LAST) + 1
        latest = never if may_stay else self.last_turn - 1 if self.ends_with_stock else _LAST
        # No game leaves a card in hand with an empty light home, but a position may be written so.
        held = sorted(
            {
                card.face
                for card in position.hands[0]
                if not chain and not grid.at[self.homes.light[card.face]]
            }
        )
        earliest = -len(held)
        self.lifted_at = {
            cell: model.new_int_var(earliest, max(latest, earliest), f"time {CELL_NAMES[cell]} is lifted")
            for cell in self.waiting.values()
        }
        self.played_at: dict[int, Any] = {card.face: time for time, card in enumerate(position.stock) if card}
        self._order_the_hand(held)
        self.refills: list[Any] = []
        # By face, whether the drawn card, and the lifted one, prefers its light home. With `chain` all do.
        self.goes_light: dict[tuple[type, int], Any] = {}
        away = [model.new_bool_var("") for _ in self.homes.light if may_stay]
        self.shortfall = cp_model.LinearExpr.sum(away)
        for face, cell in self.waiting.items():
            ways = [lifts for (_, other), lifts in self.lifts.items() if other == cell]
            if not may_stay:
                model.add_exactly_one(ways if latest >= earliest else [])
                continue
            model.add_exactly_one(stays := model.new_bool_var(""), *ways)
            model.add(self.lifted_at[cell] == never).only_enforce_if(stays)
            if face != self.homes.owner[cell]:
                model.add_implication(stays, away[face])
                model.add_implication(stays, away[self.homes.owner[cell]])
                if self.ends_with_stock:
                    self._cleared_in_time(cell, [away[self.homes.owner[cell]]])
        if self.refills:
            model.add_at_most_one(self.refills)
        for face, light in enumerate(self.homes.light):
            if not grid.at[light]:
                lifted = {cell: lifts for (other, cell), lifts in self.lifts.items() if other == light}
                model.add_at_most_one(lifted.values())
                (self._chain_rules if chain else self._stock_rules)(face, lifted)

    def _order_the_hand(self, held: list[int]) -> None:
        """These faces are played before the first draw, in any order, so their times are below 0.

        One whose twin is in the stock may instead take its dark home, and leave the light one to the twin.
        """
        model, played_at = self.model, self.played_at
        for face in held:
            drawn_at, card = played_at.get(face), PLAIN_DECK[face]
            played_at[face] = model.new_int_var(
                -len(held), -1 if drawn_at is None else drawn_at, f"time {card} is played"
            )
            if drawn_at is not None:
                leaves = model.new_bool_var(f"held {card} leaves its light home to its twin")
                model.add(played_at[face] < 0).only_enforce_if(~leaves)
                model.add(played_at[face] == drawn_at).only_enforce_if(leaves)
                if self.homes.dark[face] in self.lifted_at:
                    model.add(self.lifted_at[self.homes.dark[face]] < 0).only_enforce_if(leaves)
        for one, other in combinations(held, 2):
            before = model.new_bool_var(f"{PLAIN_DECK[one]} is played before {PLAIN_DECK[other]}")
            model.add(played_at[one] < played_at[other]).only_enforce_if(before)
            model.add(played_at[one] > played_at[other]).only_enforce_if(~before)

    def _cleared_in_time(self, cell: Cell, exceptions: list[Any]) -> None:
        """The cell's card is lifted before the last turn, unless one of the exceptions holds.

        Under `chain` the last card of the last turn may refill a cell. The model does not say whether play
        can bring that about, so a plan that counts on it is only a bound.
        """
        model, lifted_at = self.model, self.lifted_at
        if (
            self.position.rules.chain == "yes"
            and (source := self.waiting.get(self.homes.owner[cell])) is not None
        ):
            self.refills.append(refilled := model.new_bool_var(""))
            model.add(lifted_at[source] > lifted_at[cell]).only_enforce_if(refilled)
            exceptions = [*exceptions, refilled]
        model.add(lifted_at[cell] < self.last_turn).only_enforce_if([~exception for exception in exceptions])

    def _chain_rules(self, face: int, lifted: dict[Cell, Any]) -> None:
        """With no card to come from the stock or the hand, the cell waits until its own card is lifted."""
        model, stock, twin = self.model, self.position.stock, self.waiting.get(face)
        in_time, last = (stock[:-1], stock[-1]) if self.ends_with_stock and stock else (stock, None)
        if any(card and card.face == face for card in in_time + self.position.hands[0]):
            return
        for cell, waits in lifted.items():
            if last and last.face == face:
                lifts, waits = (
                    waits,
                    model.new_bool_var(f"{CELL_NAMES[cell]} is lifted after the last card's twin"),
                )
                model.add(self.lifted_at[cell] >= self.last_turn).only_enforce_if([lifts, ~waits])
            is_after = twin is not None and self.lifted_at[twin] < self.lifted_at[cell]
            model.add(is_after).only_enforce_if(waits)

    def _stock_rules(self, face: int, lifted: dict[Cell, Any]) -> None:
        """Without `chain` only a played card lifts from the home, so time is counted in cards drawn."""
        model, add, lifted_at = self.model, self.model.add, self.lifted_at
        if face not in self.played_at:
            add(sum(lifted.values()) == 0)
            return
        drawn_at, twin, dark_home = self.played_at[face], self.waiting.get(face), self.homes.dark[face]
        card, light, dark = PLAIN_DECK[face], CELL_NAMES[self.homes.light[face]], CELL_NAMES[dark_home]
        ways = (
            f"played {card} goes to {light}",
            f"played {card} goes to {dark} by choice",
            f"lifted {card} goes to {light} first",
        )
        drawn_light, drawn_dark, twin_first = map(model.new_bool_var, ways)
        model.add_exactly_one(drawn_light, drawn_dark, twin_first)
        self.goes_light[Place, face], self.goes_light[Land, face] = drawn_light, twin_first
        add(sum(lifted.values()) <= drawn_light)
        lifts_nothing = [drawn_light, *(~lifts for lifts in lifted.values())]
        for cell, lifts in lifted.items():
            add(lifted_at[cell] == drawn_at).only_enforce_if(lifts)
            add(lifted_at[cell] < drawn_at).only_enforce_if(lifts_nothing)  # lifting is compulsory
        if twin is None:
            add(drawn_light == 1)  # its twin needs no lifting
            return
        add(lifted_at[twin] < drawn_at).only_enforce_if(twin_first)
        add(lifted_at[twin] > drawn_at).only_enforce_if(drawn_dark)
        if dark_home in lifted_at:
            add(lifted_at[dark_home] < drawn_at).only_enforce_if(drawn_dark)
            # A twin that is lifted first must go to the dark home. In a closed game that may be its own cell.
            waits = model.new_bool_var(f"{dark} is cleared before {card} is lifted")
            add(lifted_at[twin] >= drawn_at).only_enforce_if([drawn_light, ~waits])
            add(lifted_at[dark_home] <= lifted_at[twin]).only_enforce_if(waits)

    def steps(self, value: Values) -> list[Any]:
        planned = {pair for pair, lifts in self.lifts.items() if value(lifts)}
        goes_light = {key: bool(value(goes)) for key, goes in self.goes_light.items()}
        held_until = {face: value(time) for face, time in self.played_at.items() if not isinstance(time, int)}
        goes_light |= {(Place, face): False for face, time in held_until.items() if time >= 0}

        def fit(step: Any, lifted: Card | None) -> tuple[int, bool, bool]:
            face = (lifted or step.card).face
            wants_light = goes_light.get((type(step), face), True)
            time = min(held_until.get(face, 0), 0)
            return (
                -time,
                (step.target == self.homes.light[face]) == wants_light,
                (step.target, step.lift) in planned,
            )

        position, steps = self.position, []
        while legal := list(position.legal_moves()):
            lifted = None if position.turned is None else position.grid.at[position.turned]
            fits = [fit(step, lifted) for step in legal]
            steps.append(legal[fits.index(max(fits))])
            position = position.play(steps[-1])
        return steps
