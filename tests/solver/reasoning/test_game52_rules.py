from collections import Counter
from itertools import islice, permutations

import pytest

from generators.deals import deal
from puzzles.games.game52.deductions import Checker52
from puzzles.games.game52.referee import Position52
from puzzles.language import translated
from puzzles.notation import parse_code
from solver.games.game52.reasoning import Reasoner52
from solver.games.game52.workspace import as_closed
from solver.reasoning import reason
from solver.solve import solve
from tests.support.soundness52 import faults, lost_deals, pairings, puzzles, soundness, varied

# For each rule: a position whose explanation uses it, and its first claim there.
EXAMPLES = {
    "no_lifter": ("52:.10B.20B.10R.10G/20G.20Y.20R.10Y.,stock=2R1Y1B2B1G1R2Y2G", {"astray": "b2"}),
    "only_lifter": (
        "52:.20R.10B.20G.20B/10Y.10G.10R.20Y.,stock=1G1B2Y2B1Y2R2G1R",
        {"lifter": "g2", "astray": "h2"},
    ),
    "no_card": ("52:10B.10G.10Y.10R.,stock=1B1R1G1Y", {"lifter": "d1"}),
    "only_card": ("52:10B.10G.10R.10Y.,stock=1G1R1Y1B", {"lifter": "f1", "astray": "e1"}),
    "idle": ("52:.10Y.10G.20B.10B/10R.20R.20G.20Y.,stock=1B2R1R1Y1G2B2G2Y", {"lifter": "a2"}),
    "no_spare": ("52:.20G.20Y.10R.20B/10B.10Y.20R.10G.,stock=1G1Y2R2B2Y2G1B1R", {"idle": []}),
    "too_few_lifters": (
        "52:10R.30B.30Y.10G./..2G10B20B20Y.20G/30G.30R.10Y.20R.,stock=3G1Y3B2B3R1R2Y1G3Y1B2R",
        {"idle": []},
    ),
    "last_card": ("52:10G.10Y.10R.10B.,stock=1B1Y1R1G,end=stock", {"lifter": "f1"}),
    "stock_out": ("52:10R1Y10G1B.1G10Y1R,stock=,hand=10B,end=stock", {}),
    "spoilt": ("52:10Y.10G.10R.10B.,stock=1Y1R1G1B", {"astray": "g1", "lifters": ["f1", "h1"]}),
    "too_early": (
        "52:.20Y.20G.10R2Y20R/10G10Y20B.10B1G.1R,stock=1Y2G2R2B1B",
        {"astray": "c1", "lifters": ["c2"]},
    ),
    "first_lift": ("52:10G.10R.10Y.10B.,stock=1B1R1Y1G,face=stock", {}),
    "deadlock": (
        "52:20R2Y2G20B2B20G.10R/1R10Y.1B10B10G20Y.,stock=1G,hand=1Y2R,chain=yes",
        {"astray": ["g1", "h2"], "lifters": ["h1", "g2"]},
    ),
    "too_late": (
        "52:2R....20G.20Y/20R.10Y1B10R10G20B.,stock=1R2G2B2Y1Y,hand=10B1G",
        {"astray": "c1", "lifters": ["g2"]},
    ),
    "costly": (
        "52:.10B.10R.20G.10G/10Y.20B.20Y.20R.,stock=2Y1B1G1Y1R2G2R2B",
        {"lifter": "g2", "astray": ["g1", "h2"]},
    ),
    "must_lift": ("52:10B.10G.10R.10Y.,stock=1G1R1Y1B", {"lifter": "f1", "astray": "e1"}),
    "crowded": (
        "52:4R40Y4G40B.40G.40R/30G.20Y3B30Y.10R./.20B.30B.20G.20R/10G.30R1B10B.10Y."
        ",stock=1R1Y1G2R2Y2G2B3R3Y3G4Y4B,chain=yes",
        {"astray": ["a1", "c1", "b2", "a3", "c3"], "lifters": ["b1", "a2", "c2", "b3"]},
    ),
    "few_cards": (
        "52:.30B.40R.40Y.20B/10B.20G.30Y.10R./.30R.30G.10Y.40B/20R.10G.20Y.40G."
        ",stock=4R4Y2G1G4B2Y2R3Y3B3R1B2B3G1R4G1Y",
        {"astray": ["a1", "b2", "c3"], "lifters": ["b1", "a2", "c2", "b3"]},
    ),
    "shared_lifters": (
        "52:.20G.20R20B10Y../10R.10G.20Y.10B1R,stock=1B2Y2G1G2R1Y,hand=2B",
        {"astray": ["e1", "g1", "f2"], "lifters": ["d1", "f1", "g2"]},
    ),
    "shared_cards": (
        "52:.20R.10B.20B.20G/10Y.10G.20Y.10R.,stock=1G2Y2G2R1Y1B2B1R",
        {"astray": ["a1", "b2"], "lifters": ["b1", "a2"]},
    ),
}


@pytest.mark.parametrize("rule", Checker52.LEVELS)
def test_each_rule_makes_a_step_that_no_other_makes(rule):
    code, claim = EXAMPLES[rule]
    reasoner = Reasoner52(position := parse_code(code))
    chain = reason(reasoner, level=3)
    link, step = next(pair for pair in zip(chain.links, chain.steps, strict=True) if pair[1].rule == rule)
    assert step.claim == claim
    needs, adds = link.deduction.needs, link.deduction.adds
    offered = (each for level in reasoner.LEVELS for each in reasoner.deductions(needs, level))
    assert {each.rule for each in offered if not adds & ~needs & ~each.adds} == {rule}
    assert Checker52(position).check([each.to_json() for each in chain.steps]).conclusion == chain.conclusion
    assert translated(step.text, "ru") != step.text


@pytest.mark.slow
def test_no_deduction_rules_out_a_win():
    kinds, rules, found = soundness(range(120))
    assert not found
    assert min(kinds["solvable"], kinds["mid-game"]) > 60
    assert {"spoilt", "too_early", "too_late", "costly", "must_lift", "shared_cards"} <= rules.keys()


def test_the_test_of_soundness_sees_a_win_ruled_out():
    position = next(puzzles(2))
    reordered = Position52(position.grid, position.stock[::-1], (), position.rules)
    assert any(faults(reordered, pairings(position), Counter()))


def referee_pairings(position):
    if position.is_solved:
        return {frozenset()}
    return {
        rest | set(zip([move.target, *(to for _, to in move.lifts)], dict(move.lifts), strict=False))
        for move in position.legal_moves()
        for rest in referee_pairings(position.play(move))
    }


def test_the_exact_pairings_are_the_referees():
    small = [position for position in map(varied, range(60)) if len(position.stock + position.hand) < 6]
    assert len(small) > 10
    assert all(pairings(position) == referee_pairings(position) for position in small)


@pytest.mark.slow
def test_lost_full_deals_get_short_explanations():
    chains = [reason(Reasoner52(position), level=4) for position in islice(lost_deals(), 41)]
    assert {chain.conclusion for chain in chains} == {"lost"}
    assert sorted(chain.length for chain in chains)[20] <= 10


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_a_puzzle_with_one_pairing_ends_in_its_win(ranks):
    for position in islice(puzzles(ranks), 5):
        chain = reason(Reasoner52(position), level=4)
        assert chain.conclusion == "solved"
        assert position.replay(chain.moves)[-1].is_solved
        assert pairings(position) == {frozenset(chain.settled.forced)}


def test_a_loss_with_the_stock_unseen_holds_for_every_order():
    position = parse_code("52:10G.10R.10Y.10B.,stock=1B1R1Y1G")
    unknown = parse_code("52:10G.10R.10Y.10B.,stock=xxxxxxxx,face=stock")
    assert reason(Reasoner52(unknown)).conclusion == "lost"
    for order in permutations(position.stock):
        assert solve(Position52(position.grid, order, (), position.rules)).verdict == "unsolvable"


def test_a_loss_that_rests_on_the_order_is_not_claimed_with_the_stock_unseen():
    position = parse_code(EXAMPLES["costly"][0])
    assert reason(Reasoner52(position)).complete
    assert not reason(Reasoner52(as_closed(position)), level=4).complete


def test_a_face_down_layout_is_refused():
    with pytest.raises(ValueError, match="face up"):
        Reasoner52(deal(52, 0, face="down"))
