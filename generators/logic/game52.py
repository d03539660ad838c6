"""Game 52 in version 1 of the grading rules. A card's choices are its lifters."""

from collections.abc import Mapping
from typing import ClassVar

from generators.logic.grading import Ceiling, Ladder
from puzzles.games.game52.referee import Position52
from solver.games.game52.reasoning import Reasoner52
from solver.reasoning import Deduction, Facts, Supposition


class Ladder52(Ladder):
    RULES: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys(("no_lifter", "no_card", "too_few_lifters", "stock_out", "last_card"), 1),
        **dict.fromkeys(("only_lifter", "only_card", "idle", "no_spare"), 1),
        **dict.fromkeys(("spoilt", "too_early", "first_lift", "deadlock"), 2),
        **dict.fromkeys(("too_late", "costly", "must_lift"), 3),
        **dict.fromkeys(("crowded", "few_cards", "shared_lifters", "shared_cards"), 3),
    }
    SUPPOSITIONS, LEVEL_IN_TRIAL = 30, 3
    # Level 1 knows nothing of time, and so cannot start on a board whose cards are all astray.
    CEILINGS: ClassVar[Mapping[str, Ceiling]] = {
        "easy": Ceiling(level=2, trials=0, effort=27),
        "medium": Ceiling(level=2, trials=0, effort=45),
        "hard": Ceiling(level=3, trials=0, effort=80),
        "expert": Ceiling(level=4, trials=1, effort=140),
        "master": Ceiling(level=4, trials=5, effort=300),
    }

    def reasoner(self, position: Position52) -> Reasoner52:
        return Reasoner52(position)

    def width(self, reasoner: Reasoner52, deduction: Deduction, known: Facts) -> int:
        return 1  # no cell has more than four neighbours, so every step is plain

    def suppositions(self, reasoner: Reasoner52, known: Facts) -> list[tuple[int, Supposition]]:
        ranked = []
        for each in reasoner.suppositions(known):
            lifter, card = each.detail  # with no card, the lifter is supposed to be idle
            choices = 3 if card is None else len(reasoner.pairs.partners(card, known))
            ranked.append((choices, lifter, -1 if card is None else card, each))
        return [(choices, each) for choices, *_, each in sorted(ranked)]

    def undecided(self, reasoner: Reasoner52, known: Facts) -> int:
        pairs = reasoner.pairs
        return sum(max(0, (pairs.all_struck[card] & ~known).bit_count() - 1) for card in pairs.cards)
