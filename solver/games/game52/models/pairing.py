"""Game 52 as a constraint model: which light cell lifts each astray card, and when.

The game is won once no card is astray, because every card then finds a home. Only a light cell lifts,
at the moment that it is filled. The referee turns a solution into turns.
"""

from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import NEIGHBOURS, Cell
from puzzles.cards import Card
from puzzles.games.game52.referee import Lift, Move52, Position52
from solver.engines.constraints import Session
from solver.games.game52.models.timing import add_stock_rules


def decide(position: Position52, session: Session) -> list[Move52] | None:
    """A win, or None if there is none."""
    if position.rules.chain == "no" and any(_light_is_empty(position, card) for card in position.hand):
        # No game comes to this, but a position may be written so. Such cards go before the next draw,
        # in an order that the player picks, and the model knows only the stock's order.
        for move in position.legal_moves():
            if (rest := decide(position.play(move), session)) is not None:
                return [move, *rest]
        return None
    plan = _Plan(position)
    solver = session.solve(plan.model)
    return None if solver is None else plan.turns(solver)


def _light_is_empty(position: Position52, card: Card) -> bool:
    return not position.grid.at[position.homes.light[card.face]]


class _Plan:
    def __init__(self, position: Position52) -> None:
        self.position, self.homes = position, position.homes
        self.model = cp_model.CpModel()
        grid = position.grid
        self.astray = {card.face: cell for cell, card in grid.cards().items() if position.is_astray(cell)}
        self.lifts = {
            (light, cell): self.model.new_bool_var("")
            for cell in self.astray.values()
            for light in NEIGHBOURS[cell]
            if grid.has(light) and not grid.at[light]
        }
        self.lifted_at = {cell: self.model.new_int_var(0, 32, "") for cell in self.astray.values()}
        # By face, whether the card prefers its light home. With `chain` they all do.
        self.drawn_goes_light: dict[int, Any] = {}
        self.lifted_goes_light: dict[int, Any] = {}
        for cell in self.astray.values():
            self.model.add_exactly_one(lifts for (_, other), lifts in self.lifts.items() if other == cell)
        for face, light in enumerate(self.homes.light):
            if not grid.at[light]:
                lifted = {cell: lifts for (other, cell), lifts in self.lifts.items() if other == light}
                self.model.add_at_most_one(lifted.values())
                (self._chain_rules if position.rules.chain == "yes" else self._stock_rules)(face, lifted)

    def _chain_rules(self, face: int, lifted: dict[Cell, Any]) -> None:
        """Whichever card fills a cell lifts from it, so all that can go wrong is a circle of waiting.

        If none is to come from the stock or the hand, the cell waits until its astray card is lifted.
        """
        if all(card.face != face for card in self.position.stock + self.position.hand):
            for cell, lifts in lifted.items():
                self.model.add(self.lifted_at[self.astray[face]] < self.lifted_at[cell]).only_enforce_if(
                    lifts
                )

    def _stock_rules(self, face: int, lifted: dict[Cell, Any]) -> None:
        order = [card.face for card in self.position.stock]
        if face not in order:
            self.model.add(sum(lifted.values()) == 0)
            return
        self.drawn_goes_light[face], self.lifted_goes_light[face] = add_stock_rules(
            self.model,
            order.index(face),
            lifted,
            self.lifted_at,
            self.astray.get(face),
            self.homes.dark[face],
        )

    def turns(self, solver: cp_model.CpSolver) -> list[Move52]:
        partner = {light: cell for (light, cell), lifts in self.lifts.items() if solver.value(lifts)}

        def place(position: Position52, card: Card, goes_light: dict[int, Any]) -> Cell | None:
            light, places = self.homes.light[card.face], position.places_for(card)
            wants_light = card.face not in goes_light or bool(solver.value(goes_light[card.face]))
            return max(places, key=lambda cell: (cell == light) == wants_light)

        position, moves = self.position, []
        while playable := position.playable_cards():
            target = landed = place(position, playable[0], self.drawn_goes_light)
            during = position.with_card(playable[0], target)
            lifts: list[Lift] = []
            while landed is not None and (liftable := during.liftable(landed, len(lifts))):
                source = partner[landed] if partner.get(landed) in liftable else min(liftable)
                landed = place(during, liftable[source], self.lifted_goes_light)
                during = during.with_card(liftable[source], landed, source)
                lifts.append(Lift(source, landed))
            moves.append(Move52(playable[0], target, tuple(lifts)))
            position = position.play(moves[-1])
        return moves
