"""Game 65 for CP-SAT: an exact cover for a verdict, a packing for a best score, and a model to export."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.errors import PositionError
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Move65, Position65
from puzzles.language import say
from puzzles.lines import Cluster, lines_among, makes_line
from solver.engines.constraints import Session, Values, WholeModel
from solver.games.game65.candidates import Candidate, all_cards, candidates, with_turns
from solver.limits import LimitReachedError

# --- The verdict: an exact cover of the cards by moves that can be put in order.
#
# A move waits for its blockers: a shift for the move that empties its target and, under forced removal,
# for those that break the lines that stand or would enlarge it. For any set of cards, the first move to
# remove one of them is made while all are there, so it has no blocker inside the set. A cover can be
# ordered exactly when that holds for every set. The sets are too many to state, so each is added when a
# cover breaks its rule, as subtours are cut in routing problems. A time variable for each card says the
# same, but hides the cover from the linear relaxation and is many times slower.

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


class _Choices:
    """A model with a variable for each move, which says whether it is made."""

    def __init__(self, moves: Iterable[Candidate], session: Session) -> None:
        self.session, self.model = session, cp_model.CpModel()
        self.choices: list[tuple[Candidate, Any]] = []
        self.removing: dict[Cell, list[Any]] = defaultdict(list)
        for move in moves:
            session.check_time()
            if len(self.choices) == MOST_CANDIDATES:
                raise LimitReachedError("size")
            if not move.is_blocked_on(move.cards):
                self.choices.append((move, chosen := self.model.new_bool_var("")))
                for cell in move.cards:
                    self.removing[cell].append(chosen)

    def _first_of(self, cards: Cluster) -> list[Any]:
        """The moves that could be the first to remove one of these cards."""
        self.session.check_time()
        return [made for move, made in self.choices if move.cards & cards and not move.is_blocked_on(cards)]


class _Cover(_Choices):
    def __init__(self, position: Position65, session: Session, single: bool) -> None:
        super().__init__(candidates(position, single), session)
        cards = position.grid.cards()
        for cell in cards:
            self.model.add_exactly_one(self.removing[cell])
        if cards:
            self.model.add_bool_or(self._first_of(frozenset(cards)))
        if position.rules.removal == "forced":
            # No shift is made while a line stands, so a take must break each one.
            takes = [(each.cards, chosen) for each, chosen in self.choices if each.move.source is None]
            for line in lines_among(cards, position.line_rule):
                self.model.add_bool_or([chosen for taken, chosen in takes if not taken.isdisjoint(line)])

    def win(self) -> list[Move65] | None:
        while solver := self.session.solve(self.model):
            played, stuck = _play([each for each, chosen in self.choices if solver.value(chosen)])
            if not stuck:
                return [each.move for each in played]
            while stuck:
                cycle = _smallest_cycle(stuck)
                for cards in dict.fromkeys([_cards_of(stuck), _cards_of(cycle)]):
                    self.model.add_bool_or(self._first_of(cards))
                _, stuck = _play([each for each in stuck if each not in cycle])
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


def _smallest_cycle(stuck: list[Candidate]) -> list[Candidate]:
    """Moves that block each other, of which none can be spared."""
    cycle = stuck
    for move in stuck:
        cycle = _play([other for other in cycle if other is not move])[1] or cycle
    return cycle


# --- The best score: a packing of moves that can be put in order, in which cards may stay.
#
# It extends the exact cover. Of any set of cards, either all stay, or the first move to
# remove one is made while all are there, and so has no blocker inside the set. That rule is added for a set
# when a packing breaks it. The moves come from the referee's lines, and share nothing with the kernel's.
#
# The exact cover is kept as well, because it is quicker. With no card staying its rules are plain clauses,
# and a stuck move always lies on a cycle, the smallest of which gives a sharper cut than `_blocking_set`
# does.


def better_plays(position: Position65 | Closed65, to_beat: int, session: Session) -> Iterator[list[Any]]:
    """Plays that leave fewer than `to_beat` cards. If the iterator ends, the best is among them."""
    if isinstance(position, Position65):
        opening = position.compulsory_takes()
        start = position.replay(opening)[-1]
        moves = candidates(start, start.rules.crossing == "single")
        yield from (opening + play for play in _Packing(start.grid.cards(), moves, session).plays(to_beat))
    elif position.turned is None:
        packing = _Packing(all_cards(position), _closed_candidates(position, session), session)
        yield from (with_turns(position, play) for play in packing.plays(to_beat))
    else:
        cards, turned = position.grid.cards(), position.turned
        must_take = position.rules.removal == "forced" and makes_line(
            cards, turned, cards[turned], position.line_rule
        )
        if not must_take:
            yield from better_plays(replace(position, turned=None), to_beat, session)
        for move in position.legal_moves():
            if isinstance(move, Move65) and (must_take or move.source is not None):
                yield from ([move, *play] for play in better_plays(position.play(move), to_beat, session))


def _closed_candidates(position: Closed65, session: Session) -> Iterator[Candidate]:
    """The open game's moves that are legal if only their own cards are turned: see `closed.py`."""
    cards, shown = all_cards(position), frozenset(position.grid.cards())
    face_up = Position65(position.grid.changed(cards), position.rules)
    lines = lines_among(cards, position.line_rule) if position.rules.removal == "forced" else []
    standing = list(map(frozenset, lines))
    for move, removed, blockers in candidates(face_up, position.rules.crossing == "single"):
        session.check_time()
        if move.source in shown:
            continue
        fresh = removed - shown
        # The lines that would stop a take too early, for each choice of the card to turn last.
        too_early: list[list[Cluster]] = [[]]
        if move.source is None and fresh and standing:
            too_early = [[line for line in standing if line & fresh and last not in line] for last in fresh]
        for early in too_early:
            kept = [each for each in blockers + early if each <= shown | removed or each == {move.target}]
            yield Candidate(move, removed, kept)


class _Packing(_Choices):
    def __init__(self, cells: Iterable[Cell], moves: Iterable[Candidate], session: Session) -> None:
        super().__init__(moves, session)
        self.stays = {cell: self.model.new_bool_var("") for cell in cells}
        waiting: dict[Cluster, list[Any]] = defaultdict(list)
        for move, chosen in self.choices:
            for blocker in move.blockers:
                waiting[blocker].append(chosen)
        for cell, stays in self.stays.items():
            self.model.add_exactly_one([stays, *self.removing[cell]])
        for blocker, waiters in waiting.items():
            self._one_leaves_first(blocker, waiters)
        self._one_leaves_first(frozenset(self.stays))

    def _one_leaves_first(self, cards: Cluster, waiters: Iterable[Any] = ()) -> None:
        broken = self.model.new_bool_var("")
        for literal in [*waiters, *(~self.stays[cell] for cell in cards)]:
            self.model.add_implication(literal, broken)
        self.model.add_bool_or([~broken, *self._first_of(cards)])

    def plays(self, to_beat: int) -> Iterator[list[Move65]]:
        self.model.add(cp_model.LinearExpr.sum(list(self.stays.values())) < to_beat)
        while solver := self.session.solve(self.model):
            stuck = [move for move, chosen in self.choices if solver.value(chosen)]
            board, played = frozenset(self.stays), []
            while free := [move for move in stuck if not move.is_blocked_on(board)]:
                played += [each.move for each in free]
                board = board.difference(*(move.cards for move in free))
                stuck = [move for move in stuck if move not in free]
            if len(board) < to_beat:
                yield played
                to_beat = len(board)
                self.model.add(cp_model.LinearExpr.sum(list(self.stays.values())) < to_beat)
            for cards in dict.fromkeys(_blocking_set(move, stuck, board) for move in stuck):
                self._one_leaves_first(cards)


def _blocking_set(start: Candidate, stuck: list[Candidate], board: Cluster) -> Cluster:
    """The cards of `start`, and enough more to block every one of the stuck moves that touches them."""
    cards = start.cards
    while loose := [move for move in stuck if move.cards & cards and not move.is_blocked_on(cards)]:
        cards |= next(blocker for blocker in loose[0].blockers if blocker <= board)
    return cards


# --- The model for other solvers: the exact cover, with a time for each card.
#
# A file cannot add cuts as they are needed, so here the times put the moves in order.

MOST_LINES = 100  # more make so many clusters that even counting them is slow


def whole_model(position: Position65) -> WholeModel:
    opening = position.compulsory_takes()
    start = position.replay(opening)[-1]
    single = start.rules.crossing == "single"
    if not single and len(lines_among(start.grid.cards(), start.line_rule)) > MOST_LINES:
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
