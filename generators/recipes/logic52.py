"""The logic puzzles of game 52."""

from dataclasses import replace
from math import log
from typing import Any, cast

from generators.deals import empty_board
from generators.recipes import by_grade, no_time_limit
from generators.recipes.game52 import Recipe52
from generators.recipes.logic import LogicRecipe
from generators.recipes.solitaire import Count, outside
from generators.request import Request
from puzzles.board import SIDE, Cell, Grid
from puzzles.cards import Card
from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.abilities import Pairing
from solver.analysis.figures import PAR, count_pairings
from solver.kernels.deal import Technique

_RANKS = by_grade(2, 3, 4, 5, 5)
_LUCK = by_grade((0, 0.1), (0, 1e-3), (0, 1e-4), (0, 1e-5), (0, 1e-6))
_MOST_SEQUENCES = 8  # one pairing may still leave a free choice of home, or of a card in hand


class Logic52(LogicRecipe, Recipe52):
    PRUNING = Technique.ALL

    def completed(self, request: Request) -> Request:
        if ("chain", "yes") in request.options:
            raise OptionError(say("logic.chain"))
        least, most = _RANKS["easy"], _RANKS["master"]
        if request.size is not None and not least <= empty_board(request.size).ranks <= most:
            raise OptionError(say("logic.ranks", least=least, most=most, size=request.size))
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return f"8x{_RANKS[request.grade]}"

    def fresh(self, request: Request, board: Grid, cards: int, stream: Stream) -> Position:
        """Pair the cells, and as each lifts in its time, give it a card that can land without spoiling.

        A card that starts at home leaves one light cell idle. Without that doubt, trials are seldom needed.
        """
        dealt: Any = super().fresh(request, board, cards, stream)
        partner, homes, stock = _dominoes(board, stream), dealt.homes, list(dealt.stock)
        left = {card.face: card for card in dealt.grid.cards().values()}
        at_home, laid, drawn = {}, dict[Cell, Card](), set()
        ends_early = dealt.rules.end == "stock"  # then the last card is too late to lift
        if ends_early or request.grade in ("expert", "master") or stream.below(2):
            drawn.add(idle := stock.pop(-1 if ends_early else stream.below(cards)).face)
            cell = partner[homes.light[idle]]
            at_home[cell] = left.pop(homes.owner[cell])
        for top in stock:
            drawn.add(top.face)
            cell = partner[homes.light[top.face]]
            to_dark = [face for face in left if homes.dark[face] in laid]
            others = [face for face in left if face in drawn and homes.dark[face] != cell]
            faces = (to_dark if stream.below(4) else []) or others or to_dark or list(left)
            laid[cell] = left.pop(stream.pick(faces))
        return cast(Position, replace(dealt, grid=board.changed(laid | at_home)))

    def ambiguity(self, count: Count) -> float:
        position, graph, figures, _ = count
        if not 1 < figures.sequences <= _MOST_SEQUENCES:
            return log(figures.sequences) / 8
        pairings = count_pairings(graph, figures, Pairing.required(position), no_time_limit())
        return log(pairings or 1) / 8

    def traps_missed(self, count: Count, grade: str) -> float:
        return outside(count.luck, _LUCK[grade]) / 4

    def dullness(self, count: Count) -> int:
        """At most one card starts at home, and at most one turn in four lifts nothing."""
        position: Any = count.position
        lifts, turns = len(position.astray()), int(count.figures.lengths[0, PAR])
        return max(0, len(position.grid.cards()) - lifts - 1) + max(0, turns - lifts - turns // 4)


def _dominoes(board: Grid, stream: Stream) -> dict[Cell, Cell]:
    """Each cell's partner: start with pairs along the ranks, and turn two that form a square, many times."""
    partner = {cell: cell ^ 1 for cell in board.cells()}
    corners = [cell for cell in partner if cell % SIDE < SIDE - 1 and cell + SIDE in partner]
    for _ in range(3 * len(corners)):
        a = stream.pick(corners)
        for b, c in ((a + 1, a + SIDE), (a + SIDE, a + 1)):
            if (partner[a], partner[c]) == (b, d := a + SIDE + 1):
                partner |= {a: c, c: a, b: d, d: b}
                break
    return partner
