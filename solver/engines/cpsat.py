"""The CP-SAT engine: each game's constraint model, solved within the limits."""

from collections.abc import Callable
from typing import Any

from puzzles.position import Position
from solver.engines.constraints import Session
from solver.games.game52.models.pairing import decide as decide52
from solver.games.game65.models.cover import decide as decide65
from solver.limits import LimitReachedError, Limits
from solver.result import Answer

_MODELS: dict[int, Callable[[Any, Session], list[Any] | None]] = {65: decide65, 52: decide52}


def cpsat(position: Position, limits: Limits) -> Answer:
    session = Session(limits)
    try:
        moves = _MODELS[position.game](position, session)
    except LimitReachedError as reached:
        return Answer("cpsat", "unknown", session.branches, limit=str(reached))
    return Answer("cpsat", "unsolvable" if moves is None else "solvable", session.branches, moves)
