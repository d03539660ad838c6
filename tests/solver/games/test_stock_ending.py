"""Game 52 under `end=stock`: every engine, bound and rule of reasoning against the plain referee."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import opencards
from puzzles.games.game52.deductions import Checker52
from solver.engines.dfs import depth_first
from solver.games.game52.reasoning import Reasoner52
from solver.games.game52.workspace import as_closed
from solver.kernels.deal import Technique
from solver.limits import Limits
from solver.reasoning import reason
from tests.solver.games.test_closed_solving import check_best_scores, check_engines, check_verdicts
from tests.support.exhaustive import truth, verdict
from tests.support.hidden import game52
from tests.support.positions import position52
from tests.support.soundness52 import faults, pairings, varied

# 10G waits in the hand for c1, which only the last card clears.
HELD = "52:1R.10R1B10B1G1Y.,stock=10Y,hand=10G"
ODD = [
    HELD,
    "52:1R10Y.1B10B1G1Y10R,stock=,hand=10G",
    "52:1R10Y10G1B10B1G1Y10R,stock=",
    "52:10Y.10R.....,stock=1G1B,hand=1R1Y10G10B",
    "52:10Y.10B.10G...,stock=1R1G1Y,hand=10R1B",
    "52:10Y.10B.10G...,stock=1R1Y1G,hand=10R1B,chain=yes",
    "52:10B.10G1B.1G10Y1R,stock=10R,hand=1Y",
    # The model's best plan counts on a cell being refilled in the last turn.
    "52:10G.10B1B10R.10Y1R,stock=1G1Y,chain=yes",
    "52:10Y.10R.10G.10B1R,stock=1B1G1Y,chain=yes",
]


def ending_with_stock(position):
    return replace(position, rules=position.rules._replace(end="stock"))


@cache
def small():
    seeded = [ending_with_stock(position52(seed, 2)) for seed in range(240)]
    return seeded + [opencards.parse(code, end="stock") for code in ODD]


def test_play_stops_with_the_last_card_drawn():
    for face in "up", "stock":
        ends = []
        for end in "hand", "stock":
            position = opencards.parse(HELD, end=end, face=face)
            while moves := list(position.legal_moves()):
                position = position.play(moves[0])
            ends.append((position.outcome, position.scores))
        assert ends == [("solved", (8,)), ("lost", (7,))]
    with pytest.raises(opencards.IllegalMoveError, match="over"):
        position.play(position.parse_move({"card": "1G", "to": "c1"}))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["dfs", "astar", "cpsat", "reference"])
def test_verdicts_match_exhaustive_search(engine):
    for position in small():
        result = opencards.solve(position, engine=engine)
        assert result.verdict == verdict(position), position
        assert engine != "dfs" or opencards.verify(json.loads(json.dumps(result.to_json()))).valid, position
    assert len({(position.rules.chain, verdict(position)) for position in small()}) == 4


@pytest.mark.slow
def test_figures_match_exhaustive_search():
    for position in small():
        exact, analysis = truth(position), opencards.analyse(position)
        assert (analysis.sequences, analysis.par) == (exact.sequences, exact.par), position
        assert analysis.luck == pytest.approx(exact.luck, rel=1e-9)
        assert len(opencards.solve(position, shortest=True).moves) == (exact.par or 0)


def test_no_pruning_rule_changes_a_verdict():
    for position in (ending_with_stock(position52(seed, 3)) for seed in range(200)):
        mixes = [Technique.TABLE, Technique.ALL, *(Technique.ALL & ~each for each in Technique)]
        assert len({depth_first(position, Limits(None, 64), mix).verdict for mix in mixes}) == 1, position


def test_a_witness_says_that_the_last_turn_does_not_count():
    result = opencards.solve(opencards.parse(HELD, end="stock"))
    assert result.witness.kind == "stranded"
    assert "before the last turn" in result.reason
    assert not opencards.verify(result.to_json() | {"code": HELD}).valid


@pytest.mark.slow
@pytest.mark.parametrize("chain", ["no", "yes"])
def test_closed_verdicts_and_best_scores_match_exhaustive_search(chain):
    for face in "down", "stock":
        check_verdicts(game52(seed, face=face, chain=chain, end="stock") for seed in range(28))
    check_best_scores(game52(seed, chain=chain, end="stock") for seed in range(40))


def test_best_scores_of_written_positions():
    assert {check_engines(opencards.parse(code, end="stock")) for code in ODD} >= {0, 1}


def test_a_survey_has_the_verdicts_and_reasons_of_solve(tmp_path):
    survey = opencards.stats(52, 150, 3, size=["8x1", "8x3"], end="stock", compare="chain=yes", out=tmp_path)
    reasons = set()
    for row in survey.rows().to_pylist():
        result = opencards.solve(survey.cases[row["case"]].case.deal(row["seed"]))
        assert row["verdict"] == result.verdict
        if result.verdict == "unsolvable":
            assert row["reason"] == (result.witness.kind if result.witness else "search"), result.position
            reasons.add(row["reason"])
    assert reasons == {"search", "stranded", "crowded", "deadlock"}


@pytest.mark.slow
def test_reasoning_rules_out_no_win():
    rules, kinds = Counter(), Counter()
    for position in [*map(ending_with_stock, map(varied, range(70))), *small()[-60:]]:
        if (wins := pairings(position)) is not None:
            kinds[bool(wins)] += 1
            assert [*faults(position, wins, rules), *faults(as_closed(position), wins, rules)] == []
    assert min(kinds.values()) > 20
    assert rules["last_card"] > 5


@pytest.mark.slow
def test_the_ending_explains_every_small_loss_and_holds_under_no_other_rule():
    seen = set()
    for position in (each for each in small() if verdict(each) == "unsolvable"):
        chain = reason(Reasoner52(position))
        steps = [step.to_json("ru") for step in chain.steps]
        assert Checker52(position).check(steps).conclusion == "lost", position
        if verdict(usual := replace(position, rules=position.rules._replace(end="hand"))) == "solvable":
            assert Checker52(usual).check(steps).problem, position
            seen.update(step["rule"] for step in steps)
    assert seen >= {"last_card", "stock_out", "deadlock"}


@pytest.mark.parametrize("chain", ["no", "yes"])
def test_generated_puzzles_keep_the_ending(chain):
    (puzzle,) = opencards.generate(52, "medium", count=1, seed=1, method="luck", chain=chain, end="stock")
    assert puzzle.code.endswith("end=stock")
    assert puzzle.sequences == truth(puzzle.position).sequences
    assert opencards.verify(puzzle.to_json()).valid


@pytest.mark.parametrize("note", ["End game", "END", "End: 18:30", "The end: at last", "From start to end"])
def test_end_is_a_word_in_a_title(note):
    text = "game: 52\nstock: 1Y 1G\n10R . 10G 1B 10B . 10Y 1R"
    assert opencards.parse(f"{note}\n{text}") == opencards.parse(text)
    assert opencards.parse(f"{note}\nEnd: stock\n{text}").rules.end == "stock"
