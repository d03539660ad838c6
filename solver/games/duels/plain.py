"""The same proofs by the referee alone: slow, but with nothing in common with the kernels."""

from puzzles.games.duel import Duel, Step
from solver.games.duels.decoys import every_case
from solver.games.duels.kernel.ordering import INFINITY
from solver.games.duels.proofs import Prover, lead_of
from solver.limits import LimitReachedError, Limits

Cases = list[Duel]  # what the position may be. They all look alike, so they have the same moves.


class RefereeProver(Prover):
    """It gives up, at the "size" limit, once it has played `budget` moves."""

    name = "referee"

    def __init__(self, position: Duel, attacker: int, limits: Limits, budget: int = 20_000) -> None:
        super().__init__(attacker, limits)
        self._path = [every_case(position)]
        self._budget = budget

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
        if cases[0].game == 48:
            return self._lead(cases[0], plies, alpha, beta)
        return self._wins(cases, plies) * (1 if self.mover == self.attacker else -1)

    def _after(self, cases: Cases, move: Step) -> Cases:
        """A case that the attacker has won is dropped while others go on."""
        self._budget -= len(cases)
        if self._budget < 0 or not self.limits.remaining:
            raise LimitReachedError("size" if self._budget < 0 else "time")
        played = [case.play(move) for case in cases]
        return [case for case in played if case.winners != (self.attacker,)] or played

    def _wins(self, cases: Cases, plies: int) -> bool:
        if any(case.outcome != "playing" for case in cases):
            return all(case.winners == (self.attacker,) for case in cases)
        if plies <= 0:
            return False
        position = cases[0]
        moves = list(position.legal_moves())
        if plies == 1:  # only a step onto a face-down card can win
            cells = {cell for cell, stack in position.stacks.items() if stack[0].down}
            moves = [move for move in moves if move.target in cells]
            if not moves:
                return False
        outcomes = (self._wins(self._after(cases, move), plies - 1) for move in moves)
        return any(outcomes) if position.mover == self.attacker else all(outcomes)

    def _lead(self, position: Duel, plies: int, alpha: int, beta: int) -> int:
        if plies <= 0 or position.outcome != "playing":
            return lead_of(position, position.mover)
        best = -INFINITY
        for move in position.legal_moves():
            (after,) = self._after([position], move)
            best = max(best, -self._lead(after, plies - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best
