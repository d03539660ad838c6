"""Every command on every registered game: it works, or it says what the game lacks."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import opencards
from opencards.cli import commands
from puzzles.games.registry import EVERY_KIND

# A small deal of each kind of game, as (game, options).
OURS = {"65": (65, {"size": "4x3", "cards": 9}), "52": (52, {"size": "8x1"})}
CLONES = {"165": (165, {"size": "4x3", "cards": 9}), "152": (152, {"size": "8x1"})}
VARIANTS = {"fours": ("fours", {"size": "4x2"})}
NEW = {name: (name, {"size": "2x2"}) for name in ("rooks", "pairs", "golf")}
CLOSED = {f"closed{name}": (game, {**options, "face": "down"}) for name, (game, options) in OURS.items()}
FOR_TWO = {str(game): (game, {}) for game in (1, 4, 18, 48, 148, "race")}
DEALS = OURS | CLONES | VARIANTS | NEW | CLOSED | FOR_TWO

BRIEFLY = "--time-limit 0.3"
USES = {
    "deal": "{deal}",
    "show": "{code} --out board.png",
    "solve": f"{{code}} {BRIEFLY} --json",
    "hint": f"{{code}} {BRIEFLY} --json",
    "analyse": f"{{code}} {BRIEFLY} --json",
    "explain": f"{{code}} {BRIEFLY} --json",
    "review": f"game.json {BRIEFLY} --json",
    "replay": "game.json",
    "verify": "game.json",
    "play": "{code} --save new.json",
    "match": "{deal} --players random,random --games 1",
    "stats": "{deal} --deals 3 --csv rows.csv",
    "certify": "{code}",
    "export": "{code}",
    "decode": "{code} --answer answer.txt",
    "collection": "--game {game} --grade easy",
    "generate": "--game {game} {face} --grade easy --jobs 1",
    "daily": "--game {game} --date 2026-01-05",
    "pack": "pack.jsonl --out pack.pdf",
    "board": "--game {game} --out board.pdf",
    "clip": "pack.jsonl --out clips",
    "book": "--games {game} --grades easy --count 1 --jobs 1 --out book.pdf",
}
TAKE_NO_GAME = {"serve", "site"}  # The tests of the routes run on every game.
MAKE_PUZZLES = ("generate", "daily", "pack", "clip", "book")

# The games that a command may refuse, and the words in which it says what they lack.
REFUSALS = {
    "explain": (FOR_TWO, "solitaire"),
    "review": (FOR_TWO, "solitaire"),
    "stats": (FOR_TWO, "is for two"),
    "daily": (FOR_TWO, "is for two"),
    "match": (CLONES | VARIANTS | NEW, "is for one player"),
    "generate": (CLOSED, "open solitaires"),
    "certify": (NEW | FOR_TWO, "logic puzzles"),
    "book": (NEW | FOR_TWO, "logic puzzles"),
    "export": (NEW | CLOSED | FOR_TWO, "no model"),
    "decode": (NEW | CLOSED | FOR_TWO, "no model"),
    "collection": (CLONES | VARIANTS | NEW | FOR_TWO, "are bundled|is for two"),
}


def test_no_command_and_no_game_is_left_out():
    assert {*USES, *TAKE_NO_GAME} == set(commands.commands)
    for name in TAKE_NO_GAME:
        assert not {"game", "games", "position"} & {flag.name for flag in commands.commands[name].params}
    assert {type(opencards.deal(game, 1, **options)) for game, options in DEALS.values()} == set(EVERY_KIND)


def saved_game(position):
    game = opencards.Game(position, ("human",) * position.players)
    if move := next(iter(position.legal_moves()), None):
        game.play(move)
    return game


@cache
def pack(game):
    return "".join(f"{json.dumps(puzzle.to_json())}\n" for puzzle in opencards.generate(game, "easy"))


def uses():
    for command in USES:
        for name in DEALS:
            # These name a game without its options, so a closed game would repeat the open one.
            if not (name in CLOSED and command in ("daily", "pack", "clip", "book", "collection")):
                yield pytest.param(command, name, marks=[pytest.mark.slow] * (command in MAKE_PUZZLES))


@pytest.mark.parametrize(("command", "name"), list(uses()))
def test_a_command_works_or_says_what_the_game_lacks(cli, command, name):
    game, options = DEALS[name]
    position = opencards.deal(game, 7, **options)
    files = {
        "game.json": lambda: json.dumps(saved_game(position).to_json()),
        "pack.jsonl": lambda: pack(game),
        "answer.txt": lambda: "s SATISFIABLE\nv 1 0\n",
    }
    for file in files.keys() & set(USES[command].split()):
        Path(file).write_text(files[file]())
    flags = " ".join(f"--{key} {value}" for key, value in {"game": game, "seed": 7, **options}.items())
    line = USES[command].format(
        code=position.code, game=game, deal=flags, face="--face down" * position.IS_CLOSED
    )
    result = cli(command, *line.split())
    lacking, words = REFUSALS.get(command, ((), ""))
    if name in lacking:
        assert result.exit_code == 2 and re.search(words, result.stderr), result.output
    elif command == "decode":
        # The game has a model, which the made-up answer does not satisfy.
        assert result.exit_code == 2 and "answer.txt" in result.stderr, result.output
    else:
        assert result.exit_code in ((0,) if command == "verify" else (0, 1, 3)), result.output
        assert result.output or list(Path().iterdir())
