"""Every move that a game of 65 could come to, in plain Python, for the constraint models.

They are found with the referee's lines and not the kernels' slots, so that the engines check each other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzles.board import Cell
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65, Position65
from puzzles.games.game65.variants import foreseen
from puzzles.lines import Cards, Cluster, Line, clusters, lines_among


class Candidate(NamedTuple):
    move: Move65
    cards: Cluster  # the cells of the cards that it removes
    blockers: list[Cluster]  # of each, one card must have left in an earlier move

    def is_blocked_on(self, board: Cluster) -> bool:
        return any(blocker <= board for blocker in self.blockers)


def candidates(position: Position65, single: bool) -> Iterator[Candidate]:
    cards, rule = position.grid.cards(), position.line_rule
    forced = position.rules.removal == "forced"
    standing, gaps, _ = foreseen(position)
    for take, blockers in _takes(standing, standing, single, forced):
        yield Candidate(Move65(None, None, take), take, blockers)
    # A line that holds a shorter one is broken whenever that is.
    shortest = [line for line in standing if len(line) == rule.shortest or not rule.parts_are_lines]
    no_shift_while = list(map(frozenset, shortest)) if forced else []
    shifts: dict[tuple[Cell, Cell], list[Line]] = defaultdict(list)
    for line, target, sources in gaps:
        for source in sources:
            shifts[target, source].append(line)
    for (target, source), through in sorted(shifts.items()):
        others = [] if forced else [line for line in standing if source not in line and target not in line]
        for take, blockers in _takes(through, through + others, single, forced):
            blockers += no_shift_while
            move, removed = Move65(source, target, take), take - {target} | {source}
            if target not in cards:
                yield Candidate(move, removed, blockers)
                continue
            yield Candidate(move, removed, [*blockers, frozenset([target])])
            if position.rules.overlay == "yes":
                yield Candidate(move, removed | {target}, blockers)


def _takes(
    starts: list[Line], lines: list[Line], single: bool, forced: bool
) -> Iterator[tuple[Cluster, list[Cluster]]]:
    """Each take, with what would enlarge it if removal is forced."""
    enlarging = lines if forced else []
    for take in map(frozenset, starts) if single else clusters(starts, lines):
        larger = [line for line in enlarging if (take.issubset(line) if single else take & set(line))]
        yield take, [frozenset(line) - take for line in larger if not take.issuperset(line)]


# --- Putting the turning of cards back into a line of removals of closed game 65.


def all_cards(position: Closed65) -> Cards:
    return position.grid.cards() | {cell: card for cell, card in position.down if card}


def with_turns(position: Closed65, removals: Iterable[Move65]) -> list[Turn | Move65]:
    cards, up = all_cards(position), set(position.grid.cards())
    down = cards.keys() - up
    moves: list[Turn | Move65] = []
    for removal in removals:
        fresh = removal.group & down
        lines = lines_among({cell: cards[cell] for cell in up | fresh}, position.line_rule)
        # Last comes the card that is shifted, or one without which no new line stands.
        last = fresh.intersection(*(line for line in lines if fresh.intersection(line)))
        order = sorted(fresh, key=lambda cell: (cell == removal.source, cell in last, cell))
        moves += [*map(Turn, order), removal]
        up -= removal.group
        down -= fresh
    return moves
