"""Deciding a position: the choice of engine, and the referee's check of what it says."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from puzzles.calls import public
from puzzles.errors import IllegalMoveError, OptionError, quoted
from puzzles.games.registry import check_stock_in_view
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from solver.abilities import MoveTables
from solver.backend import Question, backend_of
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT, Engine
from solver.engines.dfs import find_witness
from solver.engines.findings import refereed
from solver.engines.portfolio import ask, quickest_engine
from solver.limits import WORK_PER_SECOND, Limits
from solver.result import WHY, Hint, Result


@public
def solve(
    position: Position | str,
    *,
    engine: Engine = "auto",
    shortest: bool = False,
    best_score: bool = False,
    within: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> Result:
    """Decide `position`. A limit, in seconds or megabytes, gives `unknown` and never `unsolvable`.

    `best_score` asks how near a lost open deal can come to a win. In a game for two the question is
    whether the player to move can force a win, `within` so many moves if that is given.

    >>> result = opencards.solve("65:3R3G./..3B")
    >>> result.verdict, result.moves
    ('solvable', (<Move65 c1 -> c2, take a2 b2 c2>,))
    """
    position, question = as_position(position), Question(engine, shortest, best_score, within)
    if shortest or best_score:
        check_stock_in_view(position.options)
    backend = backend_of(position)
    backend.check_question(question)
    return backend.solve(position, question, Limits(time_limit, memory_limit))


@public
def hint(
    position: Position | str,
    *,
    level: int | None = None,
    step: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> Hint:
    """A move that keeps the win, or word that there is none. Where that cannot be known, the best guess.

    With a `level` it gives away only so much: 1 is where to look, 2 is why, and 3 is the move. The first two
    speak of one step of the reasoning, and `step` asks for a later one.

    >>> print(opencards.hint("65:3R3G./..3B").move)
    c1 -> c2, take a2 b2 c2
    """
    if level not in (None, 1, 2, 3):
        raise OptionError(say("advice.level", text=quoted(level)))
    if step is not None and step < 1:
        raise OptionError(say("advice.bad_step", text=quoted(step)))
    position, limits = as_position(position), Limits(time_limit, memory_limit)
    plain = backend_of(position).hint(position, limits)
    if plain.result.moves[1:] and MoveTables.of(position):
        # A full deal is to be cleared in its par, which was proved within this much work.
        brief = limits.share(0.5, WORK_PER_SECOND)
        if (shortest := solve_within(position, brief, quickest_engine(position), shortest=True)).shortest:
            plain = Hint(shortest)
    if level is None and step is None:
        return plain
    from solver.advice.hints import with_steps

    return with_steps(plain, level or WHY, step or 1, limits)


def solve_briefly(position: Position, limits: Limits) -> Result:
    """Decide a solitaire with only the engine that starts soonest, for a caller that allows little work."""
    return solve_within(position, limits, quickest_engine(position))


def solve_within(
    position: Position, limits: Limits, engine: Engine = "auto", shortest: bool = False
) -> Result:
    """Decide a solitaire whose cards are all known."""
    found = ask(engine, position, limits)
    if shortest and found.verdict == "solvable":
        from solver.engines.shortest import shorten

        found = shorten(position, found, limits)
    verdict, moves = found.verdict, tuple(found.moves or ())
    if verdict == "solvable":
        refereed(position, moves, found.engine, 0)
        moves = position.plainest(moves)
    witness = find_witness(position, found, limits) if verdict == "unsolvable" else None
    return Result(
        position,
        verdict,
        moves,
        witness,
        found.limit,
        found.engine,
        found.nodes,
        limits.elapsed,
        found.lower_bound,
    )


def with_stricter_readings(result: Result, limits: Limits, engine: Engine = "auto") -> Result:
    """Add to a win whether the deal is also won under each stricter reading of the rules.

    If so, a win that holds under both takes the place of the first, unless a shortest was asked for.
    """
    if result.verdict != "solvable":
        return result
    for key, stricter in result.position.stricter_readings().items():
        wins: bool | None = True
        if stricter != result.position:
            result, wins = _under_stricter(result, stricter, limits, engine)
        result = replace(result, also={**result.also, key: wins})
    return result


def _under_stricter(
    result: Result, stricter: Position, limits: Limits, engine: Engine
) -> tuple[Result, bool | None]:
    # The search comes first, because a kernel refutes most deals sooner than the referee replays a win.
    found = ask(engine, stricter, limits.share())
    result = replace(result, nodes=result.nodes + found.nodes, seconds=limits.elapsed)
    if found.verdict == "unsolvable":
        return result, False
    if _is_win(stricter, result.moves):
        return result, True
    if found.moves is None:
        return result, None
    moves = stricter.plainest(found.moves)
    for position in stricter, result.position:
        refereed(position, moves, found.engine, 0)
    return (replace(result, moves=moves) if result.lower_bound is None else result), True


def _is_win(position: Position, moves: Sequence[Any]) -> bool:
    try:
        return position.replay(moves)[-1].is_solved
    except IllegalMoveError:
        return False
