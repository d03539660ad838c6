"""A user's game works in every command that suits it, with no other edit."""

import json
import sys
from functools import cache
from pathlib import Path

import pytest

import opencards
from solver import parallel
from solver.backend import backend_of
from tests.contract.sandbox import EXAMPLES

SOLITAIRES = {
    "fours": {"size": "4x4", "cards": 12},
    "pairs": {"size": "3x2"},
    "rooks": {"size": "3x2"},
    165: {"size": "4x3", "cards": 9},
    152: {"size": "8x1"},
}
FOR_TWO = ("race", 148)
RACE = "race:n1B......./......s3R./......../......../......../......../......../........"


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name}", value)]


def printed(result):
    assert result.exit_code in (0, 1), result.output
    return json.loads(result.stdout)


@cache
def best_play(position):
    """The least shortfall, and the fewest moves that reach it, by the rules alone."""
    after = [best_play(position.play(move)) for move in position.legal_moves()]
    return min(((short, moves + 1) for short, moves in after), default=(position.shortfall, 0))


@pytest.fixture(params=SOLITAIRES)
def deals(request):
    """A few that are lost, and at least one that is won."""
    game = request.param
    dealt = [opencards.deal(game, seed, **SOLITAIRES[game]) for seed in range(4)]
    won = {
        "fours": "fours:1R2R3R4R/5G5B5Y./...5R",
        165: "165:3R3G./..3B",
        "pairs": "pairs:1R2R/3G4G",
        "rooks": "rooks:1R2R/3G2G",
    }
    return [*dealt, opencards.parse(won[game]) if game in won else opencards.deal(game, 7, size="8x1")]


def test_the_examples_are_short_and_import_only_the_package():
    for path in EXAMPLES.glob("*.py"):
        lines = path.read_text().splitlines()
        assert len(lines) < 70
        imported = {line.split()[1] for line in lines if line.startswith(("import ", "from "))}
        assert imported - {"collections.abc", "typing"} == {"opencards"}


def test_solve_hint_analyse_and_verify_agree_with_the_rules(cli, deals):
    for position in deals:
        shortfall, par = best_play(position)
        shortest = printed(cli("solve", position.code, "--shortest", "--json"))
        assert shortest["verdict"] == ("unsolvable" if shortfall else "solvable")
        assert shortfall or len(shortest["moves"]) == par
        best = printed(cli("solve", position.code, "--best-score", "--json"))
        assert best["best_score"] == position.score_at(shortfall)
        assert printed(cli("analyse", position.code, "--json"))["par"] == (None if shortfall else par)
        move = printed(cli("hint", position.code, "--json"))["move"]
        assert move is None if shortfall else best_play(position.play(position.parse_move(move)))[0] == 0
        Path("records.jsonl").write_text(f"{json.dumps(shortest)}\n{json.dumps(best)}\n")
        assert cli("verify", "records.jsonl").exit_code == 0
        lie = shortest | {"verdict": "solvable" if shortfall else "unsolvable", "moves": []}
        assert not opencards.verify(lie).valid


@pytest.mark.slow
@pytest.mark.parametrize("forks", [True, False] if sys.platform == "linux" else [False])
def test_a_batch_with_jobs(cli, monkeypatch, forks):
    monkeypatch.setattr(parallel, "_can_fork", lambda: forks)
    Path("codes.txt").write_text(
        "fours:1R2R3R4R\nfours:1R2R3R\npairs:1R1G\npairs:1R1G,alike=suit\n165:1R2R3R\n"
    )
    lines = cli("solve", "--batch", "codes.txt", "--jobs", 2, "--json").stdout.splitlines()
    assert [json.loads(line)["verdict"] == "solvable" for line in lines] == [True, False, True, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("game", SOLITAIRES)
def test_stats(cli, game):
    outputs = ("--out", "kept", "--csv", "rows.csv", "--report", "report.html", "--json")
    survey = printed(
        cli("stats", "--game", game, *flags(SOLITAIRES[game]), "--deals", 30, "--jobs", 2, *outputs)
    )
    won = sum(not best_play(opencards.deal(game, seed, **SOLITAIRES[game]))[0] for seed in range(30))
    assert (survey["game"], survey["solvable"], survey["unsolvable"]) == (game, won, 30 - won)
    assert opencards.open_survey("kept").rows()["game"].to_pylist() == [game] * 30
    assert "--rules " in Path("report.html").read_text("utf-8")


@pytest.mark.slow
def test_stats_on_dask_workers_that_lack_the_file(cli):
    distributed = pytest.importorskip("distributed")
    asked = {"deals": 40, "size": "3x2", "compare": "alike=suit"}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as one:
        survey = opencards.stats("pairs", scheduler=one.scheduler_address, **asked)
    assert survey == opencards.stats("pairs", **asked)
    assert survey.comparisons[0].lost


@pytest.mark.parametrize("game", [*SOLITAIRES, *FOR_TWO])
def test_show_and_play(cli, game):
    source = ("--game", game, "--seed", 1, *flags(SOLITAIRES.get(game, {})))
    for name in ("deal.txt", "deal.svg", "deal.png"):
        assert cli("show", *source, "--out", name).exit_code == 0
    assert opencards.read("deal.txt") == opencards.deal(game, 1, **SOLITAIRES.get(game, {}))
    players = "random,greedy" if game in FOR_TWO else "bot"
    assert cli("play", *source, "--players", players, "--save", "game.json").exit_code == 0
    assert opencards.read_games("game.json")[0].position.outcome != "playing"
    assert cli("verify", "game.json").exit_code == 0


@pytest.mark.parametrize("game", FOR_TWO)
def test_match(cli, game):
    asked = ("--players", "greedy,random", "--games", 2, "--jobs", 2, "--record", "games.jsonl", "--json")
    match = printed(cli("match", "--game", game, *asked))
    assert (match["game"], sum(match["wins"]) + match["draws"]) == (game, 2)
    assert cli("verify", "games.jsonl").exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fours", "pairs", "rooks", "golf", 165, 152, "race"])
def test_generate(cli, game):
    assert cli("generate", "--game", game, "--grade", "easy", "--out", "pack.jsonl").exit_code == 0
    assert opencards.read("pack.jsonl").game == game
    assert cli("verify", "pack.jsonl").exit_code == 0


def test_a_game_for_one_has_no_match(cli):
    assert "game fours is for one player" in cli("match", "--game", "fours").stderr


def test_a_new_game_for_two_is_solved(cli):
    result = printed(cli("solve", RACE, "--json"))
    assert (result["verdict"], len(result["moves"])) == ("solvable", 1)
    assert opencards.verify(result).valid
    assert printed(cli("hint", RACE, "--json"))["move"]["to"][1] == "8"
    assert printed(cli("analyse", RACE, "--json"))["verdict"] == "solvable"


@pytest.mark.parametrize(("clone", "parent"), [(165, 65), (152, 52), (148, 48)])
def test_a_clone_has_its_parents_deals_and_kernel(clone, parent):
    ours, theirs = (opencards.deal(game, 1) for game in (clone, parent))
    assert ours.code == f"1{theirs.code}"
    assert type(backend_of(ours)) is type(backend_of(theirs))


def test_a_variant_gets_the_engines_under_its_own_rule():
    assert opencards.solve("65:1R2R3R").verdict == "solvable"
    for engine in ("dfs", "astar", "cpsat"):
        assert opencards.solve("fours:1R2R3R", engine=engine).verdict == "unsolvable"


def test_a_move_needs_no_to_json():
    result = opencards.solve("golf:1R2R")
    assert result.to_json()["moves"][0].keys() == {"cell"}
    assert opencards.verify(result.to_json()).valid
    assert opencards.render(result.position, "svg", move=result.moves[0]) != opencards.render(
        result.position, "svg"
    )
    assert opencards.choose_move(result.position, lambda view: result.moves[0]) == result.moves[0]
