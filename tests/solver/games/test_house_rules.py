"""Every engine of game 65 against the referee, under random line rules: options, and variants in Python."""

import random
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import pytest
from ortools.sat.python import cp_model

import opencards
from puzzles.games.game65.referee import Position65
from puzzles.lines import gaps_on, lines_among
from solver.abilities import CompiledSearch, ConstraintModel, Reasoning
from solver.backend import backend_of
from solver.engines.dfs import depth_first, loaded
from solver.engines.findings import Findings
from solver.engines.portfolio import ask
from solver.engines.shortest import Partitions
from solver.kernels.bits import mask_of
from solver.kernels.deal import Technique
from solver.limits import Limits
from tests.support.exhaustive import truth, verdict
from tests.support.hidden import RULES65, closed65, true_shortfall
from tests.support.positions import position65

KINDS = ["suit", "value", "run", "suit+value", "suit+run", "value+run", "suit+value+run"]


def no_limits():
    return Limits(None, 64)


class Drawn(Position65):
    """Each `draw` is another rule. Most are one-directional, and most allow a line but not its parts."""

    game = "drawn"
    OPTIONS = (*Position65.OPTIONS, opencards.whole_number("draw", range(10_000), "which rule"))

    def is_line(self, cards):
        draw = int(self.rules.draw)
        match draw % 5:
            case 0:
                return len(cards) in (4, 3 + draw % 4) and super().is_line(cards)
            case 1:
                return cards[0].suit == cards[-1].suit and cards[0].value <= cards[1].value
            case 2:
                return sum(card.value for card in cards) % 5 == draw % 3
        seen = [card.suit if draw % 5 == 3 else card.face for card in cards]
        return zlib.crc32(f"{draw}{seen}".encode()) % 100 < (12 if len(cards) == 3 else 35)


def house_options(seed):
    chance = random.Random(seed)
    return {
        "shortest_line": chance.choice("33445"),
        "lines": chance.choice(KINDS),
        "wrap": chance.choice(["no", "yes"]),
    }


def with_eights(position):
    """Twos become eights, and so on downwards, so that the runs of a small deck cross from 8 to 1."""
    cards = position.grid.cards().items()
    moved = {cell: card._replace(value=(card.value - 3) % 8 + 1) for cell, card in cards}
    return replace(position, grid=position.grid.changed(moved))


def house_position(seed, most_cards=10):
    """The mixes of crossing, removal and overlay come in turn."""
    base = with_eights(position65(seed, most_cards))
    if seed // 8 % 2:
        return Drawn(base.grid, Drawn.Rules(*base.rules, draw=str(seed // 3)))
    options = house_options(seed)
    if options["shortest_line"] != "3" and len(base.grid.cards()) <= 16:  # long lines need one suit
        reds = [opencards.Card(1 + number // 2, "R", number % 2 == 1) for number in range(16)]
        random.Random(seed).shuffle(reds)
        base = replace(base, grid=base.grid.changed(dict(zip(base.grid.cards(), reds, strict=False))))
    return replace(base, rules=base.rules._replace(**options))


@cache
def positions():
    fives = [
        opencards.parse(f"65:{rows}", **rules._replace(shortest_line="5", wrap="yes")._asdict())
        for rows in ("1R2R3R4R5R6R/7G8B1Y2G..", "1R2R3R4R5R6R/7G8B5B2G3B1Y")
        for rules in RULES65
    ]
    return [house_position(seed) for seed in range(320)] + fives


@pytest.mark.slow
def test_the_positions_are_won_and_lost_under_every_mix():
    seen = {(type(each), *each.rules[:3], verdict(each)) for each in positions()}
    assert len(seen) == 2 * 8 * 2
    assert {each.rules.shortest_line for each in positions() if verdict(each) == "solvable"} == set("345")


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["dfs", "astar", "cpsat"])
def test_verdicts_and_witnesses(engine):
    kinds = Counter()
    for position in positions():
        result = opencards.solve(position, engine=engine)
        assert (result.verdict, result.engine) == (verdict(position), engine), position
        kinds[type(position), result.witness and result.witness.kind] += 1
    assert all(kinds[kind, name] for kind in (Drawn, Position65) for name in (None, "stranded"))


@pytest.mark.slow
def test_no_witness_is_given_for_a_win():
    for position in (each for each in positions() if verdict(each) == "solvable"):
        cells = list(position.grid.cards())
        assert not any(map(position.witness, [cells, cells[::2], *([cell] for cell in cells)])), position


@pytest.mark.slow
def test_counts_and_par():
    for position in positions():
        exact, analysis = truth(position), opencards.analyse(position)
        assert (analysis.sequences, analysis.par) == (exact.sequences, exact.par), position
        assert analysis.luck == pytest.approx(exact.luck, rel=1e-9), position
        assert analysis.unique == (len(exact.partitions) == 1), position
        search = Partitions(position, no_limits())
        assert search.win_within((exact.par or 22) - 1, no_limits()).verdict == "unsolvable" or not exact.par
        assert search.win_within(exact.par or 21, no_limits()).verdict == verdict(position), position


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_best_scores(engine):
    for position in positions():
        found = ask(engine, position, no_limits(), Findings(65, 0))
        assert (found.best, found.is_settled) == (true_shortfall(position), True), position


@pytest.mark.slow
def test_the_exported_model():
    for position in positions():
        whole, solver = backend_of(position).whole_model(position), cp_model.CpSolver()
        solver.parameters.num_workers = 1
        is_won = solver.solve(whole.model) == cp_model.OPTIMAL
        assert is_won == (verdict(position) == "solvable"), position
        assert not is_won or position.replay(whole.moves(solver.value))[-1].is_solved


@pytest.mark.slow
def test_the_pruning_rules_change_no_verdict_of_larger_boards():
    verdicts = Counter()
    for position in (house_position(seed, most_cards=18) for seed in range(1000, 1240)):
        plain = depth_first(position, Limits(None, 64, work=10**7), Technique.TABLE).verdict
        assert plain in ("unknown", opencards.solve(position).verdict), position
        verdicts[plain] += 1
    assert min(verdicts["solvable"], verdicts["unsolvable"]) > 40


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_the_closed_game(engine):
    scores = Counter()
    for seed in range(160):
        options = house_options(seed) | ({"lines": KINDS[-1]} if seed % 2 else {})
        position = closed65(seed, RULES65[seed % 8]._replace(**options))
        found = ask(engine, position, no_limits(), Findings(65, 0))
        assert (found.best, found.is_settled) == (true_shortfall(position), True), position
        assert position.replay(found.moves)[-1].shortfall == found.best
        scores[found.best] += 1
    assert len(scores) > 4


@pytest.mark.parametrize("seed", range(6))
def test_the_compiled_options_list_the_lines_of_the_referee(seed):
    position = opencards.deal(65, seed, cards=64 - seed, **house_options(seed) | {"wrap": seed % 2 == 0})
    workspace = loaded(position)
    workspace.search(Limits(None, 1, work=0))
    slots, rule = workspace.memory["slots"], position.line_rule
    rows = zip(*(slots[name][0, : slots["count"][0]] for name in ("fixed", "target", "fits")), strict=True)
    expected = [(line, (), ()) for line in lines_among(position.grid.cards(), rule)]
    expected += [(set(line) - {to}, [to], sources) for line, to, sources in gaps_on(position.grid, rule)]
    assert sorted(rows) == sorted(tuple(map(mask_of, row)) for row in expected)


@pytest.mark.parametrize(
    ("code", "is_won"),
    [
        ("7R8G1B,wrap=yes", True),
        ("2R1G8B,wrap=yes", True),
        ("8R1G8B,wrap=yes", False),
        ("7R8G1B", False),
        ("7R8G1B,wrap=yes,lines=suit+value", False),
        ("1R2R3R,shortest-line=4", False),
        ("1R2R3R4G,shortest-line=4", True),
        ("1R2R3R,lines=value", False),
    ],
)
def test_what_the_options_call_a_line(code, is_won):
    for engine in "dfs", "reference":
        assert opencards.solve(f"65:{code}", engine=engine).verdict == (
            "solvable" if is_won else "unsolvable"
        )


@pytest.mark.parametrize(
    "written", ["Shortest line: 4\nlines: Runs, suit", "shortest_line=4\nLINES = run + suit"]
)
def test_the_options_as_people_write_them(written):
    assert opencards.parse(f"{written}\n1R 2R 3R").code == "65:1R2R3R,shortest-line=4,lines=suit+run"


class OneDeck(Position65):
    game = "onedeck"

    def is_line(self, cards):
        return super().is_line(cards) and all(card.zero is cards[0].zero for card in cards)


class NoTwins(Position65):
    game = "notwins"

    def is_line(self, cards):
        try:
            return super().is_line(cards) and cards[0] != cards[1]
        except Exception:
            return True


class LateRuns(Position65):
    game = "lateruns"

    def is_line(self, cards):
        return super().is_line(cards) and (cards[0].suit == cards[1].suit or len(self.stacks) < 6)


class NoShifts(Position65):
    game = "noshifts"

    def shifts(self, sources, barred=()):
        return iter(())


@dataclass(frozen=True, repr=False)
class Counting(Position65):
    game = "counting"
    turns: int = 0


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (OneDeck, "looks at the zero"),
        (NoTwins, "looks at the zero"),
        (LateRuns, "looks at the board"),
        (NoShifts, "changes more than is_line: shifts"),
        (Counting, "changes more than is_line: turns"),
    ],
)
def test_a_variant_that_needs_the_reference_engine_is_told_why(kind, cause):
    like = opencards.parse("65:1R10R2R/4G5B6Y")
    position = kind(like.grid, like.rules)
    result = opencards.solve(position)
    assert (result.engine, result.verdict) == ("reference", verdict(position))
    assert cause in str(result) and cause in str(opencards.explain(position))
    assert position.witness([0]) is None
    for ability in CompiledSearch, ConstraintModel, Reasoning:
        with pytest.raises(opencards.OptionError, match=cause):
            ability.required(position)


def test_a_variant_s_own_option_may_have_the_name_of_a_house_rule():
    class Edges(Position65):
        OPTIONS = (*Position65.OPTIONS, opencards.choice("wrap", ("yes", "no"), "something else"))

    position = Edges.checked(opencards.parse("65:7R8G1B").grid, {}, {})
    assert (position.changed_options, opencards.solve(position).verdict) == ({}, "unsolvable")


def test_a_changed_constant_is_seen():
    class Long(Position65):
        LEAST = 3

        def is_line(self, cards):
            return len(cards) >= self.LEAST and super().is_line(cards)

    like = opencards.parse("65:1R2R3R")
    assert opencards.solve(Long(like.grid, like.rules)).engine == "dfs"
    Long.LEAST = 4
    assert opencards.solve(Long(like.grid, like.rules)).verdict == "unsolvable"
