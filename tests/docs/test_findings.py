"""The proofs of docs/study/findings.md, checked by the referee."""

import re
from pathlib import Path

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
