"""From any win to the shortest, or as near to it as the limits allow."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from puzzles.position import Position
from solver.backend import backend_of
from solver.engines import reference
from solver.engines.astar import astar
from solver.engines.dfs import depth_first
from solver.engines.findings import Findings
from solver.kernels.best_first import NEVER
from solver.limits import WORK_PER_SECOND, Limits

_BRIEF_WORK = WORK_PER_SECOND // 20
_ENDGAME_CARDS = 21  # A* takes milliseconds from here
_MOVES_COMPARED = 2000


def shorter_win(position: Position, limits: Limits, to_beat: int) -> Findings:
    """A shortest win, if it has fewer than `to_beat` moves."""
    if backend_of(position).space is None:
        return reference.shorter_win(position, limits, to_beat)
    return astar(position, limits, to_beat=min(to_beat, NEVER))


def shorten(position: Position, win: Findings, limits: Limits) -> Findings:
    """The shortest win, or if a limit stops A* the best that was found, with a lower bound."""
    compiled = backend_of(position).space is not None
    if compiled and position.REMOVES_GROUPS and len(position.grid.cards()) > _ENDGAME_CARDS:
        moves = _win_by_large_moves(position, limits.share(0.5))
        if moves and len(moves) < len(win.moves or ()):
            win = win._replace(moves=moves)
    rounds: list[tuple[Callable[..., Findings], Limits]]
    rounds = [(partial(astar, greedy=True), limits.share(0.2, _BRIEF_WORK))] if compiled else []
    for search, share in [*rounds, (shorter_win, limits)]:
        length = len(win.moves or ())
        shorter = search(position, share, to_beat=length)
        nodes = win.nodes + shorter.nodes
        if shorter.verdict == "unsolvable":
            return win._replace(engine=shorter.engine, nodes=nodes, lower_bound=length)
        win = (shorter if shorter.verdict == "solvable" else win)._replace(nodes=nodes)
    return win._replace(limit=shorter.limit, lower_bound=shorter.lower_bound)


def _win_by_large_moves(position: Position, limits: Limits) -> list[Any] | None:
    """A* cannot reach the end of a large deal, so this is the win that a user gets there."""
    moves: list[Any] = []
    while len(position.grid.cards()) > _ENDGAME_CARDS:
        move = _largest_winning_move(position, limits)
        if move is None:
            return None
        moves.append(move)
        position = position.play(move)
    rest = astar(position, limits).moves
    return None if rest is None else moves + rest


def _largest_winning_move(position: Position, limits: Limits) -> Any:
    for move in sorted(islice(position.legal_moves(), _MOVES_COMPARED), key=lambda each: -len(each.group)):
        if not limits.remaining:
            break
        if depth_first(position.play(move), limits.share(work=_BRIEF_WORK)).verdict == "solvable":
            return move
    return None
