"""The back end of any game with hidden cards. A win is for a player who knows them all."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.abilities import CompiledRollouts, HiddenCards, Verifying
from solver.analysis.blind import BlindChance, Chances, Rate
from solver.backend import Backend, Player, Question
from solver.limits import Limits
from solver.result import Hint, Result
from solver.solve import solve_briefly, solve_within
from solver.verification.report import Verification

_MOST_LISTED = 2000  # A board rich in lines has too many clusters to list.
_SAMPLED_DEALS = 100
_FIRST_DEALS = 20  # Unless half of these are lost, the bound is too high to be worth the rest.
_LUCKY_DEALS = 8


class ClosedBackend(Backend, HiddenCards, Verifying):
    def solve(self, position: Position, question: Question, limits: Limits) -> Result:
        if position.players > 1:
            raise OptionError(say("solver.several_players"))
        if not position.has_unknown_cards:
            return solve_within(position, limits)
        from solver.advice.hidden import solve_blind

        return solve_blind(position, limits)

    def hint(self, position: Position, limits: Limits) -> Hint:
        from solver.advice.hidden import Advice, advice_on

        is_decidable = position.players == 1 and not position.has_unknown_cards
        return Advice(solve_within(position, limits)) if is_decidable else advice_on(position, limits)

    def check(
        self, record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
    ) -> None:
        from solver.verification.hidden import check_blind_claims
        from solver.verification.solitaires import check_claims

        if position.players > 1 and record["verdict"] == "unsolvable":
            raise OptionError(say("solver.several_players"))
        is_blind = position.players == 1 and position.has_unknown_cards and record["verdict"] != "solvable"
        (check_blind_claims if is_blind else check_claims)(record, position, limits, report)

    def players(self) -> Mapping[str, Player]:
        from solver.players.blind import bot, greedy, sampler

        named = (
            {"greedy": greedy, "sampler": sampler, "bot": bot}
            if isinstance(self, CompiledRollouts)
            else {"bot": greedy}
        )
        return {name: partial(player, self) for name, player in named.items()}

    def candidates(self, position: Any) -> list[Any]:
        return list(islice(position.legal_moves(), _MOST_LISTED))

    def chances(self, position: Any, moves: list[Any], limits: Limits) -> Chances | None:
        """Once every card has been seen, the solver gives each chance as 0 or 1."""
        if position.players > 1 or position.has_unknown_cards:
            return None
        after = list(map(position.play, moves)) or [position]
        verdicts = [
            solve_briefly(each, limits.share(work=limits.work // len(after))).verdict for each in after
        ]
        return (
            None if "unknown" in verdicts else Chances([float(v == "solvable") for v in verdicts], exact=True)
        )

    def rates(self, position: Any, moves: list[Any], limits: Limits) -> list[BlindChance]:
        """No player does better than the solver, which sees the cards of each sample."""
        stream, each = Stream(0), limits.share(work=limits.work // _SAMPLED_DEALS)
        verdicts: list[str] = []
        while len(verdicts) < _SAMPLED_DEALS and each.remaining and (deal := self.sample(position, stream)):
            verdicts.append(solve_briefly(deal, each).verdict)
            if len(verdicts) == _FIRST_DEALS and verdicts.count("unsolvable") < _FIRST_DEALS / 2:
                break
        rate = Rate(verdicts.count("solvable"), len(verdicts), verdicts.count("unknown"))
        return [BlindChance(None, all_seeing=rate if verdicts else None)]

    def can_be_won(self, position: Any, limits: Limits) -> bool:
        stream, each = Stream(1), limits.share(work=limits.work // _LUCKY_DEALS)
        deals = (self.sample(position, stream, lucky=True) for _ in range(_LUCKY_DEALS))
        return any(solve_briefly(deal, each).verdict == "solvable" for deal in deals if deal)
