"""What a survey counts, checked against `solve`, `analyse` and scipy."""

import csv
import json
import math
import re
import shlex
from collections import Counter

import numpy as np
import pytest
from scipy.stats import binomtest

import opencards
from opencards.surveys import chunks
from opencards.surveys.chunks import ROW, SOLVABLE, UNKNOWN, UNSOLVABLE
from opencards.surveys.counts import Comparison, percentages
from opencards.surveys.plan import Case
from opencards.surveys.report import command
from opencards.surveys.survey import stats
from solver.analysis.intervals import share_interval
from solver.games.game65.workspace import Space65
from solver.limits import Limits
from solver.solve import solve_within


def deal_of(row):
    """From the row alone."""
    rules = dict(field.split("=") for field in row["rules"].split(",") if field)
    return opencards.deal(
        int(row["game"]), int(row["seed"]), size=row["size"], cards=int(row["cards"]), **rules
    )


def assert_rows_are_those_of_solve(rows, position_of):
    for row in rows:
        result = solve_within(position_of(row), Limits(None, 1024))  # `solve` may search a second time.
        reason = result.witness.kind if result.witness else "search"
        assert (row["verdict"], row["nodes"], row["engine"]) == (result.verdict, result.nodes, result.engine)
        assert row["length"] == (len(result.moves) if result.verdict == "solvable" else None)
        assert row["reason"] == (reason if result.verdict == "unsolvable" else None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "reasons"),
    [
        (
            {"size": ["4x4", "3x3"], "cards": [9, 14, 16], "compare": ["removal=forced", "overlay=yes"]},
            {"search", "stranded", "deadlock", "no-move"},
        ),
        (
            {"size": "5x3", "crossing": "single", "compare": "removal=forced"},
            {"search", "stranded", "no-move"},
        ),
        ({"game": 52, "size": ["8x2", "8x5"], "compare": ["chain=yes", "suits=RRYYGGBB"]}, {"search"}),
        ({}, set()),
    ],
)
def test_each_row_gives_its_deal_back_and_agrees_with_solve(settings, reasons, tmp_path):
    survey = stats(deals=120, seed=3, out=tmp_path, **settings)
    rows = survey.rows().to_pylist()
    assert_rows_are_those_of_solve(rows, deal_of)
    assert {row["reason"] for row in rows} >= reasons
    for number, tally in enumerate(survey.cases):
        own = [row for row in rows if row["case"] == number]
        assert [row["deal"] for row in own] == list(range(120))
        assert tally.solvable == sum(row["verdict"] == "solvable" for row in own) == 120 - tally.unsolvable
        assert tally.mean_nodes == sum(row["nodes"] for row in own) / 120
        powers = (row["nodes"] and 2 ** int(math.log2(row["nodes"])) for row in own)
        assert tally.distributions["nodes"] == Counter(powers)
        for name in ("length", "reason"):
            assert tally.distributions[name] == Counter(row[name] for row in own if row[name] is not None)


def test_figures_are_those_of_analyse(tmp_path):
    survey = stats(65, 80, 1, size="4x4", cards=12, figures=True, out=tmp_path)
    found = []
    for row in survey.rows().to_pylist():
        analysis = opencards.analyse(deal_of(row))
        assert (row["par"], row["luck"] or 0, row["grade"]) == (analysis.par, analysis.luck, analysis.grade)
        found += [analysis] * (analysis.luck > 0)
    assert len(found) == survey.cases[0].counted > 10
    assert survey.distributions["par"] == Counter(each.par for each in found)
    assert survey.distributions["grade"] == Counter(each.grade for each in found)
    powers = (float(f"1e{math.floor(math.log10(each.luck))}") for each in found)
    assert survey.distributions["luck"] == Counter(powers)


def test_a_deal_too_large_to_count_has_no_figures():
    survey = stats(65, 2, figures=True, effort=0.01)
    assert (survey.solvable, survey.cases[0].counted) == (2, 0)
    assert "too large to count" in str(survey)


def test_what_the_kernel_leaves_is_solved_to_the_same_rows(monkeypatch, tmp_path):
    def rows(name):
        survey = stats(65, 60, 2, size="5x5", cards=16, removal="forced", out=tmp_path / name)
        return survey.cases[0].replayed, survey.rows().drop_columns("replayed")

    few, usual = rows("usual")
    monkeypatch.setattr(chunks, "_KERNEL_WORK", 0)
    many, handed_on = rows("handed on")
    assert handed_on == usual
    assert many > few


def test_the_sample_catches_a_kernel_that_deals_wrongly(monkeypatch):
    kernel = Space65.deal_into
    monkeypatch.setattr(Space65, "deal_into", lambda *given: kernel(*given[:2], given[2] + 1, *given[3:]))
    with pytest.raises(AssertionError, match="disagree"):
        stats(65, 1)


def test_undecided_deals_count_against_both_bounds():
    decided, hurried = (stats(65, 40, 1, size="4x4", cards=13, effort=effort) for effort in (10, 2e-5))
    assert hurried.unknown > decided.unknown == 0
    assert hurried.solvable <= decided.solvable and hurried.unsolvable <= decided.unsolvable
    low = binomtest(hurried.solvable, 40).proportion_ci().low
    high = binomtest(hurried.solvable + hurried.unknown, 40).proportion_ci().high
    assert hurried.interval == pytest.approx((low, high))


@pytest.mark.parametrize(
    ("wins", "deals"), [(0, 1), (1, 1), (0, 500), (7, 20), (142, 20_000), (999_997, 10**6), (10**6, 10**6)]
)
def test_intervals_match_scipy(wins, deals):
    expected = tuple(binomtest(wins, deals).proportion_ci(0.95, "exact"))
    assert share_interval(wins, 0, deals) == pytest.approx(expected, abs=1e-11)


def test_printed_bounds_are_rounded_outwards():
    assert percentages(0.00684, (0.006749, 0.006941)) == ("0.684%", "0.674% to 0.695%")


def test_a_comparison_counts_undecided_deals_against_both_bounds():
    pairs = {
        (UNSOLVABLE, SOLVABLE): 300,
        (SOLVABLE, UNSOLVABLE): 100,
        (UNKNOWN, SOLVABLE): 1,
        (UNSOLVABLE, UNKNOWN): 2,
        (UNKNOWN, UNKNOWN): 4,
        (UNKNOWN, UNSOLVABLE): 8,
        (SOLVABLE, UNKNOWN): 16,
        (SOLVABLE, SOLVABLE): 500,
        (UNSOLVABLE, UNSOLVABLE): 69,
    }
    rows = np.zeros((1000, 2), ROW)
    rows["verdict"] = list(Counter(pairs).elements())
    comparison = Comparison(*[Case(65, "8x8", 64, {})] * 2)
    comparison.add(*rows.T)
    bounds = {count: binomtest(count, 1000).proportion_ci(0.975) for count in (300, 307, 100, 128)}
    assert comparison.difference == 0.2
    expected = bounds[300].low - bounds[128].high, bounds[307].high - bounds[100].low
    assert comparison.interval == pytest.approx(expected)


def test_compared_rules_meet_the_same_deals():
    survey = stats(65, 400, 5, size=["4x4", "5x4"], cards=13, compare="removal=forced")
    for comparison, free, forced in zip(
        survey.comparisons, survey.cases[::2], survey.cases[1::2], strict=True
    ):
        # A win under forced removal is a win without it, so no deal can be gained.
        assert (comparison.gained, comparison.lost) == (0, free.solvable - forced.solvable)
        assert comparison.lost > 0


@pytest.mark.slow
@pytest.mark.parametrize(("size", "precision"), [("8x2", 0.02), ("8x8", 0.002)])
def test_precision_is_met_with_few_deals_to_spare(size, precision):
    survey = stats(52, seed=1, size=size, precision=precision)
    low, high = survey.interval
    assert 0.75 * precision < max(survey.share - low, high - survey.share) <= precision
    assert stats(52, seed=1, size=size, precision=precision, jobs=2) == survey


def test_surveys_with_other_seeds_share_no_deal(tmp_path):
    seeds = (0, 1, 2, 10**8 - 1, 10**8, 2**63, 2**64 - 1)
    surveys = [stats(65, 30, seed, out=tmp_path / str(seed)) for seed in seeds]
    assert len({deal_of(row) for survey in surveys for row in survey.rows().to_pylist()}) == 30 * len(seeds)


def test_a_file_of_codes(cli, tmp_path):
    positions = [opencards.deal(65, seed, size="4x4", cards=12) for seed in range(30)]
    positions += [opencards.deal(52, seed, size="8x2") for seed in range(10)]
    (tmp_path / "codes.txt").write_text("# a sample\n\n" + "\n".join(each.code for each in positions))
    survey = stats(codes="codes.txt", out="out", jobs=2)
    rows = survey.rows().to_pylist()
    assert [(row["line"], survey.position(row)) for row in rows] == list(enumerate(positions, 3))
    assert_rows_are_those_of_solve(rows, survey.position)
    (tmp_path / "codes.txt").write_text("\n".join(each.code for each in reversed(positions)))
    assert "other codes" in cli("stats", "--codes", "codes.txt", "--out", "out").stderr


def test_a_game_for_two_is_refused():
    with pytest.raises(opencards.OptionError, match="is for two"):
        stats(48, 5)


def test_json_and_csv(cli, tmp_path):
    done = cli(
        "stats", "--game", 52, "--size", "8x3", "--deals", 50, "--seed", 4, "--json", "--csv", "rows.csv"
    )
    data = json.loads(done.stdout)
    with (tmp_path / "rows.csv").open(newline="") as stream:
        verdicts = [(row["verdict"], opencards.solve(deal_of(row)).verdict) for row in csv.DictReader(stream)]
    wins = verdicts.count(("solvable", "solvable"))
    assert wins + verdicts.count(("unsolvable", "unsolvable")) == 50
    assert [data[key] for key in ("deals", "solvable", "unsolvable", "unknown")] == [50, wins, 50 - wins, 0]
    assert data["interval"] == pytest.approx(tuple(binomtest(wins, 50).proportion_ci()))
    assert done.exit_code == 0


@pytest.mark.parametrize(
    "settings",
    [
        {"size": ["3x3", "4x4"], "cards": [6, 9, 12], "deals": 20, "figures": True},
        {"size": ["3x3", "4x4"], "deals": 20, "removal": "forced", "compare": "removal=optional,overlay=yes"},
        {"size": "4x4", "deals": 20, "sweep": {"removal": ["forced", "optional"], "overlay": [False, True]}},
        {"game": 52, "size": "8x2", "precision": 0.1, "seed": 7, "effort": 2, "compare": {"chain": True}},
    ],
)
def test_the_command_in_the_report_repeats_the_survey(settings, cli):
    survey = stats(**settings)
    again = cli(*shlex.split(command(survey))[1:], "--json")
    assert json.loads(again.stdout) == json.loads(json.dumps(survey.to_json()))


@pytest.mark.slow
def test_the_report_is_self_contained_and_keeps_text_as_text(cli, tmp_path):
    codes = tmp_path / "a&b 'c'.txt"
    codes.write_text("\n".join(opencards.deal(65, seed, size="4x4", cards=12).code for seed in range(30)))
    cli("stats", "--codes", codes, "--figures", "--compare", "overlay=yes", "--report", "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "a&amp;b" in page and "a&b" not in page
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 7


def test_a_sweep_plots_each_size_against_the_cards():
    survey = stats(65, 50, size=["3x3", "4x4"], cards=range(3, 13))
    drawn = [bars.lines[0].get_xydata().tolist() for bars in survey.plots()["sweep"].axes[0].containers]
    points = [[each.case.cards, each.share] for each in survey.cases]
    assert drawn == [points[:7], points[7:]]


def test_a_grid_of_options_is_plotted_against_the_one_that_is_a_number():
    sweep = {"end": ["hand", "stock"], "at-home": [3, 0, 6]}
    survey = stats(52, 20, size="8x2", face="up", sweep=sweep, players=["random"], wins_only=True)
    shares, wins = (survey.plots()[name].axes[0] for name in ("share", "wins"))
    assert [(bars.get_label(), bars.lines[0].get_xydata().tolist()) for bars in shares.containers] == [
        (
            name,
            [
                [0, survey.cases[first + 1].share],
                [3, survey.cases[first].share],
                [6, survey.cases[first + 2].share],
            ],
        )
        for name, first in (("end=hand", 0), ("end=stock", 3))
    ]
    assert wins.get_xlabel() == "at-home"
    assert [bars.get_label() for bars in wins.containers][1:3] == [
        "end=stock, random",
        "end=hand, all-seeing",
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--deals 0", "number of deals"),
        ("--deals 5 --precision 1%", "only one"),
        ("--precision fine", "write it like"),
        ("--precision nan", "precision must be"),
        ("--precision 0", "precision must be"),
        ("--seed -1", "a seed is"),
        ("--effort 0", "effort must be"),
        ("--jobs 0", "number of jobs"),
        ("--jobs 2 --scheduler 127.0.0.1:1", "only one"),
        ("--scheduler tpc://127.0.0.1:8786", "the scheduler cannot be at"),
        ("--scheduler 127.0.0.1", "the scheduler cannot be at"),
        ("--scheduler=", "the scheduler cannot be at"),
        ("--size 4x4,9x9", "'9x9'"),
        ("--size 4x4 --cards 12-17", "17 cards do not fit"),
        ("--cards 9-3", "'9-3'"),
        ("--game 52 --size 5x5", "8 files"),
        ("--sweep removal", "one option and its values"),
        ("--sweep removal=forced,overlay=yes", "one option and its values"),
        ("--game 52 --sweep at-home=5-2", "0 to 32"),
        ("--sweep removal=forced,forced", "comes twice"),
        ("--compare forced", "name=value"),
        ("--compare removl=forced", "did you mean 'removal'"),
        ("--compare chain=yes", "belongs to game 52"),
        ("--compare removal=optional", "comes twice"),
        ("--codes bad.txt", "bad.txt, line 2: row 1: unknown card"),
        ("--codes bad.txt --game 52", "line 1: the survey is of game 52"),
        ("--codes bad.txt --seed 1", "leave out"),
        ("--codes closed.txt", "line 1: a survey is of the open solitaires"),
        ("--codes empty.txt", "no codes"),
        ("--codes missing.txt", "No such file"),
        ("--out .", "new or empty"),
        ("--out bad.txt", "new or empty"),
        ("--report missing/report.html", "No such file"),
        ("--open .", "not a survey's folder"),
        ("--open . --deals 5", "cannot go with --deals"),
    ],
)
def test_bad_input_is_explained(flags, message, cli, tmp_path):
    (tmp_path / "bad.txt").write_text("65:1R1G1B\n65:9R\n")
    (tmp_path / "closed.txt").write_text("65:x1Rx1Gx1B,face=down")
    (tmp_path / "empty.txt").touch()
    done = cli("stats", *flags.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_sweep_takes_ranges(cli):
    flags = "--game 52 --size 8x2 --deals 5 --sweep at-home=1-5:2,8 --json"
    cases = json.loads(cli("stats", *flags.split()).stdout)["cases"]
    assert [case["rules"]["at-home"] for case in cases] == ["1", "3", "5", "8"]


def test_a_sweep_of_options_tries_every_mix(cli):
    flags = "--size 4x4 --cards 13 --deals 200 --sweep removal=optional,forced --sweep overlay=no,yes --json"
    cases = json.loads(cli("stats", *flags.split()).stdout)["cases"]
    assert [case["solvable"] for case in cases] == [
        stats(65, 200, size="4x4", cards=13, removal=removal, overlay=overlay).solvable
        for removal in ("optional", "forced")
        for overlay in (False, True)
    ]


@pytest.mark.parametrize("name", ["codes.txt", "mine.py", "out/survey.json", "out/deals/0000000000.parquet"])
def test_no_output_replaces_what_the_survey_came_from(name, cli, tmp_path):
    (tmp_path / "codes.txt").write_text("65:1R1G1B")
    (tmp_path / "mine.py").write_text("def one(position): return 1")
    survey = stats(codes="codes.txt", columns="mine.py:one", out="out")
    before = (tmp_path / name).read_bytes()
    for save in (survey.save_csv, survey.save_report):
        with pytest.raises(opencards.OptionError, match=re.escape(name)):
            save(name)
    flags = ["--codes", "codes.txt", "--columns", "mine.py:one", "--out", "out"]
    done = cli("stats", *flags, "--csv", name)
    assert (done.exit_code, done.stdout, (tmp_path / name).read_bytes()) == (2, "", before)


@pytest.mark.parametrize(("text", "start"), [("plain", b'"de'), ("туз", b"\xef\xbb\xbf")])
def test_csv_has_a_mark_for_excel_only_where_it_needs_one(text, start, tmp_path):
    stats(65, 2, size="2x2", columns={"note": lambda _: text}).save_csv(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes().startswith(start)
