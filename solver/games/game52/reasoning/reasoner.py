"""Game 52 for the reasoning engine: which rules hold for a position, and where a trial may start."""

from collections.abc import Iterator
from functools import partial

from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Move52, Position52
from solver.games.game52.reasoning import counting
from solver.games.game52.reasoning.clock import Clock, deadlock, ending_watches, first_lift, times_of
from solver.games.game52.reasoning.facts import Cells, Pairs, Watch
from solver.games.game52.reasoning.telling import Teller
from solver.games.game52.reasoning.turns import winning_turns
from solver.reasoning import Deduction, Facts, Reasoner, Settled, Supposition, Told


class Reasoner52(Reasoner):
    """For the open game. With `face=stock` it uses only the rules that hold for every order of the stock."""

    position: Position52 | Closed52

    def __init__(self, position: Position52 | Closed52) -> None:
        if isinstance(position, Closed52) and position.face != "stock":
            raise ValueError("reasoning needs the layout face up")
        super().__init__(position)
        self.pairs = pairs = Pairs(position)
        self.time = times_of(position, pairs) if isinstance(position, Position52) else {}
        watches = {1: [*counting.single_watches(pairs), counting.spare_watch(pairs)], 2: [], 3: []}
        watches[1][:0] = ending_watches(position, pairs)
        if self.time:
            clock = Clock(pairs, self.time)
            watches[2] += clock.plain_watches()
            watches[3] += clock.subtle_watches()
        else:
            watches[2].append(
                Watch(-1, partial(first_lift if position.rules.chain == "no" else deadlock, pairs))
            )
        watches[3].append(Watch((1 << pairs.first_group) - 1, self._among_several))
        # A step changes few facts, so each watch keeps what it found under the facts that it reads.
        self._watches: dict[int, list[tuple[Watch, dict[Facts, list[Deduction]]]]] = {
            level: [(watch, {}) for watch in some] for level, some in watches.items()
        }
        self._turns: dict[Cells, tuple[Move52, ...] | None] = {}  # trials run into one pairing many times

    def _among_several(self, known: Facts) -> list[Deduction]:
        self.spend(10 * len(self.pairs.cards))
        few = [each for each in counting.shared(self.pairs, known) if each.adds & ~known]
        # A count of many cards is the last resort. Where cells have times, trials do it in smaller steps.
        return few if few or self.time else list(counting.crowded(self.pairs, known))

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        unknown = ~known
        for (reads, deduce), seen in self._watches[level]:
            if (found := seen.get(known & reads)) is None:
                found = seen[known & reads] = list(deduce(known & reads))
            for deduction in found:
                if deduction.adds & unknown:
                    yield deduction

    def suppositions(self, known: Facts) -> Iterator[Supposition]:
        """That a lifter lifts a card, the cards with the least choice first; or that a lifter is idle."""
        pairs = self.pairs
        choices = {card: pairs.partners(card, known) for card in pairs.cards}
        for card, lifters in sorted(choices.items(), key=lambda choice: len(choice[1])):
            for lifter in lifters if len(lifters) > 1 else ():
                assumes = pairs.others_struck(card, [lifter]) | pairs.others_struck(lifter, [card])
                assumes |= pairs.needed[lifter]
                worth = 3 if len(lifters) == 2 else 1  # striking one of two settles the card
                yield Supposition(assumes, pairs.struck[card][lifter], (lifter, card), worth=worth)
        for lifter in pairs.lifters:
            if not known & pairs.needed[lifter] and pairs.partners(lifter, known):
                assumes = pairs.all_struck[lifter] | pairs.idle([lifter])
                yield Supposition(assumes, pairs.needed[lifter], (lifter, None), worth=2)

    def solution(self, known: Facts) -> tuple[Move52, ...] | None:
        lifted_by = {}
        for card in self.pairs.cards:
            if len(lifters := self.pairs.partners(card, known)) != 1:
                return None
            lifted_by[lifters[0]] = card
        if len(lifted_by) < len(self.pairs.cards) or isinstance(self.position, Closed52):
            return None
        if (key := tuple(lifted_by)) not in self._turns:
            self._turns[key] = winning_turns(self.position, lifted_by)
        return self._turns[key]

    def settled(self, known: Facts) -> Settled:
        choices = {card: self.pairs.partners(card, known) for card in self.pairs.cards}
        forced = tuple((lifters[0], card) for card, lifters in choices.items() if len(lifters) == 1)
        needs = sum(self.pairs.others_struck(card, [lifter]) for lifter, card in forced)
        free = tuple(card for card, lifters in choices.items() if len(lifters) > 1)
        return Settled(needs, self.solution(known) or (), forced, free)

    def tell(self, deduction: Deduction, known: Facts) -> Told:
        return Teller(self.pairs, self.time, self.position.homes, known).tell(deduction)

    def tell_trial(self, supposition: Supposition, known: Facts) -> Told:
        return Teller(self.pairs, self.time, self.position.homes, known).trial(*supposition.detail)
