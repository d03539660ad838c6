"""A user's own player, and the grading models as players."""

import json
import threading
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from solver.analysis.figures import chances_of, visible_graph
from solver.limits import Limits
from solver.players import roster
from solver.players.roster import MODELS

MINE = """\
import opencards

def First(view):
    return next(view.legal_moves())

def broken(view):
    return 1 / 0

def tired(view):
    return First(view) if view.turn == 0 else None

@opencards.register_player
def last_one(view):
    return list(view.legal_moves())[-1]
"""


@pytest.fixture(autouse=True)
def _mine(tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "_REGISTERED", {})
    (tmp_path / "My own.py").write_text(MINE)


def first(view):
    return next(view.legal_moves())


def test_a_function_that_copies_ours_gets_its_results_whatever_the_jobs():
    def copy(view, seed):
        assert view.has_unknown_cards or view == view.view()
        return opencards.choose_move(view, "random", seed)

    ours = opencards.match(65, ["random", "greedy"], games=6, size="4x3")
    for jobs in (1, 2):
        own = opencards.match(65, [copy, "greedy"], games=6, size="4x3", jobs=jobs)
        assert own.to_json() == ours.to_json() | {"players": ["copy", "greedy"]}


def test_a_player_is_shown_only_the_view():
    seen = []
    opencards.choose_move(start := opencards.deal(52, 1, face="stock"), lambda v: seen.append(v) or first(v))
    assert seen == [start.view()] != [start]


def test_players_never_share_a_name():
    def greedy(view):
        return first(view)

    players = [greedy, "greedy", lambda view: first(view), lambda view: first(view), greedy]
    assert roster.named_players(players) == ("own_greedy", "greedy", "lambda", "lambda2", "own_greedy")
    with pytest.raises(opencards.OptionError, match="taken"):
        opencards.register_player(greedy)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda: None, "gave None, which is not a move"),
        (lambda: "a1 a2", "not a move"),
        (lambda: opencards.Turn(0), "not a move of this game"),
        (lambda: opencards.Step(0, 63), "chose a1.*h8, which is illegal"),
        (lambda: [][0], r"line \d+: late raised IndexError: .*, at 48:"),
    ],
)
def test_a_fault_names_the_player_and_the_position(move, words, jobs):
    def late(view):
        return move() if view.turn else first(view)

    with pytest.raises(opencards.OptionError, match=words):
        opencards.match(48, ["random", late], games=2, jobs=jobs)


def test_a_player_that_cannot_travel_is_refused():
    lock = threading.Lock()
    with pytest.raises(opencards.OptionError, match="use one job"):
        opencards.match(48, ["random", lambda view: lock and first(view)], games=2, jobs=2)


def test_a_match_from_a_file_is_recorded_and_verified(cli):
    flags = ["--game", 65, "--size", "4x3", "--games", 2, "--jobs", 2, "--record", "games.jsonl", "--json"]
    done = cli("match", "--rules", "My own.py", "--players", "My own.py:First,last_one", *flags)
    assert json.loads(done.stdout)["players"] == ["First", "last_one"]
    game = opencards.read_games("games.jsonl")[0]
    played = zip(game.positions, game.moves, strict=False)
    assert all(move == first(before.view()) for before, move in played if before.turn == 0)
    assert cli("verify", "games.jsonl").exit_code == 0


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("My own.py:broken", "My own.py, line 7: broken raised ZeroDivisionError"),
        ("My own.py:absent", "no function 'absent'"),
        ("absent.py:first", "absent.py: FileNotFoundError"),
    ],
)
def test_a_fault_on_the_command_line(player, words, cli):
    done = cli("match", "--game", 48, "--players", f"random,{player}")
    assert (done.exit_code, done.stdout) == (2, "")
    assert words in done.stderr


def play(*flags):
    """With one move typed."""
    return CliRunner().invoke(commands, ["play", *map(str, flags)], "moves\n1\n", catch_exceptions=False)


def test_a_game_against_ones_own_player_resumes_only_with_its_code(cli):
    players = ("--players", "human,My own.py:First")
    play("--game", 48, *players, "--save", "game.json")
    assert "no player 'First'" in cli("play", "--resume", "game.json").stderr
    assert play("--resume", "game.json", *players).exit_code == 0
    assert len(opencards.read_games("game.json")[0].moves) == 4
    record = json.loads(Path("game.json").read_text()) | {"players": ["human", "My own.py:First"]}
    Path("game.json").write_text(json.dumps(record))
    assert '"players"' in cli("play", "--resume", "game.json").stderr


def test_play_ends_when_ones_own_player_fails(cli):
    done = play("--game", 48, "--players", "human,My own.py:tired")
    assert done.exit_code == 2 and "tired gave None" in done.output


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",  # the four models have four different chances in each
    [
        "65:40B4B2Y./3G40G70Y1Y/.10G80G7B/..80R60B",
        "52:.20Y.10R.20G.10B/10G.20B.10Y.20R.,stock=2Y1R1Y2G1B2R2B1G",
    ],
)
@pytest.mark.parametrize("model", MODELS)
def test_a_model_plays_as_the_grades_count_it(model, code):
    known = {}

    def chance(position):
        """The moves that come up in many tries are those that it picks among."""
        if position not in known:
            tries = 12 * len(moves := list(position.legal_moves())) - 11
            picked = Counter(opencards.choose_move(position, model, seed) for seed in range(tries))
            wins = sum(chance(position.play(move)) for move in picked)
            known[position] = wins / len(picked) if moves else position.is_solved
        return known[position]

    start = opencards.parse(code)
    counted = getattr(chances_of(visible_graph(start, Limits(None, 64))), model)
    assert chance(start) == pytest.approx(counted)
