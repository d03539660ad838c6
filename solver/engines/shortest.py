"""From any win to the shortest, or as near to it as the limits allow."""

from itertools import islice

from puzzles.games.game65.referee import Move65, Position65
from puzzles.position import Position
from solver.engines.astar import astar
from solver.engines.dfs import depth_first
from solver.limits import WORK_PER_SECOND, Limits
from solver.result import Answer

_BRIEF_WORK = WORK_PER_SECOND // 20
_ENDGAME_CARDS = 21  # A* takes milliseconds from here
_MOVES_COMPARED = 2000


def shorten(position: Position, win: Answer, limits: Limits) -> Answer:
    """The shortest win, or if a limit stops A* the best that was found, with a lower bound."""
    if isinstance(position, Position65) and len(position.grid.cards()) > _ENDGAME_CARDS:
        moves = _win_by_large_moves(position, limits.share(0.5))
        if moves and len(moves) < len(win.moves or ()):
            win = win._replace(moves=moves)
    for greedy, share in ((True, limits.share(0.2, _BRIEF_WORK)), (False, limits)):
        length = len(win.moves or ())
        shorter = astar(position, share, greedy=greedy, to_beat=length)
        nodes = win.nodes + shorter.nodes
        if shorter.verdict == "unsolvable":
            return win._replace(engine="astar", nodes=nodes, lower_bound=length)
        win = (shorter if shorter.verdict == "solvable" else win)._replace(nodes=nodes)
    return win._replace(limit=shorter.limit, lower_bound=shorter.lower_bound)


def _win_by_large_moves(position: Position65, limits: Limits) -> list[Move65] | None:
    """A* cannot reach the end of a large deal, so this is the win that a user gets there."""
    moves: list[Move65] = []
    while len(position.grid.cards()) > _ENDGAME_CARDS:
        move = _largest_winning_move(position, limits)
        if move is None:
            return None
        moves.append(move)
        position = position.play(move)
    rest = astar(position, limits).moves
    return None if rest is None else moves + rest


def _largest_winning_move(position: Position65, limits: Limits) -> Move65 | None:
    for move in sorted(islice(position.legal_moves(), _MOVES_COMPARED), key=lambda each: -len(each.group)):
        if not limits.remaining:
            break
        if depth_first(position.play(move), limits.share(work=_BRIEF_WORK)).verdict == "solvable":
            return move
    return None
