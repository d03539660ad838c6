"""Analysing a position: exactly if its states fit the limits, and by sampling if not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from puzzles.board import Cell
from puzzles.calls import public
from puzzles.errors import InputError, OptionError
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from solver.abilities import BlindPlay, Pairing
from solver.analysis.estimates import PLAYOUTS, estimate, sample
from solver.analysis.figures import Figures, count_pairings, figures_of, has_unique_win
from solver.analysis.report import Analysis, Opening
from solver.analysis.state_graph import StateGraph, graph_for_figures
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT, Verdict
from solver.engines.findings import Findings, refereed
from solver.engines.shortest import shorten
from solver.limits import Limits
from solver.solve import solve, solve_within

MOST_OPENINGS = 2000


@public
def analyse(
    position: Position | str,
    *,
    blind: bool = False,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> Analysis:
    """The figures of `position`, within limits in seconds and megabytes.

    `blind` adds the chance of best play in game 52 if the stock is unseen, or else bounds on it.

    >>> analysis = opencards.analyse("65:3R3G./..3B")
    >>> analysis.par, analysis.luck
    (1, 1.0)
    >>> opencards.analyse("52:10B.10G.10Y.10R.,stock=1R1G1B1Y", blind=True).blind_chance
    0.625
    """
    position, limits = as_position(position), Limits(time_limit, memory_limit)
    figures = count_or_estimate if position.is_open_solitaire else analyse_by_random_games
    if not blind:
        return figures(position, limits)
    found = BlindPlay.required(position).blind_chance(position, limits.share(0.8))
    if not position.has_unknown_cards:
        return replace(figures(position, limits.share()), blind=found)
    verdict: Verdict = "unsolvable" if found.chance == 0 else "solvable" if found.chance == 1 else "unknown"
    return Analysis(position, verdict, exact=False, luck=None, blind=found)


def count_or_estimate(position: Position, limits: Limits) -> Analysis:
    graph = graph_for_figures(position, limits)
    if graph is None:
        return _estimate(position, limits)
    figures = figures_of(graph)
    pairings = count_pairings(graph, figures, limits.share(0.5)) if Pairing.of(position) else None
    return replace(exact_analysis(position, graph, figures), pairings=pairings)


def exact_analysis(position: Position, graph: StateGraph, figures: Figures) -> Analysis:
    children, solvable = graph.children_of(0), bool(figures.wins[0])
    par, earliest_loss, latest_loss = figures.lengths[0].tolist()
    openings = (
        Opening(graph.move(0, number), bool(figures.wins[child]), float(figures.luck[child]))
        for number, child in enumerate(children)
    )
    return Analysis(
        position,
        "solvable" if solvable else "unsolvable",
        exact=True,
        luck=float(figures.luck[0]),
        par=par if solvable else None,
        sequences=figures.sequences,
        unique=has_unique_win(graph, figures) if position.REMOVES_GROUPS else None,
        first_moves=len(children),
        winning_first_moves=int(figures.wins[children].sum()),
        earliest_loss=earliest_loss or None,
        latest_loss=latest_loss or None,
        openings=tuple(openings) if len(children) <= MOST_OPENINGS else None,
        states=len(graph.order),
    )


def _estimate(position: Position, limits: Limits) -> Analysis:
    result = solve_within(position, limits.share(0.4))
    if result.verdict == "unsolvable":
        return _lost(position, limits)
    first_moves = sample(position, limits.share(0.2), playouts=0).first_moves
    analysis = Analysis(position, result.verdict, exact=False, luck=None, first_moves=first_moves)
    if result.verdict == "solvable":
        analysis = _with_par(analysis, list(result.moves), limits)
    if first_moves is not None and first_moves <= MOST_OPENINGS:
        analysis = _with_openings(analysis, limits.share(0.3))
    if count := estimate(position, "sequences", limits.share(0.4)):
        analysis = replace(analysis, sequences_estimate=count.value, sequences_interval=count.interval)
    if luck := estimate(position, "luck", limits.share(0.9)):
        return replace(analysis, luck=luck.value, luck_interval=luck.interval, playouts=luck.playouts)
    found = sample(position, limits)
    share = found.wins / found.playouts if found.playouts else None
    return replace(analysis, luck=share, luck_interval=found.interval, playouts=found.playouts)


def _with_par(analysis: Analysis, win: list[Any], limits: Limits) -> Analysis:
    """`par` and `unique` need searches, but no count."""
    position = analysis.position
    unique = is_only_win(position, win, limits.share(0.3)) if position.REMOVES_GROUPS else None
    if unique:
        return replace(analysis, par=len(win), unique=True)
    best = shorten(position, Findings(0, 0, win), limits.share(0.15))
    length = len(best.moves or ())
    refereed(position, best.moves or (), best.engine, 0)
    return replace(analysis, par=length if best.lower_bound == length else None, unique=unique)


def _with_openings(analysis: Analysis, limits: Limits) -> Analysis:
    position, openings = analysis.position, []
    for move in position.legal_moves():
        after = (
            solve_within(position.play(move), limits.share(0.5)).verdict if limits.remaining else "unknown"
        )
        wins = {"solvable": True, "unsolvable": False, "unknown": None}[after]
        openings.append(Opening(move, wins, 0.0 if wins is False else None))
    outcomes = [opening.wins for opening in openings]
    winning = None if None in outcomes else outcomes.count(True)
    return replace(analysis, openings=tuple(openings), winning_first_moves=winning)


def _lost(position: Position, limits: Limits) -> Analysis:
    """A proof of the loss settles every figure but the number of first moves."""
    first_moves = sample(position, limits, playouts=0).first_moves
    listed = first_moves is not None and first_moves <= MOST_OPENINGS
    return Analysis(
        position,
        "unsolvable",
        exact=first_moves is not None,
        luck=0.0,
        sequences=0,
        unique=False if position.REMOVES_GROUPS else None,
        pairings=0 if Pairing.of(position) else None,
        first_moves=first_moves,
        winning_first_moves=0,
        openings=tuple(Opening(move, False, 0.0) for move in position.legal_moves()) if listed else None,
    )


# --- Whether every win removes the same groups of cards, by search, where the states are too many to list.


def is_only_win(position: Position, win: Sequence[Any], limits: Limits) -> bool | None:
    """None if a limit left it open.

    Another win starts with some of this one's groups, and then removes one that is not. Late positions are
    tried first, since they are the quickest to decide.
    """
    waiting = list(position.replay(win))
    groups, seen, is_sure = {_removed(*step) for step in pairwise(waiting)}, set(waiting), True
    while waiting:
        before = waiting.pop()
        for move in before.legal_moves():
            if not limits.remaining:
                return None
            after = before.play(move)
            if _removed(before, after) in groups:
                waiting += {after} - seen
                seen.add(after)
            elif (verdict := solve_within(after, limits.share(0.25)).verdict) == "solvable":
                return False
            else:
                is_sure &= verdict == "unsolvable"
    return True if is_sure else None


def _removed(before: Position, after: Position) -> frozenset[Cell]:
    return frozenset(before.grid.cards().keys() - after.grid.cards().keys())


# --- Analysing the games that have no state graph, by random games of the referee.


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
            exact=first_moves is not None,
            luck=float(won),
            par=0 if won else None,
            sequences=won,
            first_moves=first_moves,
            winning_first_moves=0,
        )
    luck = wins / played if played else None
    return Analysis(
        position, verdict, False, luck, first_moves=first_moves, luck_interval=found.interval, playouts=played
    )
