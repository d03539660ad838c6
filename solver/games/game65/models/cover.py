"""Game 65 as a constraint model: an exact cover of the cards by moves that can be put in order.

A move waits for its blockers: a shift for the move that empties its target and, under forced removal,
for those that break the lines that stand or would enlarge it. For any set of cards, the first move to
remove one of them is made while all are there, so it has no blocker inside the set. A cover can be
ordered exactly when that holds for every set. The sets are too many to state, so each is added when a
cover breaks its rule, as subtours are cut in routing problems. A time variable for each card says the
same, but hides the cover from the linear relaxation and is many times slower.
"""

from collections import defaultdict
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import Cell
from puzzles.games.game65.referee import Move65, Position65
from puzzles.lines import Cluster, lines_among
from solver.engines.constraints import Session
from solver.games.game65.models.candidates import Candidate, candidates
from solver.limits import LimitReachedError

MOST_CANDIDATES = 100_000


def decide(position: Position65, session: Session) -> list[Move65] | None:
    """A win, or None if there is none."""
    opening = position.compulsory_takes()
    position = position.replay(opening)[-1]
    single = position.rules.crossing == "single"
    moves = None
    if not single and position.rules.removal == "optional":
        moves = _Cover(position, session, single=True).win()  # a far smaller model, and its wins are wins
    if moves is None:
        moves = _Cover(position, session, single).win()
    return None if moves is None else opening + moves


class _Cover:
    def __init__(self, position: Position65, session: Session, single: bool) -> None:
        self.session = session
        self.model = cp_model.CpModel()
        self.choices: list[tuple[Candidate, Any]] = []
        removing: dict[Cell, list[Any]] = defaultdict(list)
        for candidate in candidates(position, single):
            session.check_time()
            if len(self.choices) == MOST_CANDIDATES:
                raise LimitReachedError("size")
            chosen = self.model.new_bool_var("")
            self.choices.append((candidate, chosen))
            for cell in candidate.cards:
                removing[cell].append(chosen)
        cards = position.grid.cards()
        for cell in cards:
            self.model.add_exactly_one(removing[cell])
        if cards:
            self._one_leaves_first(frozenset(cards))
        if position.rules.removal == "forced":
            # No shift is made while a line stands, so a take must break each one.
            takes = [(each.cards, chosen) for each, chosen in self.choices if each.move.source is None]
            for line in lines_among(cards):
                self.model.add_bool_or([chosen for taken, chosen in takes if not taken.isdisjoint(line)])

    def _one_leaves_first(self, cards: Cluster) -> None:
        self.session.check_time()
        self.model.add_bool_or(
            [chosen for each, chosen in self.choices if each.cards & cards and not each.is_blocked_on(cards)]
        )

    def win(self) -> list[Move65] | None:
        while solver := self.session.solve(self.model):
            played, stuck = _play([each for each, chosen in self.choices if solver.value(chosen)])
            if not stuck:
                return [each.move for each in played]
            while stuck:
                circle = _smallest_circle(stuck)
                for cards in dict.fromkeys([_cards_of(stuck), _cards_of(circle)]):
                    self._one_leaves_first(cards)
                _, stuck = _play([each for each in stuck if each not in circle])
        return None


def _cards_of(moves: list[Candidate]) -> Cluster:
    return frozenset(cell for move in moves for cell in move.cards)


def _play(moves: list[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    """On a board of only their cards: the moves that can be played, in order, and those that cannot."""
    played: list[Candidate] = []
    while True:
        board = _cards_of(moves)
        free = [move for move in moves if not move.is_blocked_on(board)]
        if not free:
            return played, moves
        played += free
        moves = [move for move in moves if move not in free]


def _smallest_circle(stuck: list[Candidate]) -> list[Candidate]:
    """Moves that block each other, of which none can be spared."""
    circle = stuck
    for move in stuck:
        circle = _play([other for other in circle if other is not move])[1] or circle
    return circle
