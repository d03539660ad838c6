"""Every way out: a group of cards that could leave in one move, once certain other cards have gone.

A card stays on its cell until its group leaves, and clearing other cards never makes a move illegal, under
any option. So a win is a set of ways that holds every card once, and that can be put in order.
Sets of cards are bit masks by cell, and sets of ways are bit masks by their number here.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from puzzles.board import Cell, Grid
from puzzles.games.game65.referee import Move65, Position65
from puzzles.lines import TRIPLES
from solver.reasoning.reasoner import OutOfWorkError

MOST_MOVES = 30_000  # nobody reasons about more, and the masks would grow large

Waits = tuple[int, ...]  # one card of each of these sets must have gone before a move
_SUIT, _VALUE, _UP, _DOWN = range(4)


class Exit(NamedTuple):
    """One move that takes a way's cards."""

    source: Cell | None
    target: Cell | None
    take: int
    waits: Waits

    @property
    def move(self) -> Move65:
        return Move65(self.source, self.target, frozenset(members(self.take)))


class _Triple(NamedTuple):
    cells: int
    kind: tuple[int, int]  # its direction, and why it is a line


def members(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


class Ways:
    def __init__(self, position: Position65, spend: Callable[[int], None]) -> None:
        self.spend = spend
        self.cells = tuple(position.grid.cards())
        self.cards = sum(1 << cell for cell in self.cells)
        exits: dict[int, list[Exit]] = defaultdict(list)
        for count, (group, each) in enumerate(_exits(position, self.cards, spend)):
            if count > MOST_MOVES:
                raise OutOfWorkError
            if all(each.waits):
                exits[group].append(each)
        self.groups = sorted(exits, key=lambda group: (group.bit_count(), group))
        self.exits = [exits[group] for group in self.groups]  # a take comes before any shift
        self.members = [tuple(members(group)) for group in self.groups]
        self.all = (1 << len(self.groups)) - 1
        self.holding = dict.fromkeys(self.cells, 0)
        self.of_size: dict[int, int] = defaultdict(int)
        self.awaited = [0] * len(self.groups)  # every card that a way may have to wait for
        self._waiting: dict[Waits, int] = defaultdict(int)
        for way, cells in enumerate(self.members):
            bit = 1 << way
            self.of_size[len(cells)] |= bit
            for cell in cells:
                self.holding[cell] |= bit
            for each in self.exits[way]:
                self._waiting[each.waits] |= bit
                for cards in each.waits:
                    self.awaited[way] |= cards
        takes = position.compulsory_takes()
        self.compulsory = [self.groups.index(sum(1 << cell for cell in move.take)) for move in takes]
        self.weight = 1 + len(self.groups) // 1000  # long masks make all work slower
        self._touching: dict[int, int] = {}
        self._open: dict[int, int] = {}

    def touching(self, cards: int) -> int:
        """The ways that hold any of these cards."""
        if (ways := self._touching.get(cards)) is None:
            self.spend(3 * self.weight)
            ways = 0
            for cell in members(cards):
                ways |= self.holding[cell]
            self._touching[cards] = ways
        return ways

    def holding_all(self, cards: int) -> int:
        ways = self.all
        for cell in members(cards):
            ways &= self.holding[cell]
        return ways

    def rivals(self, way: int) -> int:
        """The other ways that use a card of this one."""
        return self.touching(self.groups[way]) ^ 1 << way

    def open_despite(self, staying: int) -> int:
        """The ways that could be played while these cards are still on the board."""
        if (ways := self._open.get(staying)) is None:
            self.spend((3 + len(self._waiting) // 4) * self.weight)
            ways, gone = 0, ~staying
            for waits, waiting in self._waiting.items():
                for cards in waits:
                    if not cards & gone:
                        break
                else:
                    ways |= waiting
            self._open[staying] = ways
        return ways

    def stuck(self, cards: int, ways: int, held: int = 0) -> int:
        """Those of `cards` that `ways` can never take while `held` stay, though all other cards are gone."""
        while cards:
            self.spend((2 + cards.bit_count() // 4) * self.weight)
            playable, before = ways & self.open_despite(cards | held), cards
            for cell, holding in self.holding.items():
                if holding & playable:
                    cards &= ~(1 << cell)
            if cards == before:
                break
        return cards

    def in_order(self, ways: int) -> tuple[Move65, ...] | None:
        """Moves that play these disjoint ways, if there is an order. Playing one never hinders another."""
        moves, left = [], self.cards
        while ready := ways & self.open_despite(left):
            way = first(ready)
            moves.append(next(e for e in self.exits[way] if all(cards & ~left for cards in e.waits)).move)
            ways ^= 1 << way
            left ^= self.groups[way]
        return None if left else tuple(moves)


def _exits(position: Position65, cards: int, spend: Callable[[int], None]) -> Iterator[tuple[int, Exit]]:
    """Each move that could ever be made, with its group. An empty set among its waits rules it out."""
    single, forced = position.rules.crossing == "single", position.rules.removal == "forced"
    standing, made = _triples(position.grid)

    def takes(starts: list[_Triple], others: list[_Triple]) -> Iterator[tuple[int, Waits]]:
        lines = starts + others
        for take in _longer(starts, lines) if single else _clusters(starts, lines):
            spend(10 + len(lines) * (2 if forced else 1))
            # Under forced removal, whatever would enlarge the take must have been broken up.
            yield take, tuple(_enlargers(take, lines, single)) if forced else ()

    for take, waits in takes(standing, []):
        yield take, Exit(None, None, take, waits)
    for (source, target), starts in made.items():
        mover, place = 1 << source, 1 << target
        for take, waits in takes(starts, [line for line in standing if not line.cells & (mover | place)]):
            group = take & ~place | mover
            choices = [(group, (place, *waits) if place & cards else waits)]
            if place & cards and position.rules.overlay == "yes":
                choices.append((group | place, waits))
            for leaving, needed in choices:
                # Under forced removal, no line may stand before a shift.
                broken = tuple(line.cells & ~leaving for line in standing) if forced else ()
                yield leaving, Exit(source, target, take, needed + broken)


def _triples(grid: Grid) -> tuple[list[_Triple], dict[tuple[Cell, Cell], list[_Triple]]]:
    """The lines of three that stand, and those that each shift would make if its target were free."""
    at = grid.at
    alike: dict[int | str, list[Cell]] = defaultdict(list)  # the cards of each suit, and of each value
    for cell, card in grid.cards().items():
        alike[card.suit].append(cell)
        alike[card.value].append(cell)
    standing: list[_Triple] = []
    made: dict[tuple[Cell, Cell], list[_Triple]] = defaultdict(list)
    for target, one, other, cells, direction, apart, offset in _gaps(grid.files, grid.ranks):
        a, b = at[one], at[other]
        if a is None or b is None:
            continue
        wanted: list[tuple[int, int | str]] = [(_SUIT, a.suit)] if a.suit == b.suit else []
        if (rise := b.value - a.value) in (0, apart, -apart):
            wanted.append(((_VALUE, _UP, _DOWN)[rise // apart], a.value + rise // apart * offset))
        for why, trait in wanted:
            triple = _Triple(cells, (direction, why))
            for source in alike.get(trait, ()):
                if not cells >> source & 1:
                    made[source, target].append(triple)
                elif source == target < one:
                    standing.append(triple)
    return standing, made


@cache
def _gaps(files: int, ranks: int) -> list[tuple[int, ...]]:
    """Each place in each three cells, with the other two, and the steps from the first of those to both."""
    board = Grid(files, ranks, ())
    return [
        (
            line[gap],
            line[one],
            line[other],
            sum(1 << c for c in line),
            line[1] - line[0],
            other - one,
            gap - one,
        )
        for line in TRIPLES
        if all(map(board.has, line))
        for gap, one, other in ((0, 1, 2), (1, 0, 2), (2, 0, 1))
    ]


def _clusters(starts: list[_Triple], lines: list[_Triple]) -> Iterator[int]:
    """A longer line is a chain of lines of three, so these are enough to build every cluster."""
    queue = list(dict.fromkeys(line.cells for line in starts))
    seen = set(queue)
    for cluster in queue:
        yield cluster
        for cells, _ in lines:
            if cells & cluster and (larger := cells | cluster) not in seen:
                seen.add(larger)
                queue.append(larger)


def _longer(starts: list[_Triple], lines: list[_Triple]) -> list[int]:
    """These lines, and the longer ones that they are part of."""
    queue = list(starts)
    for line, kind in queue:
        for cells, other in lines:
            if other == kind and (cells & line).bit_count() == 2 and (cells | line, kind) not in queue:
                queue.append(_Triple(cells | line, kind))
    return list(dict.fromkeys(line.cells for line in queue))


def _enlargers(take: int, lines: list[_Triple], single: bool) -> Iterator[int]:
    """For each line that would join the take, its cards outside it."""
    if single:
        inside = [line for line in lines if not line.cells & ~take]
        joining = [line for line in _longer(inside, lines) if not take & ~line]
    else:
        joining = [line.cells for line in lines if line.cells & take]
    return (line & ~take for line in joining if line & ~take)
