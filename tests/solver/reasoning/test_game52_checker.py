import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from itertools import islice

import pytest

from generators.deals import deal
from puzzles.board import CELL_NAMES, NEIGHBOURS, cell_names
from puzzles.errors import InputError
from puzzles.games.game52.deductions import Checker52
from solver.games.game52.reasoning import Reasoner52
from solver.games.game52.workspace import as_closed
from solver.reasoning import reason
from tests.support.soundness52 import lost_deals, pairings, puzzles, varied


@pytest.fixture(scope="module")
def proofs():
    positions = [*islice(lost_deals(), 1, 9), *islice(puzzles(2), 6)]
    chains = [reason(Reasoner52(position)) for position in positions]
    return [
        (Checker52(chain.reasoner.position), [step.to_json(None) for step in chain.steps]) for chain in chains
    ]


def test_a_dropped_step_leaves_nothing_established(proofs):
    for checker, steps in proofs:
        assert checker.check(steps).conclusion
        for index in range(len(steps)):
            assert checker.check(steps[:index] + steps[index + 1 :]).conclusion is None


@pytest.mark.parametrize(
    "change",
    [
        lambda step: step["cells"].append("a1"),
        lambda step: step.update(rule="no_lifter" if step["rule"] == "deadlock" else "deadlock"),
        lambda step: step.update(claim={}),
        lambda step: step.update(claim=dict.fromkeys(step["claim"], "z9")),
        lambda step: step.update(claim={key: [[7], None] for key in step["claim"]}),
    ],
)
def test_a_changed_step_is_reported_by_its_number(proofs, change):
    for checker, steps in proofs:
        for index in range(len(steps)):
            changed = deepcopy(steps)
            change(changed[index])
            assert checker.check(changed).problem.startswith(f"step {index + 1}: ")


@pytest.mark.parametrize("options", [{"chain": "yes"}, {"face": "stock"}])
def test_rules_about_time_are_refused_where_cells_have_none(options):
    steps = [step.to_json() for step in reason(Reasoner52(deal(52, 4))).steps]
    assert "no time" in Checker52(deal(52, 4, **options)).check(steps).problem


def test_the_moves_of_a_solution_must_win():
    chain = reason(Reasoner52(position := next(puzzles(2))))
    steps, moves = [step.to_json() for step in chain.steps], [move.to_json() for move in chain.moves]
    assert Checker52(position).check(steps, moves).conclusion == "solved"
    assert Checker52(position).check(steps, moves[:-1]).problem == "the moves do not win"


def random_claim(checker, known, chance):
    """Plausible enough to be accepted now and then, under any rule."""
    lifter, card = chance.choice(sorted(known.pairs))
    cards = known.cards_of(lifter) if chance.random() < 0.3 else card
    near = chance.choice([card, checker.homes.dark[checker.faces[card]]])
    lifters = known.lifters_of(*cards) if cards != card else checker.lifters.intersection(NEIGHBOURS[near])
    return {
        "lifter": CELL_NAMES[chance.choice([lifter, *sorted(checker.lifters)[:1]])],
        "astray": CELL_NAMES[card] if cards == card else cell_names(cards),
        "lifters": [CELL_NAMES[cell] for cell in sorted(lifters) if chance.random() < 0.7],
        "idle": [cell_names(group) for group in sorted(known.idle, key=sorted) if chance.random() < 0.7],
    }


def test_no_claim_that_it_accepts_rules_out_a_win(seeds=range(1, 60), tries=400):
    accepted = Counter()
    for seed in seeds:
        chance, position = random.Random(seed), varied(seed)
        if not (wins := pairings(position)) or not position.astray():
            continue
        checker = Checker52(as_closed(position) if seed % 8 == 0 else position)
        # Suppose part of one win, so that more rules apply.
        win, known = chance.choice(sorted(wins, key=sorted)), checker.start()
        used = {lifter for lifter, _ in win}
        known = known.without(pair for pair in sorted(known.pairs - win) if chance.random() < 0.3)
        known = known.needing(lifter for lifter in sorted(used) if chance.random() < 0.3)
        for rule in chance.choices(list(checker.LEVELS), k=tries):
            with suppress(InputError):
                known, _ = checker.apply(known, rule, random_claim(checker, known, chance))
                accepted[rule] += 1
                assert known is not None, (position.code, rule)
                assert win <= known.pairs and known.needed <= used, (position.code, rule)
                assert all(group - used for group in known.idle), (position.code, rule)
    assert {"only_lifter", "too_early", "must_lift", "costly", "no_spare"} <= accepted.keys()
