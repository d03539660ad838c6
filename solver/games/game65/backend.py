"""What game 65 registers."""

from typing import Any

from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Move65
from solver.backend import Part
from solver.games.closed import ClosedBackend
from solver.games.solitaire import SolitaireBackend

_MOST_REMOVALS = 64


class Open(SolitaireBackend):
    ENGINES = ("cpsat", "dfs", "astar")  # CP-SAT leads because it shares no move logic with the other two

    space = Part("solver.games.game65.workspace:Space65")
    every_move = Part("solver.games.game65.workspace:every_move")
    likely_moves = Part("solver.games.game65.workspace:likely_moves")
    shortfall = Part("solver.games.game65.workspace:Shortfall65")
    decide = Part("solver.games.game65.model:decide")
    whole_model = Part("solver.games.game65.model:whole_model")
    better_plays = Part("solver.games.game65.model:better_plays")
    reasoner = Part("solver.games.game65.reasoning:Reasoner65")
    checker = Part("puzzles.games.game65.deductions:Checker65")


class Closed(ClosedBackend):
    ENGINES = ("cpsat", "dfs")

    shortfall = Part("solver.games.game65.workspace:Shortfall65")
    rollouts = Part("solver.games.game65.workspace:Rollouts65")
    better_plays = Part("solver.games.game65.model:better_plays")

    def candidates(self, position: Closed65) -> list[Any]:
        """Of very many takes and shifts, the largest."""
        moves = super().candidates(position)
        removals = sorted((m for m in moves if isinstance(m, Move65)), key=lambda m: -self.gain(position, m))
        return removals[:_MOST_REMOVALS] + [move for move in moves if not isinstance(move, Move65)]

    def gain(self, position: Closed65, move: Any) -> int:
        return sum(bool(position.grid.at[cell]) for cell in move.group) if isinstance(move, Move65) else 0

    def horizon(self, position: Closed65) -> int | None:
        """Among several players, a move's effect fades in a few turns."""
        return 4 if position.players > 1 else None
