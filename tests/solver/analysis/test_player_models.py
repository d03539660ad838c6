"""The compiled player models against their definitions, played out by the referee."""

from functools import cache

import pytest

from generators.generate import generate
from opencards import parse
from solver.analysis.figures import chances_of, visible_graph
from solver.limits import Limits
from tests.support.exhaustive import truth


@cache
def following(position):
    return [position.play(move) for move in position.legal_moves()]


@cache
def stranded(position):
    witnesses = (position.witness([cell]) for cell in position.grid.cards())
    return any(each and each.kind != "deadlock" and not each.after_compulsory_takes for each in witnesses)


@cache
def looks_safe(position, moves):
    """Whether the move to `position` starts a win, or `moves` moves that are all careful."""
    if position.is_solved:
        return True
    if not following(position) or stranded(position):
        return False
    return moves == 1 or any(looks_safe(after, moves - 1) for after in following(position))


def progress(position):
    cards = len(position.grid.cards())
    return -cards if position.game == 65 else cards - len(position.astray())


@cache
def chance(position, look_ahead):
    """A look-ahead of 0 stands for greedy."""
    if position.is_solved:
        return 1.0
    kept = following(position)
    if look_ahead:
        kept = [after for after in kept if looks_safe(after, look_ahead)]
    else:
        kept = [after for after in kept if progress(after) == max(map(progress, kept))]
    return sum(chance(after, look_ahead) for after in kept) / max(1, len(kept))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "grade", "options"),
    [
        (65, "easy", {}),
        (65, "medium", {}),
        (65, "hard", {"cards": 13, "unique": True}),
        (65, "medium", {"cards": 10, "overlay": True}),
        (65, "medium", {"crossing": "single"}),
        (65, "medium", {"removal": "forced"}),
        (65, "medium", {"removal": "forced", "crossing": "single", "overlay": True, "cards": 10}),
        (52, "easy", {}),
        (52, "hard", {"size": "8x2"}),
        (52, "medium", {"size": "8x2", "suits": "BGYRRYGB"}),
        (52, "easy", {"size": "8x1", "chain": True}),
    ],
)
def test_a_certificate_matches_exhaustive_play_by_the_referee(game, grade, options):
    for puzzle in generate(game, grade, count=2, seed=5, method="luck", **options):
        position, plain = puzzle.position, truth(puzzle.position)
        assert puzzle.luck == pytest.approx(plain.luck, rel=1e-12)
        assert (puzzle.par, len(puzzle.moves), puzzle.sequences) == (plain.par, plain.par, plain.sequences)
        assert (puzzle.earliest_loss, puzzle.latest_loss) == (min(plain.losses), max(plain.losses))
        assert puzzle.unique == (len(plain.partitions) == 1 if game == 65 else None)
        assert puzzle.first_moves == len(following(position))
        assert puzzle.winning_first_moves == sum(truth(after).luck > 0 for after in following(position))
        assert list(puzzle.players.values()) == pytest.approx([chance(position, n) for n in range(4)])


def test_greed_can_lose_where_care_wins():
    # Four red cards can go at once, but the two 2s need the red one.
    graph = visible_graph(parse("65:1R5R7R2R/..../..../2G2B.."), Limits(None, 16))
    chances = chances_of(graph)
    assert (chances.greedy, chances.lookahead2) == (0, 1)
