"""The same proofs by the referee alone: slow, but with nothing in common with the kernels.

A game with no kernel gets its players here too.
"""

import math

from puzzles.games.capture.referee import Game1, Game4
from puzzles.games.duel import Duel, Step
from puzzles.games.game18.referee import Game18
from puzzles.position import rules_of
from puzzles.seeds import Stream
from solver.games.duels.decoys import every_case
from solver.games.duels.kernel.ordering import INFINITY
from solver.games.duels.proofs import Prover
from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits

_WORK_PER_MOVE = WORK_PER_SECOND // 5000

Cases = list[Duel]  # what the position may be. They all look alike, so they have the same moves.


class RefereeProver(Prover):
    """With a `budget`, it gives up at the "size" limit once it has played so many moves."""

    name = "referee"

    def __init__(self, position: Duel, attacker: int, limits: Limits, budget: float = math.inf) -> None:
        super().__init__(attacker, limits)
        self._path = [every_case(position)]
        self._only_kings_decide = rules_of(type(position)) in (Game1, Game4, Game18)
        self._budget, self._played = budget, 0

    @property
    def nodes(self) -> int:
        return self._played

    @property
    def mover(self) -> int:
        return self._path[-1][0].mover

    def moves(self) -> list[Step]:
        return sorted(self._path[-1][0].legal_moves())

    def play(self, move: Step) -> None:
        self._path.append(self._after(self._path[-1], move))

    def undo(self) -> None:
        self._path.pop()

    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        cases = self._path[-1]
        if cases[0].WON_ON_SCORE:
            return self._lead(cases[0], plies, alpha, beta)
        return self._wins(cases, plies) * (1 if self.mover == self.attacker else -1)

    def _after(self, cases: Cases, move: Step) -> Cases:
        """A case that the attacker has won is dropped while others go on."""
        self._played += len(cases)
        if self._played > self._budget:
            raise LimitReachedError("size")
        if self._played * _WORK_PER_MOVE > self.limits.work or not self.limits.remaining:
            raise LimitReachedError(self.limits.reached)
        played = [case.play(move) for case in cases]
        return [case for case in played if case.winners != (self.attacker,)] or played

    def _wins(self, cases: Cases, plies: int) -> bool:
        if any(case.outcome != "playing" for case in cases):
            return all(case.winners == (self.attacker,) for case in cases)
        if plies <= 0:
            return False
        position = cases[0]
        moves = list(position.legal_moves())
        if plies == 1 and self._only_kings_decide:  # only a step onto a face-down card can win
            cells = {cell for cell, stack in position.stacks.items() if stack[0].down}
            moves = [move for move in moves if move.target in cells]
            if not moves:
                return False
        outcomes = (self._wins(self._after(cases, move), plies - 1) for move in moves)
        return any(outcomes) if position.mover == self.attacker else all(outcomes)

    def _lead(self, position: Duel, plies: int, alpha: int, beta: int) -> int:
        if plies <= 0 or position.outcome != "playing":
            return position.lead_of(position.mover)
        best = -INFINITY
        for move in position.legal_moves():
            (after,) = self._after([position], move)
            best = max(best, -self._lead(after, plies - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best


def greedy_player(position: Duel, seed: int) -> Step:
    """A win if there is one, and else the best score at once. The seed breaks ties."""
    known = every_case(position)[0]
    return max(
        Stream(seed).shuffled(list(known.legal_moves())),
        key=lambda move: _worth(known.play(move), known.mover),
    )


def careful_player(position: Duel, seed: int) -> Step:
    """The move whose worst answer is least bad."""

    def after_answer(move: Step) -> tuple[int, int]:
        after = every_case(position)[0].play(move)
        return min(
            _worth(end, position.mover) for end in [after.play(m) for m in after.legal_moves()] or [after]
        )

    return max(Stream(seed).shuffled(list(position.legal_moves())), key=after_answer)


def _worth(position: Duel, side: int) -> tuple[int, int]:
    return (side in position.winners) - (1 - side in position.winners), position.lead_of(side)
