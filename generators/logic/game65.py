"""Game 65 in version 1 of the grading rules. A card's choices are its ways out."""

from collections.abc import Mapping
from typing import ClassVar

from generators.logic.grading import Ceiling, Ladder
from puzzles.games.game65.referee import Position65
from solver.games.game65.deductions import members
from solver.games.game65.reasoning import Reasoner65
from solver.reasoning import Deduction, Facts, Supposition


class Ladder65(Ladder):
    RULES: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys(("stranded", "no_move", "must_take", "only_way", "blocked"), 1),
        **dict.fromkeys(("deadlock", "partners", "would_strand", "waiting"), 2),
        **dict.fromkeys(("counting", "two_for_two", "queue"), 3),
    }
    SUPPOSITIONS, LEVEL_IN_TRIAL = 12, 2
    CEILINGS: ClassVar[Mapping[str, Ceiling]] = {
        "easy": Ceiling(level=1, trials=0, effort=12),
        "medium": Ceiling(level=2, trials=0, effort=25),
        "hard": Ceiling(level=3, trials=0, effort=48),
        "expert": Ceiling(level=4, trials=1, effort=68),
        "master": Ceiling(level=4, trials=5, effort=250),
    }

    def reasoner(self, position: Position65) -> Reasoner65:
        return Reasoner65(position)

    def width(self, reasoner: Reasoner65, deduction: Deduction, known: Facts) -> int:
        if deduction.level == 1 or deduction.rule == "counting":  # these weigh no way against another
            return 1
        return max(_left(reasoner, cell, known) for cell in members(deduction.detail.cards))

    def suppositions(self, reasoner: Reasoner65, known: Facts) -> list[tuple[int, Supposition]]:
        ranked = sorted(
            (_left(reasoner, each.detail[0], known), -(each.gains & ~known).bit_count(), each.detail, each)
            for each in reasoner.suppositions(known)
        )
        return [(ways, each) for ways, *_, each in ranked]

    def undecided(self, reasoner: Reasoner65, known: Facts) -> int:
        return sum(max(0, _left(reasoner, cell, known) - 1) for cell in reasoner.ways.holding)


def _left(reasoner: Reasoner65, cell: int, known: Facts) -> int:
    return (reasoner.ways.holding[cell] & ~known).bit_count()
