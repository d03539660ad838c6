"""The play in which puzzles for two are found. It is frozen: it uses the rules, and nothing of the bot."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles.board import SIDE, Cell
from puzzles.games.duel import Duel
from puzzles.seeds import Stream
from solver.games.duels.kernel.workspace import DuelBoard, Prospect

_MOST_TURNS = 120
_GLANCES = 3


def casual_game(position: Duel, stream: Stream) -> Iterator[Duel]:
    """The position after each turn, without its history: a puzzle must be whole in its code.

    Each player guards the king against capture, looks at three moves, and plays the one that gains most or
    else comes nearest to the enemy king.
    """
    for _ in range(_MOST_TURNS):
        prospects = DuelBoard(position).prospects()
        if not prospects or any(prospect.wins for prospect in prospects):
            return
        safe = [prospect for prospect in prospects if not prospect.exposes] or prospects
        glanced = [safe[stream.below(len(safe))] for _ in range(_GLANCES)]
        position = replace(position.play(_keenest(position, glanced).move), quiet=0, earlier=())
        yield position


def _keenest(position: Duel, prospects: list[Prospect]) -> Prospect:
    kings = [cell for cell in position.cells_of(1 - position.mover) if position.board[cell][0].down]

    def distance(cell: Cell) -> int:
        steps = (max(abs(cell // SIDE - king // SIDE), abs(cell % SIDE - king % SIDE)) for king in kings)
        return min(steps, default=0)

    def appeal(prospect: Prospect) -> tuple[int, int]:
        source, target, _ = prospect.move
        if source is None or target is None or position.board[source][0].down:
            return prospect.gain, -SIDE
        return prospect.gain, -distance(target)

    return max(prospects, key=appeal)
