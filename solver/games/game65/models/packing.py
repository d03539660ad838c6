"""Game 65 as a constraint model in which cards may stay: a packing of moves that can be put in order.

It extends the model of `cover`. Of any set of cards, either all stay, or the first move to
remove one is made while all are there, and so has no blocker inside the set. That rule is added for a set
when a packing breaks it. The moves come from the referee's lines, and share nothing with the kernel's.

`cover` stays apart. With no card staying its rules are plain clauses, and a stuck move there always lies on a
circle, whose smallest gives a sharper cut than the knots here.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import Cell
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Move65, Position65
from puzzles.lines import Cluster, lines_among, makes_line
from solver.engines.constraints import Session
from solver.games.game65.closed.known_cards import all_cards, with_turns
from solver.games.game65.models.candidates import Candidate, candidates
from solver.games.game65.models.cover import MOST_CANDIDATES
from solver.limits import LimitReachedError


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
        must_take = position.rules.removal == "forced" and makes_line(cards, turned, cards[turned])
        if not must_take:
            yield from better_plays(replace(position, turned=None), to_beat, session)
        for move in position.legal_moves():
            if isinstance(move, Move65) and (must_take or move.source is not None):
                yield from ([move, *play] for play in better_plays(position.play(move), to_beat, session))


def _closed_candidates(position: Closed65, session: Session) -> Iterator[Candidate]:
    """The open game's, when only a move's own cards are turned for it: see `kernel.turning`."""
    cards, shown = all_cards(position), frozenset(position.grid.cards())
    face_up = Position65(position.grid.changed(cards), position.rules)
    standing = list(map(frozenset, lines_among(cards))) if position.rules.removal == "forced" else []
    for move, removed, blockers in candidates(face_up, position.rules.crossing == "single"):
        session.check_time()
        if move.source in shown:
            continue
        fresh = removed - shown
        # The lines that would stop a take too early, for each choice of the card to turn last.
        too_early: list[list[Cluster]] = [[]]
        if move.source is None and fresh and standing:
            too_early = [[line for line in standing if line & fresh and last not in line] for last in fresh]
        for lines in too_early:
            kept = [each for each in blockers + lines if each <= shown | removed or each == {move.target}]
            yield Candidate(move, removed, kept)


class _Packing:
    def __init__(self, cells: Iterable[Cell], moves: Iterable[Candidate], session: Session) -> None:
        self.session, self.model = session, cp_model.CpModel()
        self.stays = {cell: self.model.new_bool_var("") for cell in cells}
        self.choices: list[tuple[Candidate, Any]] = []
        removing: dict[Cell, list[Any]] = defaultdict(list)
        waiting: dict[Cluster, list[Any]] = defaultdict(list)
        for move in moves:
            session.check_time()
            if len(self.choices) == MOST_CANDIDATES:
                raise LimitReachedError("size")
            if not move.is_blocked_on(move.cards):
                self.choices.append((move, chosen := self.model.new_bool_var("")))
                for cell in move.cards:
                    removing[cell].append(chosen)
                for blocker in move.blockers:
                    waiting[blocker].append(chosen)
        for cell, stays in self.stays.items():
            self.model.add_exactly_one([stays, *removing[cell]])
        for blocker, waiters in waiting.items():
            self._one_leaves_first(blocker, waiters)
        self._one_leaves_first(frozenset(self.stays))

    def _one_leaves_first(self, cards: Cluster, waiters: Iterable[Any] = ()) -> None:
        self.session.check_time()
        broken = self.model.new_bool_var("")
        for literal in [*waiters, *(~self.stays[cell] for cell in cards)]:
            self.model.add_implication(literal, broken)
        first = [
            chosen for move, chosen in self.choices if move.cards & cards and not move.is_blocked_on(cards)
        ]
        self.model.add_bool_or([~broken, *first])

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
            for cards in dict.fromkeys(_knot(move, stuck, board) for move in stuck):
                self._one_leaves_first(cards)


def _knot(start: Candidate, stuck: list[Candidate], board: Cluster) -> Cluster:
    """The cards of `start`, and enough more to block every one of the stuck moves that touches them."""
    cards = start.cards
    while loose := [move for move in stuck if move.cards & cards and not move.is_blocked_on(cards)]:
        cards |= next(blocker for blocker in loose[0].blockers if blocker <= board)
    return cards
