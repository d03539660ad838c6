"""The CP-SAT engine: a game's constraint model, solved within the limits."""

from collections.abc import Iterable
from typing import Any

from puzzles.position import Position
from solver.abilities import ConstraintModel
from solver.engines.constraints import Session
from solver.engines.findings import Findings, refereed
from solver.limits import LimitReachedError, Limits


def cpsat(position: Position, limits: Limits, known: Findings) -> Findings:
    session, found = Session(limits), known._replace(engine="cpsat", limit=None)
    try:
        for moves in _better_plays(position, known.best, session):
            if (reached := refereed(position, moves, "cpsat").shortfall) < found.best:
                found = found._replace(best=reached, moves=moves)
            if found.is_settled:
                break
        found = found._replace(floor=found.best)
    except LimitReachedError as error:
        found = found._replace(limit=error.limit)
    return found._replace(nodes=session.branches)


def _better_plays(position: Position, to_beat: int, session: Session) -> Iterable[list[Any]]:
    model = ConstraintModel.required(position)
    if to_beat > 1:
        return model.better_plays(position, to_beat, session)
    if (win := model.decide(position, session)) is None:
        return []
    refereed(position, win, "cpsat", 0)  # a false win must not pass for a proof that there is none
    return [win]
