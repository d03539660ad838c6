"""Grading a position by the reasoning that it takes. Nothing here needs compiled code."""

from dataclasses import dataclass
from typing import Literal, Self

from generators.logic.grading import Ladder, Work
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Position65
from puzzles.games.registry import PerGame
from puzzles.position import Json, Position
from puzzles.records import Record

LADDERS: PerGame[Ladder] = PerGame(
    {Position65: "generators.logic.game65:Ladder65", Position52: "generators.logic.game52:Ladder52"}
)


def ladder_of(position: Position) -> Ladder:
    return LADDERS.of(type(position))


@dataclass(frozen=True)
class Logic(Record):
    """The reasoning in a certificate, by version `grading` of the grading rules. `steps` have no words."""

    grading: Literal[1]
    level: int
    effort: int
    depth: int
    trials: int
    steps: list[Json]

    @classmethod
    def of(cls, work: Work) -> Self:
        steps = [step.to_json(None) for step in work.proof.steps]
        return cls(1, work.level, work.effort, work.depth, work.trials, steps)
