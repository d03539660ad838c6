"""From any win to the shortest, or as near to it as the limits allow."""

from collections.abc import Callable
from functools import partial

from puzzles.position import Position
from solver.backend import backend_of
from solver.engines import reference
from solver.engines.astar import astar
from solver.engines.findings import Findings
from solver.engines.partitions import Lister, Partitions
from solver.kernels.best_first import NEVER
from solver.limits import WORK_PER_SECOND, Limits

_BRIEF_WORK = WORK_PER_SECOND // 20
_FEW_CARDS = 21  # A* takes milliseconds from here
_MANY_MOVES = 100_000


def shorter_win(position: Position, limits: Limits, to_beat: int) -> Findings:
    """A win of fewer than `to_beat` moves. The verdict is about those."""
    every, likely = _searches(position, limits)
    if likely and likely.fewest_moves_inside() >= to_beat:
        return Findings(1, 1, None, "partition")
    if every:
        return every.win_within(to_beat - 1, limits)
    return _shortest_by_states(position, limits, to_beat)


def shorten(position: Position, win: Findings, limits: Limits) -> Findings:
    """The shortest win, or at a limit the best that was found, with a lower bound."""
    every, likely = _searches(position, limits)
    if likely is None:
        return every.shorten(win, 0, limits) if every else _shorten_by_states(position, win, limits)
    bound = likely.fewest_moves_inside()
    share = limits.share(0.3, 10 * _BRIEF_WORK) if every else limits.share(0.9)
    # Only the win is kept: what this search proves holds only for these moves.
    win = win._replace(moves=likely.shorten(win, bound, share).moves)
    if every:
        return every.shorten(win, bound, limits, is_good=True)
    if bound == len(win.moves or ()):
        return win._replace(engine="partition", lower_bound=bound)
    found = _shorten_by_states(position, win, limits)
    return found._replace(lower_bound=max(bound, found.lower_bound or 0))


def _searches(position: Position, limits: Limits) -> tuple[Partitions | None, Partitions | None]:
    """Over every move, if they can be listed; and over the likely ones, if there are many more."""
    backend = backend_of(position)
    every = _partitions(position, backend.every_move, limits)
    is_slow = every is None or len(every.table.rows) > _MANY_MOVES
    return every, _partitions(position, backend.likely_moves, limits) if is_slow else None


def _shorten_by_states(position: Position, win: Findings, limits: Limits) -> Findings:
    rounds: list[tuple[Callable[..., Findings], Limits]]
    rounds = (
        [(partial(astar, greedy=True), limits.share(0.2, _BRIEF_WORK))] if backend_of(position).space else []
    )
    for search, share in [*rounds, (_shortest_by_states, limits)]:
        length = len(win.moves or ())
        shorter = search(position, share, to_beat=length)
        nodes = win.nodes + shorter.nodes
        if shorter.verdict == "unsolvable":
            return win._replace(engine=shorter.engine, nodes=nodes, lower_bound=length)
        win = (shorter if shorter.verdict == "solvable" else win)._replace(nodes=nodes)
    return win._replace(limit=shorter.limit, lower_bound=shorter.lower_bound)


def _partitions(position: Position, list_moves: Lister | None, limits: Limits) -> Partitions | None:
    if list_moves is None or len(position.grid.cards()) <= _FEW_CARDS:
        return None
    return Partitions.of(position, list_moves, limits.share(0.5))


def _shortest_by_states(position: Position, limits: Limits, to_beat: int) -> Findings:
    if backend_of(position).space is None:
        return reference.shorter_win(position, limits, to_beat)
    return astar(position, limits, to_beat=min(to_beat, NEVER))
