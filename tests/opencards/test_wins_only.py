"""Surveys that count only the players' wins, and surveys that another release's bot has played."""

import json
import shutil

import pytest

from opencards import OptionError, deal, open_survey, solve, stats
from tests.support import DATA


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"game": 52, "size": "8x2", "by_the_book": True, "at_home": 1, "players": ["bot", "random"]},
        {"game": 65, "size": "4x4", "cards": 15, "face": "up", "players": ["greedy"]},
    ],
    ids=str,
)
def test_the_wins_are_those_of_a_survey_with_scores(settings):
    quick, full = (stats(deals=30, wins_only=wins_only, **settings) for wins_only in (True, False))
    names = ["verdict", *(f"won_{name}" for name in settings["players"])]
    assert quick.rows().select(names) == full.rows().select(names)
    assert 0 < quick.cases[0].players[settings["players"][-1]].wins < quick.solvable


@pytest.mark.parametrize("rules", [{"end": "stock"}, {"end": "stock", "chain": "yes"}, {}], ids=str)
def test_the_open_search_gives_the_closed_game_s_verdicts(rules):
    rules = {"size": "8x2", "face": "stock", **rules}
    rows = stats(52, 40, players=["random"], wins_only=True, **rules).rows().to_pydict()
    assert rows["verdict"] == [solve(deal(52, seed, **rules)).verdict for seed in rows["seed"]]


def test_the_scores_are_null(cli, tmp_path):
    flags = ["stats", "--game", "52", "--size", "8x1", "--by-the-book", "--wins-only"]
    data = json.loads(cli(*flags, "--deals", "9", "--json", "--out", "kept", "--report", "r.html").stdout)
    for row in (data["solver"], *data["players"]):
        assert (row["mean_score"], row["score_interval"]) == (None, None)
        assert row["wins"] > 0
    assert open_survey(tmp_path / "kept").rows()["score_bot"].null_count == 9
    assert "--wins-only" in (tmp_path / "r.html").read_text("utf-8")
    assert "cards home" not in cli("stats", "--open", "kept").stdout


@pytest.mark.slow
def test_dask_resumes_the_book_s_game_to_the_same_rows(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"game": 52, "deals": 60, "by_the_book": True, "at_home": 3, "wins_only": True}
    whole = stats(**settings, out=tmp_path)
    rows = whole.rows()
    sorted(tmp_path.glob("deals/*"))[-1].unlink()
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert stats(**settings, out=tmp_path, scheduler=cluster.scheduler_address).rows() == rows
    assert whole.solvable


def test_there_must_be_players():
    with pytest.raises(OptionError, match="this survey has none"):
        stats(52, 5, wins_only=True)


def test_the_kept_sample_of_format_3_opens_and_resumes(tmp_path):
    sample = open_survey(DATA / "survey-3")
    shutil.copytree(sample.folder, tmp_path / "copy")
    sorted((tmp_path / "copy" / "deals").iterdir())[-1].unlink()
    settings = {
        "size": "8x2",
        "by_the_book": True,
        "at_home": 1,
        "players": ["bot"],
        "out": tmp_path / "copy",
    }
    with pytest.raises(OptionError, match="wins_only"):
        stats(52, 12, 1, **settings)
    lasting = ["seed", "verdict", "won_bot"]
    assert stats(52, 12, 1, wins_only=True, **settings).rows().select(lasting) == sample.rows().select(
        lasting
    )


def test_a_survey_of_the_first_bot_opens_and_is_not_continued(tmp_path):
    folder = shutil.copytree(DATA / "survey-2-bot", tmp_path / "copy")
    before = (folder / "survey.json").read_bytes()
    with pytest.raises(OptionError, match="bot of another release"):
        stats(52, 6, 1, size="8x1", face="stock", players=["bot"], out=folder)
    assert (folder / "survey.json").read_bytes() == before
    assert open_survey(folder).cases[0].players["bot"].games == 6
