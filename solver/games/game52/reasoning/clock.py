"""The rules about time. Under `chain` a cell lifts whichever card fills it, and only `deadlock` holds.

Without `chain` a lifter lifts only as its own card is drawn, so it has a *time*: that card's place in the
stock. A lifted card must land on an empty home. If it is lifted before its twin is drawn, and before the
card on its dark home is lifted, that can only be its light home, which is then *spoilt*: it lifts nothing.
"""

from collections.abc import Iterator
from functools import partial

from puzzles.board import Cell
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from solver.games.game52.reasoning.facts import Pairs, Watch
from solver.reasoning import CONTRADICTION, Deduction, Facts


def times_of(position: Position52, pairs: Pairs) -> dict[Cell, int]:
    """Each lifter's time, from 1; or nothing if the lifters keep no fixed order."""
    light = position.homes.light
    # No game leaves a card in hand with an empty light home, but a position may be written so.
    if position.rules.chain == "yes" or any(light[card.face] in pairs.needed for card in position.hand):
        return {}
    drawn = {light[card.face]: time for time, card in enumerate(position.stock, 1)}
    return {lifter: drawn[lifter] for lifter in pairs.lifters}


class Clock:
    def __init__(self, pairs: Pairs, time: dict[Cell, int]) -> None:
        self.pairs, self.time = pairs, time
        # For a card: each lifter that may spoil its home, and the facts on which it surely does.
        self.spoilers = {
            card: {
                lifter: self.not_before(pairs.blocker[card], time[lifter])
                for lifter in sorted(pairs.struck[card], key=time.__getitem__)
                if time[lifter] < time[home]
            }
            for card, home in pairs.home.items()
            if card in pairs.blocker
        }

    def not_before(self, card: Cell, time: int) -> Facts:
        """The facts that the card is lifted at `time` or later."""
        return sum(struck for lifter, struck in self.pairs.struck[card].items() if self.time[lifter] < time)

    def not_after(self, card: Cell, time: int) -> Facts:
        return sum(struck for lifter, struck in self.pairs.struck[card].items() if self.time[lifter] > time)

    def _reads(self, card: Cell) -> Facts:
        pairs = self.pairs
        return pairs.all_struck[card] | pairs.all_struck[pairs.blocker[card]] | pairs.needed[pairs.home[card]]

    def plain_watches(self) -> Iterator[Watch]:
        for card, spoilers in self.spoilers.items():
            if spoilers:
                yield Watch(self._reads(card), partial(self._too_early, card))

    def subtle_watches(self) -> Iterator[Watch]:
        pairs = self.pairs
        for card, spoilers in self.spoilers.items():
            if spoilers:
                yield Watch(self._reads(card), partial(self._too_late, card))
        twin = {home: card for card, home in pairs.home.items()}
        for lifter in pairs.lifters:
            reads = pairs.all_struck[lifter]
            for card in pairs.struck[lifter]:
                reads |= self.spoilers.get(card, {}).get(lifter, 0)
            yield Watch(reads, partial(self._costly, lifter))
            if lifter not in twin:
                yield from self._must_lift(lifter, 0)
            elif (card := twin[lifter]) in pairs.blocker:
                time = self.time[lifter]
                both_stay = self.not_before(card, time) | self.not_before(pairs.blocker[card], time)
                yield from self._must_lift(lifter, both_stay)

    def _too_early(self, card: Cell, known: Facts) -> Iterator[Deduction]:
        """If each lifter left to a card spoils its home, that is idle. If the home is needed, none may."""
        pairs, home = self.pairs, self.pairs.home[card]
        spoilers, left = self.spoilers[card], pairs.partners(card, known)
        sure = [lifter for lifter, facts in spoilers.items() if lifter in left and not facts & ~known]
        if not sure:
            return
        blocked = spoilers[sure[-1]]  # the latest lifter's facts include the others'
        early = [lifter for lifter, facts in spoilers.items() if not facts & ~blocked]
        others = pairs.others_struck(card, early)
        if len(sure) == len(left):
            adds = pairs.all_struck[home] | pairs.idle([home])
            yield Deduction("spoilt", 2, others | blocked, adds, card, (others | blocked).bit_count())
        elif known & pairs.needed[home]:
            needs, adds = blocked | pairs.needed[home], pairs.all_struck[card] - others
            yield Deduction("too_early", 2, needs, adds, card, needs.bit_count())

    def _too_late(self, card: Cell, known: Facts) -> Iterator[Deduction]:
        """If a card is lifted before the time of its needed light home, its dark home is cleared first."""
        pairs, home = self.pairs, self.pairs.home[card]
        latest = max((self.time[lifter] for lifter in pairs.partners(card, known)), default=0)
        if known & pairs.needed[home] and latest < self.time[home]:
            needs = self.not_after(card, latest) | pairs.needed[home]
            adds = self.not_after(pairs.blocker[card], latest - 1)
            yield Deduction("too_late", 3, needs, adds, card, needs.bit_count())

    def _costly(self, lifter: Cell, known: Facts) -> Iterator[Deduction]:
        """If a lifter spoils the home of whichever card it lifts, it or one of those homes is idle."""
        pairs, left = self.pairs, self.pairs.partners(lifter, known)
        if not left or not all(lifter in self.spoilers.get(card, ()) for card in left):
            return
        needs = pairs.others_struck(lifter, left) | sum(self.spoilers[card][lifter] for card in left)
        if not needs & ~known:
            adds = pairs.idle([lifter, *(pairs.home[card] for card in left)])
            yield Deduction("costly", 3, needs, adds, (lifter, left), needs.bit_count())

    def _must_lift(self, lifter: Cell, filled: Facts) -> Iterator[Watch]:
        """Lifting is compulsory: a drawn card that has no other place lifts, if a neighbour is still there.

        `filled` says that it has none: its dark home is still taken, and its twin has not come first.
        """
        for card in self.pairs.struck[lifter]:
            needs = filled | self.not_before(card, self.time[lifter])
            found = Deduction(
                "must_lift", 3, needs, self.pairs.needed[lifter], (lifter, card), needs.bit_count()
            )
            yield Watch(needs, partial(_once_known, found))


def _once_known(deduction: Deduction, known: Facts) -> list[Deduction]:
    return [] if deduction.needs & ~known else [deduction]


def ending_watches(position: Position52 | Closed52, pairs: Pairs) -> Iterator[Watch]:
    """Under `end=stock` a cell that is emptied in the last turn stays empty, so a win lifts nothing then."""
    if position.rules.end == "stock" and not position.stock and position.outcome == "lost":
        yield Watch(0, partial(_once_known, Deduction("stock_out", 1, 0, CONTRADICTION, None)))
    elif pairs.last is not None and not (position.rules.chain == "yes" and pairs.last in pairs.waits_for):
        adds = pairs.all_struck[pairs.last] | pairs.idle([pairs.last])
        yield Watch(0, partial(_once_known, Deduction("last_card", 1, 0, adds, pairs.last)))


def first_lift(pairs: Pairs, known: Facts) -> Iterator[Deduction]:
    """Whatever the order of the stock, some card is lifted first, while every dark home is as it is now.

    If that home is taken and the card's light home has yet to lift, the card spoils it. So the game is lost
    if each card has a taken dark home, and a needed light home that is not the cell to lift it.
    """
    if pairs.cards and len(pairs.home) == len(pairs.blocker) == len(pairs.cards):
        needs = sum(pairs.needed[home] | pairs.struck[card].get(home, 0) for card, home in pairs.home.items())
        if not needs & ~known:
            yield Deduction("first_lift", 2, needs, CONTRADICTION, None)


def deadlock(pairs: Pairs, known: Facts) -> Iterator[Deduction]:
    """If some cards can be lifted only from cells that wait for one of them, none can be the first to go."""
    stuck = []
    for first in pairs.waits_for.values():
        cards, lifters = [first], set()
        for card in cards:
            lifters.update(pairs.partners(card, known))
            if not lifters <= pairs.waits_for.keys():
                break
            cards += {pairs.waits_for[lifter] for lifter in lifters}.difference(cards)
        else:
            stuck.append((tuple(sorted(cards)), tuple(sorted(lifters))))
    if stuck:
        few, cells = min(stuck, key=lambda found: len(found[0]))
        needs = sum(pairs.others_struck(card, cells) for card in few)
        yield Deduction("deadlock", 2, needs, CONTRADICTION, (few, cells))
