"""Check the steps of reasoning about game 65. It asks the referee, and shares nothing with the reasoner.

A way is a group of cards that could leave in one move, and what is known is the ways that a win might
still use. A claim names the `cards` that a step argues from and the `others` that it speaks of, by cell.
Clearing other cards never makes a move illegal, so a move is tried with as few cards as must be there. That
is all it assumes: the moves are the position's own, whatever its rule of lines.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import ClassVar

from puzzles.board import Cell, cell_names, parse_cell
from puzzles.deductions import Checker, StepError
from puzzles.errors import IllegalMoveError
from puzzles.games.game65.referee import Move65, Position65
from puzzles.language import say
from puzzles.position import Json

Group = frozenset[Cell]
Live = frozenset[Group]

_MOST_MOVES = 40_000
_MANY = range(1, 65)


class Checker65(Checker[Live]):
    LEVELS: ClassVar[dict[str, int]] = {
        **dict.fromkeys(("stranded", "no_move", "must_take", "only_way", "blocked"), 1),
        **dict.fromkeys(("deadlock", "partners", "would_strand", "waiting"), 2),
        **dict.fromkeys(("counting", "two_for_two", "queue"), 3),
    }
    # How many `cards` and `others` a claim of each rule names.
    _SHAPES: ClassVar[dict[str, tuple[Collection[int], Collection[int]]]] = {
        "stranded": ([1], [0]),
        "no_move": ([0], [0]),
        **dict.fromkeys(("must_take", "deadlock", "counting"), (_MANY, [0])),
        **dict.fromkeys(("only_way", "partners", "would_strand"), ([1], _MANY)),
        **dict.fromkeys(("blocked", "waiting"), ([1], [1])),
        "two_for_two": ([2], [2]),
        "trial": ([2], [0]),
        "queue": (_MANY, [1]),
    }

    def __init__(self, position: Position65) -> None:
        self.position = position
        self.cards = frozenset(position.grid.cards())

    @cached_property
    def _moves(self) -> dict[Group, list[Move65]] | None:
        """The moves of each way, or None if there are too many to list."""
        found = list(islice(self._every_move(), _MOST_MOVES))
        if len(found) == _MOST_MOVES:
            return None
        moves = defaultdict(list)
        for group, move in found:
            if self.position.rules.removal == "optional" or self._is_legal(move, group):
                moves[group].append(move)
        return moves

    def _every_move(self) -> Iterator[tuple[Group, Move65]]:
        """Those that can be made now, or once their target is cleared, if no line had to be taken."""
        grid, rules = self.position.grid, self.position.rules._replace(removal="optional")
        for move in replace(self.position, rules=rules).legal_moves():
            yield move.group & self.cards, move
        for target in self.cards:
            cleared = replace(self.position, grid=grid.changed({target: None}), rules=rules)
            for move in cleared.shifts(self.cards - {target}, barred=set(grid.cells()) - {target}):
                yield move.group - {target}, move

    def _is_legal(self, move: Move65, present: Group) -> bool:
        grid = self.position.grid.changed(dict.fromkeys(self.cards - present))
        with suppress(IllegalMoveError):
            replace(self.position, grid=grid).play(move)
            return True
        return False

    def _playable(self, ways: Iterable[Group], staying: Group) -> set[Group]:
        """Those that could leave, and take no other card along, while `staying` are on the board."""
        moves = self._moves or {}
        return {
            way
            for way in ways
            if any(
                move.target not in staying - way and self._is_legal(move, way | staying)
                for move in moves[way]
            )
        }

    def start(self) -> Live:
        return frozenset(self._moves or ())

    def _read(self, rule: str, claim: Json) -> tuple[Group, Group]:
        if self._moves is None:
            raise StepError(say("claims.too_rich"))
        if not claim.keys() <= {"cards", "others", {"counting": "sizes", "trial": "together"}.get(rule)}:
            raise StepError(say("claims.spare_key", rule=rule))
        cards, others = (self._cells(claim.get(key, [])) for key in ("cards", "others"))
        if (
            len(cards) not in self._SHAPES[rule][0]
            or len(others) not in self._SHAPES[rule][1]
            or cards & others
        ):
            raise StepError(say("claims.cards_missing", rule=rule))
        return cards, others

    def _cells(self, names: object) -> Group:
        if not isinstance(names, list) or len(self.cards.intersection(map(parse_cell, names))) < len(names):
            raise StepError(say("claims.cells_shape"))
        return frozenset(map(parse_cell, names))

    def apply(self, known: Live, rule: str, claim: Json) -> tuple[Live | None, Group]:
        cards, others = self._read(rule, claim)
        struck = self._struck(known, rule, cards, others, claim.get("sizes"))
        if struck is not None and not struck:
            raise StepError(say("claims.nothing_new"))
        return None if struck is None else known - struck, cards | others

    def _struck(self, live: Live, rule: str, cards: Group, others: Group, sizes: object) -> set[Group] | None:
        """The ways that a step rules out, or None for a contradiction."""
        theirs = {way for way in live if way & cards}
        rest, named = live - theirs, cards | others
        match rule:
            case "stranded":
                _overlooks(theirs)
            case "no_move":
                _overlooks(self._playable(live, self.cards))
            case "deadlock":
                _overlooks(self._playable(theirs, cards))
            case "must_take":
                if all(move.take != cards for move in self.position.compulsory_takes()):
                    raise StepError(say("claims.no_cluster"))
                return theirs - {cards}
            case "only_way":
                if named not in live:
                    raise StepError(say("claims.not_together"))
                _overlooks(theirs - {named})
                return {way for way in rest if way & others}
            case "partners":
                _overlooks(way for way in theirs if not others <= way)
                return {way for way in rest if way & others}
            case "would_strand":
                _overlooks(way for way in theirs if not way & others)
                return {way for way in rest if others <= way}
            case "two_for_two":
                _overlooks(way for way in theirs if cards <= way or not way & others)
                return {way for way in rest if way & others}
            case "counting":
                return _misfits(theirs, cards, sizes)
            case _:  # blocked, waiting and queue: `cards` cannot go before the other card
                if rule == "blocked" and len(theirs) > 1:
                    raise StepError(say("claims.more_ways"))
                leading = {way for way in live if way & others}
                _overlooks(self._playable(theirs - leading, named))
                return leading - self._playable(leading, named)
        return None

    def suppose(self, known: Live, claim: Json) -> tuple[Live, Live, Group]:
        pair, _ = self._read("trial", claim)
        if not isinstance(claim.get("together"), bool):
            raise StepError(say("claims.together_shape"))
        together = frozenset(way for way in known if pair <= way or not pair & way)
        apart = frozenset(way for way in known if not pair <= way)
        return (together, apart, pair) if claim["together"] else (apart, together, pair)

    def forced(self, known: Live) -> list[Group]:
        counts = Counter(cell for way in known for cell in way)
        return [way for way in known if all(counts[cell] == 1 for cell in way)]

    def free(self, known: Live) -> Group:
        return self.cards.difference(*self.forced(known))

    def is_solution(self, known: Live, moves: object) -> bool:
        if self._moves is None or sorted(cell for way in known for cell in way) != sorted(self.cards):
            return False
        if moves is not None:
            if not isinstance(moves, list) or not all(isinstance(move, dict) for move in moves):
                raise StepError(say("claims.moves_shape"))
            # Any win will do: it can only use the ways that are left.
            if not self.position.replay([self.position.parse_move(move) for move in moves])[-1].is_solved:
                raise StepError(say("claims.not_cleared"))
            return True
        left = self.cards
        while ready := self._playable((way for way in known if way <= left), left):
            left = left.difference(*ready)
        return not left


def _overlooks(ways: Iterable[Group]) -> None:
    if found := sorted(map(sorted, ways)):
        raise StepError(say("claims.overlooked", cells=" ".join(cell_names(found[0]))))


def _misfits(theirs: set[Group], cards: Group, sizes: object) -> set[Group] | None:
    if not isinstance(sizes, list) or not all(type(size) is int and size in _MANY for size in sizes):
        raise StepError(say("claims.sizes_shape"))
    _overlooks(way for way in theirs if not way <= cards or len(way) not in sizes)
    totals = {0}
    for _ in cards:
        totals |= {total + size for total in totals for size in sizes if total + size <= len(cards)}
    return {way for way in theirs if len(cards) - len(way) not in totals} if len(cards) in totals else None
