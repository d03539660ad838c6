"""The rules of open game 65, in plain Python. The search kernels share none of this."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import pairwise
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from puzzles.board import CELL_NAMES, Cell, cell_names, optional_name
from puzzles.cards import Card
from puzzles.errors import IllegalMoveError
from puzzles.games.game65.variants import foreseen, other_changes
from puzzles.games.game65.witness import explain, witness_of
from puzzles.games.solitaire import BoardSolitaire
from puzzles.language import say
from puzzles.lines import (
    AROUND,
    KINDS,
    TRIPLES_THROUGH,
    Cards,
    Cluster,
    Line,
    LineRule,
    clusters,
    fits,
    largest_cluster,
    lines_among,
    longest_lines,
    stretches_to_try,
    why_a_line,
)
from puzzles.options import choice, some_of
from puzzles.position import GameName, Position, drawn_by, rules_of, shown_in_words
from puzzles.records import CELL, Key, read_move
from puzzles.witness import Witness


class Rules65(NamedTuple):
    """The options of a position of game 65."""

    crossing: str = "all"
    removal: str = "optional"
    overlay: str = "no"
    shortest_line: str = "3"
    lines: str = "suit+value+run"
    wrap: str = "no"


LINE_OPTIONS = (
    choice("shortest-line", ("3", "4", "5"), "how many cards a line needs"),
    some_of("lines", KINDS, "which kinds of line count: any one, two or all three"),
    choice("wrap", ("no", "yes"), "whether 8 and 1 are neighbours in a run"),
)


@cache
def _by_options(kind: type[Position], rules: Any) -> LineRule:
    """A variant may lack one of these options, or have one of the same name that means something else."""
    readers = [option.read for option in kind.OPTIONS]
    shortest, kinds, wrap = (
        getattr(rules, option.name.replace("-", "_")) if option.read in readers else option.default
        for option in LINE_OPTIONS
    )
    return LineRule(int(shortest), tuple(kinds.split("+")), wrap == "yes")


@shown_in_words
class Move65(NamedTuple):
    """A shift from `source` to `target`, or a take if both are None. `take` includes the target."""

    source: Annotated[Cell | None, CELL, Key("from")]
    target: Annotated[Cell | None, CELL, Key("to")]
    take: Annotated[Cluster, CELL]

    @property
    def group(self) -> Cluster:
        """The cells that the move's cards lay on before it, and its target."""
        return self.take if self.source is None else self.take | {self.source}

    def __str__(self) -> str:
        shift = f"{optional_name(self.source)} -> {optional_name(self.target)}, " * (self.source is not None)
        return f"{shift}take {' '.join(cell_names(sorted(self.take)))}"


@dataclass(frozen=True, repr=False)
class Position65(BoardSolitaire[Move65]):
    """Open game 65: clear the board, a line at a time."""

    game: ClassVar[GameName] = 65
    REMOVES_GROUPS = True
    Rules = Rules65
    OPTIONS = (
        choice("crossing", ("all", "single"), "any cluster may go in a move, or exactly one line"),
        choice("removal", ("optional", "forced"), "whether lines may be left standing"),
        choice("overlay", ("no", "yes"), "whether a shift may land on another card"),
        *LINE_OPTIONS,
    )

    rules: Rules65

    layout = drawn_by("puzzles.games.game65.layout:open_layout")

    def is_line(self, cards: Sequence[Card]) -> bool:
        """Whether three or more neighbouring cards are a line. A variant may override this.

        The cards come from left to right in a row, and from the bottom up in a column or a diagonal.
        """
        return _by_options(type(self), self.rules)(cards)

    @property
    def line_rule(self) -> LineRule:
        # Everything learns from this what a line is, whether the options or a variant's `is_line` say so.
        rule = _by_options(type(self), self.rules)
        return (
            rule if type(self).is_line is Position65.is_line else replace(rule, shortest=3, own=self.is_line)
        )

    def legal_moves(self) -> Iterator[Move65]:
        yield from self.takes()
        yield from self.shifts(list(self.grid.cards()))

    def takes(self, through: Cell | None = None) -> Iterator[Move65]:
        """Every take, or those that hold one cell."""
        standing = lines_among(self.grid.cards(), self.line_rule)
        starts = [line for line in standing if through is None or through in line]
        return (Move65(None, None, take) for take in self._removable(starts, standing))

    def shifts(self, sources: Collection[Cell], barred: Collection[Cell] = ()) -> Iterator[Move65]:
        """The shifts of some of the cards, to any cell that is not barred."""
        cards, rule = self.grid.cards(), self.line_rule
        if self.rules.removal == "forced" and lines_among(cards, rule):
            return
        for target in self.grid.cells():
            if target in barred or (target in cards and self.rules.overlay == "no"):
                continue
            stretches = list(stretches_to_try(cards, target, rule))
            for source in sources if stretches else ():
                if source != target and fits(cards, target, cards[source], stretches, rule):
                    lines = lines_among(shifted(cards, source, target), rule)
                    for take in self._removable([line for line in lines if target in line], lines):
                        yield Move65(source, target, take)

    def compulsory_takes(self) -> list[Move65]:
        """The takes that every game from here starts with, in one order or another.

        With forced removal of whole clusters, those that stand share no card and must all go before a shift.
        """
        if self.rules.removal != "forced" or self.rules.crossing != "all":
            return []
        return list(self.takes())

    def _removable(self, starts: list[Line], lines: list[Line]) -> Iterator[Cluster]:
        """What the options let a move remove, given that it holds one of the lines `starts`."""
        forced = self.rules.removal == "forced"
        if self.rules.crossing == "single":
            return map(frozenset, longest_lines(starts) if forced else starts)
        if forced:
            return iter(dict.fromkeys(largest_cluster(line, lines) for line in starts))
        return clusters(starts, lines)

    def play(self, move: Move65) -> Self:
        self._check_shift(move)
        self._check_take(move)
        if self.rules.removal == "forced":
            self._check_forced(move)
        return type(self)(self.grid.changed(dict.fromkeys(move.group)), self.rules)

    def _check_shift(self, move: Move65) -> None:
        source, target, take = move
        if source is None and target is None:
            return
        if source is None or target is None:
            raise IllegalMoveError(say("game65.half_shift"))
        if not self.grid.at[source]:
            raise IllegalMoveError(say("game65.no_card", cell=CELL_NAMES[source]))
        if not self.grid.has(target):
            raise IllegalMoveError(say("game65.off_board", cell=CELL_NAMES[target]))
        if source == target:
            raise IllegalMoveError(say("game65.same_cell"))
        if self.grid.at[target] and self.rules.overlay == "no":
            raise IllegalMoveError(say("rules.not_empty", cell=CELL_NAMES[target]))
        if target not in take:
            raise IllegalMoveError(say("game65.include_shifted", cell=CELL_NAMES[target]))

    def _check_take(self, move: Move65) -> None:
        lines = lines_among(self._taken(move), self.line_rule)
        if any(len(line) == len(move.take) for line in lines):
            return
        cells = cell_names(sorted(move.take)) or [say("game65.no_cards")]
        if self.rules.crossing == "single":
            raise IllegalMoveError(say("game65.one_line", cells=cells))
        if not lines or largest_cluster(lines[0], lines) != move.take:
            raise IllegalMoveError(say("game65.no_line", cells=cells))

    def _check_forced(self, move: Move65) -> None:
        cards = self.grid.cards()
        if move.source is not None and move.target is not None:
            if standing := lines_among(cards, self.line_rule):
                raise IllegalMoveError(say("game65.take_first", cells=cell_names(standing[0])))
            cards = shifted(cards, move.source, move.target)
        single = self.rules.crossing == "single"
        for cells in lines_among(cards, self.line_rule):
            joins = move.take.issubset(cells) if single else not move.take.isdisjoint(cells)
            if joins and not move.take.issuperset(cells):
                raise IllegalMoveError(say("game65.take_whole", cells=cell_names(cells)))

    def _taken(self, move: Move65) -> dict[Cell, Card]:
        """The card that shows on each cell of the take, once the shift is made."""
        taken = {}
        for cell in move.take:
            card = self.grid.at[move.source if cell == move.target and move.source is not None else cell]
            if card is None or cell == move.source:
                raise IllegalMoveError(say("game65.nothing_to_take", cell=CELL_NAMES[cell]))
            taken[cell] = card
        return taken

    def describe(self, move: Move65, section: str = "game65") -> str:
        taken = self._taken(move)
        each = [
            _describe_line(line, taken, self.line_rule)
            for line in sorted(longest_lines(lines_among(taken, self.line_rule)))
        ]
        lines = reduce(lambda first, last: say("words.and", first=first, last=last), each or [""])
        if move.source is None or move.target is None:
            return say(f"{section}.take", lines=lines)
        shift = {
            "card": taken[move.target],
            "source": CELL_NAMES[move.source],
            "target": CELL_NAMES[move.target],
        }
        if covered := self.grid.at[move.target]:
            return say(f"{section}.cover", **shift, lines=lines, covered=covered)
        return say(f"{section}.shift", **shift, lines=lines)

    def plainest(self, moves: Iterable[Move65]) -> tuple[Move65, ...]:
        return without_idle_shifts(self, tuple(moves))

    @classmethod
    def solved_as(cls) -> type:
        return rules_of(cls) if other_changes(cls, Position65) else Position65

    def why_by_reference(self) -> str | None:
        if changes := other_changes(type(self), Position65):
            return say("game65.variant.changes", names=changes)
        return None if self.line_rule.own is None else foreseen(self).obstacle

    def witness(self, cells: Collection[Cell]) -> Witness | None:
        if self.why_by_reference():
            return None  # the argument for a witness needs every line to be known beforehand
        found = witness_of(self.grid, self.line_rule, self.rules.overlay == "yes", cells)
        if found is None and (takes := self.compulsory_takes()):
            gone = {cell: None for move in takes for cell in move.take}
            later = replace(self, grid=self.grid.changed(gone)).witness(cells)
            return later and replace(later, after_compulsory_takes=True)
        return found

    explain = staticmethod(explain)

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Move65:
        return read_move(Move65, data)


def without_idle_shifts(start: Position, moves: tuple[Any, ...]) -> tuple[Any, ...]:
    """A shift becomes a take if its cards are a cluster where they lie. Few come near to that."""
    if not any(map(_may_be_idle, moves)):
        return moves
    plain = list(moves)
    for index, (before, after) in enumerate(pairwise(start.replay(moves))):
        if _may_be_idle(moves[index]):
            take = Move65(None, None, frozenset(filter(before.grid.at.__getitem__, moves[index].group)))
            with suppress(IllegalMoveError):
                plain[index] = take if before.play(take) == after else moves[index]
    return tuple(plain)


def _may_be_idle(move: Any) -> bool:
    """Whether it is a shift whose card lies in a row with two that it takes."""
    if not isinstance(move, Move65) or move.source is None or move.take.isdisjoint(AROUND[move.source]):
        return False
    return any(map(move.group.issuperset, TRIPLES_THROUGH[move.source]))


def shifted(cards: Cards, source: Cell, target: Cell) -> dict[Cell, Card]:
    after = dict(cards)
    after[target] = after.pop(source)
    return after


def _describe_line(line: Line, cards: Cards, rule: LineRule) -> str:
    in_line = [cards[cell] for cell in line]
    return say("game65.line", cells=cell_names(line), why=why_a_line(in_line, rule), cards=in_line)
