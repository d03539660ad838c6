"""The two engines for a shortfall, in turn for an answer and apart for a second proof."""

from collections.abc import Callable
from typing import Any

from puzzles.errors import IllegalMoveError
from puzzles.position import Position
from solver.engines.branch_and_bound import depth_first
from solver.engines.findings import Findings, shortfall_of
from solver.engines.portfolio import SCORE_WORK, turns
from solver.limits import LimitReachedError, Limits


def cpsat(position: Any, known: Findings, limits: Limits) -> Findings:
    """Add to what is `known`."""
    from solver.engines.constraints import Session
    from solver.games.game52.models import shortfall as model52
    from solver.games.game65.models import packing as model65

    session, found = Session(limits), known
    better_plays = model65.better_plays if position.game == 65 else model52.better_plays
    try:
        for moves in better_plays(position, known.best, session):
            if (reached := _shortfall_after(position, moves)) < found.best:
                found = found._replace(best=reached, moves=moves)
            if found.is_settled:
                break
        found = found._replace(floor=found.best, limit=None)
    except LimitReachedError as limit:
        found = found._replace(limit=str(limit))
    return found._replace(engine="cpsat", nodes=known.nodes + session.branches)


ENGINES: dict[str, Callable[[Position, Findings, Limits], Findings]] = {"cpsat": cpsat, "dfs": depth_first}


def least_shortfall(position: Position, known: Findings, limits: Limits) -> Findings:
    for engine, share in turns(limits, SCORE_WORK):
        known = ENGINES[engine](position, known, share)
        if known.is_settled:
            break
    if known.moves is not None and _shortfall_after(position, known.moves) != known.best:
        raise AssertionError(f"the referee counts another score for the play found in {position.code}")
    return known


def try_to_beat(position: Position, shortfall: int, claimed_by: object, limits: Limits) -> Findings:
    """Test the claim that no play ends below `shortfall`. The engine that made it is the last resort."""
    other, same = sorted(ENGINES, key=lambda engine: engine == claimed_by)
    found = ENGINES[other](position, Findings(shortfall, shortfall - 1), limits.share(0.75))
    return found if found.is_settled else ENGINES[same](position, found, limits)


def _shortfall_after(position: Position, moves: list[Any]) -> int:
    try:
        return shortfall_of(position, position.replay(moves)[-1].scores[0])
    except IllegalMoveError as error:
        raise AssertionError(f"the referee rejects the play found in {position.code}: {error}") from None
