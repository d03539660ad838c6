"""Lines and clusters, as the referee sees them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from puzzles.board import SIDE, Cell, Grid, ray
from puzzles.cards import Card
from puzzles.language import say

Line = tuple[Cell, ...]  # in rising order of cell
Cluster = frozenset[Cell]
Cards = Mapping[Cell, Card]
KINDS = ("suit", "value", "run")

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


@dataclass(frozen=True)
class LineRule:
    """What a line is. Call it with three or more neighbouring cards, in rising order of cell."""

    shortest: int = 3  # no line has fewer cards
    kinds: tuple[str, ...] = KINDS
    wrap: bool = False
    own: Callable[[Sequence[Card]], bool] | None = None  # a variant's `is_line`, which then decides alone

    def __call__(self, cards: Sequence[Card]) -> bool:
        if self.own is not None:
            return bool(self.own(cards))
        return len(cards) >= self.shortest and self.kind_of(cards) is not None

    def kind_of(self, cards: Sequence[Card]) -> str | None:
        """The one of `kinds` that two or more cards are, however long a line must be."""
        first, second, last = cards[0], cards[1], cards[-1]
        # Most cards are no line, and the ends show that soonest.
        if first.value == last.value and "value" in self.kinds and len({card.value for card in cards}) == 1:
            return "value"
        if first.suit == last.suit and "suit" in self.kinds and len({card.suit for card in cards}) == 1:
            return "suit"
        if (second.value - first.value) % 8 not in (1, 7) or "run" not in self.kinds:
            return None
        steps = {b.value - a.value for a, b in pairwise(cards)}
        rising, falling = ({1, -7}, {-1, 7}) if self.wrap else ({1}, {-1})
        return "run" if steps <= rising or steps <= falling else None

    @property
    def parts_are_lines(self) -> bool:
        """Whether it is known that any `shortest` or more neighbours within a line are a line too."""
        return self.own is None


BOOK_LINES = LineRule()


def lines_among(cards: Cards, rule: LineRule = BOOK_LINES) -> list[Line]:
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
                elif rule.parts_are_lines and len(line) >= rule.shortest:
                    break
    return lines


def makes_line(cards: Cards, cell: Cell, card: Card, rule: LineRule = BOOK_LINES) -> bool:
    """Whether `card` would be in a line if it lay on `cell`."""
    return fits(cards, cell, card, stretches_to_try(cards, cell, rule), rule)


def fits(cards: Cards, cell: Cell, card: Card, stretches: Iterable[Line], rule: LineRule) -> bool:
    """Whether `card` on `cell` would make a line of one of these stretches."""
    return any(rule([card if each == cell else cards[each] for each in cells]) for cells in stretches)


def stretches_to_try(cards: Cards, cell: Cell, rule: LineRule) -> Iterator[Line]:
    """If a card on `cell` is in any line, it is in one of these."""
    return _stretches_through(cards, cell, rule.shortest, rule.shortest if rule.parts_are_lines else SIDE)


def _stretches_through(cards: Cards, cell: Cell, shortest: int, longest: int) -> Iterator[Line]:
    """Neighbouring cells in a row, of which one is `cell` and all the others hold cards."""
    for back, forward in _SIDES[cell]:
        behind = tuple(takewhile(cards.__contains__, back[: longest - 1]))
        ahead = tuple(takewhile(cards.__contains__, forward[: longest - 1]))
        for before in range(len(behind) + 1):
            for after in range(max(0, shortest - 1 - before), min(len(ahead) + 1, longest - before)):
                yield (*reversed(behind[:before]), cell, *ahead[:after])


def lines_through(cards: Cards, cell: Cell, card: Card, rule: LineRule = BOOK_LINES) -> list[Line]:
    """The lines that `card` would be in if it lay on `cell`."""
    if not makes_line(cards, cell, card, rule):
        return []
    in_sight = {other: cards[other] for other in _STARS[cell] if other in cards} | {cell: card}
    return [line for line in lines_among(in_sight, rule) if cell in line]


class Gap(NamedTuple):
    """The cells `line` are a line once a card from one of `sources` is on `target`, whatever is there now."""

    line: Line
    target: Cell
    sources: tuple[Cell, ...]


def gaps_on(grid: Grid, rule: LineRule) -> Iterator[Gap]:
    """Every line that a shift could make on this board, now or once other cards have left, by target.

    A shifted card leaves at once, so these and the lines that stand are all that a game can come to.
    """
    cards = grid.cards()
    card_of = {card.face: card for card in cards.values()}
    cells_of = {face: [cell for cell, card in cards.items() if card.face == face] for face in card_of}
    for target in grid.cells():
        fitting: dict[Line, list[int]] = {}
        for line in _stretches_through(cards, target, rule.shortest, SIDE):
            # A card can fit a line only if it fits the part of it that was tried before.
            part = line[1:] if line[-1] == target else line[:-1]
            faces = fitting.get(part, card_of) if rule.parts_are_lines else card_of
            behind = [cards[cell] for cell in line if cell < target]
            ahead = [cards[cell] for cell in line if cell > target]
            fitting[line] = [face for face in faces if rule([*behind, card_of[face], *ahead])]
            if sources := [cell for face in fitting[line] for cell in cells_of[face] if cell not in line]:
                yield Gap(line, target, tuple(sorted(sources)))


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


def why_a_line(cards: Sequence[Card], rule: LineRule = BOOK_LINES) -> str:
    """What the cards of a line have in common: "three 3s", "four red", "run 4-5-6"."""
    kind, values = rule.kind_of(cards) or "other", "-".join(str(card.value) for card in cards)
    if kind == "value":
        return say("rules.line.value", count=len(cards), value=cards[0].value)
    if kind == "suit":
        return say("rules.line.suit", count=len(cards), suit=cards[0].suit)
    return say("rules.line.run" if kind == "run" else "rules.line.other", values=values)
