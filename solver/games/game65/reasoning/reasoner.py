"""Game 65 for the engine. A fact is that a way is struck out."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from puzzles.games.game65.referee import Position65
from solver.games.game65.reasoning.rules import RULES
from solver.games.game65.reasoning.telling import Teller, forced_in_words
from solver.games.game65.reasoning.ways import Ways, members
from solver.reasoning import Deduction, Facts, Reasoner, Settled, Supposition, Told


class Reasoner65(Reasoner):
    position: Position65

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.position, self.spend)

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        ways = self.ways
        self.spend(2 * level * len(ways.cells) * ways.weight)
        for rule in RULES[level]:
            yield from rule(ways, ways.all & ~known)

    def suppositions(self, known: Facts) -> Iterator[Supposition]:
        """Two cards leave together, or apart. Cards with few ways come first, then large gains."""
        ways, live, ranked = self.ways, self.ways.all & ~known, []
        self.spend(len(ways.cells) ** 2 * ways.weight)
        counts = {cell: (holding & live).bit_count() for cell, holding in ways.holding.items()}
        for cell, other in combinations(sorted(ways.cells, key=counts.__getitem__), 2):
            both, alone = ways.holding[cell] & ways.holding[other], ways.holding[cell] ^ ways.holding[other]
            if 0 < (joint := (both & live).bit_count()) < counts[cell]:
                lone = (alone & live).bit_count()
                ranked.append((counts[cell], Supposition(alone, both, (cell, other, True), worth=joint)))
                ranked.append((counts[cell], Supposition(both, alone, (cell, other, False), worth=lone)))
        return (each for _, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].worth)))

    def solution(self, known: Facts) -> int | None:
        live = self.ways.all & ~known
        if any((holding & live).bit_count() != 1 for holding in self.ways.holding.values()):
            return None
        return None if self.ways.in_order(live) is None else live

    def settled(self, known: Facts) -> Settled:
        if "ways" not in vars(self):  # there were too many to list
            return Settled(0, (), (), tuple(self.position.grid.cards()))
        ways, live = self.ways, self.ways.all & ~known
        # A way is in every win if it is the last of its cards.
        lasts = {left for holding in ways.holding.values() if (left := holding & live).bit_count() == 1}
        forced = [way for way in members(sum(lasts)) if not ways.rivals(way) & live]
        taken = {cell for way in forced for cell in ways.members[way]}
        needs = known & ways.touching(sum(1 << cell for cell in taken))
        moves = ways.in_order(live) if self.solution(known) else None
        free = tuple(cell for cell in ways.cells if cell not in taken)
        groups = tuple(ways.members[way] for way in forced)
        return Settled(needs, moves or (), groups, free, forced_in_words(groups, whole=not free))

    def tell(self, deduction: Deduction, known: Facts) -> Told:
        return Teller(self.position, self.ways, known).step(deduction)

    def tell_trial(self, supposition: Supposition, known: Facts) -> Told:
        return Teller(self.position, self.ways, known).trial(*supposition.detail)
