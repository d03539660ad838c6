"""What game 52 registers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from puzzles.errors import PositionError
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Move52, Position52
from puzzles.language import say
from solver.backend import Part
from solver.games.closed import ClosedBackend
from solver.games.solitaire import SolitaireBackend
from solver.limits import Limits

if TYPE_CHECKING:
    from solver.players.blind import Chances


class Open(SolitaireBackend):
    ENGINES = ("cpsat", "dfs", "astar")

    space = Part("solver.games.game52.workspace:Space52")
    shortfall = Part("solver.games.game52.workspace:Shortfall52")
    blind_chance = Part("solver.games.game52.chances:blind_chance")
    decide = Part("solver.games.game52.model:decide")
    whole_model = Part("solver.games.game52.model:whole_model")
    better_plays = Part("solver.games.game52.model:better_plays")
    reasoner = Part("solver.games.game52.reasoning:Reasoner52")
    checker = Part("puzzles.games.game52.deductions:Checker52")

    @staticmethod
    def pairs_of(move: Move52) -> Iterator[tuple[int | None, int]]:
        """Each cell that lifts, with the cell that it lifts."""
        landed = move.target
        for source, target in move.lifts:
            yield landed, source
            landed = target

    def waits(self, start: Position52, moves: Sequence[Move52]) -> Iterator[tuple[int, int]]:
        """The stock fixes the order, so a turn waits for those that emptied its cells or filled its hand."""
        emptied_by: dict[int, int] = {}
        held_since: dict[int, int] = {}
        for number, move in enumerate(moves, 1):
            if move.card.face in held_since and move.target is not None:
                yield held_since.pop(move.card.face), number
            emptied_by |= {lift.source: number for lift in move.lifts}
            for card, target in [(move.card, move.target), *((start.grid.at[s], t) for s, t in move.lifts)]:
                if card and target is None:
                    held_since[card.face] = number
                elif target in emptied_by and emptied_by[target] != number:
                    yield emptied_by[target], number


class Closed(ClosedBackend):
    ENGINES = ("cpsat", "dfs")

    shortfall = Part("solver.games.game52.workspace:Shortfall52")
    rollouts = Part("solver.games.game52.workspace:Rollouts52")
    blind_chance = Part("solver.games.game52.chances:blind_chance")
    better_plays = Part("solver.games.game52.model:better_plays")
    reasoner = Part("solver.games.game52.reasoning:Reasoner52")
    checker = Part("puzzles.games.game52.deductions:Checker52")

    def can_reason(self, position: Closed52) -> bool:
        return position.face == "stock" and position.turned is None

    def is_lost_in_any_order(self, position: Closed52, limits: Limits) -> bool:
        from solver.games.game52.chances import is_lost_in_any_order

        return position.face == "stock" and is_lost_in_any_order(position, limits)

    def chances(self, position: Closed52, moves: list[Any], limits: Limits) -> "Chances | None":
        from solver.games.game52.chances import chances_after

        return chances_after(position, moves, limits) if position.face == "stock" else None

    def candidates(self, position: Closed52) -> list[Any]:
        moves = super().candidates(position)
        if not moves and position.stock:
            raise PositionError(say("game52.top_unknown"), "stock")
        return moves

    def gain(self, position: Closed52, move: Any) -> int:
        """Alone, a card must be lifted to get home. Among several, a lifted card may end in the hand."""
        return (move.lift is not None) * (1 if position.players == 1 else -1)
