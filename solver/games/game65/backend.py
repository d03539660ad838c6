"""The abilities of game 65. What a plain `solve` does not need is imported late, to keep start-up short."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Move65, Position65
from puzzles.lines import lines_among, longest_lines
from solver.abilities import (
    CompiledRollouts,
    CompiledScore,
    ConstraintModel,
    Exporting,
    Features,
    MoveTables,
    Reasoning,
)
from solver.games.closed import ClosedBackend
from solver.games.game65.workspace import Rollouts65, Shortfall65, Space65, every_move
from solver.games.solitaire import SolitaireBackend
from solver.limits import Limits

if TYPE_CHECKING:
    from puzzles.deductions import Checker
    from puzzles.seeds import Stream
    from solver.analysis.blind import Loss
    from solver.engines.constraints import Session, WholeModel
    from solver.kernels.partition import MoveTable, Prices
    from solver.reasoning.reasoner import Reasoner

_MOST_REMOVALS = 64


class _OpenOrClosed(CompiledScore, ConstraintModel):
    shortfall = Shortfall65

    def better_plays(
        self, position: Position65 | Closed65, to_beat: int, session: Session
    ) -> Iterator[list[Any]]:
        from solver.games.game65.model import better_plays

        return better_plays(position, to_beat, session)


class Open(SolitaireBackend, _OpenOrClosed, MoveTables, Exporting, Reasoning, Features):
    space = Space65

    def serves(self, ability: type[Any], position: Position65) -> bool:
        return issubclass(SolitaireBackend, ability) or not position.why_by_reference()

    def features(self) -> dict[str, Callable[[Any], int | None]]:
        return {"standing_lines": standing_lines, "fewest_ways": fewest_ways}

    def every_move(
        self, position: Position65, limits: Limits, prices: Prices | None = None
    ) -> MoveTable | None:
        return every_move(position, limits, prices)

    def decide(self, position: Position65, session: Session) -> list[Move65] | None:
        from solver.games.game65.model import decide

        return decide(position, session)

    def whole_model(self, position: Position65) -> WholeModel:
        from solver.games.game65.model import whole_model

        return whole_model(position)

    def reasoner(self, position: Position65) -> Reasoner:
        from solver.games.game65.reasoning import Reasoner65

        return Reasoner65(position)

    def checker(self, position: Position65) -> Checker[Any]:
        from puzzles.games.game65.deductions import Checker65

        return Checker65(position)


class Closed(ClosedBackend, _OpenOrClosed, CompiledRollouts):
    rollouts = Rollouts65

    def candidates(self, position: Closed65) -> list[Any]:
        """Where there are very many takes and shifts, only the largest are weighed."""
        moves = super().candidates(position)
        removals = sorted((m for m in moves if isinstance(m, Move65)), key=lambda m: -self.gain(position, m))
        return removals[:_MOST_REMOVALS] + [move for move in moves if not isinstance(move, Move65)]

    def loss(self, position: Closed65, limits: Limits) -> Loss | None:
        from solver.games.game65.chances import sure_loss

        return sure_loss(position, limits)

    def sample(self, position: Closed65, stream: Stream, lucky: bool = False) -> Closed65:
        from solver.games.game65.chances import dealt_with, unseen_cards

        return dealt_with(position, stream.shuffled(unseen_cards(position)))

    def gain(self, position: Closed65, move: Any) -> int:
        return sum(bool(position.grid.at[cell]) for cell in move.group) if isinstance(move, Move65) else 0

    def horizon(self, position: Closed65) -> int | None:
        """Among several players, a move's effect fades in a few turns."""
        return 4 if position.players > 1 else None


def standing_lines(position: Position65) -> int:
    """The lines that stand on the board. A long line counts once, and its parts do not count."""
    return len(longest_lines(lines_among(position.grid.cards(), position.line_rule)))


def fewest_ways(position: Position65) -> int | None:
    """The least number of lines in which any one card could leave, at once or later."""
    from solver.games.game65.deductions import Ways
    from solver.reasoning.reasoner import OutOfWorkError

    if position.why_by_reference():
        return None
    by_lines = replace(position, rules=position.rules._replace(crossing="single", removal="optional"))
    try:
        holding = Ways(by_lines, lambda _: None).holding
    except OutOfWorkError:
        return None
    return min((ways.bit_count() for ways in holding.values()), default=None)
