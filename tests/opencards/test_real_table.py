"""`play` and `review` with real cards, which are typed as they come up."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import opencards
from opencards import Game, PositionError
from opencards.cli import commands
from opencards.play.real_table import TablePrompt
from opencards.play.reviews import read_typed
from puzzles.faces import cards_shown
from puzzles.games.unknown_cards import cards_by_spot, with_cards

SMALL = "52:10B.10R.10Y.10G.,face=stock"
STORED = Path(__file__).parents[1] / "data/table-games-1.jsonl"


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(typed, *arguments):
        done = CliRunner().invoke(
            commands, ["play", *arguments], "\n".join(typed) + "\n", catch_exceptions=False
        )
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


def saved():
    (path,) = Path().glob("game-*.json")
    return opencards.read_games(path)[0]


def test_a_restart_keeps_the_game_that_was_saved_unasked(play):
    play(["1G", "best", "restart", "1Y"], SMALL)
    games = [opencards.read_games(path)[0] for path in Path().glob("game-*.json")]
    assert sorted(bool(game.moves) for game in games) == [False, True]


def rows_of(position):
    return opencards.render(position).decode().splitlines()[-2 - position.grid.ranks : -2]


@pytest.mark.slow
def test_a_whole_real_deal_is_played_with_mistyped_cards_corrected(play, cli):
    real = opencards.deal(52, 6355, end="stock")
    Path("layout.txt").write_text("\n".join(rows_of(real)))
    stock, typed = list(map(str, real.stock)), []
    win = opencards.solve(real).moves
    for before, move in zip(real.replay(win), win, strict=False):
        if len(before.play(move).stock) < len(before.stock):
            typed.append(stock[-len(before.stock)])
        cells = [move.target, *(cell for lift in move.lifts for cell in lift)]
        typed.append(
            " ".join("hand" if cell is None else "abcdefgh"[cell % 8] + str(cell // 8 + 1) for cell in cells)
        )
    assert typed[:5] == ["8G", "c8 c7 d1", "1Y", "b1 c1 a4", "3G"]
    # 1Y is mistyped and corrected at once. 3G is given as 4R, which shows only when the real 4R is drawn.
    typed[2:5] = ["8G", "1G", "fix 1Y", typed[3], "4R", "best", "4R", "fix 4R 3G"]
    half = len(typed) // 2
    first = play(typed[:half], "layout.txt", "--by-the-book")
    assert "no unseen 8G is left: it has come up as card 1 of the stock" in first
    assert "no unseen 4R is left" in first
    assert "1 move was taken back" in first
    (path,) = map(str, Path().glob("game-*.json"))
    assert f"opencards play --resume {path}" in first
    assert "Solved" in play(typed[half:], "--resume", path)
    assert (saved().start.stock, saved().position.grid) == (real.stock, real.replay(win)[-1].grid)
    assert cli("verify", path).exit_code == 0
    assert "The game was won." in cli("review", path, "--time-limit", 1).stdout


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        (52, {"face": "stock", "size": "8x2", "chain": "yes"}, ["human"]),
        (52, {"face": "down", "size": "8x2"}, ["human"]),
        (52, {"face": "down", "size": "8x2", "players": 2}, ["greedy", "human"]),
        (65, {"face": "down", "size": "3x3"}, ["human"]),
        (65, {"face": "down", "size": "3x3", "players": 2}, ["human", "greedy"]),
    ],
)
def test_best_plays_any_closed_game_to_its_end(tmp_path, game, options, players):
    real = opencards.deal(game, 5, **options)
    cards = cards_by_spot(real)
    hidden = [spot for spot in cards if isinstance(spot, int) or options["face"] == "down"]
    record, said = Game(with_cards(real, dict.fromkeys(hidden)), players), []
    prompt = TablePrompt(record, str(tmp_path / "game.json"), said.append, lambda *_: None)
    prompt.advance()
    while record.outcome == "playing":
        words = prompt.text.replace(":", "").split()
        spot = int(words[2]) if words[0] == "draw" else words[1] if words[0] == "turn" else None
        prompt.run_line(str(cards[spot]) if spot else "best")
        assert not any(line.startswith("Not possible") for line in said), said
    assert real.replay(record.moves)[-1].scores == record.position.scores
    assert opencards.verify(json.loads((tmp_path / "game.json").read_text())).valid


def test_best_says_what_to_do_with_the_cards(play):
    assert "Best: put 1G on f1, then lift 10" in play(["1G", "best"], SMALL)
    assert "first type the card" in play(["best"], SMALL)


def test_a_whole_turn_or_its_steps_can_be_typed_with_the_stock_unseen(play):
    deal = ("--game", "52", "--seed", "6355", "--face", "stock")
    for typed in (["c8 c7 d1"], ["8C c8 c7 d1"], ["draw 8♣ -> c8, lift A♠ c7 -> d1"]):
        assert "1. draw 8♣ -> c8, lift A♠ c7 -> d1" in play(typed, *deal, "--faces", "ordinary")
    assert "type c8 c7 d1" in play(["c8 c7 a1"], *deal)
    assert not list(Path().iterdir())


def test_undo_takes_back_the_card_and_then_the_move(play):
    play(["1G", "best", "1R", "undo", "1Y"], SMALL)
    assert (len(saved().moves), saved().named, str(saved().card_at(2))) == (1, (1, 2), "1Y")


def test_no_file_of_the_users_is_replaced(play):
    play(["1G"], SMALL)
    (first,) = Path().iterdir()
    first.write_text("mine")
    play(["1R"], SMALL)
    assert first.read_text() == "mine"
    assert len(list(Path().iterdir())) == 2


def test_the_layout_is_typed_a_rank_at_a_time(play):
    typed = [
        "2H AC 2D",
        "2H AC 2D AS",
        "2S 2C AH 2H",
        "undo",
        "2H, AC, AD, AS",
        "2S 2C AH 2D",
        "2C",
        "fix a1 2D",
    ]
    printed = play(typed, "--at-table", "--game", "52", "--size", "8x2")
    assert "has 4 cards, not 3" in printed
    assert "no unseen 2R is left: it has come up on b2" in printed
    assert (
        saved().start.code
        == "52:.20R.10G.10Y.10B/20Y.20G.10R.20B.,stock=2G" + "xx" * 7 + ",face=stock,end=stock"
    )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("face: stock\n10B . 10R . 10Y . 10G .", {}),
        ("10B . 10R . 10Y . 10G .", {"by_the_book": True, "end": "hand"}),
        ("game: 52\nface: stock\n10B 10R 10Y 10G", {}),
        ("10B 10R 10Y 10G", {"by_the_book": True, "end": "hand"}),
    ],
)
def test_a_layout_needs_no_stock(text, options):
    assert opencards.parse(text, **options) == opencards.parse(SMALL)


def test_a_layout_with_a_card_twice_is_refused():
    with pytest.raises(PositionError, match="lacks 1B"):
        opencards.parse("52:10R.10G.10R.10Y.,face=stock")
    with pytest.raises(PositionError, match="1R twice"):
        opencards.parse("1R 1Y 1G 1R / 2R 2Y 2G 2B / 3R 3Y 3G 3B / 4R 4Y 4G 4B", by_the_book=True)
    assert opencards.parse(opencards.deal(65, 1, size="4x8").code[3:], by_the_book=True).game == 65


def test_undo_leaves_the_computers_first_move_waiting(play):
    play(["undo", "7B"], "--at-table", "--game", "65", "--size", "3x3", "--players", "greedy,human")
    assert [str(card) for card in saved().position.grid.cards().values()] == ["7B"]


def test_c_is_clubs_once_the_game_has_had_an_ordinary_card():
    game = Game("65:xxxxxxxx", ["human"])
    with pytest.raises(opencards.NotationError, match="Latin C"):
        game.name("a1", "2C")
    game.name("a1", "AH")
    game = Game.from_json(game.to_json())
    game.name("b1", "2c")
    game.name("c1", "2♣")
    with pytest.raises(PositionError, match="no unseen 2G"):
        game.name("d1", "2C")
    with pytest.raises(opencards.NotationError, match="is a ten"):
        game.name("d1", "10C")
    assert cards_shown(str(game.card_at("b1"))) == "2G"
    assert len(game.unseen("d1")) == 31


def test_stored_games_with_named_cards_open():
    games = opencards.read_games(STORED)
    assert [(game.named, game.ordinary, game.outcome) for game in games] == [((1, 2), True, "playing")]


def played_out(code, choose):
    game = Game(code, ["human"])
    while game.outcome == "playing":
        game.play(choose(game))
    return game


@pytest.mark.slow
def test_a_review_never_blames_the_advised_moves_and_finds_every_win_thrown_away():
    causes = set()
    for seed in range(10):
        start = opencards.deal(52, seed, size="8x2", face="stock")
        advised = opencards.review(played_out(start, Game.best_move))
        assert not advised.mistakes
        careless = played_out(start, lambda game: next(game.position.whole_turns()))
        found = opencards.review(careless)
        assert (found.lost_by is None) == careless.position.is_solved
        if found.lost_by == "play":
            before = careless.positions[found.first_losing_move - 1].view()
            assert opencards.hint(before).win_possible
            assert f"Bad play: move {found.first_losing_move} " in found.as_text()
        causes |= {advised.lost_by, found.to_json()["lost_by"]}
    assert causes == {None, "luck", "play"}


@pytest.mark.slow
def test_a_layout_that_no_order_wins_is_bad_luck_and_play_says_so_once(play):
    printed = play(["best", "best", "review"], "--game", "52", "--seed", "1", "--by-the-book")
    assert printed.count("The game can no longer be won") == 1
    assert "Bad luck: the deal was lost from the start" in printed


@pytest.mark.parametrize(
    "deal", [{"seed": 3, "chain": "yes"}, {"seed": 4, "size": "8x2", "face": "down", "at_home": 3}]
)
def test_whole_turns_are_read_as_printed_though_they_are_not_listed(deal):
    win = opencards.solve(opencards.deal(52, **deal))
    read = read_typed(win.position, win.steps())
    assert win.position.replay(read)[-1].is_solved


def test_a_table_with_no_hidden_card_is_refused(cli):
    assert "leave out --face up" in cli("play", "--at-table", "--game", 52, "--face", "up").stderr


def test_a_whole_turn_is_chosen_a_step_at_a_time_as_a_chain_has_millions():
    game = Game(opencards.deal(52, 3, face="stock", chain="yes"), ["human"])
    game.play(game.best_move())
    assert game.position.turned is None
    assert len(game.moves[0].lifts) > 1


def test_undo_takes_back_one_card_where_only_the_computer_plays(play):
    play(["1R", "1G", "1Y", "undo"], "52:10B.10G.10Y.10R.,face=stock", "--players", "random")
    assert saved().named == (1, 2)


def test_a_misspelt_sweep_is_told_the_options_of_its_game(cli):
    assert "did you mean 'at-home'" in cli("stats", "--game", 52, "--sweep", "athome=0,1").stderr


def test_a_legal_start_of_a_chain_is_not_called_illegal(monkeypatch):
    monkeypatch.setattr("opencards.play.typed_moves._MOST_SEARCHED", 50)
    seen = opencards.deal(52, 3, face="stock", chain="yes").view()
    assert list(map(str, read_typed(seen, ["b3 a3"]))) == ["3Y -> b3, lift a3"]
    with pytest.raises(opencards.InputError, match="too many moves to list"):
        read_typed(opencards.deal(52, 3, chain="yes"), ["b3 a3"])


@pytest.mark.parametrize("seed", range(4))
def test_best_plays_a_lost_open_deal_for_the_best_score(seed):
    game = Game(opencards.deal(65, seed, size="4x4", cards=13), ["human"])
    while game.outcome == "playing":
        game.play(game.best_move())
    assert game.scores == [opencards.solve(game.start, best_score=True).best_score]
