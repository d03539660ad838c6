"""Verdicts of the closed games, and best scores, against exhaustive search by the referee."""

import json
from collections import Counter

import pytest

import opencards
from puzzles.games.game52.referee import Move52
from solver.analysis.best_score import with_best_score
from solver.engines.cpsat import cpsat
from solver.engines.dfs import least_shortfall
from solver.engines.findings import ANY_PLAY, Findings
from solver.kernels.deal import Technique
from solver.limits import Limits
from solver.result import Result
from solver.solve import solve_within
from tests.support.hidden import RULES65, closed65, game52, open65, true_shortfall

PRUNING = (Technique.TABLE, Technique.LINES_FIRST, Technique.MATCHING, Technique.LIGHT_FIRST)


def limits(**more):
    return Limits(None, 256, **more)


def check_engines(position):
    """Both engines, and the kernel without each of its shortcuts, find the true shortfall."""
    truth = true_shortfall(position)
    kernels = [Technique.ALL, Technique.ORDERING, *(Technique.ALL & ~each for each in PRUNING)]
    findings = [least_shortfall(position, Findings(ANY_PLAY), limits(), each) for each in kernels]
    findings.append(cpsat(position, limits(), Findings(ANY_PLAY)))
    for found in findings:
        assert (found.best, found.floor) == (truth, truth), (position, found)
    for found in findings[0], findings[-1]:
        assert position.replay(found.moves)[-1].shortfall == truth, position
    return truth


@pytest.mark.slow
@pytest.mark.parametrize("technique", PRUNING, ids=str)
def test_each_shortcut_changes_the_search(technique):
    positions = [opencards.deal(65, seed, size="4x4") for seed in range(20)]
    positions += [game52(seed, chain=chain) for seed in range(60) for chain in ("no", "yes")]

    def nodes(techniques):
        return [
            least_shortfall(position, Findings(ANY_PLAY), limits(), techniques).nodes
            for position in positions
        ]

    # The matching is so strong on small boards that it leaves the others nothing to do.
    others = Technique.ALL & ~Technique.MATCHING | technique
    assert nodes(others) != nodes(others & ~technique)


def check_verdicts(positions):
    verdicts = Counter()
    for position in positions:
        result = opencards.solve(position)
        assert result.verdict == ("unsolvable" if check_engines(position) else "solvable"), position
        assert opencards.verify(result).valid, position
        verdicts[result.verdict] += 1
    assert len(verdicts) == 2, verdicts


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES65, ids="-".join)
def test_closed_65_matches_exhaustive_search(rules):
    check_verdicts(closed65(seed, rules) for seed in range(27))


@pytest.mark.slow
@pytest.mark.parametrize("face", ["down", "stock"])
@pytest.mark.parametrize("chain", ["no", "yes"])
def test_closed_52_matches_exhaustive_search(face, chain):
    check_verdicts(game52(seed, face=face, chain=chain) for seed in range(36))


def check_best_scores(positions):
    shortfalls = set()
    for position in positions:
        shortfalls.add(truth := check_engines(position))
        result = opencards.solve(position, best_score=True)
        assert (result.best_score, result.best_score_proved) == (position.score_at(truth), True)
        assert opencards.verify(json.loads(json.dumps(result.to_json()))).valid, position
    assert len(shortfalls) > 2


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES65, ids="-".join)
def test_best_scores_of_65_match_exhaustive_search(rules):
    dealt = [
        opencards.deal(65, seed, size="4x3", cards=11 - seed // 2, **rules._asdict()) for seed in range(8)
    ]
    check_best_scores([*dealt, *(open65(seed, rules) for seed in range(9))])


@pytest.mark.slow
@pytest.mark.parametrize("chain", ["no", "yes"])
def test_best_scores_of_52_match_exhaustive_search(chain):
    check_best_scores(game52(seed, chain=chain) for seed in range(60))


def test_turning_a_card_can_force_a_take_that_loses():
    # Face up, 1R goes to d1 and takes the row with it. Face down, the other three go as soon as they show.
    assert opencards.solve(opencards.parse("65:1R.../2R5R7R.,removal=optional")).verdict == "solvable"
    assert opencards.solve(opencards.parse("65:x1R.../x2Rx5Rx7R.,removal=optional")).verdict == "solvable"
    assert opencards.solve(opencards.parse("65:x1R.../x2Rx5Rx7R.")).verdict == "unsolvable"


def test_with_optional_removal_a_closed_deal_has_the_open_verdict():
    verdicts = [
        [
            opencards.solve(opencards.deal(65, seed, size="4x4", removal="optional", face=face)).verdict
            for seed in range(40)
        ]
        for face in ("up", "down")
    ]
    assert verdicts[0] == verdicts[1]
    assert set(verdicts[0]) == {"solvable", "unsolvable"}


@pytest.mark.parametrize("rules", RULES65, ids="-".join)
def test_full_closed_deals_of_65_are_won(rules):
    for seed in range(3):
        position = opencards.deal(65, seed, face="down", **rules._asdict())
        assert position.replay(opencards.solve(position).moves)[-1].is_solved


def test_a_win_of_closed_52_is_whole_turns():
    result = opencards.solve(opencards.deal(52, 1, face="down", chain="yes"))
    assert result.verdict == "solvable"
    assert all(isinstance(move, Move52) for move in result.moves)


def test_a_limit_gives_unknown():
    result = solve_within(opencards.deal(65, 1, face="down"), limits(work=1))
    assert (result.verdict, result.limit, result.moves) == ("unknown", "work", ())
    assert opencards.verify(result).valid


def test_solve_points_to_hint_when_there_is_no_verdict():
    for position in opencards.deal(65, 1, face="down").view(), opencards.deal(65, 1, players="2"):
        with pytest.raises(opencards.InputError, match="use hint"):
            opencards.solve(position)


@pytest.mark.parametrize(("claimed_by", "prover"), [("dfs", "cpsat"), ("cpsat", "dfs")])
@pytest.mark.parametrize("code", ["65:x3Rx3G./..x3B", opencards.deal(52, 1, face="down", chain="yes").code])
def test_verify_refutes_a_false_loss_with_the_other_engine(code, claimed_by, prover):
    report = opencards.verify({"code": code, "verdict": "unsolvable", "engine": claimed_by})
    assert report.problems == [f"the verdict is unsolvable, but {prover} finds a win"]


LOST = [opencards.deal(52, 7), opencards.deal(65, 0, size="4x4")]


@pytest.mark.parametrize("position", LOST, ids=["52", "65"])
def test_a_limit_leaves_a_finished_play_and_a_true_bound(position):
    best = opencards.solve(position, best_score=True).best_score
    result = with_best_score(solve_within(position, limits()), limits(work=1))
    assert position.replay(result.best_moves)[-1].outcome == "lost"
    assert not result.best_score_proved
    scores = result.best_score_bound, best, result.best_score
    assert [abs(each - position.perfect_score) for each in scores] == sorted(
        abs(each - position.perfect_score) for each in scores
    )
    assert "the work limit was reached" in result.headline
    record = result.to_json()
    assert opencards.verify(record).valid
    del record["best_score_bound"]
    assert not opencards.verify(record).valid


def test_verify_refutes_a_best_score_that_can_be_beaten():
    position = LOST[0]
    record = with_best_score(solve_within(position, limits()), limits(work=1)).to_json()
    record |= {"best_score_proved": True, "best_score_bound": record["best_score"]}
    assert "finds a play that scores" in opencards.verify(record).problems[0]


@pytest.mark.parametrize(
    "change",
    [
        {"best_score": 2},
        {"best_score": "3"},
        {"best_moves": []},
        {"best_moves": None},
        {"best_moves": [3]},
        {"best_score_proved": "yes"},
        {"best_score_bound": 1},
    ],
    ids=str,
)
def test_verify_refuses_a_changed_best_score(change):
    assert opencards.verify(opencards.solve(LOST[1], best_score=True).to_json() | change).problems


def test_the_best_score_settles_an_unknown_verdict():
    for position, verdict in (
        (opencards.deal(65, 2, size="4x4"), "unsolvable"),
        (opencards.deal(65, 1), "solvable"),
    ):
        unknown = Result(position, "unknown", (), None, "time", "dfs", 0, 0.0)
        result = with_best_score(unknown, limits())
        assert result.verdict == verdict
        assert opencards.verify(result).valid


def test_the_best_play_as_json_and_words(cli):
    code = "65:3R3G./5B.3B"
    run = cli("solve", "--best-score", "--json", code)
    assert (run.exit_code, json.loads(run.stdout)["best_score"]) == (1, 1)
    headline, step = str(opencards.solve(opencards.parse(code), best_score=True)).splitlines()
    assert headline.endswith("the best score is 1 card left")
    assert step.startswith("1. 3B c1 -> c2")
