"""The abilities of game 52. What a plain `solve` does not need is imported late, to keep start-up short."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Move52, Position52
from solver.abilities import (
    BlindPlay,
    CompiledRollouts,
    CompiledScore,
    ConstraintModel,
    Exporting,
    Features,
    Pairing,
    Reasoning,
)
from solver.backend import Ability
from solver.games.closed import ClosedBackend
from solver.games.game52.workspace import Rollouts52, Shortfall52, Space52
from solver.games.solitaire import SolitaireBackend
from solver.limits import Limits

if TYPE_CHECKING:
    from puzzles.deductions import Checker
    from puzzles.seeds import Stream
    from puzzles.witness import Witness
    from solver.analysis.blind import BlindChance, Chances, Loss
    from solver.engines.constraints import Session, WholeModel
    from solver.reasoning.reasoner import Reasoner


class _OpenOrClosed(CompiledScore, ConstraintModel, Reasoning, BlindPlay):
    shortfall = Shortfall52

    def better_plays(
        self, position: Position52 | Closed52, to_beat: int, session: Session
    ) -> Iterator[list[Any]]:
        from solver.games.game52.model import better_plays

        return better_plays(position, to_beat, session)

    def reasoner(self, position: Position52 | Closed52) -> Reasoner:
        from solver.games.game52.reasoning import Reasoner52

        return Reasoner52(position)

    def checker(self, position: Position52 | Closed52) -> Checker[Any]:
        from puzzles.games.game52.deductions import Checker52

        return Checker52(position)

    def blind_chance(self, position: Position52 | Closed52, limits: Limits) -> BlindChance:
        from solver.games.game52.chances import blind_chance

        return blind_chance(position, limits)


class Open(SolitaireBackend, _OpenOrClosed, Pairing, Exporting, Features):
    space = Space52

    def features(self) -> dict[str, Callable[[Any], int | None]]:
        return {"astray": astray, "fewest_ways": fewest_ways}

    def decide(self, position: Position52, session: Session) -> list[Move52] | None:
        from solver.games.game52.model import decide

        return decide(position, session)

    def whole_model(self, position: Position52) -> WholeModel:
        from solver.games.game52.model import whole_model

        return whole_model(position)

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


class Closed(ClosedBackend, _OpenOrClosed, CompiledRollouts):
    rollouts = Rollouts52

    def serves(self, ability: type[Ability], position: Closed52) -> bool:
        """The rules of reasoning need the layout face up, and start between two turns."""
        return ability is not Reasoning or (position.face == "stock" and position.turned is None)

    def opened(self, position: Closed52) -> Position52 | Closed52:
        if position.face != "stock" or position.turned is not None or position.has_unknown_cards:
            return position
        return Position52(
            position.grid, tuple(filter(None, position.stock)), position.hands[0], position.rules
        )

    def loss(self, position: Closed52, limits: Limits) -> Loss | None:
        from solver.games.game52.chances import loss_face_down, loss_in_any_order

        return loss_in_any_order(position, limits) if position.face == "stock" else loss_face_down(position)

    def can_be_won(self, position: Closed52, limits: Limits) -> bool:
        from solver.games.game52.chances import wins_in_some_order

        return (wins_in_some_order if position.face == "stock" else super().can_be_won)(position, limits)

    def witness(self, position: Closed52, cells: Collection[int]) -> Witness | None:
        from solver.games.game52.chances import blind_witness

        return blind_witness(position, cells)

    def chances(self, position: Closed52, moves: list[Any], limits: Limits) -> Chances | None:
        from solver.games.game52.chances import chances_after

        return (chances_after if position.face == "stock" else super().chances)(position, moves, limits)

    def rates(self, position: Closed52, moves: list[Any], limits: Limits) -> list[BlindChance]:
        from solver.games.game52.chances import rates_after

        return (rates_after if position.face == "stock" else super().rates)(position, moves, limits)

    def sample(self, position: Closed52, stream: Stream, lucky: bool = False) -> Closed52:
        from solver.games.game52.chances import sampled_deal

        return sampled_deal(position, stream, lucky)

    def gain(self, position: Closed52, move: Any) -> int:
        """Alone, a card must be lifted to get home. Among several, a lifted card may end in the hand."""
        return (move.lift is not None) * (1 if position.players == 1 else -1)


def astray(position: Position52) -> int:
    return len(position.astray())


def fewest_ways(position: Position52) -> int | None:
    """The least number of empty light cells that can still lift any one astray card."""
    from solver.games.game52.deductions import Pairs

    pairs = Pairs(position)
    return min((len(pairs.partners(cell, 0)) for cell in pairs.cards), default=None)
