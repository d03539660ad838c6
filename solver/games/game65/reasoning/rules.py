"""The rules of reasoning. Each takes the ways that are still `live`, and strikes out some that no win uses.

All rest on one fact: a win holds each card in exactly one live way. A step `needs` just those ways to be
struck out that would spoil its argument. The ways know the options, so only `must_take` depends on them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from solver.games.game65.reasoning.ways import Ways, first, members
from solver.reasoning import CONTRADICTION, Deduction

_LONGEST_QUEUE = 4  # more cards than this are too many to hold in mind


class About(NamedTuple):
    """The cards that a step argues from, the others that it speaks of, and what else its words need."""

    cards: int
    others: int = 0
    way: int = 0
    sizes: tuple[int, ...] = ()
    misfits: tuple[int, ...] = ()


Rule = Callable[[Ways, int], Iterator[Deduction]]


def stranded(ways: Ways, live: int) -> Iterator[Deduction]:
    """A card with no way out is never cleared."""
    if lost := [(holding.bit_count(), cell) for cell, holding in ways.holding.items() if not holding & live]:
        cell = min(lost)[1]
        yield Deduction("stranded", 1, ways.holding[cell], CONTRADICTION, About(1 << cell))


def no_move(ways: Ways, live: int) -> Iterator[Deduction]:
    """Some way must be played first, with every card still on the board."""
    if ways.cards and not (now := ways.open_despite(ways.cards)) & live:
        yield Deduction("no_move", 1, now, CONTRADICTION, About(0))


def must_take(ways: Ways, live: int) -> Iterator[Deduction]:
    """Under forced removal of whole clusters, those that stand go whole, and before any shift."""
    for way in ways.compulsory:
        if ways.rivals(way) & live:
            yield Deduction("must_take", 1, 0, ways.rivals(way), About(ways.groups[way], way=way))


def only_way(ways: Ways, live: int) -> Iterator[Deduction]:
    """A card's last way is in every win, so no other way may use a card of it."""
    for cell, holding in ways.holding.items():
        if (left := holding & live).bit_count() == 1:
            way = left.bit_length() - 1
            if (rivals := ways.rivals(way)) & live:
                about = About(1 << cell, ways.groups[way] ^ 1 << cell, way)
                yield Deduction("only_way", 1, holding ^ left, rivals, about, holding.bit_count())


def blocked(ways: Ways, live: int) -> Iterator[Deduction]:
    """A card's last way waits for another card, which therefore cannot wait for it. See `_held_back`."""
    for cell, holding in ways.holding.items():
        if (left := holding & live).bit_count() == 1:
            way = left.bit_length() - 1
            for leader in members(ways.awaited[way]):
                if step := _held_back(ways, live, leader, 1 << cell, "blocked", 1):
                    yield step._replace(needs=holding ^ left, detail=step.detail._replace(way=way))


def waiting(ways: Ways, live: int) -> Iterator[Deduction]:
    """The same for a card with several ways, each of which uses the other card or waits for it."""
    for cell, holding in ways.holding.items():
        if (left := holding & live).bit_count() < 2:
            continue
        one, last = first(left), left.bit_length() - 1
        leaders = (ways.awaited[one] | ways.groups[one]) & (ways.awaited[last] | ways.groups[last])
        for leader in members(leaders & ~(1 << cell)):
            # If every way uses the leader, `partners` says more.
            if left & ~ways.holding[leader] and (
                step := _held_back(ways, live, leader, 1 << cell, "waiting", 2)
            ):
                yield step


def queue(ways: Ways, live: int) -> Iterator[Deduction]:
    """The same for a few cards, which may also wait for each other."""
    for leader, holding in ways.holding.items():
        if (holding & live).bit_count() < 2:
            continue
        held, rest = 1 << leader, live & ~holding
        behind = ways.stuck(ways.cards ^ held, rest, held)
        if not behind or not holding & live & ~ways.open_despite(behind | held):
            continue
        for cell in members(behind):
            if behind >> cell & 1:
                fewer = ways.stuck(behind ^ 1 << cell, rest, held)
                if holding & live & ~ways.open_despite(fewer | held):
                    behind = fewer
        if behind.bit_count() <= _LONGEST_QUEUE and (
            step := _held_back(ways, live, leader, behind, "queue", 3)
        ):
            yield step


def _held_back(ways: Ways, live: int, leader: int, behind: int, rule: str, level: int) -> Deduction | None:
    """If none of `behind` can be the first of them and the leader to go, unless with the leader, then all
    are still there when the leader goes. So its way must be one that does not wait for them.
    """
    playable, leading = ways.open_despite(behind | 1 << leader), ways.holding[leader]
    theirs = ways.touching(behind)
    escapes = theirs & playable & ~leading
    if escapes & live or not leading & ~playable & live:
        return None
    return Deduction(
        rule, level, escapes, leading & ~playable, About(behind, 1 << leader), theirs.bit_count()
    )


def deadlock(ways: Ways, live: int) -> Iterator[Deduction]:
    """Of any set of cards one must go first, by a way that does not wait for the others."""
    if stuck := ways.stuck(ways.cards, live):
        for cell in sorted(members(stuck), key=lambda cell: -ways.holding[cell].bit_count()):
            if stuck >> cell & 1:
                stuck = ways.stuck(stuck ^ 1 << cell, live) or stuck
        yield Deduction(
            "deadlock", 2, ways.touching(stuck) & ways.open_despite(stuck), CONTRADICTION, About(stuck)
        )


def partners_and_strands(ways: Ways, live: int) -> Iterator[Deduction]:
    """A way that takes a card from each way of some other card strands that card.

    "partners": all its ways use certain cards, so nothing may take any of those without it.
    "would_strand": all its ways use one or another of a few cards, so nothing may take them all without it.
    """
    for cell, holding in ways.holding.items():
        left, fatal, shared = holding & live, live & ~holding, ways.cards
        if left.bit_count() == 1:  # `only_way` says more
            continue
        for way in members(left):
            fatal &= ways.touching(ways.groups[way])
            shared &= ways.groups[way]
            if not fatal:
                break
        if not fatal:
            continue
        size = holding.bit_count()
        if partners := sum(1 << other for other in members(shared) if ways.holding[other] & fatal):
            struck = ways.touching(partners) & ~holding
            needs = holding & ~ways.holding_all(partners)
            yield Deduction("partners", 2, needs, struck, About(1 << cell, partners), size)
            fatal &= ~struck
        while fatal:
            ways.spend(15 * ways.weight)
            needed = ways.groups[first(fatal)]
            for other in members(needed):
                if not left & ~ways.touching(needed ^ 1 << other):
                    needed ^= 1 << other
            struck, needs = ways.holding_all(needed) & ~holding, holding & ~ways.touching(needed)
            about = About(1 << cell, needed)
            yield Deduction("would_strand", 2, needs, struck, about, size * needed.bit_count())
            fatal &= ~struck


def two_for_two(ways: Ways, live: int) -> Iterator[Deduction]:
    """Two cards cannot leave together, and each needs one of the same two others. They take one each."""
    needy: dict[int, list[int]] = defaultdict(list)
    for cell, holding in ways.holding.items():
        left = holding & live
        for one in ways.members[first(left)]:
            if rest := left & ~ways.holding[one]:
                for other in ways.members[first(rest)]:
                    if not rest & ~ways.holding[other] and left & ~ways.holding[other]:
                        needy[1 << one | 1 << other].append(cell)
    for needed, cells in needy.items():
        for pair in (1 << a | 1 << b for a in cells for b in cells if a < b):
            theirs, both, users = ways.touching(pair), ways.holding_all(pair), ways.touching(needed)
            if not both & live and users & ~theirs & live:
                about = About(pair, needed)
                yield Deduction(
                    "two_for_two", 3, both | theirs & ~users, users & ~theirs, about, theirs.bit_count()
                )


def counting(ways: Ways, live: int) -> Iterator[Deduction]:
    """Cards that can leave only with each other must be shared out exactly among the sizes of their ways."""
    unseen = ways.cards
    while unseen:
        island, before = unseen & -unseen, 0
        while island != before:
            before, near = island, ways.touching(island) & live
            island = sum(1 << cell for cell, holding in ways.holding.items() if holding & near)
        unseen &= ~island
        count, theirs = island.bit_count(), ways.touching(island)
        sizes = tuple(size for size, of_size in ways.of_size.items() if of_size & near)
        sums = {0}
        for total in range(count + 1):
            if any(total - size in sums for size in sizes):
                sums.add(total)
        if misfits := tuple(size for size in sizes if count - size not in sums):
            proper = sum(ways.of_size[size] for size in sizes) & ~ways.touching(ways.cards ^ island)
            struck = sum(ways.of_size[size] for size in misfits) & theirs if count in sums else CONTRADICTION
            about = About(island, sizes=sizes, misfits=misfits)
            yield Deduction("counting", 3, theirs & ~proper, struck, about, theirs.bit_count())


# In the order in which they are tried. Each may assume that the earlier ones found no contradiction.
RULES: dict[int, tuple[Rule, ...]] = {
    1: (stranded, no_move, must_take, only_way, blocked),
    2: (deadlock, partners_and_strands, waiting),
    3: (counting, two_for_two, queue),
}
