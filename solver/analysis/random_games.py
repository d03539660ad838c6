"""Analysing the games that have no state graph, by random games of the referee."""

from itertools import islice

from puzzles.errors import InputError, OptionError
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.analysis.report import Analysis
from solver.analysis.sampling import Sample
from solver.limits import Limits
from solver.players.roster import random_player
from solver.solve import solve

PLAYOUTS = 300  # the referee is some thousand times slower than a kernel
MOST_COUNTED = 5000


def analyse_by_random_games(position: Position, limits: Limits) -> Analysis:
    """`luck` is the chance that the player to move wins when everyone plays at random."""
    if position.has_unknown_cards:
        raise OptionError("a position with unknown cards has no figures: `hint` ranks its moves")
    try:
        verdict = solve(
            position, time_limit=limits.share(0.25).seconds, memory_limit=limits.megabytes
        ).verdict
    except InputError:
        verdict = "unknown"  # a closed game of several players has no verdict
    first_moves: int | None = sum(1 for _ in islice(position.legal_moves(), MOST_COUNTED))
    first_moves = None if first_moves == MOST_COUNTED else first_moves
    if position.players == 1 and (position.is_solved or verdict == "unsolvable"):
        won = int(position.is_solved)
        par = 0 if won else None
        return Analysis(
            position, verdict, first_moves is not None, float(won), par, won, None, first_moves, 0
        )
    stream, played, wins = Stream(1), 0, 0
    while played < PLAYOUTS and limits.remaining:
        game = position
        while game.outcome == "playing" and limits.remaining:
            game = game.play(random_player(game, stream.next()))
        if game.outcome != "playing":
            played += 1
            wins += position.turn in game.winners
    return Analysis(
        position,
        verdict,
        exact=False,
        luck=wins / played if played else None,
        first_moves=first_moves,
        luck_interval=Sample(None, played, wins).interval,
        playouts=played,
    )
