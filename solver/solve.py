"""Deciding a position: the choice of engine, and the referee's check of what it says."""

from puzzles.errors import IllegalMoveError, OptionError, quoted, suggestion
from puzzles.games.duel import Duel
from puzzles.games.solitaire import OpenSolitaire
from puzzles.notation import as_position
from puzzles.position import Position
from solver.defaults import ENGINES, MEMORY_LIMIT, TIME_LIMIT, Engine
from solver.engines.dfs import depth_first, find_witness, prepare
from solver.engines.portfolio import VERDICT_WORK, turns
from solver.limits import Limits
from solver.result import Answer, Hint, Result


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
    """
    position, limits = as_position(position), Limits(time_limit, memory_limit)
    if within is not None and not isinstance(position, Duel):
        raise OptionError("'within' is for the games for two")
    if not isinstance(position, OpenSolitaire):
        asked = {
            "engine": engine != "auto",
            "best-score": best_score,
            "shortest": shortest and position.players == 1,
        }
        if refused := [name for name, given in asked.items() if given]:
            raise OptionError(f"'{refused[0]}' is for the open solitaires")
        return _solve_other_game(position, limits, within)
    result = solve_within(position, limits, engine, shortest)
    if best_score:
        from solver.best_score import with_best_score

        return with_best_score(result, limits)
    return result


def _solve_other_game(position: Position, limits: Limits, within: int | None) -> Result:
    if isinstance(position, Duel):
        from solver.games.duels.solve import solve_duel

        return solve_duel(position, limits, within)
    from solver.engines.closed import solve_closed

    return solve_closed(position, limits)


def hint(
    position: Position | str, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> Hint:
    """A move that keeps the win, or word that there is none. Where that cannot be known, the best guess."""
    position, limits = as_position(position), Limits(time_limit, memory_limit)
    if isinstance(position, OpenSolitaire):
        return Hint(solve_within(position, limits))
    if isinstance(position, Duel):
        from solver.games.duels.solve import hint_duel

        return hint_duel(position, limits)
    from solver.players.ranking import hint_closed

    return hint_closed(position, limits)


def solve_within(
    position: Position, limits: Limits, engine: Engine = "auto", shortest: bool = False
) -> Result:
    """Decide an open solitaire."""
    prepare()
    answer = ask(engine, position, limits)
    if shortest and answer.verdict == "solvable":
        from solver.engines.shortest import shorten

        answer = shorten(position, answer, limits)
    if answer.verdict == "solvable":
        _check_win(position, answer)
    return Result(
        position,
        answer.verdict,
        tuple(answer.moves or ()),
        find_witness(position, answer, limits) if answer.verdict == "unsolvable" else None,
        answer.limit,
        answer.engine,
        answer.nodes,
        limits.elapsed,
        answer.lower_bound,
    )


def ask(engine: str, position: Position, limits: Limits) -> Answer:
    """One engine's answer. Each is imported when it is first needed, to keep start-up short."""
    match engine:
        case "auto":
            return _portfolio(position, limits)
        case "dfs":
            return depth_first(position, limits)
        case "astar":
            from solver.engines.astar import astar

            return astar(position, limits, greedy=True)
        case "cpsat":
            from solver.engines.cpsat import cpsat

            return cpsat(position, limits)
    raise OptionError(f"unknown engine {quoted(engine)}: {suggestion(str(engine), ENGINES)}")


def _portfolio(position: Position, limits: Limits) -> Answer:
    nodes = 0
    for engine, share in turns(limits, VERDICT_WORK):
        answer = ask(engine, position, share)
        nodes += answer.nodes
        if answer.verdict != "unknown":
            break
    return answer._replace(nodes=nodes)


def _check_win(position: Position, answer: Answer) -> None:
    try:
        if position.replay(answer.moves or ())[-1].is_solved:
            return
        fault = "it does not finish the game"
    except IllegalMoveError as error:
        fault = str(error)
    raise AssertionError(f"the referee rejects the win of {answer.engine} for {position.code}: {fault}")
