"""The engine and the walk that checks it, through game 65."""

import copy
import json
import random
from functools import partial
from itertools import islice
from xml.etree import ElementTree

import pytest

from generators.deals import deal
from puzzles.games.game52.deductions import Checker52
from puzzles.games.game65.deductions import Checker65
from puzzles.notation import parse_code
from solver.games.game52.reasoning import Reasoner52
from solver.games.game65.reasoning import Reasoner65
from solver.reasoning import (
    CONTRADICTION,
    Deduction,
    Link,
    Reasoner,
    Settled,
    Supposition,
    in_order_of_play,
    length,
    reason,
)
from solver.reasoning.chain import cut
from tests.support.reasoning import image_of, json_of
from tests.support.soundness52 import puzzles
from tests.support.soundness65 import sample

PLAIN = parse_code("65:4R1G8B6G./.7B5R3B7R/.4B3Y../2Y7G2G6B2R")
WITH_TRIALS = parse_code("65:.6Y2B4R5R/.1B2R5G7R/2Y8Y8G../5Y8R3R5B4B/.1Y.1G1R")


def explained(position, **limits):
    return reason(Reasoner65(position), **limits)


def test_a_cut_keeps_only_what_the_goal_needs():
    def link(name, needs, adds):
        return Link(Deduction(name, 1, needs, adds, None))

    path = [
        link("early", 0, 2),
        link("idle", 0, 4),
        link("wide", 1, 2 | 8),
        link("end", 2 | 8, CONTRADICTION),
    ]
    links, given = cut(path, 1 | 16, CONTRADICTION)
    assert ([each.deduction.rule for each in links], given) == (["wide", "end"], 1)


def test_the_level_and_the_length_of_trials_can_be_capped():
    assert [explained(PLAIN, level=level).conclusion for level in (1, 2)] == ["stuck", "solved"]
    assert [explained(WITH_TRIALS, level=level).conclusion for level in (3, 4)] == ["stuck", "solved"]
    longest = [
        max(len(link.inside) for link in explained(WITH_TRIALS, **cap).path)
        for cap in ({}, {"trial_steps": 3})
    ]
    assert longest[0] > 3 >= longest[1]


def test_limits_leave_a_sound_start():
    whole, part = explained(WITH_TRIALS), explained(WITH_TRIALS, work=15_000)
    assert part.conclusion == explained(WITH_TRIALS, time_limit=-1).conclusion == "limit"
    assert 0 < len(part.path) < len(whole.path) and part.path == whole.path[: len(part.path)]
    assert Checker65(WITH_TRIALS).check(json_of(part)["steps"]).problem is None


class Switches(Reasoner):
    """Three switches, each on or off. Every setting fails, but that shows only when all three are set."""

    def deductions(self, known, level):
        if all(known >> shift & 3 for shift in (0, 2, 4)):
            yield Deduction("fails", 1, known, CONTRADICTION, None)

    def suppositions(self, known):
        return [Supposition(1 << shift, 2 << shift, None) for shift in (0, 2, 4) if not known >> shift & 3]

    def solution(self, known):
        return None

    def settled(self, known):
        return Settled(0, (), (), ())

    options = tell = tell_trial = tell_option = None


def test_trials_nest_only_as_a_last_resort():
    class OneSet(Switches):
        def deductions(self, known, level):
            return super().deductions(known, level) if known & 3 else [Deduction("set", 1, 0, 1, None)]

    assert reason(OneSet(PLAIN), level=4).conclusion == "stuck"
    chain = reason(OneSet(PLAIN))
    assert (chain.conclusion, chain.nested) == ("lost", True)
    assert [link.deduction.level for link in chain.links] == [1, 5, 4, 1]
    assert reason(Switches(PLAIN)).conclusion == "stuck"


def test_steps_draw_themselves():
    chain = explained(WITH_TRIALS)
    pictures = {step.cells: step._repr_svg_() for step in chain.steps}
    assert len(set(pictures.values())) == len(set(map(frozenset, pictures)))
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in pictures.values())
    assert chain._repr_html_().count("<svg") == chain.length


def places(steps, outer=()):
    for index, step in enumerate(steps):
        yield (*outer, index)
        yield from places(step.get("steps", []), (*outer, index))


def edited(steps, place):
    """A copy of the steps, and in it the list that holds the step at `place`."""
    steps = siblings = copy.deepcopy(steps)
    for index in place[:-1]:
        siblings = siblings[index]["steps"]
    return steps, siblings


@pytest.fixture(scope="module", params=[PLAIN, WITH_TRIALS])
def proof(request):
    steps = json.loads(json.dumps([step.to_json(None) for step in explained(request.param).steps]))
    checker = Checker65(request.param)
    assert checker.check(steps).conclusion == "solved"
    return checker, steps


def test_a_dropped_step_is_noticed(proof):
    checker, steps = proof
    for place in places(steps):
        changed, siblings = edited(steps, place)
        del siblings[place[-1]]
        assert checker.check(changed).conclusion is None, place


@pytest.mark.parametrize(
    "change",
    [
        {"cells": ["a1"] * 9},
        {"cells": None},
        {"level": 0},
        {"rule": "guess"},
        {"rule": ["stranded"]},
        {"rule": "must_take"},
        {"claim": None},
        {"claim": {"cards": "a1"}},
        {"claim": {"cards": ["z9"]}},
        {"claim": {"cards": [["a1"]], "together": True}},
        {"claim": {"cards": ["h8"], "others": ["b2"]}},
    ],
)
def test_a_changed_step_is_reported_with_its_number(proof, change):
    checker, steps = proof
    for place in list(places(steps))[::4]:
        changed, siblings = edited(steps, place)
        siblings[place[-1]] |= change
        number = ".".join(str(index + 1) for index in place)
        assert checker.check(changed).problem.startswith(f"step {number}: ")


def test_a_misapplied_step_is_reported():
    claim = {"cards": ["a1"], "others": ["b2", "c2"]}
    step = {"rule": "only_way", "level": 1, "cells": ["a1", "b2", "c2"], "claim": claim}
    assert Checker65(PLAIN).check([step]).problem.startswith("step 1: it overlooks that a1 c1 e1 may")


def test_the_moves_must_win():
    data = json_of(explained(PLAIN))
    assert Checker65(PLAIN).check(data["steps"], data["moves"]).conclusion == "solved"
    assert (
        Checker65(PLAIN).check(data["steps"], data["moves"][:-1]).problem
        == "the moves do not clear the board"
    )


@pytest.mark.parametrize(
    ("reasoner", "checker", "dealer"),
    [(Reasoner65, Checker65, sample), (Reasoner52, Checker52, partial(deal, 52, size=(8, 2)))],
)
def test_the_checker_finds_what_an_incomplete_chain_forces(reasoner, checker, dealer):
    open_chains = 0
    for position in map(dealer, range(60)):
        data = json_of(reason(reasoner(position), level=2))
        forced = frozenset(map(frozenset, data["forced"]))
        assert checker(position).check(data["steps"]).forced == forced
        if not data["complete"] and data["steps"]:
            assert checker(position).check(data["steps"][:-1]).forced < forced
            open_chains += 1
    assert open_chains


def test_every_image_of_a_board_is_reasoned_out_alike():
    def outline(position):
        chain = explained(position, level=4)
        return chain.conclusion, [(link.deduction.rule, len(link.inside)) for link in chain.links]

    chance = random.Random(0)
    for position in [WITH_TRIALS, *map(sample, range(80))]:
        assert outline(image_of(position, chance)) == outline(position), position


@pytest.mark.parametrize("ranks", [2, 3])
def test_a_puzzle_of_game_52_is_reasoned_out_in_the_order_of_play(ranks):
    for position in islice(puzzles(ranks), 4):
        turns = in_order_of_play(Reasoner52(position))
        assert position.replay(turn.move for turn in turns)[-1].is_solved
        longest = max(length(turn.links) for turn in turns)
        assert in_order_of_play(Reasoner52(position), most_steps=longest - 1) is None
