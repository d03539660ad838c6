"""The proofs of docs/study/findings.md, checked by the referee."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from statistics import mean

import pytest

import opencards
from puzzles.board import is_dark
from puzzles.cards import BOTH_DECKS

PAGE = (Path(__file__).parents[2] / "docs/study/findings.md").read_text(encoding="utf-8")


def test_the_constructed_full_deal_has_no_move():
    position = opencards.parse(re.search(r"solve (65:\S+)", PAGE)[1])
    assert sorted(position.grid.at) == sorted(BOTH_DECKS)
    assert position.outcome == "lost"


def test_the_shuffled_full_deal_has_no_move():
    assert opencards.deal(65, int(re.search(r"solve --game 65 --seed (\d+)", PAGE)[1])).outcome == "lost"


def domino_move(position):
    """Light homes first, and each light cell lifts its partner if that is astray."""

    def departures(move):
        cards = [move.card, *(position.grid.at[lift.source] for lift in move.lifts)]
        targets = [move.target, *(lift.target for lift in move.lifts)]
        lifted, count = set(), 0
        for step, (card, target) in enumerate(zip(cards, targets, strict=True)):
            light = position.homes.light[card.face]
            count += target != light and not position.grid.at[light] and light not in targets[:step]
            if step < len(move.lifts):
                source, partner = move.lifts[step].source, target ^ 1
                assert not is_dark(target)
                count += source != partner and position.is_astray(partner) and partner not in lifted
                lifted.add(source)
        return count

    return next(move for move in position.legal_moves() if not departures(move))


@pytest.mark.parametrize("suits", ["RYGBBGYR", "RRYYGGBB"])
@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_dominoes_win_every_deal_under_chain(ranks, suits):
    for seed in range(25):
        position = opencards.deal(52, seed, size=(8, ranks), chain="yes", suits=suits)
        while position.outcome == "playing":
            position = position.play(domino_move(position))
        assert position.is_solved


def test_a_deal_with_every_card_astray_can_be_won():
    position = opencards.parse(re.search(r"solve (52:\S+)", PAGE)[1])
    assert len(position.astray()) == len(position.stock) == 32
    assert position.replay(opencards.solve(position).moves)[-1].is_solved


def test_the_table_has_each_layout_of_the_files_once():
    def shape(suits):
        """Which files share a suit, from whichever side the board is seen."""
        return min(tuple(map(side.index, side)) for side in (suits, suits[::-1]))

    allowed = set()
    for suits in map("".join, set(permutations("RRYYGGBB"))):
        with suppress(opencards.PositionError):
            opencards.deal(52, 0, size="8x1", suits=suits)
            allowed.add(shape(suits))
    assert sorted(map(shape, re.findall(r"^\| `([RYGB]{8})`", PAGE, re.M))) == sorted(allowed)


@pytest.mark.parametrize("end", ["hand", "stock"])
def test_the_price_of_an_unseen_stock_on_one_rank(end):
    start = opencards.deal(52, 0, size="8x1", end=end)
    cards = start.grid.cards()
    layouts = [
        replace(start, grid=start.grid.changed(dict(zip(cards, order, strict=True))))
        for order in permutations(cards.values())
    ]
    deals = [replace(each, stock=order) for each in layouts for order in permutations(start.stock)]
    seen = mean(opencards.solve(each).verdict == "solvable" for each in deals)
    unseen = mean(opencards.analyse(each, blind=True).blind_chance for each in layouts)
    assert f"| 1 | `{end}` | {100 * seen:.3f} | {100 * unseen:.3f} |" in PAGE
