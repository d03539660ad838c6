"""The back end of any game with hidden cards. A verdict is that of a player who knows them all."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from puzzles.errors import OptionError, PositionError
from puzzles.language import say
from puzzles.position import Position
from solver.abilities import CompiledRollouts, Verifying
from solver.backend import Backend, Player, Question
from solver.limits import Limits
from solver.result import ANY_ORDER, Hint, Result
from solver.solve import solve_within
from solver.verification.report import Verification

if TYPE_CHECKING:
    from solver.players.blind import Chances

_MOST_LISTED = 2000  # a board rich in lines has too many clusters to list


class ClosedBackend(Backend, Verifying):
    def solve(self, position: Position, question: Question, limits: Limits) -> Result:
        if loss := self._sure_loss(position, limits):
            return loss
        _check_decidable(position)
        return solve_within(position, limits)

    def hint(self, position: Position, limits: Limits) -> Hint:
        from solver.players.ranking import ClosedHint, ranked_hint

        is_decidable = position.players == 1 and not position.has_unknown_cards
        if is_decidable or not isinstance(self, CompiledRollouts):
            return ClosedHint(self.solve(position, Question(), limits))
        loss = self._sure_loss(position, limits.share(0.3))
        if loss and next(position.legal_moves(), None) is None:
            return ClosedHint(loss)
        moves = self.candidates(position)
        chances = self.chances(position, moves, limits.share(0.25)) if moves and not loss else None
        ranked = ranked_hint(position, moves, chances, limits)
        return replace(ranked, result=loss) if loss else ranked

    def check(
        self, record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
    ) -> None:
        from solver.verification.solitaires import check_claims

        if record["verdict"] == "unsolvable" and record.get("witness") is None:
            if not record.get("moves") and self._sure_loss(position, limits):
                report.checked_by = ANY_ORDER
                return
            _check_decidable(position)
        check_claims(record, position, limits, report)

    def _sure_loss(self, position: Position, limits: Limits) -> Result | None:
        if (
            position.players > 1
            or not position.has_unknown_cards
            or not self.is_lost_in_any_order(position, limits)
        ):
            return None
        return Result(position, "unsolvable", (), None, None, ANY_ORDER, 0, limits.elapsed)

    def is_lost_in_any_order(self, position: Any, limits: Limits) -> bool:
        """Whether it can be proved that the unknown cards make no difference: the game is lost."""
        return False

    def chances(self, position: Any, moves: list[Any], limits: Limits) -> "Chances | None":
        """The chance of a win after each of the moves, if the game can count or guess it."""
        return None

    def players(self) -> Mapping[str, Player]:
        from solver.players.blind import counter, greedy, sampler

        named = (
            {"greedy": greedy, "sampler": sampler, "bot": counter}
            if isinstance(self, CompiledRollouts)
            else {"bot": greedy}
        )
        return {name: partial(player, self) for name, player in named.items()}

    def candidates(self, position: Any) -> list[Any]:
        """The moves that a computer player weighs."""
        return list(islice(position.legal_moves(), _MOST_LISTED))

    def gain(self, position: Any, move: Any) -> int:
        """What a move is worth at once."""
        return 0

    def horizon(self, position: Any) -> int | None:
        """The turns after which a rollout shows only noise, if that comes before the end."""
        return None


def _check_decidable(position: Position) -> None:
    if position.players > 1:
        raise OptionError(say("solver.several_players"))
    if position.has_unknown_cards:
        raise PositionError(say("solver.unknown_cards"))
