"""The one solution that a certificate gives, whichever win a search would have met first."""

from typing import Any

from generators.counting import Count
from puzzles.games.game52.referee import Move52, Position52
from puzzles.games.game65.referee import Move65
from solver.analysis.figures import PAR

_NO_CELL = 64


def model_solution(count: Count) -> tuple[Any, ...]:
    """Of the shortest wins, the first in the order of the cells that its moves name."""
    graph, wins, pars = count.graph, count.figures.wins, count.figures.lengths[:, PAR]
    position, state, moves = count.position, 0, []
    while pars[state]:
        onward = [
            (graph.move(state, number), child)
            for number, child in enumerate(graph.children_of(state))
            if wins[child] and pars[child] == pars[state] - 1
        ]
        move, state = min(onward, key=lambda step: _order(step[0]))
        if isinstance(position, Position52):
            # The kernels know only faces, but a player looks for the card with its zero.
            card = next(card for card in position.playable_cards() if card.face == move.card.face)
            move = move._replace(card=card)
        position = position.play(move)
        moves.append(move)
    if not position.is_solved:
        raise AssertionError(f"the referee rejects the counted win for {count.position.code}")
    return tuple(moves)


def _order(move: Move65 | Move52) -> list[int]:
    if isinstance(move, Move65):
        cells = [move.source, move.target, *sorted(move.take)]
    else:
        cells = [move.card.face, move.target, *(cell for lift in move.lifts for cell in lift)]
    return [_NO_CELL if cell is None else cell for cell in cells]
