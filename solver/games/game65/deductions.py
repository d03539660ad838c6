"""The rules of reasoning of game 65, and the ways out that they work on.

A *way* is a group of cards that could leave in one move, once certain other cards have gone. A card stays on
its cell until its group leaves. So a win is a set of ways that holds every card once and can be put in order.

The ways are listed from the position's own `line_rule`, and the rules see only the ways. They assume one
thing of the game: clearing other cards never makes a move illegal. That holds under every option and for any
rule of lines, even one under which part of a line is no line, since a line depends on its own cards alone.

Cards are numbered. A set of cards is a bit mask of their numbers, and so is a set of ways.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from puzzles.board import Cell, Grid, View, stretches, views
from puzzles.cards import FACE_OF, NO_FACE, PLAIN_DECK, Card
from puzzles.games.game65.referee import Move65, Position65
from puzzles.lines import Line, LineRule
from solver.reasoning.reasoner import CONTRADICTION, Deduction, OutOfWorkError

MOST_MOVES = 30_000  # Nobody reasons about more, and the masks would grow large.
_LONGEST_QUEUE = 4  # More cards than this are too many to hold in mind.

Waits = tuple[int, ...]  # One card of each of these sets must have gone before a move.


class Exit(NamedTuple):
    """One move that takes a way's cards."""

    source: Cell | None
    target: Cell | None
    take: int
    waits: Waits


def members(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


class Ways:
    """Every way of a position. `groups` has the cards of each, and `holding` the ways of each card."""

    def __init__(self, position: Position65, spend: Callable[[int], None]) -> None:
        self.spend, grid = spend, position.grid
        numbered = _in_fixed_order(grid)
        self.cell_of = [*numbered, *(cell for cell in grid.cells() if not grid.at[cell])]
        self._bit = {cell: 1 << number for number, cell in enumerate(self.cell_of)}
        self.cards = (1 << len(numbered)) - 1
        exits: dict[int, list[Exit]] = defaultdict(list)
        for count, (group, each) in enumerate(_exits(position, self._bit, spend)):
            if count > MOST_MOVES:
                raise OutOfWorkError
            if all(each.waits):
                exits[group].append(each)
        self.groups = sorted(exits, key=lambda group: (group.bit_count(), group))
        self.exits = [exits[group] for group in self.groups]  # A take comes before any shift.
        self.members = [tuple(members(group)) for group in self.groups]
        self.all = (1 << len(self.groups)) - 1
        self.holding = dict.fromkeys(range(len(numbered)), 0)
        self.of_size: dict[int, int] = defaultdict(int)
        self.awaited = [0] * len(self.groups)  # Each way may have to wait for any of these cards.
        self._waiting: dict[Waits, int] = defaultdict(int)
        for way, cards in enumerate(self.members):
            bit = 1 << way
            self.of_size[len(cards)] |= bit
            for card in cards:
                self.holding[card] |= bit
            for each in self.exits[way]:
                self._waiting[each.waits] |= bit
                for awaited in each.waits:
                    self.awaited[way] |= awaited
        takes = position.compulsory_takes()
        self.compulsory = sorted(self.groups.index(self.mask_of(move.take)) for move in takes)
        self.weight = 1 + len(self.groups) // 1000  # Long masks make all work slower.
        self._touching: dict[int, int] = {}
        self._open: dict[int, int] = {}

    def touching(self, cards: int) -> int:
        """The ways that hold any of these cards."""
        if (ways := self._touching.get(cards)) is None:
            self.spend(3 * self.weight)
            ways = 0
            for card in members(cards):
                ways |= self.holding[card]
            self._touching[cards] = ways
        return ways

    def holding_all(self, cards: int) -> int:
        ways = self.all
        for card in members(cards):
            ways &= self.holding[card]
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
            for card, holding in self.holding.items():
                if holding & playable:
                    cards &= ~(1 << card)
            if cards == before:
                break
        return cards

    def cells_of(self, mask: int) -> tuple[Cell, ...]:
        return tuple(sorted(self.cell_of[number] for number in members(mask)))

    def mask_of(self, cells: Iterable[Cell]) -> int:
        return sum(self._bit[cell] for cell in cells)

    def move(self, way: int, staying: int = 0) -> Move65:
        """The plainest move that plays a way while these cards are still on the board."""
        source, target, take, _ = next(
            e for e in self.exits[way] if all(cards & ~staying for cards in e.waits)
        )
        return Move65(source, target, frozenset(self.cells_of(take)))

    def in_order(self, ways: int) -> tuple[Move65, ...] | None:
        """Moves that play these disjoint ways, if there is an order. Playing one never hinders another."""
        moves, left = [], self.cards
        while ready := ways & self.open_despite(left):
            way = first(ready)
            moves.append(self.move(way, left))
            ways ^= 1 << way
            left ^= self.groups[way]
        return None if left else tuple(moves)


def _in_fixed_order(grid: Grid) -> list[Cell]:
    """The cards' cells, in an order that no mirror, turn, renaming of suits or reversal of values changes.

    Ties between steps go by this order, so all the images of a puzzle are reasoned out alike.
    """
    cards, images = grid.cards(), []
    for view in _views_of_board(grid.files, grid.ranks):
        order = sorted(cards, key=view.__getitem__)
        suits, values = [cards[cell].suit for cell in order], [cards[cell].value for cell in order]
        faces = list(map(suits.index, suits)), min(values, [9 - value for value in values])
        images.append((max(view.values()), [view[cell] for cell in order], faces, order))
    return min(images)[-1]


@cache
def _views_of_board(files: int, ranks: int) -> list[View]:
    return list(views(Grid(files, ranks, ()).cells()))


def _exits(
    position: Position65, bit: Mapping[Cell, int], spend: Callable[[int], None]
) -> Iterator[tuple[int, Exit]]:
    """Each move that could ever be made, with its group. An empty set among its waits rules it out."""
    single, forced = position.rules.crossing == "single", position.rules.removal == "forced"
    standing: list[int] = []
    made: dict[tuple[Cell, Cell], list[int]] = defaultdict(list)
    for cells, source, target in _lines(position):
        (standing if source == target else made[source, target]).append(sum(map(bit.__getitem__, cells)))

    def takes(starts: list[int], others: list[int]) -> Iterator[tuple[int, Waits]]:
        lines = starts + others
        for take in starts if single else _clusters(starts, lines):
            spend(10 + len(lines) * (2 if forced else 1))
            # Under forced removal, each line that would enlarge the take must have been broken up.
            joining = (line for line in lines if (not take & ~line if single else take & line))
            yield take, tuple(line & ~take for line in joining if line & ~take) if forced else ()

    for take, waits in takes(standing, []):
        yield take, Exit(None, None, take, waits)
    for (source, target), starts in made.items():
        mover, place, is_taken = bit[source], bit[target], position.grid.at[target]
        for take, waits in takes(starts, [line for line in standing if not line & (mover | place)]):
            group = take & ~place | mover
            choices = [(group, (place, *waits) if is_taken else waits)]
            if is_taken and position.rules.overlay == "yes":
                choices.append((group | place, waits))
            for leaving, needed in choices:
                # Under forced removal, no line may stand before a shift.
                broken = tuple(line & ~leaving for line in standing) if forced else ()
                yield leaving, Exit(source, target, take, needed + broken)


def _lines(position: Position65) -> Iterator[tuple[Line, Cell, Cell]]:
    """Each line that a card would make on a cell, were that free. If the card lies there, the line stands.

    `gaps_on` lists the same, but a generator reasons about thousands of boards, so this keeps a table.
    """
    grid, cards, rule = position.grid, position.grid.cards(), position.line_rule
    faces = [FACE_OF[card] for card in grid.at]
    third_faces = _third_faces(rule) if rule.parts_are_lines else None
    with_face: dict[int, list[Cell]] = defaultdict(list)
    for cell in cards:
        with_face[faces[cell]].append(cell)
    for cells in stretches(grid.files, grid.ranks, 3):
        row = [faces[cell] for cell in cells]
        if (gaps := row.count(NO_FACE)) > 1 or len(row) < rule.shortest:
            continue
        for index in [row.index(NO_FACE)] if gaps else range(len(cells)):
            target, sources = cells[index], list(cards)
            if third_faces:
                # The table assumes that any three neighbours in a line are of its kind. A variant has none.
                start = min(index, len(row) - 3)
                fitting = third_faces(*row[start:index], NO_FACE, *row[index + 1 : start + 3])
                sources = [cell for face in fitting if face in with_face for cell in with_face[face]]
            for source in sources:
                if source in cells and (index or source != target):
                    continue
                is_known = third_faces and len(cells) == 3
                if is_known or rule([cards[source if cell == target else cell] for cell in cells]):
                    yield cells, source, target


@cache
def _third_faces(rule: LineRule) -> Callable[..., list[int]]:
    """From three faces, of which one is a gap, to those that would make the three of one kind."""

    @cache
    def fitting(*row: int) -> list[int]:
        def filled(third: Card) -> list[Card]:
            return [third if face == NO_FACE else PLAIN_DECK[face] for face in row]

        return [third.face for third in PLAIN_DECK if rule.kind_of(filled(third))]

    return fitting


def _clusters(starts: list[int], lines: list[int]) -> Iterator[int]:
    """Each set of lines that hang together and hold one of `starts`, as its cells."""
    found = list(starts)
    seen = set(found)
    for cluster in found:
        yield cluster
        for line in lines:
            if line & cluster and (larger := line | cluster) not in seen:
                seen.add(larger)
                found.append(larger)


# Each rule takes the ways that are still `live`, and strikes out some that no win uses. All rest on one fact:
# a win holds each card in exactly one live way. A step `needs` just those ways to be struck out that would
# spoil its argument.


class About(NamedTuple):
    """The cards that a step argues from, the others that it speaks of, and what else its words need."""

    cards: int
    others: int = 0
    way: int = 0
    sizes: tuple[int, ...] = ()
    misfits: tuple[int, ...] = ()
    sets: tuple[int, ...] = ()  # Where a hint joins several steps, these are the `others` of each.


Rule = Callable[[Ways, int], Iterator[Deduction]]


def stranded(ways: Ways, live: int) -> Iterator[Deduction]:
    """A card with no way out is never cleared."""
    if lost := [(holding.bit_count(), card) for card, holding in ways.holding.items() if not holding & live]:
        card = min(lost)[1]
        yield Deduction("stranded", 1, ways.holding[card], CONTRADICTION, About(1 << card))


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
    for card, holding in ways.holding.items():
        if (left := holding & live).bit_count() == 1:
            way = left.bit_length() - 1
            if (rivals := ways.rivals(way)) & live:
                about = About(1 << card, ways.groups[way] ^ 1 << card, way)
                yield Deduction("only_way", 1, holding ^ left, rivals, about, holding.bit_count())


def blocked(ways: Ways, live: int) -> Iterator[Deduction]:
    """A card's last way waits for another card, which therefore cannot wait for it. See `_held_back`."""
    for card, holding in ways.holding.items():
        if (left := holding & live).bit_count() == 1:
            way = left.bit_length() - 1
            for leader in members(ways.awaited[way]):
                if step := _held_back(ways, live, leader, 1 << card, "blocked", 1):
                    yield step._replace(needs=holding ^ left, detail=step.detail._replace(way=way))


def waiting(ways: Ways, live: int) -> Iterator[Deduction]:
    """The same for a card with several ways, each of which uses the other card or waits for it."""
    for card, holding in ways.holding.items():
        if (left := holding & live).bit_count() < 2:
            continue
        one, last = first(left), left.bit_length() - 1
        leaders = (ways.awaited[one] | ways.groups[one]) & (ways.awaited[last] | ways.groups[last])
        for leader in members(leaders & ~(1 << card)):
            # If every way uses the leader, `partners` says more.
            if left & ~ways.holding[leader] and (
                step := _held_back(ways, live, leader, 1 << card, "waiting", 2)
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
        for card in members(behind):
            if behind >> card & 1:
                fewer = ways.stuck(behind ^ 1 << card, rest, held)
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
        for card in sorted(members(stuck), key=lambda card: -ways.holding[card].bit_count()):
            if stuck >> card & 1:
                stuck = ways.stuck(stuck ^ 1 << card, live) or stuck
        yield Deduction(
            "deadlock", 2, ways.touching(stuck) & ways.open_despite(stuck), CONTRADICTION, About(stuck)
        )


def partners_and_strands(ways: Ways, live: int) -> Iterator[Deduction]:
    """A way that takes a card from each way of some other card strands that card.

    "partners": all its ways use certain cards, so nothing may take any of those without it.
    "would_strand": all its ways use one or another of a few cards, so nothing may take them all without it.
    """
    for card, holding in ways.holding.items():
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
            yield Deduction("partners", 2, needs, struck, About(1 << card, partners), size)
            fatal &= ~struck
        while fatal:
            ways.spend(15 * ways.weight)
            needed = ways.groups[first(fatal)]
            for other in members(needed):
                if not left & ~ways.touching(needed ^ 1 << other):
                    needed ^= 1 << other
            struck, needs = ways.holding_all(needed) & ~holding, holding & ~ways.touching(needed)
            about = About(1 << card, needed)
            yield Deduction("would_strand", 2, needs, struck, about, size * needed.bit_count())
            fatal &= ~struck


def two_for_two(ways: Ways, live: int) -> Iterator[Deduction]:
    """Two cards cannot leave together, and each needs one of the same two others. They take one each."""
    needy: dict[int, list[int]] = defaultdict(list)
    for card, holding in ways.holding.items():
        left = holding & live
        for one in ways.members[first(left)]:
            if rest := left & ~ways.holding[one]:
                for other in ways.members[first(rest)]:
                    if not rest & ~ways.holding[other] and left & ~ways.holding[other]:
                        needy[1 << one | 1 << other].append(card)
    for needed, cards in needy.items():
        for pair in (1 << a | 1 << b for a in cards for b in cards if a < b):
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
            island = sum(1 << card for card, holding in ways.holding.items() if holding & near)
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
