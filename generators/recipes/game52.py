"""The puzzles of game 52."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from math import inf, log
from typing import Any, NamedTuple

from generators.deals import empty_board
from generators.grading import Scale, backtracking_effort
from generators.puzzle import SHORT_TRIAL, TRIAL
from generators.recipes import by_grade
from generators.recipes.logic import Goal, LogicRecipe, Standard
from generators.recipes.solitaire import MEGABYTES, CompiledRecipe, Count
from generators.request import Request
from generators.search import Budget
from puzzles.board import SIDE, Cell, Grid, View, views
from puzzles.cards import Card
from puzzles.errors import OptionError, PositionError
from puzzles.games.game52.referee import Move52, Position52
from puzzles.language import say
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.analysis.figures import Figures, count_pairings, figures_of
from solver.analysis.state_graph import StateGraph, state_graph
from solver.kernels.deal import Technique
from solver.limits import Limits
from solver.reasoning import Chain, in_order_of_play, length

_RANKS = {"easy": 2, "medium": 3, "hard": 3, "expert": 4, "master": 5}
# Chains of lifts multiply the states, so that three ranks are as deep as five without them.
_CHAIN_RANKS = {"easy": 2, "medium": 2, "hard": 3, "expert": 3, "master": 3}


class Recipe52(CompiledRecipe):
    def completed(self, request: Request) -> Request:
        self.fresh(request, *self.shape(request, Stream(0)), Stream(0))  # some suits leave a card no home
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return f"8x{(_CHAIN_RANKS if ('chain', 'yes') in request.options else _RANKS)[request.grade]}"

    def layout_faults(self, position: Any) -> int:
        cards = len(position.grid.cards())
        return max(0, cards - len(position.astray()) - cards // 4)

    def order(self, move: Move52) -> list[int]:
        cells = [move.card.face, move.target, *(cell for lift in move.lifts for cell in lift)]
        return [64 if cell is None else cell for cell in cells]

    def solution(self, count: Count) -> tuple[Move52, ...]:
        """The kernels know only faces, but a player looks for the card with its zero."""
        position: Any = count.position
        moves = []
        for move in super().solution(count):
            card = next(card for card in position.playable_cards() if card.face == move.card.face)
            moves.append(move._replace(card=card))
            position = position.play(moves[-1])
        return tuple(moves)

    def likeness(self, position: Position52) -> Hashable:
        keys = (_canonical(position, view) for view in views(position.grid.cells()))
        return position.game, position.rules.chain, position.rules.end, min(keys)


def _canonical(position: Position52, view: View) -> tuple[tuple[tuple[tuple[int, int], ...], ...], ...]:
    """A card matters only through its homes, so they stand in for its suit and its value."""
    homes = {
        card: tuple(sorted(view[cell] for cell in position.homes.of(card)))
        for card in (*position.grid.cards().values(), *position.stock, *position.hand)
    }
    layout = sorted((view[cell], *homes[card]) for cell, card in position.grid.cards().items())
    hand = sorted(homes[card] for card in position.hand)
    return tuple(layout), tuple(homes[card] for card in position.stock), tuple(hand)


# --- Logic puzzles. They can be reasoned out in the order of play, with a few new steps for each turn.

_RANKS_BY_LOGIC = by_grade(2, 3, 4, 5, 6)
_STEPS_A_TURN = by_grade(4, 5, 7, 9, 12)
_FORCED_TURNS = 1 / 3  # At most this share of the turns have only one legal move.
_MOST_SEQUENCES = 8  # One pairing may still leave a free choice of home, or of a card in hand.
_OF_SPARE_CELLS = {"spoilt", "costly", "must_lift"}  # These techniques need a light cell that can be spared.
_TRIES = 100


class Draft(NamedTuple):
    position: Position52


class Logic52(LogicRecipe, Recipe52):
    GAME, MOST_CARDS_FOR_CHANCES = 52, 20
    BUDGET = Budget(effort=15_000, starts=8, patience=300)
    SCALE = Scale(
        techniques=(
            "only_lifter",
            "only_card",
            "too_early",
            "spoilt",
            "too_late",
            "costly",
            "must_lift",
            "shared_cards",
            "shared_lifters",
            "trial",
        ),
        grades={
            1: ("easy", "medium"),
            2: ("easy", "medium", "hard"),
            3: ("medium", "hard", "expert", "master"),
            TRIAL: ("expert", "master"),
        },
        bands={
            "backtracking": by_grade((0, 18), (28, 37), (52, 72), (100, 140), (190, 320)),
            "restarting": by_grade((0, 2.1e3), (1.1e4, 2.1e5), (7e5, 1.7e7), (7e7, 2.1e9), (7e9, inf)),
        },
    )
    STANDARDS = by_grade(
        Standard(2, 16, ("too_early", "spoilt")),
        Standard(3, 24, ("too_early too_late", "spoilt costly")),
        Standard(3, 32, ("too_late shared_lifters shared_cards", "costly must_lift")),
        Standard(3, 44, ("too_late shared_lifters shared_cards", "costly must_lift")),
        Standard(3, 60, ("too_late shared_lifters shared_cards", "costly must_lift trial")),
    )

    def completed(self, request: Request) -> Request:
        if ("chain", "yes") in request.options:
            raise OptionError(say("logic.chain"))
        least, most = _RANKS_BY_LOGIC["easy"], _RANKS_BY_LOGIC["master"]
        if request.size is not None and not least <= empty_board(request.size).ranks <= most:
            raise OptionError(say("logic.ranks", least=least, most=most, size=request.size))
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return f"8x{SIDE if request.full else _RANKS_BY_LOGIC[request.grade]}"

    def first_draft(self, goal: Goal, stream: Stream) -> Draft:
        """Pair each light cell with a dark one, and lay there a card that can land safely once lifted."""
        board, cards = self.shape(goal.request, stream)
        dealt: Any = self.fresh(goal.request, board, cards, stream)
        partner, homes, stock = _dominoes(board, stream), dealt.homes, list(dealt.stock)
        left = {card.face: card for card in dealt.grid.cards().values()}
        at_home, laid, drawn = {}, dict[Cell, Card](), set()
        # A card that starts at home leaves one light cell idle. The last card may come too late to lift.
        idle = [stock.pop()] if dealt.rules.end == "stock" else []
        if stream.pick(goal.techniques) in _OF_SPARE_CELLS:
            idle.append(stock.pop(stream.below(len(stock))))
        for card in idle:
            drawn.add(card.face)
            cell = partner[homes.light[card.face]]
            at_home[cell] = left.pop(homes.owner[cell])
        for top in stock:
            drawn.add(top.face)
            cell = partner[homes.light[top.face]]
            to_dark = [face for face in left if homes.dark[face] in laid]
            others = [face for face in left if face in drawn and homes.dark[face] != cell]
            faces = (to_dark if stream.below(4) else []) or others or to_dark or list(left)
            laid[cell] = left.pop(stream.pick(faces))
        return Draft(replace(dealt, grid=board.changed(laid | at_home)))

    def next_draft(self, draft: Draft, stream: Stream) -> Draft:
        """Most changes lose the game. That is quick to find out, so they are skipped here."""
        for _ in range(_TRIES):
            changed = self.changed(draft.position, stream)
            if changed != draft.position and not self.is_lost(changed):
                break
        return Draft(changed)

    def flaws(self, draft: Draft, goal: Goal) -> Iterator[float]:
        """It must have one pairing; and then at most one spare cell, and few turns with no choice."""
        position = draft.position
        if self.is_lost(position) or (counted := _graph_and_figures(position)) is None:
            yield inf
            return
        graph, figures = counted
        if 1 < figures.sequences <= _MOST_SEQUENCES:
            yield log(count_pairings(graph, figures, Limits(None)) or 1)
        else:
            yield log(figures.sequences)
        state, choices = 0, []
        while graph.distances[state]:
            choices.append(len(children := graph.children_of(state)))
            state = next(child for child in children if figures.wins[child])
        spare = len(position.grid.cards()) - len(position.astray()) - (position.rules.end == "stock")
        yield (max(0, spare - 1) + max(0, choices.count(1) - int(_FORCED_TURNS * len(choices)))) / 4

    def efforts(self, position: Position) -> Iterator[tuple[str, float]]:
        if (counted := _graph_and_figures(position)) is None:
            raise PositionError(say("logic.not.large"))
        graph, figures = counted
        yield "backtracking", backtracking_effort(graph)
        yield "restarting", 1 / float(figures.luck[0])

    def overlong_turns(self, chain: Chain, goal: Goal) -> float:
        most, level = goal.most_steps(_STEPS_A_TURN[goal.request.grade]), self.level_for(goal)
        turns = in_order_of_play(chain.reasoner, level=level, trial_steps=SHORT_TRIAL, most_steps=4 * most)
        return 2 if turns is None else log(1 + sum(max(0, length(turn.links) - most) for turn in turns)) / 2


@lru_cache(maxsize=1)
def _graph_and_figures(position: Position) -> tuple[StateGraph, Figures] | None:
    """Play ends where the astray cards can no longer each have a lifter."""
    graph = state_graph(position, Limits(None, MEGABYTES), Technique.STRANDED | Technique.MATCHING)
    return None if graph is None else (graph, figures_of(graph))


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
