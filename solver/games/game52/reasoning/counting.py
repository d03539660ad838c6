"""The rules that follow from "each card takes a lifter of its own". They hold for any stock and option."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, combinations

from puzzles.board import Cell
from solver.games.game52.reasoning.facts import Cells, Pairs, Watch
from solver.reasoning import CONTRADICTION, Deduction, Facts

Group = frozenset[Cell]

_FEW = 3  # the most cards or cells that a step may set aside for each other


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
        for lifter in chain((cell for cell in left if cell not in taken), left):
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
