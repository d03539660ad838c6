"""Terminal play, matches and records."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from opencards.play.game_record import read_games
from opencards.play.reviews import read_typed
from puzzles.language import translated

PUZZLE = "65:1B1G.1G/2R1Y3R./.3G4G2Y"
STORED = Path(__file__).parents[1] / "data/games-1.jsonl"


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda typed, *arguments: CliRunner().invoke(
        commands, ["play", *arguments], "\n".join(typed) + "\n"
    )


def test_a_game_is_saved_resumed_and_won(play):
    first = play(["a2 a1 b1 c1", "hint", "undo", "b1 a1", "save my game.json", "quit"], PUZZLE).stdout
    assert "unsolvable" in first
    assert "1. 3G b1 -> a1" in first
    assert len(read_games("my game.json")[0].moves) == 1
    assert "Solved" in play(["D1-C3 c1 c2", "b2", "1"], "--resume", "my game.json").stdout
    assert read_games("my game.json")[0].position.is_solved


def test_game_52_is_won_by_following_the_solver(play):
    position = opencards.parse("52:10R.10Y.10B.10G.,stock=1Y1B1G1R")
    typed = []
    for move in opencards.solve(position).moves:
        lifts = [cell for lift in move.lifts for cell in lift]
        typed.append(
            " ".join("hand" if cell is None else opencards.CELL_NAMES[cell] for cell in [move.target, *lifts])
        )
    assert "Solved" in play(typed, position.code).stdout


def test_an_illegal_move_says_why(play):
    assert "a1 holds a card of the same side" in play(["a2 a1"], "--game", "4").stdout


def test_the_computer_answers_and_undo_takes_back_both_moves(play):
    shown = play(["a2 a3", "undo"], "--game", "1", "--save", "game.json").stdout
    assert "2. player 2 (bot)" in shown
    assert read_games("game.json")[0].moves == []


def test_face_down_cards_are_not_shown(play):
    shown = play(["moves", "a1"], "65:x3Rx4Gx8B").stdout
    assert "turn a1: 3R" in shown
    assert "4G" not in shown


def test_saving_never_replaces_another_file(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "exists already" in play(["save notes.txt"], PUZZLE).stdout
    assert play([], PUZZLE, "--save", "notes.txt").exit_code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_stored_games_of_format_1(cli):
    assert [len(game.moves) > 0 for game in read_games(STORED)] == [True] * 4
    assert cli("verify", STORED).stdout.startswith("valid: 4 records")
    assert "won by player" in cli("replay", STORED).stdout


def test_a_changed_result_is_reported():
    record = json.loads(STORED.read_text().splitlines()[-1])
    assert "winners" in opencards.verify(record | {"winners": []}).problems[0]


@pytest.mark.parametrize(
    ("game", "options"), [(4, {"range": "any", "start": "random"}), (52, {"size": "8x2"})]
)
def test_a_match_changes_seats_and_does_not_depend_on_jobs(game, options):
    games = []
    result = opencards.match(game, ["greedy", "random"], games=6, seed=1, each_game=games.append, **options)
    assert result == opencards.match(game, ["greedy", "random"], games=6, seed=1, jobs=2, **options)
    assert [each.players[0] for each in games] == ["greedy", "random"] * 3
    assert games[0].start == games[1].start != games[2].start
    won = [each.players[seat] for each in games for seat in each.position.winners]
    assert (result.wins, result.draws) == ([won.count("greedy"), won.count("random")], 6 - len(won))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "bot"], "needs two players"),
        (["--game", "1", "--players", "bot,randon"], "did you mean 'random'"),
    ],
)
def test_impossible_matches(cli, arguments, message):
    done = cli("match", *arguments)
    assert (done.exit_code, message in done.stderr) == (2, True)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        (65, {"size": "4x4", "overlay": "yes"}),
        (52, {"size": "8x2", "chain": "yes"}),
        (52, {"size": "8x3"}),
        (52, {"size": "8x2", "face": "down"}),
        (65, {"size": "4x3", "face": "down"}),
    ],
)
def test_printed_moves_read_back(game, options, lang):
    for seed in range(6):
        played = opencards.Game(opencards.deal(game, seed, **options), ("random",), seed)
        while played.outcome == "playing":
            played.play(played.computer_move())
        lines = [translated(played.step(index), lang) for index in range(len(played.moves))]
        assert read_typed(played.start, lines) == played.moves


def test_review_takes_all_that_solve_or_play_printed(cli, play, tmp_path):
    start = opencards.parse(PUZZLE)
    session = play(["a2 a1 b1 c1", "undo", "moves", "b1 a1", "d1 c3 c1 c2", "b2", "1"], PUZZLE).stdout
    for printed in (cli("solve", PUZZLE, "--boards").stdout, session):
        (tmp_path / "moves.txt").write_text(printed)
        assert opencards.Game(
            start, ("human",), 0, read_typed(start, printed.splitlines())
        ).position.is_solved
        assert cli("review", PUZZLE, "--moves", "moves.txt").exit_code == 0
    with pytest.raises(opencards.IllegalMoveError, match=r"line 1: .* not a legal move"):
        opencards.review(PUZZLE, "1. 8R b1 -> a1, take a1 a2 a3")


def test_a_bad_record_does_not_stop_the_review(cli, tmp_path):
    good = json.dumps(opencards.solve(PUZZLE).to_json())
    (tmp_path / "games.jsonl").write_text(f'{good}\n{{"code": "65:9K", "moves": []}}\nnonsense\n{good}\n')
    done = cli("review", tmp_path / "games.jsonl", "--json")
    assert [json.loads(line).get("line") for line in done.stdout.splitlines()] == [None, 2, 3, None]
    assert done.exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, "luck"])
def test_todays_puzzle_is_by_logic_unless_luck_is_asked_for(play, method):
    shown = play([], "--save", "game.json", *["--method", method] * bool(method)).stdout
    assert read_games("game.json")[0].start == opencards.daily(method=method or "logic").position
    assert ("by luck" in shown) == bool(method)
