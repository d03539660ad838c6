import copy
import json
import random
from dataclasses import replace
from itertools import permutations

import pytest

import opencards
from tests.support import DATA
from tests.support.exhaustive import verdict
from tests.support.positions import position52, position65

LOST_52 = opencards.deal(52, 1)
SOLVED_65 = opencards.parse("65:3B3R4G./1B3Y2Y6G/5G5R7R6Y/7G6R..")
SAMPLES = [position65(seed, 11) for seed in range(48)] + [position52(seed, 2) for seed in range(48)]


@pytest.mark.slow
def test_the_verdict_is_true_under_every_option_and_verifies():
    seen = set()
    for position in SAMPLES:
        found = opencards.explain(position)
        assert found.verdict == verdict(position), position
        assert all(step.cells or step.rule == "no_move" for step in found.steps), position
        assert found.verdict != "solvable" or position.replay(found.moves)[-1].is_solved
        assert opencards.verify(json.loads(json.dumps(found.to_json("ru")))).valid, position
        seen.add((found.verdict, found.complete))
    assert {("solvable", True), ("solvable", False), ("unsolvable", True)} <= seen


def test_where_reasoning_runs_out_the_verdict_is_the_searchs():
    found = opencards.explain(opencards.deal(65, 1, size="4x4", face="down"))
    assert (found.complete, found.steps) == (False, ())
    assert found.verdict == opencards.solve(found.position).verdict
    assert "A search" in str(found)
    assert not opencards.verify(found.to_json() | {"complete": True}).valid


@pytest.mark.parametrize("position", [LOST_52, SOLVED_65], ids=["52", "65"])
def test_a_dropped_or_changed_step_is_reported(position):
    record = opencards.explain(position).to_json()
    assert len(record["steps"]) > 1
    assert opencards.verify(record).valid
    for index, step in enumerate(record["steps"]):
        dropped, moved = copy.deepcopy(record), copy.deepcopy(record)
        del dropped["steps"][index]
        moved["steps"][index]["cells"] = [*step["cells"][1:], "h5"]
        assert opencards.verify(dropped).problems
        assert f"step {index + 1}" in opencards.verify(moved).problems[0]
    for change in (
        {"level": 5},
        {"verdict": "unknown"},
        {"steps": []},
        {"forced": [["a1", "h8"]]},
        {"level": True},
    ):
        assert opencards.verify(record | change).problems, change
    assert opencards.verify({key: record[key] for key in record.keys() - {"complete", "kind"}}).problems


def test_the_command_in_both_languages_and_as_a_batch(cli, tmp_path):
    english, russian = (cli("explain", LOST_52.code, "--lang", lang) for lang in ("en", "ru"))
    assert (english.exit_code, russian.exit_code) == (1, 1)
    assert english.stdout.endswith("So the game cannot be won.\n")
    assert "cannot" not in russian.stdout
    (tmp_path / "codes.txt").write_text(f"{LOST_52.code}\n65:3R3G./..3B\n65:9Z\n")
    batch = cli("explain", "--batch", "codes.txt", "--json")
    lines = list(map(json.loads, batch.stdout.splitlines()))
    assert (batch.exit_code, [line.get("verdict") for line in lines]) == (2, ["unsolvable", "solvable", None])
    cli("explain", LOST_52.code, "--out", "why.html")
    cli("explain", LOST_52.code, "--out", "why.svg")
    assert (tmp_path / "why.html").read_text().count("<svg") == len(list(tmp_path.glob("why-*.svg"))) > 1
    assert cli("explain", "--game", 4).exit_code == 2


def test_solve_gives_the_reason_in_its_text_alone(cli):
    text = cli("solve", LOST_52.code).stdout
    assert str(opencards.explain(LOST_52).steps[-1].text) in text
    assert "--best-score" in text
    assert (
        json.loads(cli("solve", LOST_52.code, "--json").stdout)["reason"] == "every way to play was ruled out"
    )


def test_a_witness_of_many_cards_is_counted_and_then_reasoned_out(cli):
    text = cli("solve", "--game", 52, "--seed", 3, "--end", "stock").stdout
    assert "unsolvable: 32 astray cards have only 31 cells that can lift them (" in text
    assert "Why:\n1. Play stops once 5R is drawn" in text


def test_the_unknown_cards_of_the_stock_need_not_be_typed():
    seen = opencards.deal(52, 3, size="8x2", face="stock").view()
    board = seen.code.partition(",")[0]
    assert opencards.parse(f"{board},face=stock,stock={seen.stock[0]}") == seen
    assert opencards.parse(f"{board},face=stock").stock == (None,) * 8
    with pytest.raises(opencards.PositionError):
        opencards.parse(f"{board[:-4]}..,face=stock")


def test_a_loss_in_every_order_is_proved_and_no_other():
    counts = {True: 0, False: 0}
    for seed in range(60):
        position, chance = opencards.deal(52, seed, size="8x2"), random.Random(seed)
        while len(position.stock) > 4:
            position = position.play(chance.choice(list(position.legal_moves())))
        orders = (replace(position, stock=order) for order in permutations(position.stock))
        always_lost = all(opencards.solve(each).verdict == "unsolvable" for each in orders)
        unseen = opencards.parse(replace(position, stock=()).code, face="stock")
        counts[always_lost] += 1
        if always_lost:
            result = opencards.solve(unseen)
            assert (result.verdict, opencards.hint(unseen).verdict) == ("unsolvable", "unsolvable")
            assert opencards.verify(result).valid
            assert "0.0%" not in str(opencards.hint(unseen))
        else:
            assert not opencards.verify({"code": unseen.code, "verdict": "unsolvable"}).valid
    assert min(counts.values()) > 2


def test_stored_explanations_still_verify():
    records = list(map(json.loads, (DATA / "explanations-1.jsonl").read_text("utf-8").splitlines()))
    assert [opencards.verify(record).problems for record in records] == [[]] * len(records) != []
