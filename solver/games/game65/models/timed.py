"""Game 65 as one whole model, for other solvers: the exact cover of `cover`, with a time for each card.

`cover` puts its moves in order by cuts, added as they are needed, which a file cannot do.
"""

from collections import defaultdict
from functools import cache
from itertools import islice
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.errors import PositionError
from puzzles.games.game65.referee import Move65, Position65
from puzzles.language import say
from puzzles.lines import Cluster, lines_among
from solver.engines.constraints import Values, WholeModel
from solver.games.game65.models.candidates import Candidate, candidates
from solver.games.game65.models.cover import MOST_CANDIDATES

MOST_LINES = 100  # more make so many clusters that even counting them is slow


def whole_model(position: Position65) -> WholeModel:
    opening = position.compulsory_takes()
    start = position.replay(opening)[-1]
    single = start.rules.crossing == "single"
    if not single and len(lines_among(start.grid.cards())) > MOST_LINES:
        raise PositionError(say("export.many_lines", most=MOST_LINES))
    moves = list(islice(candidates(start, single), MOST_CANDIDATES + 1))
    if len(moves) > MOST_CANDIDATES:
        raise PositionError(say("export.too_large", most=MOST_CANDIDATES))

    model, cards = cp_model.CpModel(), start.grid.cards()
    choices = [
        (move, model.new_bool_var(_name(move))) for move in moves if not move.is_blocked_on(move.cards)
    ]
    last = max(len(cards) // 3, 1)  # a move removes three cards or more
    time = {cell: model.new_int_var(1, last, f"time {CELL_NAMES[cell]}") for cell in cards}

    @cache
    def together(one: Cell, other: Cell) -> Any:
        holds = model.new_bool_var(f"{CELL_NAMES[one]} leaves with {CELL_NAMES[other]}")
        model.add(time[one] == time[other]).only_enforce_if(holds)
        return holds

    @cache
    def before(some: Cluster, cell: Cell) -> Any:
        holds = model.new_bool_var(
            f"{' or '.join(cell_names(sorted(some)))} leaves before {CELL_NAMES[cell]}"
        )
        if len(some) == 1:
            model.add(time[min(some)] < time[cell]).only_enforce_if(holds)
        else:
            model.add_bool_or([~holds, *(before(frozenset([each]), cell) for each in sorted(some))])
        return holds

    removing: dict[Cell, list[Any]] = defaultdict(list)
    for move, chosen in choices:
        first, *others = sorted(move.cards)
        needs = [together(first, other) for other in others]
        needs += [before(blocker - move.cards, first) for blocker in move.blockers]
        model.add_bool_and(needs).only_enforce_if(chosen)
        for cell in move.cards:
            removing[cell].append(chosen)
    for cell in cards:
        model.add_exactly_one(removing[cell])

    def played(value: Values) -> list[Move65]:
        made = [move for move, chosen in choices if value(chosen)]
        return opening + [move.move for move in sorted(made, key=lambda move: value(time[min(move.cards)]))]

    notes = [
        "A card is known by its cell. Each leaves in one of the chosen moves, and its time says when.",
        *(f"Every game starts with this move, so its cards are left out: {move}" for move in opening),
    ]
    return WholeModel(model, played, notes)


def _name(candidate: Candidate) -> str:
    covers = candidate.move.target in candidate.cards
    return f"move {candidate.move}" + ", with the covered card" * covers
