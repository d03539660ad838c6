"""Holding the reasoning of game 52 to exact search."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import cast

from generators.deals import deal
from puzzles.board import Cell
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.deductions import Checker52
from puzzles.games.game52.referee import Position52
from solver.analysis.state_graph import state_graph
from solver.games.game52.reasoning import Reasoner52
from solver.games.game52.workspace import as_closed
from solver.limits import Limits
from solver.reasoning import Chain, Deduction, Facts, reason
from solver.solve import solve
from tests.support.positions import position52

Pairing = frozenset[tuple[Cell, Cell]]  # each lifter with the cell that it lifts

_MOST_STATES = 20_000


def pairings(position: Position52) -> set[Pairing] | None:
    """The pairings of all the wins, by exact search; or None if there are too many states to list."""
    graph = state_graph(position, Limits(None, 100))
    if graph is None or len(graph.states) > _MOST_STATES:
        return None

    @cache
    def after(state: int) -> set[Pairing]:
        found: set[Pairing] = set() if graph.distances[state] else {frozenset()}
        for number, child in enumerate(graph.children_of(state)):
            if child >= 0 and (rests := after(child)):
                move = graph.move(state, number)
                landings = [move.target, *(lift.target for lift in move.lifts)]
                made = set(zip(landings, (lift.source for lift in move.lifts), strict=False))
                found.update(rest | made for rest in rests)
        return found

    return after(0)


def varied(seed: int) -> Position52:
    """Any options and size. Four in five are drawn until solvable, and may be played part of the way."""
    chance = random.Random(seed)
    most_ranks = chance.choice([2, 3] if seed % 3 == 0 else [2, 3, 4, 5, 8])  # `chain` has too many wins
    for again in count(seed, 3_000_000):
        position = cast(Position52, position52(again, most_ranks))
        if seed % 7 == 0:
            position = hand_written(position, chance)
        if seed % 5 == 0:
            return position
        if (result := solve(position)).verdict == "solvable":
            return position.replay(result.moves[: chance.choice([0, chance.randint(0, len(result.moves))])])[
                -1
            ]
    raise AssertionError


def hand_written(position: Position52, chance: random.Random) -> Position52:
    """Some cards go from the stock or the board to the hand, or from the stock to a home, as in no game."""
    for _ in range(chance.randint(1, 4)):
        if position.stock and chance.random() < 0.6:
            card = chance.choice(position.stock)
            position = replace(position, stock=tuple(other for other in position.stock if other != card))
            position = position.with_card(card, chance.choice([None, *position.places_for(card)]))
        elif cards := list(position.grid.cards().items()):
            cell, card = chance.choice(cards)
            position = position.with_card(card, None, cell)
    return position


class _Recorder(Reasoner52):
    def __init__(self, position: Position52 | Closed52) -> None:
        super().__init__(position)
        self.offered: set[tuple[str, Facts, Facts]] = set()

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        for deduction in super().deductions(known, level):
            assert not deduction.needs & ~known, deduction
            self.offered.add((deduction.rule, deduction.needs, deduction.adds))
            yield deduction

    def true_of(self, pairing: Pairing) -> Facts:
        pairs, used = self.pairs, {lifter for lifter, _ in pairing}
        struck = sum(pairs.all_struck[card] - pairs.struck[card][lifter] for lifter, card in pairing)
        idle = sum(fact for group, fact in pairs.groups.items() if group - used)
        return struck | idle | sum(pairs.needed[lifter] for lifter in used)


def faults(position: Position52 | Closed52, wins: set[Pairing], rules: Counter[str]) -> Iterator[str]:
    """Where reasoning disagrees with these wins, or with the checker. `rules` counts what a win put to test.

    Every deduction on offer is held to every win, taken or not: in the chain, in its trials, and under
    random parts of what is true of a win.
    """
    reasoner, chance = _Recorder(position), random.Random(position.code)
    chain = reason(reasoner, level=reasoner.TRIAL_LEVEL, work=100_000)
    reasoner.allowance = 10**9
    ordered = sorted(wins, key=sorted)
    for win in chance.choices(ordered, k=4) if wins else ():
        known = reasoner.true_of(win) & chance.getrandbits(300)
        for level in reasoner.LEVELS:
            list(reasoner.deductions(known, level))
    for win in ordered:
        false = ~reasoner.true_of(win)
        if chain.known & false:
            yield f"{position.code}: the chain rules out a win"
        for rule, needs, adds in reasoner.offered:
            if not needs & false:
                rules[rule] += 1
                if adds & false:
                    yield f"{position.code}: {rule} rules out a win"
    if chain.conclusion == "solved" and len(wins) != 1:
        yield f"{position.code}: solved, with {len(wins)} pairings"
    if problem := rejected(chain):
        yield f"{position.code}: {problem}"


def rejected(chain: Chain) -> str | None:
    position = cast(Position52 | Closed52, chain.reasoner.position)
    steps, moves = [step.to_json() for step in chain.steps], [move.to_json() for move in chain.moves]
    found = Checker52(position).check(steps, moves if chain.conclusion == "solved" else None)
    if chain.complete and (found.conclusion, found.level) != (chain.conclusion, chain.level):
        return f"the checker finds {found}"
    return found.problem


def soundness(seeds: Iterable[int]) -> tuple[Counter[str], Counter[str], list[str]]:
    """The kinds of position, the rules tested, and the faults. Each is also tried with its stock unseen."""
    kinds: Counter[str] = Counter()
    rules: Counter[str] = Counter()
    found: list[str] = []
    for position in map(varied, seeds):
        if (wins := pairings(position)) is None:
            kinds["too large"] += 1
            continue
        kinds["solvable" if wins else "lost"] += 1
        kinds["mid-game"] += len(position.stock) < 4 * position.grid.ranks
        found += [*faults(position, wins, rules), *faults(as_closed(position), wins, rules)]
    return kinds, rules, found


def lost_deals() -> Iterator[Position52]:
    deals = (cast(Position52, deal(52, seed)) for seed in count())
    return (position for position in deals if solve(position).verdict == "unsolvable")


def puzzles(ranks: int) -> Iterator[Position52]:
    """The seeded deals that have one pairing."""
    deals = (cast(Position52, deal(52, seed, size=(8, ranks))) for seed in count())
    solvable = (position for position in deals if solve(position).verdict == "solvable")
    return (position for position in solvable if len(pairings(position) or ()) == 1)
