"""What can be known about a position of game 52, as bits.

A *lifter* is an empty light cell that can still lift a neighbour. Astray cards lie on dark cells, so only
a light cell lifts, and only once: as it is filled. A card is known by its cell. A win is a pairing of every
astray card with a lifter of its own, and the facts are of three kinds:

- a pair of lifter and card is *struck* out;
- a lifter is *needed*: it lifts something;
- in a group of lifters, at least one is *idle*: it lifts nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from puzzles.board import NEIGHBOURS, Cell
from puzzles.cards import FACE_OF
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from solver.reasoning import Deduction, Facts

Cells = tuple[Cell, ...]


class Watch(NamedTuple):
    """Some rules at one place on the board. What they deduce depends on the facts in `reads` alone."""

    reads: Facts
    deduce: Callable[[Facts], Iterable[Deduction]]


class Pairs:
    def __init__(self, position: Position52 | Closed52) -> None:
        grid, homes = position.grid, position.homes
        on_board = grid.cards()
        turned = position.turned if isinstance(position, Closed52) else None
        self.cards = {
            cell: card for cell, card in on_board.items() if card.face != homes.owner[cell] and cell != turned
        }
        # Without `chain` only a played card lifts, so one of the cell's two cards must be off the board.
        copies, chain = Counter(card.face for card in on_board.values()), position.rules.chain == "yes"
        can_lift = {
            cell for face, cell in enumerate(homes.light) if not grid.at[cell] and (chain or copies[face] < 2)
        }
        self.lifters = tuple(
            cell for cell in sorted(can_lift) if any(near in self.cards for near in NEIGHBOURS[cell])
        )
        # For a card or a lifter: its possible partners, each with the fact that the pair is struck out.
        self.struck: dict[Cell, dict[Cell, Facts]] = {cell: {} for cell in (*self.cards, *self.lifters)}
        pairs = [(cell, near) for cell in self.lifters for near in NEIGHBOURS[cell] if near in self.cards]
        for index, (lifter, card) in enumerate(pairs):
            self.struck[lifter][card] = self.struck[card][lifter] = 1 << index
        self.all_struck = {cell: sum(partners.values()) for cell, partners in self.struck.items()}
        self._partners: dict[tuple[Cell, Facts], list[Cell]] = {}
        self.needed = {cell: 1 << index for index, cell in enumerate(self.lifters, len(pairs))}
        self.first_group = len(pairs) + len(self.lifters)
        self.groups: dict[frozenset[Cell], Facts] = {}  # numbered as they turn up
        # For a card: its light home if that is a lifter, and its dark home if an astray card is on it.
        self.home = {c: h for c, card in self.cards.items() if (h := homes.light[card.face]) in self.needed}
        self.blocker = {c: h for c, card in self.cards.items() if (h := homes.dark[card.face]) in self.cards}
        # Under `chain`: the lifters that only an astray card can fill, because its twin is at home.
        self.waits_for = {
            home: cell
            for cell, home in self.home.items()
            if FACE_OF[grid.at[homes.dark[homes.owner[home]]]] == homes.owner[home]
        }
        # Under `end=stock`: the last card's light home, which that card fills too late to lift.
        self.last: Cell | None = None
        if isinstance(position, Position52) and position.rules.end == "stock" and position.stock:
            face = position.stock[-1].face
            if homes.light[face] in self.needed and all(card.face != face for card in position.hand):
                self.last = homes.light[face]
                self.waits_for |= {
                    home: cell for cell, home in self.home.items() if chain and home == self.last
                }

    def partners(self, cell: Cell, known: Facts) -> list[Cell]:
        """The lifters that are left to a card, or the cards that are left to a lifter."""
        if (left := self._partners.get(key := (cell, known & self.all_struck[cell]))) is None:
            left = self._partners[key] = [
                other for other, fact in self.struck[cell].items() if not known & fact
            ]
        return left

    def others_struck(self, cell: Cell, kept: Iterable[Cell]) -> Facts:
        """The facts that `cell` has no partner but those in `kept`."""
        return self.all_struck[cell] - sum(self.struck[cell].get(other, 0) for other in kept)

    def idle(self, group: Iterable[Cell]) -> Facts:
        """The fact that at least one of these lifters is idle."""
        return self.groups.setdefault(frozenset(group), 1 << self.first_group + len(self.groups))

    def idle_groups(self, known: Facts) -> list[frozenset[Cell]]:
        return [group for group, fact in self.groups.items() if known & fact]

    def regions(self) -> Iterator[frozenset[Cell]]:
        """The sets of cards and lifters that hang together through pairs."""
        left = set(self.cards)
        while left:
            region = [min(left)]
            for cell in region:
                region += [other for other in self.struck[cell] if other not in region]
            left.difference_update(region)
            yield frozenset(region)
