"""Lines and clusters, as the referee sees them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from puzzles.board import SIDE, Cell, ray
from puzzles.cards import Card
from puzzles.language import say

Line = tuple[Cell, ...]  # in rising order of cell
Cluster = frozenset[Cell]
Cards = Mapping[Cell, Card]
LineRule = Callable[[Sequence[Card]], bool]

_DIRECTIONS = ((1, 0), (-1, 1), (0, 1), (1, 1))
_RAYS = tuple(
    tuple(cells for way in _DIRECTIONS if len(cells := ray(cell, *way)) >= 2) for cell in range(SIDE * SIDE)
)
_SIDES = tuple(
    tuple((ray(cell, -x, -y), ray(cell, x, y)) for x, y in _DIRECTIONS) for cell in range(SIDE * SIDE)
)
_STARS = tuple(tuple(other for behind, ahead in sides for other in ahead + behind) for sides in _SIDES)
AROUND = tuple(frozenset(side[0] for pair in sides for side in pair if side) for sides in _SIDES)

# Every three neighbouring cells of a row, column or diagonal.
TRIPLES: tuple[Line, ...] = tuple((cell, *cells[:2]) for cell, rays in enumerate(_RAYS) for cells in rays)
TRIPLES_THROUGH = tuple(tuple(line for line in TRIPLES if cell in line) for cell in range(SIDE * SIDE))


def is_line(cards: Sequence[Card]) -> bool:
    """Three or more cards of one suit, of one value, or in a run up or down."""
    if len(cards) < 3:
        return False
    if len({card.suit for card in cards}) == 1:
        return True
    return {b.value - a.value for a, b in pairwise(cards)} in ({0}, {1}, {-1})


def lines_among(cards: Cards, rule: LineRule = is_line) -> list[Line]:
    """Every line that these cards form, the parts of longer lines too."""
    lines = []
    for start in cards:
        for beyond in _RAYS[start]:
            if beyond[0] not in cards:
                continue
            line: Line = (start, beyond[0])
            for cell in beyond[1:]:
                line += (cell,)
                if cell not in cards:
                    break
                if rule([cards[each] for each in line]):
                    lines.append(line)
                elif rule is is_line:
                    break  # under the book's rule, and perhaps no other, each part of a line is one
    return lines


def makes_line(cards: Cards, cell: Cell, card: Card, rule: LineRule = is_line) -> bool:
    """Whether `card` would be in a line if it lay on `cell`."""
    if rule is not is_line:
        return any(rule(row) for row in _rows_through(cards, cell, card))
    return any(
        is_line([card if each == cell else cards[each] for each in triple])
        for triple in TRIPLES_THROUGH[cell]
        if all(each == cell or each in cards for each in triple)
    )


def _rows_through(cards: Cards, cell: Cell, card: Card) -> Iterator[list[Card]]:
    """Each three or more neighbouring cards that `card` would be among."""
    for sides in _SIDES[cell]:
        behind, ahead = ([cards[each] for each in takewhile(cards.__contains__, side)] for side in sides)
        for before in range(len(behind) + 1):
            for after in range(max(0, 2 - before), len(ahead) + 1):
                yield [*reversed(behind[:before]), card, *ahead[:after]]


def lines_through(cards: Cards, cell: Cell, card: Card) -> list[Line]:
    """The lines that `card` would be in if it lay on `cell`."""
    if not makes_line(cards, cell, card):
        return []
    in_sight = {other: cards[other] for other in _STARS[cell] if other in cards} | {cell: card}
    return [line for line in lines_among(in_sight) if cell in line]


def longest_lines(lines: Sequence[Line]) -> list[Line]:
    """The lines that are not part of a longer one."""
    return [line for line in lines if not any(set(line) < set(other) for other in lines)]


def largest_cluster(start: Line, lines: Sequence[Line]) -> Cluster:
    """The cells of all the lines that hang together with `start`."""
    cells = set(start)
    while joining := [line for line in lines if not cells.isdisjoint(line) and not cells.issuperset(line)]:
        cells.update(*joining)
    return frozenset(cells)


def clusters(starts: Iterable[Line], lines: Sequence[Line]) -> Iterator[Cluster]:
    """Each cluster that holds one of the lines `starts`, once."""
    queue = [frozenset(line) for line in starts]
    seen = set(queue)
    yield from queue
    for cluster in queue:
        for line in lines:
            if not cluster.isdisjoint(line) and (larger := cluster.union(line)) not in seen:
                seen.add(larger)
                queue.append(larger)
                yield larger


def why_a_line(cards: Sequence[Card]) -> str:
    """What the cards of a line have in common: "three 3s", "four red", "run 4-5-6"."""
    values = [card.value for card in cards]
    if len(set(values)) == 1:
        return say("rules.line.value", count=len(cards), value=values[0])
    if len({card.suit for card in cards}) == 1:
        return say("rules.line.suit", count=len(cards), suit=cards[0].suit)
    return say("rules.line.run" if is_line(cards) else "rules.line.other", values="-".join(map(str, values)))
