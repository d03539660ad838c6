"""Every engine against the known cases, the referee's exhaustive search, and each other."""

import json
from functools import cache
from itertools import islice
from operator import ne

import pytest

import opencards
from solver.engines.dfs import depth_first, loaded
from solver.engines.shortest import astar
from solver.kernels.deal import Technique
from solver.limits import WORK_PER_SECOND, Limits
from tests.support import DATA
from tests.support.agreement import tally
from tests.support.exhaustive import truth, verdict
from tests.support.positions import BEYOND_THE_KERNELS, position52, position65

CASES = [json.loads(line) for line in (DATA / "figures.jsonl").read_text().splitlines()]
ENGINES = ["dfs", "astar", "cpsat", "reference"]
SMALL = [position65(seed, most_cards=10) for seed in range(320)] + [
    position52(seed, 2) for seed in range(120)
]
# No game comes to these, but they can be written: cards in hand whose light homes are empty.
ODD = [
    "52:........,stock=,hand=1R10R1Y10Y1G10G1B10B",
    "52:10Y.10R.....,stock=1G1B,hand=1R1Y10G10B",
    "52:10Y.10B.10G...,stock=1R1Y1G,hand=10R1B",
    "52:10Y.10B.10G...,stock=1R1Y1G,hand=10R1B,chain=yes",
    "65:.",
    "65:3R",
]


def no_limits():
    return Limits(None, 64)


@pytest.mark.slow
@pytest.mark.parametrize("engine", [*ENGINES, "auto"])
def test_known_verdicts(engine):
    for case in CASES[1::3] if engine == "reference" else CASES:
        assert opencards.solve(opencards.parse(case["code"]), engine=engine).verdict == case["verdict"], case


def test_known_figures():
    for case in CASES:
        figures = opencards.analyse(opencards.parse(case["code"])).to_json()
        assert {key: figures[key] for key in case} == case | {"luck": pytest.approx(case["luck"], rel=1e-9)}


@pytest.mark.slow
def test_the_referee_gives_the_known_figures():
    for case in CASES[::3]:
        exact = truth(opencards.parse(case["code"]))
        assert (exact.sequences, exact.par) == (case["sequences"], case["par"])


@pytest.mark.slow
def test_the_small_positions_are_won_and_lost_under_every_mix():
    seen = {(each.game, *each.rules[: 3 if each.game == 65 else 1], verdict(each)) for each in SMALL}
    assert len(seen) >= 2 * 8 + 3


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_verdicts_match_exhaustive_search(engine):
    for position in SMALL + list(map(opencards.parse, ODD)):
        assert opencards.solve(position, engine=engine).verdict == verdict(position), position


@pytest.mark.slow
def test_figures_match_exhaustive_search():
    for position in SMALL + list(map(opencards.parse, ODD)):
        exact, analysis = truth(position), opencards.analyse(position)
        assert analysis.exact
        assert (analysis.sequences, analysis.par) == (exact.sequences, exact.par), position
        assert analysis.luck == pytest.approx(exact.luck, rel=1e-9)
        assert analysis.earliest_loss == min(exact.losses, default=None)
        assert analysis.latest_loss == max(exact.losses, default=None)
        assert analysis.unique == (len(exact.partitions) == 1 if position.game == 65 else None)
        after = [position.play(opening.move) for opening in analysis.openings]
        assert sorted(each.code for each in after) == sorted(
            position.play(m).code for m in position.legal_moves()
        )
        assert [opening.luck for opening in analysis.openings] == pytest.approx(
            [truth(each).luck for each in after]
        )
        assert analysis.winning_first_moves == sum(verdict(each) == "solvable" for each in after)


@pytest.mark.slow
def test_shortest_is_par_and_the_bound_never_passes_it():
    larger = [position65(seed, most_cards=16) for seed in range(100)] + [
        position52(seed, 3) for seed in range(60)
    ]
    for position in SMALL + larger:
        par = opencards.analyse(position).par
        if par is not None:
            result = opencards.solve(position, shortest=True)
            assert (len(result.moves), result.shortest) == (par, True), position
            # With one move to spare, a bound above par at any state of the best wins would lose them all.
            assert len(astar(position, no_limits(), to_beat=par + 1).moves) == par, position


@pytest.mark.slow
def test_the_three_engines_agree():
    assert tally(144) == {"solvable": 72, "unsolvable": 72}


@cache
def searched(techniques):
    """The verdict and the work for each of many positions."""
    positions = [
        *(position65(seed, most_cards=16) for seed in range(400)),
        *(position52(seed, 3) for seed in range(200)),
        *(opencards.deal(65, seed, size="5x4") for seed in range(20)),
    ]
    return [
        (workspace.search(no_limits()), int(workspace.budget["work"]))
        for workspace in (loaded(position, techniques) for position in positions)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("technique", [*Technique, Technique.ALL & ~Technique.TABLE], ids=str)
def test_each_technique_changes_the_work_and_no_verdict(technique):
    # With all the pruning, `chain` hardly ever turns back, and only then does LIGHT_FIRST matter.
    weak = Technique.ALL & ~(Technique.MATCHING | Technique.DEADLOCK)
    verdicts = [verdict for verdict, _ in searched(Technique.ALL)]
    changed = 0
    for others in Technique.ALL, weak:
        assert [verdict for verdict, _ in searched(others & ~technique)] == verdicts
        changed += sum(map(ne, searched(others), searched(others & ~technique)))
    assert changed >= 3


def test_exact_cover_agrees_on_deals_large_enough_to_reach_it():
    reached = 0
    for seed in range(240):
        options = {
            "removal": "forced" if seed % 2 else "optional",
            "crossing": "single" if seed % 4 < 2 else "all",
        }
        position = opencards.deal(
            65, seed, size="6x6", cards=22 - seed % 3 * 4, overlay=seed % 3 == 2, **options
        )
        plain = depth_first(position, no_limits(), Technique.ALL & ~Technique.COVER)
        result = opencards.solve(position, engine="dfs")
        assert result.verdict == plain.verdict, position
        reached += result.nodes != plain.nodes
    assert reached > 40


def test_pairing_shortens_losses_of_game_52_and_refutes_no_win():
    saved = 0
    for seed in range(900):
        options = {
            "size": f"8x{2 + seed % 4}",
            "end": ("hand", "stock")[seed % 5 == 0],
            "chain": seed % 50 == 1,
        }
        position = opencards.deal(52, seed, **options)
        for turn in range(seed % 3):
            moves = list(islice(position.legal_moves(), 9))
            position = position.play(moves[(seed + turn) % len(moves)])
        plain = depth_first(position, no_limits(), Technique.ALL & ~Technique.PAIRING)
        paired = depth_first(position, no_limits())
        assert paired.verdict == plain.verdict, position
        saved += paired.nodes < plain.nodes
    assert saved > 150


def test_a_full_table_only_forgets():
    for seed in range(100):
        position = opencards.deal(65, seed, size="5x4")
        assert depth_first(position, Limits(None, 1)).verdict == depth_first(position, no_limits()).verdict


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"crossing": "single"}, {"overlay": "yes"}])
def test_full_deals_of_game_65_are_won(options):
    assert {opencards.solve(opencards.deal(65, seed, **options)).verdict for seed in range(200)} == {
        "solvable"
    }


def test_every_start_of_game_52_is_won_with_chain():
    assert {opencards.solve(opencards.deal(52, seed, chain=True)).verdict for seed in range(100)} == {
        "solvable"
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", [16, 643, 1948])
def test_the_kernel_proves_the_hard_losses_of_a_full_board(seed):
    position = opencards.deal(65, seed, size="8x4", crossing="single")
    assert depth_first(position, Limits(None, 64, work=2 * WORK_PER_SECOND)).verdict == "unsolvable"


@pytest.mark.slow
def test_auto_closes_a_deal_that_the_kernel_leaves():
    result = opencards.solve(BEYOND_THE_KERNELS)
    assert (result.verdict, result.engine) == ("unsolvable", "cpsat")


def test_the_slowest_deals_are_beyond_a_brief_search():
    positions = list(map(opencards.parse, (DATA / "slowest.txt").read_text().split()))
    brief = Limits(None, 64, work=WORK_PER_SECOND // 50)
    assert {depth_first(position, brief).verdict for position in positions} == {"unknown"}
