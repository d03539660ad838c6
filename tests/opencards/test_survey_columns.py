"""What a survey's rows hold on request, and surveys of players."""

import csv
import json
import shlex
from copy import deepcopy
from pathlib import Path
from statistics import mean

import pyarrow.parquet as pq
import pytest

import opencards
from opencards import stats
from opencards.surveys import survey as running
from opencards.surveys.report import command
from puzzles.games.plugins import load_rules
from solver.analysis import features
from tests.contract.sandbox import RULES

MINE = """\
import opencards

def Sum(position) -> int:
    return sum(card.value for card in position.grid.cards().values())

@opencards.register_feature
def remark(position):
    return "=1+1"

def first(view):
    return next(view.legal_moves())
"""


@pytest.fixture(autouse=True)
def _apart(monkeypatch, tmp_path):
    monkeypatch.setattr(features, "FEATURES", deepcopy(features.FEATURES))
    (tmp_path / "mine.py").write_text(MINE)


@pytest.mark.parametrize("shape", [{"game": 65, "size": "4x4", "cards": 13}, {"game": 52, "size": "8x3"}])
def test_rows_hold_the_deal_its_sequences_and_its_refutation(shape):
    survey = stats(deals=40, columns=["code", "sequences", "rule", "level"], **shape)
    rows = survey.rows().to_pylist()
    for row in rows:
        position, lost = opencards.parse(row["code"]), row["verdict"] == "unsolvable"
        assert position == survey.position(row)
        assert row["sequences"] == opencards.analyse(position).sequences
        if lost:
            explanation = opencards.explain(position)
            assert row["level"] == explanation.level
            assert (row["rule"], row["level"]) in [(step.rule, step.level) for step in explanation.steps]
        else:
            assert row["rule"] is row["level"] is None
    assert len({row["rule"] for row in rows}) > 2


def test_the_features_of_each_game():
    load_rules(RULES[0])
    codes = [
        "65:1R2R3R4R",
        "65:3R3G./..3B",
        "65:1R2R3R/5G..",
        "fours:1R2R3R",
        "52:10Y.10R.10B.10G.,stock=1Y1B1G1R",
    ]
    table = opencards.solve_many(codes, columns="features").to_pydict()
    assert table["standing_lines"] == [1, 0, 1, 0, None]
    assert table["fewest_ways"] == [4, 1, 0, 0, 1]
    assert table["astray"] == [None] * 4 + [3]


@pytest.mark.parametrize("jobs", [1, 2])
def test_own_functions_fill_columns_of_their_kind(jobs):
    def cards(position) -> int | None:
        return len(position.grid.cards()) or None

    wanted = {"count": cards, "half": lambda p: cards(p) // 2 or 0.5, "odd": lambda p: cards(p) % 2 == 1}
    rows = stats(65, 3, size="2x2", cards=[4, 1], columns=wanted, jobs=jobs).rows().select(list(wanted))
    assert list(map(str, rows.schema.types)) == ["int64", "double", "bool"]
    assert rows.to_pydict() == {"count": [4, 1] * 3, "half": [2, 0.5] * 3, "odd": [False, True] * 3}


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("sequence", "did you mean 'sequences'"),
        ("astray", "no column 'astray'"),
        ("deal", "always have the column deal.*ask for code"),
        ({"verdict": len}, "column verdict already"),
        ([lambda p: 1, lambda p: 2], "column lambda already"),
        ({"a,b": len}, "needs a name"),
        ({"odd": lambda p: 1 / 0}, r"line \d+: odd raised ZeroDivisionError.*at 65:"),
        ({"odd": lambda p: [1]}, r"odd gave \[1\], but its column holds float"),
        ({"odd": lambda p: "a" if p.grid.at[0].value > 4 else 1}, "odd gave"),
    ],
)
def test_a_bad_column_is_explained(columns, words):
    with pytest.raises(opencards.OptionError, match=words):
        stats(65, 20, size="2x2", columns=columns)


def test_columns_on_the_command_line(cli):
    flags = ["--size", "3x3", "--deals", 20, "--jobs", 2, "--csv", "rows.csv", "--out", "kept"]
    assert not cli("stats", "--rules", "mine.py", "--columns", "code,features,mine.py:Sum", *flags).exit_code
    with Path("rows.csv").open(newline="") as stream:
        for row in csv.DictReader(stream):
            cards = opencards.parse(row["code"]).grid.cards().values()
            assert (int(row["Sum"]), row["remark"]) == (sum(card.value for card in cards), "'=1+1")
    assert pq.read_table("kept/deals")["remark"].to_pylist() == ["=1+1"] * 20
    assert "needs --csv or --out" in cli("stats", "--columns", "code").stderr


def test_rows_stay_in_memory_while_they_are_few(monkeypatch, tmp_path):
    settings = {"game": 52, "deals": 30, "size": "8x2"}
    stored = stats(**settings, out=tmp_path / "kept").rows()
    assert stats(**settings).rows() == stored
    monkeypatch.setattr(running, "_KEPT_ROWS", 29)
    assert stats(**settings, keep_rows=True).rows() == stored
    with pytest.raises(opencards.OptionError, match="only its counts"):
        stats(**settings).rows()


def test_players_keep_the_figures_of_the_first_release():
    released = json.loads((Path(__file__).parents[1] / "data" / "player-stats-1.json").read_text())
    for settings, figures in released:
        assert opencards.player_stats(**settings).to_json().items() >= figures.items()


def test_a_blind_sweep_has_rows_and_a_report_and_its_command_repeats_it(cli):
    flags = ["--game", 52, "--size", "8x1,8x2", "--face", "stock", "--compare", "face=up", "--deals", 6]
    outputs = ["--out", "kept", "--csv", "rows.csv", "--report", "report.html", "--json"]
    data = json.loads(cli("stats", *flags, *outputs).stdout)
    survey = opencards.open_survey("kept")
    assert json.loads(json.dumps(survey.to_json())) == data
    assert json.loads(cli(*shlex.split(command(survey))[1:], "--json").stdout) == data
    with Path("rows.csv").open(newline="") as stream:
        rows = list(csv.DictReader(stream))
    for number, case in enumerate(data["cases"]):
        face = case["rules"].get("face", "up")
        alone = opencards.player_stats(52, ["random", "greedy"], deals=6, size=case["size"], face=face)
        assert alone.to_json() == case
        assert mean(int(row["score_greedy"]) for row in rows[number::4]) == alone.players["greedy"].mean
    assert "all-seeing" in Path("report.html").read_text()


@pytest.mark.parametrize(("game", "size"), [(65, "4x3"), (52, "8x2"), ("fours", "4x2"), ("pairs", "3x2")])
def test_players_of_open_games(game, size, tmp_path):
    for source in RULES:
        load_rules(source)
    players = ["bot", "careful", f"{tmp_path / 'mine.py'}:first"]
    survey = stats(game, 10, size=size, face="up", players=players, jobs=2)
    for row in survey.rows().to_pylist():
        position = survey.position(row)
        assert (
            row["best_score"] == row["bound_score"] == opencards.solve(position, best_score=True).best_score
        )
        assert row["won_bot"] == (row["verdict"] == "solvable") >= row["won_careful"]
        while position.outcome == "playing":
            position = position.play(next(position.legal_moves()))
        assert row["score_first"] == position.scores[0]


@pytest.mark.parametrize(
    ("game", "size", "face"), [(65, "4x3", "down"), (52, "8x2", "down"), (52, "8x2", "stock")]
)
def test_a_blind_survey_has_the_features_of_its_deals_face_up(game, size, face):
    settings = {"size": size, "columns": ["features", {"seen": lambda position: position.code}]}
    seen, blind = stats(game, 4, **settings), stats(game, 4, face=face, players=[], **settings)
    names = ["verdict", *seen.plan.more_columns]
    assert blind.rows().select(names) == seen.rows().select(names)


def test_players_on_given_deals_and_with_little_effort():
    codes = [opencards.deal(65, seed, size="5x5").code for seed in range(3)]
    survey = stats(codes=codes, face="down", players=["greedy"], effort=1e-9)
    assert all(0 <= row["bound_score"] <= row["best_score"] <= 25 for row in survey.rows().to_pylist())
    assert "greedy" in str(survey)
    with pytest.raises(opencards.OptionError, match="give face=up"):
        opencards.player_stats(65, ["careful"], deals=1)
