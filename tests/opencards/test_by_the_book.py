"""`--by-the-book`, in every command that takes rule options, and in Python."""

import json
from pathlib import Path

import pytest

import opencards

DEAL = ("--game", 52, "--seed", 7, "--size", "8x1")
BOOK = {"face": "stock", "end": "stock"}
CODE = opencards.deal(52, 7, size="8x1").code


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ((), BOOK),
        (("--face", "up"), {"end": "stock"}),
        (("--end", "hand"), {"face": "stock"}),
        (("--face", "down"), {"face": "down", "end": "stock"}),
    ],
)
def test_a_flag_for_one_option_wins(cli, flags, options):
    for command in (("deal", *DEAL), ("show", *DEAL), ("show", CODE)):
        code = json.loads(cli(*command, *flags, "--by-the-book", "--json").stdout)["code"]
        assert opencards.parse(code).changed_options == options


def test_in_python():
    book = opencards.deal(52, 7, size="8x1", **BOOK)
    assert opencards.deal(52, 7, size="8x1", by_the_book=True) == book
    assert opencards.parse(CODE, by_the_book=True) == book
    assert opencards.parse(CODE, by_the_book=False).code == CODE
    with pytest.raises(opencards.OptionError):
        opencards.parse(CODE, by_the_book="perhaps")


@pytest.mark.parametrize("closing", [{"face": "down"}, {"players": "2"}])
def test_a_closed_game_keeps_its_cards_face_down(closing):
    closed = opencards.deal(52, 7, size="8x1", **closing)
    book = opencards.deal(52, 7, size="8x1", end="stock", **closing)
    assert opencards.parse(closed.code, by_the_book=True) == book


@pytest.mark.parametrize("game", [65, 1, 4, 18, 48])
def test_the_other_games_are_by_the_book_already(game):
    assert opencards.deal(game, 1, by_the_book=True) == opencards.deal(game, 1)


@pytest.mark.parametrize(
    "command",
    [
        *[(name, *DEAL) for name in ("solve", "hint", "analyse", "explain", "play")],
        ("review", *DEAL, "--moves", "empty.txt"),
        ("stats", *DEAL, "--deals", 5, "--players", "greedy"),
    ],
    ids=lambda command: command[0],
)
def test_it_is_short_for_two_flags(cli, command):
    Path("empty.txt").touch()
    short, long = cli(*command, "--by-the-book"), cli(*command, "--face", "stock", "--end", "stock")
    assert short.exit_code in (0, 1), short.output
    assert (short.exit_code, short.stdout) == (long.exit_code, long.stdout)


@pytest.mark.slow
def test_a_match_and_a_file_of_codes(cli):
    match = ("match", *DEAL, "--players", "greedy,random", "--games", 2, "--record", "games.jsonl")
    assert cli(*match, "--by-the-book").exit_code == 0
    assert opencards.read_games("games.jsonl")[0].start.options["end"] == "stock"
    Path("codes.txt").write_text(f"{CODE}\n65:1R2R3R\n")
    lines = cli("solve", "--batch", "codes.txt", "--by-the-book", "--json").stdout.splitlines()
    assert [json.loads(line)["code"] for line in lines] == [f"{CODE},face=stock,end=stock", "65:1R2R3R"]
    assert cli("stats", "--codes", "codes.txt", "--by-the-book", "--report", "report.html").exit_code == 0
    assert "--by-the-book" in Path("report.html").read_text("utf-8")
    survey, same = (opencards.stats(codes=[CODE], **options) for options in ({"by_the_book": True}, BOOK))
    assert survey.rows().select(["verdict", "code"]) == same.rows().select(["verdict", "code"])


@pytest.mark.parametrize(
    "command",
    [
        ("generate", "--game", 52, "--jobs", 1),
        ("certify", *DEAL),
        ("export", *DEAL),
        ("decode", *DEAL, "--answer", "answer.txt"),
        ("solve", *DEAL, "--shortest"),
        ("solve", *DEAL, "--best-score"),
        ("analyse", *DEAL, "--win-graph", "graph.svg"),
    ],
    ids=str,
)
def test_a_command_that_needs_the_stock_in_view_says_so(cli, command):
    Path("answer.txt").write_text("s SATISFIABLE\nv 1 0\n")
    refusal = cli(*command, "--by-the-book")
    assert refusal.exit_code == 2
    assert "stock in view" in refusal.stderr and "--end stock" in refusal.stderr


def test_a_function_that_needs_the_stock_in_view_says_so():
    array = opencards.to_array(CODE)
    for call in (
        lambda: opencards.generate(52, "easy", by_the_book=True),
        lambda: opencards.from_array(array, by_the_book=True),
        lambda: opencards.deal_many(52, 1, by_the_book=True),
        lambda: opencards.solve_many(array[None], 52, by_the_book=True),
    ):
        with pytest.raises(opencards.OptionError, match="--end stock"):
            call()
