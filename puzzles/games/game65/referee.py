"""The rules of open game 65, in plain Python. The search kernels share none of this."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from puzzles.board import CELL_NAMES, Cell, Grid, cell_names, optional_name, parse_cell, parse_optional_cell
from puzzles.cards import FACE_OF, NO_FACE, PLAIN_DECK, Card
from puzzles.errors import IllegalMoveError, NotationError, PositionError
from puzzles.games.game65.witness import explain, witness_of
from puzzles.lines import (
    Cards,
    Cluster,
    Line,
    clusters,
    largest_cluster,
    lines_among,
    longest_lines,
    makes_line,
    why_a_line,
)
from puzzles.options import choice
from puzzles.position import Json, OpenSolitaire
from puzzles.witness import Witness
from puzzles.words import listed


class Rules65(NamedTuple):
    crossing: str = "all"
    removal: str = "optional"
    overlay: str = "no"


class Move65(NamedTuple):
    """A shift from `source` to `target`, or a take if both are None. `take` includes the target."""

    source: Cell | None
    target: Cell | None
    take: Cluster

    @property
    def group(self) -> Cluster:
        """The cells that the move's cards lay on before it, and its target."""
        return self.take if self.source is None else self.take | {self.source}

    def to_json(self) -> Json:
        return {
            "from": optional_name(self.source),
            "to": optional_name(self.target),
            "take": cell_names(sorted(self.take)),
        }


@dataclass(frozen=True, repr=False)
class Position65(OpenSolitaire[Move65]):
    game = 65
    OPTIONS = (
        choice("crossing", ("all", "single"), "any cluster may go in a move, or exactly one line"),
        choice("removal", ("optional", "forced"), "whether lines may be left standing"),
        choice("overlay", ("no", "yes"), "whether a shift may land on another card"),
    )

    rules: Rules65

    @classmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        faces = bytes(map(FACE_OF.__getitem__, grid.at))
        for face in range(NO_FACE):
            if faces.count(face) > 2:
                # In reading order, so that the error points at the third copy.
                cells = sorted((c for c in grid.cells() if faces[c] == face), key=lambda c: (-(c // 8), c))
                raise PositionError(
                    f"a third copy of {PLAIN_DECK[face]} (on {listed(cell_names(cells))}): "
                    "the two decks hold two of each card",
                    cells[2],
                )
        return cls(grid, Rules65(**options))

    @property
    def options(self) -> dict[str, str]:
        return self.rules._asdict()

    @property
    def is_solved(self) -> bool:
        return not any(self.grid.at)

    @property
    def scores(self) -> tuple[int, ...]:
        """The cards that are left: fewer is better."""
        return (len(self.grid.cards()),)

    def legal_moves(self) -> Iterator[Move65]:
        yield from self.takes()
        yield from self.shifts(list(self.grid.cards()))

    def takes(self, through: Cell | None = None) -> Iterator[Move65]:
        """Every take, or those that hold one cell."""
        standing = lines_among(self.grid.cards())
        starts = [line for line in standing if through is None or through in line]
        return (Move65(None, None, take) for take in self._removable(starts, standing))

    def shifts(self, sources: Collection[Cell], barred: Collection[Cell] = ()) -> Iterator[Move65]:
        """The shifts of some of the cards, to any cell that is not barred."""
        cards = self.grid.cards()
        if self.rules.removal == "forced" and lines_among(cards):
            return
        for target in self.grid.cells():
            if target in barred or (target in cards and self.rules.overlay == "no"):
                continue
            for source in sources:
                if source != target and makes_line(cards, target, cards[source]):
                    lines = lines_among(shifted(cards, source, target))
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
            raise IllegalMoveError("a shift needs both a cell to leave and a cell to land on")
        if not self.grid.at[source]:
            raise IllegalMoveError(f"there is no card on {CELL_NAMES[source]}")
        if not self.grid.has(target):
            raise IllegalMoveError(f"{CELL_NAMES[target]} is off the board")
        if source == target:
            raise IllegalMoveError("a shift must carry the card to another cell")
        if self.grid.at[target] and self.rules.overlay == "no":
            raise IllegalMoveError(f"{CELL_NAMES[target]} is not empty")
        if target not in take:
            raise IllegalMoveError(f"the cards taken must include the one shifted to {CELL_NAMES[target]}")

    def _check_take(self, move: Move65) -> None:
        lines = lines_among(self._taken(move))
        if any(len(line) == len(move.take) for line in lines):
            return
        cells = " ".join(cell_names(sorted(move.take))) or "no cards"
        if self.rules.crossing == "single":
            raise IllegalMoveError(f"{cells} are not one line, and crossing=single takes exactly one")
        if not lines or largest_cluster(lines[0], lines) != move.take:
            raise IllegalMoveError(f"{cells} are not a line, or lines that share cards")

    def _check_forced(self, move: Move65) -> None:
        cards = self.grid.cards()
        if move.source is not None and move.target is not None:
            if standing := lines_among(cards):
                line = " ".join(cell_names(standing[0]))
                raise IllegalMoveError(f"removal=forced allows no shift while the line {line} stands")
            cards = shifted(cards, move.source, move.target)
        single = self.rules.crossing == "single"
        for cells in lines_among(cards):
            joins = move.take.issubset(cells) if single else not move.take.isdisjoint(cells)
            if joins and not move.take.issuperset(cells):
                raise IllegalMoveError(f"removal=forced takes all of the line {' '.join(cell_names(cells))}")

    def _taken(self, move: Move65) -> dict[Cell, Card]:
        """The card that shows on each cell of the take, once the shift is made."""
        taken = {}
        for cell in move.take:
            card = self.grid.at[move.source if cell == move.target and move.source is not None else cell]
            if card is None or cell == move.source:
                raise IllegalMoveError(f"there is no card to take on {CELL_NAMES[cell]}")
            taken[cell] = card
        return taken

    def describe(self, move: Move65) -> str:
        taken = self._taken(move)
        lines = sorted(longest_lines(lines_among(taken)))
        takes = " and ".join(_describe_line(line, taken) for line in lines)
        if move.source is None or move.target is None:
            return f"take {takes}"
        covered = self.grid.at[move.target]
        return (
            f"{taken[move.target]} {CELL_NAMES[move.source]} -> {CELL_NAMES[move.target]}, take {takes}"
            + (f", and the covered {covered}" if covered else "")
        )

    def witness(self, cells: Collection[Cell]) -> Witness | None:
        return witness_of(self, cells)

    explain = staticmethod(explain)

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Move65:
        names = data.get("take")
        if not isinstance(names, list) or not data.keys() <= {"from", "to", "take"}:
            raise NotationError('a move of game 65 has the keys "from", "to" and "take", a list of cells')
        take = frozenset(map(parse_cell, names))
        if len(take) < len(names):
            raise NotationError('"take" names a cell twice')
        return Move65(parse_optional_cell(data.get("from")), parse_optional_cell(data.get("to")), take)


def shifted(cards: Cards, source: Cell, target: Cell) -> dict[Cell, Card]:
    after = dict(cards)
    after[target] = after.pop(source)
    return after


def _describe_line(line: Line, cards: Cards) -> str:
    in_line = [cards[cell] for cell in line]
    return f"{' '.join(cell_names(line))} ({why_a_line(in_line)}): {' '.join(map(str, in_line))}"
