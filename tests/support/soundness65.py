"""Holding the reasoning of game 65 to exact search.

Search lists every win. Each deduction that any rule offers, inside trials too, must spare every win that
agrees with what it needs. The conclusion must be the true one, and the checker must accept the steps.
"""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache

from generators.deals import empty_board
from puzzles.board import Cell
from puzzles.cards import BOTH_DECKS, Card
from puzzles.games.game65.deductions import Checker65
from puzzles.games.game65.referee import Position65
from puzzles.lines import BOOK_LINES, TRIPLES
from solver.advice.explanation import Explanation
from solver.analysis.state_graph import state_graph
from solver.games.game65.deductions import RULES, members
from solver.games.game65.reasoning import Reasoner65
from solver.limits import Limits
from solver.reasoning import CONTRADICTION, Deduction, Facts, reason
from tests.support.positions import MIXES_65, position65


class _Recorder(Reasoner65):
    """It asks every rule at every turn, not just the easiest."""

    def __init__(self, position: Position65) -> None:
        super().__init__(position)
        self.offered: set[Deduction] = set()

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        live = self.ways.all & ~known
        if level == 1 and all(holding & live for holding in self.ways.holding.values()):
            self.offered.update(
                each for rules in RULES.values() for rule in rules for each in rule(self.ways, live)
            )
        for deduction in super().deductions(known, level):
            self.offered.add(deduction)
            yield deduction


def sample(seed: int) -> Position65:
    """A third are random, and mostly lost. The rest are played backwards from a win, with options ignored."""
    if seed % 3 == 0:
        position = position65(seed, 12)
        assert isinstance(position, Position65)
        return position
    chance = random.Random(seed)
    board = empty_board(chance.choice(["4x3", "4x4", "5x3", "5x4", "5x5", "8x2"]))
    deck, cards = list(BOTH_DECKS), dict[Cell, Card]()
    for _ in range(chance.randint(2, 4)):
        free = [cell for cell in board.cells() if cell not in cards]
        if not (places := [line for line in TRIPLES if set(line) <= set(free)]):
            break
        line = chance.choice(places)
        while not BOOK_LINES(three := chance.sample(deck, 3)):
            pass
        cards.update(zip(line, three, strict=True))
        deck = [card for card in deck if card not in three]
        if (source := chance.choice(free)) not in line:
            cards[source] = cards.pop(chance.choice(line))
    return Position65.checked(board.changed(cards), {}, MIXES_65[seed % 8])


def every_win(start: Position65) -> set[frozenset[int]]:
    """How each win groups the cards, as bit masks of cells."""

    graph = state_graph(start, Limits(None, 200))
    assert graph is not None

    @cache
    def wins(state: int, cards: int) -> set[frozenset[int]]:
        found: set[frozenset[int]] = set() if cards else {frozenset()}
        for number, child in enumerate(graph.children_of(state)):
            if child >= 0:
                group = cards & sum(1 << cell for cell in graph.move(state, number).group)
                found.update(win | {group} for win in wins(child, cards ^ group))
        return found

    return wins(0, sum(1 << cell for cell in start.grid.cards()))


def audit(position: Position65) -> Counter[str]:
    """Counts of what was checked. A key that starts with "FAULT" is a fault."""
    reasoner, wins = _Recorder(position), every_win(position)
    chain = reason(reasoner, work=10**8)
    used = [
        sum(1 << reasoner.ways.groups.index(reasoner.ways.mask_of(members(group))) for group in win)
        for win in wins
    ]
    counts = Counter([chain.conclusion, f"{min(len(wins), 2)} wins"])
    for deduction in reasoner.offered.union(link.deduction for link in chain.path):
        counts[deduction.rule] += 1
        spared = [win for win in used if not win & deduction.needs]
        if any(deduction.adds == CONTRADICTION or win & deduction.adds for win in spared):
            counts[f"FAULT: {deduction.rule} in {position.code}"] += 1
    data = Explanation(position, chain, None).to_json("ru")
    found = Checker65(position).check(data["steps"], data["moves"])
    forced = frozenset(map(frozenset, data["forced"]))
    claims = {
        "a win struck out": not any(win & chain.known for win in used),
        "conclusion": {"lost": 0, "solved": 1, "several": 2}.get(chain.conclusion)
        in (None, min(len(wins), 2)),
        "moves": not chain.moves or chain.reasoner.position.replay(chain.moves)[-1].is_solved,
        "checker": found
        == (chain.conclusion if chain.complete else None, chain.level, None, forced, set(data["free"])),
    }
    return counts + Counter(f"FAULT: {name} in {position.code}" for name, true in claims.items() if not true)
