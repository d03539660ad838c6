"""The commands, as a user or a script meets them."""

import importlib
import json
import os
import pkgutil
import signal
import subprocess
import sys

import click
import psutil
import pytest

import opencards
import opencards.commands
from opencards.cli import commands

COMMAND = [sys.executable, "-m", "opencards"]
WON, LOST = "65:3R3G./..3B", "65:1R2R3R/.../5G.."
HARD = (  # beyond the kernels
    "65:80G5R30B70R6Y30R50G2G/4Y3R70Y60B30Y1G60G10G/50R6R50B10Y1R5B4G4B/2R7Y6B5G20Y8Y80B1B/50Y3"
    "Y4R20B7G40G80Y10B/3B8R30G80R70B10R60R40R/7B20G7R5Y40Y3G20R1Y/6G8G2Y40B60Y8B70G2B,crossing="
    "single,removal=forced"
)


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [([WON], 0, "solvable"), ([LOST], 1, "unsolvable"), ([HARD, "--time-limit", "0.02"], 3, "unknown"),
     (["--game", "52", "--seed", "58"], 0, "solvable"), (["65:1R4R8G2R", "--overlay", "yes"], 0, "solvable")],
)  # fmt: skip
def test_solve_and_hint(cli, arguments, status, verdict):
    for command, key in (("solve", "moves"), ("hint", "move")):
        done = cli(command, *arguments, "--json")
        data = json.loads(done.stdout)
        assert (done.exit_code, data["verdict"], bool(data[key])) == (status, verdict, status == 0)


def test_a_hint_keeps_the_win():
    position = opencards.deal(65, 3, size="5x5")
    while move := opencards.hint(position).move:
        position = position.play(move)
    assert position.is_solved


def test_boards_follow_each_move(cli):
    assert cli("solve", WON, "--boards").stdout.count("game: 65") == 2


def test_deal_and_show_read_back(cli, tmp_path):
    code = opencards.deal(52, 7, size="8x3").code
    (tmp_path / "deal.txt").write_text(cli("deal", "--game", 52, "--seed", 7, "--size", "8x3").stdout)
    for name in ("again.txt", "deal.svg", "deal.png"):
        assert cli("show", "deal.txt", "--out", name).exit_code == 0
    assert json.loads(cli("show", "again.txt", "--json").stdout)["code"] == code
    assert (tmp_path / "deal.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (tmp_path / "deal.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "bad.txt"], "bad.txt, line 2: row 2: unknown card '9R'"),
        (["solve", "missing.txt"], "missing.txt: No such file"),
        (["solve"], "give a position"),
        (["solve", WON, "--crossing", "singel"], "did you mean 'single'"),
        (["solve", WON, "--crosing", "single"], "--crossing"),
        (["solve", WON, "--chain", "yes"], "belongs to game 52"),
        (["solve", WON, "--seed", "1"], "cannot go with"),
        (["solve", WON, "--game", "52"], "is of game 65"),
        (["solve", WON, "--jobs", "2"], "needs --batch"),
        (["solve", "--batch", "bad.txt", "--removal", "x"], "removal cannot be"),
        (["solve", "--batch", "bad.txt", "--at-home", "5"], "--at-home makes a deal"),
        (["show", WON, "--out", "nowhere/x.svg"], "nowhere/x.svg: No such file"),
        (["solve", "65:x3Rx3G./..x3B", "--order-graph", "x.svg"], "with hidden cards has no graph"),
        (["solve", "65:x3Rx3G./..x3B", "--shortest"], "'shortest' is for the open solitaires"),
        (["generate", "--face", "down"], "leave out 'face'"),
        (["play", "--game", "1", "--players", "bot,bot,bot"], "is for two players"),
        (["verify", "bad.txt"], "line 1: not JSON"),
    ],
)
def test_bad_input_exits_2(cli, tmp_path, arguments, message):
    (tmp_path / "bad.txt").write_text("3R 4R\n9R .\n")
    done = cli(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def run(*arguments, text="", **settings):
    return subprocess.run(
        [*COMMAND, *arguments], input=text, capture_output=True, text=True, timeout=120, **settings
    )


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "analyse"])
def test_a_batch_keeps_its_order_and_goes_on_after_a_bad_line(command):
    codes = [opencards.deal(65, seed, size="4x4").code for seed in range(300)]
    done = run(
        command,
        "--batch",
        "-",
        "--json",
        "--jobs",
        "2",
        text="\r\n".join([codes[0], "", "65:9R", *codes[1:]]),
    )
    first, bad, *rest = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert bad["line"] == 3
    assert "unknown card" in bad["error"]
    assert [result["code"] for result in [first, *rest]] == codes


@pytest.mark.parametrize(("code", "status"), [(LOST, 0), (HARD, 3)])
def test_the_status_of_a_batch(cli, tmp_path, code, status):
    (tmp_path / "codes").write_text(f"{WON}\n{code}")
    assert cli("solve", "--batch", "codes", "--time-limit", "0.02").exit_code == status


def test_verify_reads_lines_and_documents(cli, tmp_path):
    results = [opencards.solve(opencards.parse(code)).to_json() for code in (WON, LOST)]
    (tmp_path / "pretty.json").write_text(json.dumps(results, indent=2))
    assert (
        cli("verify", "pretty.json").stdout == "valid: 2 records, 1 checked by replay, 1 checked by witness\n"
    )
    (tmp_path / "lines.jsonl").write_text(
        "\n".join(map(json.dumps, [results[0], results[0] | {"moves": []}]))
    )
    done = cli("verify", "lines.jsonl", "--json")
    assert done.exit_code == 1
    assert json.loads(done.stdout)["problems"] == ["line 2: the moves are legal, but do not win the game"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_batch_streams_and_ctrl_c_ends_it_with_its_workers(jobs):
    arguments = ["solve", "--batch", "-", "--jobs", jobs, "--engine", "dfs", "--time-limit", "600"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with psutil.Popen([*COMMAND, *arguments], text=True, **pipes) as process:
        print(WON, HARD, sep="\n", file=process.stdin, flush=True)
        assert process.stdout.readline() == "line 1: solvable in 1 move\n"
        workers = process.children()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read().endswith("Interrupted.\n")
        assert not psutil.wait_procs(workers, timeout=10)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", LOST, "--best-score", "--boards"], "the best score is 1 card left\n\n1. take a3 b3 c3"),
        (["solve", "65:x3Rx3G./..x3B"], "3B c1 -> c2"),
        (["hint", "65:3R3Gxx/xxxxxx"], "turn"),
        (["analyse", "65:x3Rx3G./..x3B"], "99.9% interval"),
        (
            ["solve", "4:nx10B......./s3R......./......../......../......../......../......../sx1R......."],
            "the king",
        ),
        (["stats", "--game", "52", "--size", "8x2", "--face", "down", "--deals", "5"], "sampler"),
        (["generate", "--game", "18", "--moves", "1", "--format", "text"], "win in 1 move"),
    ],
)
def test_the_other_games_reach_the_command_line(cli, arguments, words):
    assert words in cli(*arguments).stdout


def test_a_batch_reads_packs_and_spreadsheets(cli, tmp_path):
    arguments = ["--grade", "easy", "--count", 2, "--crossing", "single", "--jobs", 1]
    codes = [json.loads(line)["code"] for line in cli("generate", *arguments).stdout.splitlines()]
    (tmp_path / "sheet.csv").write_text(
        "sep=;\nname;code\n" + "".join(f'""\nmine;{code};note\n' for code in codes)
    )
    for name in ("pack.csv", "pack.jsonl"):
        cli("generate", *arguments, "--out", name)
    for name in ("sheet.csv", "pack.csv", "pack.jsonl"):
        results = cli("solve", "--batch", name, "--json").stdout.splitlines()
        assert [json.loads(line).get("code") for line in results] == codes
    assert cli("replay", "pack.jsonl").stdout.count("solved") == 2
    assert "only the .jsonl form" in cli("verify", "pack.csv").stderr


@pytest.mark.parametrize(("code", "figures"), [("65:.,face=down", (1, 0, 1)), ("65:x1Rx2Gx5B", (0, None, 0))])
def test_a_closed_game_that_is_won_or_lost_has_exact_figures(code, figures):
    analysis = opencards.analyse(code)
    assert (analysis.exact, analysis.luck, analysis.par, analysis.sequences) == (True, *figures)


@pytest.mark.parametrize(
    "text",
    [
        "7, easy, 65:3R3G./..3B, crossing=single, 0.5",
        "7;65:3R3G./..3B;crossing = single",
        '"7","65:3R3G./..3B","crossing=single","note"',
        '7, "65:3R3G./..3B,crossing=single", note',
        "```text\n65:3R3G./..3B,crossing=single\n```",
    ],
)
def test_a_row_of_a_batch_keeps_the_options_that_follow_its_code(cli, tmp_path, text):
    (tmp_path / "codes").write_text(text)
    output = cli("solve", "--batch", "codes", "--json").stdout
    assert json.loads(output)["code"] == "65:3R3G./..3B,crossing=single"


@pytest.mark.parametrize("game", [65, 52])
def test_a_batch_takes_every_rule_flag_as_one_position_does(cli, tmp_path, game):
    position = opencards.deal(game, 1, size="8x1")
    (tmp_path / "codes").write_text(f"{position.code}\n" * 7)
    for option in (each for each in position.OPTIONS if "|" in each.values):
        flags = [f"--{option.name}", option.values.split("|")[1], "--json"]
        lines = cli("solve", position.code, *flags).stdout + cli("solve", "--batch", "codes", *flags).stdout
        alone, *results = (json.loads(line) | {"seconds": 0} for line in lines.splitlines())
        assert results == [alone] * 7


def test_help_lists_every_command_that_is_defined(cli):
    defined = {
        value.name
        for module in pkgutil.iter_modules(opencards.commands.__path__, "opencards.commands.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, click.Command)
    }
    assert {command.name for command in commands.commands.values()} == defined
    assert all(f"\n  {name} " in cli("--help").stdout for name in defined)


def test_a_commands_help_starts_with_its_own_flags_and_only_names_the_rule_options(cli):
    text = cli("solve", "--help").stdout
    assert text.index("--shortest") < text.index("--seed") < text.index("--crossing")
    assert "all|single" not in text
    assert "--crossing all|single" in cli("solve", "--help-rules").stdout
