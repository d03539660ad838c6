"""The rules of reasoning of game 52, and the facts that they work on, as bits.

A *lifter* is an empty light cell that can still lift a neighbour. Astray cards lie on dark cells, so only
a light cell lifts, and only once: as it is filled. A card is known by its cell. A win is a pairing of every
astray card with a lifter of its own, and the facts are of three kinds:

- a pair of lifter and card is *struck* out;
- a lifter is *needed*: it lifts something;
- in a group of lifters, at least one is *idle*: it lifts nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from puzzles.board import NEIGHBOURS, Cell
from puzzles.cards import FACE_OF
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from solver.reasoning.reasoner import CONTRADICTION, Deduction, Facts

Cells = tuple[Cell, ...]
Group = frozenset[Cell]

_FEW = 3  # A step sets no more cards or cells than this aside for each other.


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


# These rules follow from "each card takes a lifter of its own". They hold for any stock and option.


def single_watches(pairs: Pairs) -> Iterator[Watch]:
    for lifter in pairs.lifters:
        yield Watch(pairs.all_struck[lifter] | pairs.needed[lifter], partial(_at_lifter, pairs, lifter))
    for card in pairs.cards:
        yield Watch(pairs.all_struck[card], partial(_at_card, pairs, card))


def _at_card(pairs: Pairs, card: Cell, known: Facts) -> Iterator[Deduction]:
    """Every astray card is lifted. If one lifter is left to it, that one is needed, and lifts no other."""
    left = pairs.partners(card, known)
    needs = pairs.others_struck(card, left)
    if not left:
        yield Deduction("no_lifter", 1, needs, CONTRADICTION, card)
    elif len(left) == 1:
        adds = pairs.others_struck(left[0], [card]) | pairs.needed[left[0]]
        yield Deduction("only_lifter", 1, needs, adds, (left[0], card), needs.bit_count())


def _at_lifter(pairs: Pairs, lifter: Cell, known: Facts) -> Iterator[Deduction]:
    """A lifter with no card left is idle. A needed one with one card left lifts it, so no other does."""
    left, needed = pairs.partners(lifter, known), known & pairs.needed[lifter]
    needs = pairs.others_struck(lifter, left) | needed
    if not left and needed:
        yield Deduction("no_card", 1, needs, CONTRADICTION, lifter)
    elif not left:
        yield Deduction("idle", 1, needs, pairs.idle([lifter]), lifter, needs.bit_count())
    elif len(left) == 1 and needed:
        adds = pairs.others_struck(left[0], [lifter])
        yield Deduction("only_card", 1, needs, adds, (lifter, left[0]), needs.bit_count())


def spare_watch(pairs: Pairs) -> Watch:
    regions = list(pairs.regions())
    regions = [frozenset(pairs.struck), *regions] if len(regions) > 1 else regions
    return Watch(-1 << pairs.first_group, partial(_spares, pairs, regions))


def _spares(pairs: Pairs, regions: list[Group], known: Facts) -> Iterator[Deduction]:
    """Exactly as many lifters are idle as the lifters outnumber the cards, on the board and in each region.

    Groups that share no cell hold an idle lifter each. So there can be no more of them than spare lifters,
    and if there are as many, every lifter outside them is needed.
    """
    groups = sorted(pairs.idle_groups(known), key=len)
    for region in regions:
        lifters = region - pairs.cards.keys()
        spare = 2 * len(lifters) - len(region)
        inside = [group for group in groups if group <= region]
        inside = [group for group in inside if not any(other < group for other in inside)]
        for chosen in _apart(inside, max(spare + 1, 0)):
            needs = sum(map(pairs.idle, chosen))
            yield Deduction("too_few_lifters", 1, needs, CONTRADICTION, (region, chosen))
            return
        for chosen in _apart(inside, spare):
            adds = sum(pairs.needed[cell] for cell in lifters.difference(*chosen))
            needs, size = sum(map(pairs.idle, chosen)), sum(map(len, chosen))
            yield Deduction("no_spare", 1, needs, adds, (region, chosen), size)


def _apart(groups: Sequence[Group], count: int) -> Iterator[tuple[Group, ...]]:
    """The ways to choose `count` groups that share no cell."""
    if count == 0:
        yield ()
        return
    for index, group in enumerate(groups[: max(len(groups) - count + 1, 0)]):
        rest = [other for other in groups[index + 1 :] if group.isdisjoint(other)]
        yield from ((group, *more) for more in _apart(rest, count - 1))
        if len(group) == 1:
            return  # no other group holds that cell, so leaving it out gains nothing


def shared(pairs: Pairs, known: Facts) -> Iterator[Deduction]:
    """A few cards need as many lifters, and a few needed lifters as many cards.

    With fewer partners than that the game is lost; with just as many, those partners serve no other.
    """
    needed = [cell for cell in pairs.lifters if known & pairs.needed[cell]]
    for cells, of_cards in ((list(pairs.cards), True), (needed, False)):
        in_doubt = (cell for cell in cells if 1 < (pairs.all_struck[cell] & ~known).bit_count() <= _FEW)
        for few, partners in _tight_sets({cell: frozenset(pairs.partners(cell, known)) for cell in in_doubt}):
            needs = sum(pairs.others_struck(cell, partners) | pairs.needed.get(cell, 0) for cell in few)
            adds = sum(pairs.others_struck(cell, few) | pairs.needed.get(cell, 0) for cell in partners)
            detail = (few, tuple(sorted(partners)))
            if len(partners) < len(few):
                yield Deduction("crowded" if of_cards else "few_cards", 3, needs, CONTRADICTION, detail)
            else:
                yield Deduction("shared_lifters" if of_cards else "shared_cards", 3, needs, adds, detail, 9)


def _tight_sets(left: dict[Cell, Group]) -> Iterator[tuple[Cells, Group]]:
    """Sets of cells with no more partners than members."""
    seen = set(left.values())
    small = [them for them in seen if len(them) < _FEW]
    seen |= {union for a, b in combinations(small, 2) if not a.isdisjoint(b) and len(union := a | b) <= _FEW}
    for partners in sorted(seen, key=sorted):
        few = [cell for cell, them in left.items() if them <= partners]
        if len(few) >= len(partners):
            yield tuple(few[: len(partners) + 1]), partners


def crowded(pairs: Pairs, known: Facts) -> Iterator[Deduction]:
    """Any number of cards with fewer lifters. By Hall's theorem there are such if no pairing exists."""
    taken: dict[Cell, Cell] = {}

    def seat(card: Cell, tried: set[Cell]) -> bool:
        left = pairs.partners(card, known)
        for lifter in sorted(left, key=taken.__contains__):
            if lifter not in tried:
                tried.add(lifter)
                if lifter not in taken or seat(taken[lifter], tried):
                    taken[lifter] = card
                    return True
        return False

    for card in pairs.cards:
        lifters: set[Cell] = set()
        if not seat(card, lifters):
            cards = tuple(sorted([card, *(taken[lifter] for lifter in lifters)]))
            needs = sum(pairs.others_struck(cell, lifters) for cell in cards)
            yield Deduction("crowded", 3, needs, CONTRADICTION, (cards, tuple(sorted(lifters))))
            return


# The next rules are about time. Under `chain` any card that fills a cell lifts, so only `deadlock` holds.
#
# Without `chain` a lifter lifts only as its own card is drawn, so it has a *time*: that card's place in the
# stock. A lifted card must land on an empty home. If it is lifted before its twin is drawn, and before the
# card on its dark home is lifted, that can only be its light home, which is then *spoilt*: it lifts nothing.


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
