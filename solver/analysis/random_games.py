"""Analysing the games that have no state graph, by random games of the referee."""

from puzzles.errors import InputError, OptionError
from puzzles.language import say
from puzzles.position import Position
from solver.analysis.report import Analysis
from solver.analysis.sampling import PLAYOUTS, sample
from solver.limits import Limits
from solver.solve import solve


def analyse_by_random_games(position: Position, limits: Limits) -> Analysis:
    """`luck` is the chance that the player to move wins when everyone plays at random."""
    if position.has_unknown_cards:
        raise OptionError(say("solver.no_figures"))
    try:
        verdict = solve(
            position, time_limit=limits.share(0.25).seconds, memory_limit=limits.megabytes
        ).verdict
    except InputError:
        verdict = "unknown"  # a closed game of several players has no verdict
    settled = position.players == 1 and (position.is_solved or verdict == "unsolvable")
    first_moves, played, wins = found = sample(position, limits, 0 if settled else PLAYOUTS)
    if settled:
        won = int(position.is_solved)
        return Analysis(
            position,
            verdict,
            first_moves is not None,
            float(won),
            0 if won else None,
            won,
            None,
            first_moves,
            0,
        )
    luck = wins / played if played else None
    return Analysis(
        position, verdict, False, luck, first_moves=first_moves, luck_interval=found.interval, playouts=played
    )
