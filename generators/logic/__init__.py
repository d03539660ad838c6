"""Grading a position by the reasoning that it takes. Nothing here needs compiled code."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from generators.logic.grading import GRADING, Ladder, Work
from puzzles.errors import RecordError, quoted
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Position65
from puzzles.games.registry import PerGame
from puzzles.language import say
from puzzles.position import Json, Position
from puzzles.records import INTEGER, OBJECT, field_in, list_of

LADDERS: PerGame[Ladder] = PerGame(
    {Position65: "generators.logic.game65:Ladder65", Position52: "generators.logic.game52:Ladder52"}
)


def ladder_of(position: Position) -> Ladder:
    return LADDERS.of(type(position))


class Logic(NamedTuple):
    """The reasoning in a certificate, by version `grading` of the grading rules. `steps` have no words."""

    grading: int
    level: int
    effort: int
    depth: int
    trials: int
    steps: list[Json]

    @classmethod
    def of(cls, work: Work) -> Self:
        steps = [step.to_json(None) for step in work.proof.steps]
        return cls(GRADING, work.level, work.effort, work.depth, work.trials, steps)

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> Self:
        if (stated := field_in(record, "grading", INTEGER)) != GRADING:
            raise RecordError(say("generators.version", key="grading", stated=quoted(stated), known=GRADING))
        shapes = dict.fromkeys(cls._fields, INTEGER) | {"steps": list_of(OBJECT)}
        return cls(*(field_in(record, name, shape) for name, shape in shapes.items()))
