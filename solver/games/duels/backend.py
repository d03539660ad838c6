"""The back end of any game for two, and that of the four which have a kernel."""

from collections.abc import Mapping
from typing import Any

from puzzles.games.duels.referee import Duel, Step
from solver.abilities import Verifying
from solver.backend import Backend, Player, Question
from solver.games.duels.claims import check_claims
from solver.games.duels.players import LEVELS, PLAYERS, think
from solver.games.duels.proofs import (
    KernelProver,
    Proving,
    RefereeProver,
    careful_player,
    greedy_player,
)
from solver.games.duels.solve import hint_duel, solve_duel
from solver.limits import Limits
from solver.result import Hint, Result
from solver.verification.report import Verification


class DuelBackend(Backend, Proving, Verifying):
    """Proofs and players by the referee alone."""

    ANSWERS = ("within", "shortest")  # a win is always the quickest

    prover: type[KernelProver | RefereeProver] = RefereeProver

    def check(self, record: Mapping[str, Any], position: Duel, limits: Limits, report: Verification) -> None:
        check_claims(record, position, limits, report)

    def solve(self, position: Duel, question: Question, limits: Limits) -> Result:
        return solve_duel(position, limits, question.within)

    def hint(self, position: Duel, limits: Limits) -> Hint:
        return hint_duel(position, limits, self.best_guess)

    def best_guess(self, position: Duel, limits: Limits) -> Step:
        return careful_player(position, 0)

    def players(self) -> Mapping[str, Player]:
        return {"greedy": greedy_player, "bot": careful_player}


class CompiledDuelBackend(DuelBackend):
    prover = KernelProver

    def best_guess(self, position: Duel, limits: Limits) -> Step:
        return think(position, 0, LEVELS["bot5"], limits).move

    def players(self) -> Mapping[str, Player]:
        return PLAYERS
