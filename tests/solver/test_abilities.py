"""A game's abilities choose its engines, and a missing one is named."""

import pytest

import opencards
from puzzles.language import say, translated
from solver import abilities
from solver.backend import BACKENDS, Ability
from solver.games.game65.model import better_plays
from solver.games.solitaire import SolitaireBackend
from solver.limits import Limits
from solver.solve import solve_briefly
from tests.support.exhaustive import verdict
from tests.support.positions import position65


class OnlyAModel(SolitaireBackend, abilities.ConstraintModel):
    def better_plays(self, position, to_beat, session):
        return better_plays(position, to_beat, session)


@pytest.fixture
def only_a_model(monkeypatch):
    monkeypatch.setitem(BACKENDS._found, opencards.Position65, OnlyAModel())


def test_a_model_alone_decides_a_game_and_the_rules_check_it(only_a_model):
    for seed in range(24):
        position = position65(seed, 9)
        result, brief = opencards.solve(position), solve_briefly(position, Limits(None, 100))
        assert (result.verdict, result.engine) == (verdict(position), "cpsat")
        assert (brief.verdict, brief.engine) == (verdict(position), "reference")
        assert opencards.verify(result.to_json()).checked_by in ("replay", "reference")


@pytest.mark.parametrize("engine", ["dfs", "astar"])
def test_an_engine_that_the_game_lacks_is_refused(only_a_model, engine):
    with pytest.raises(opencards.InputError, match=r"game 65 has no compiled search$"):
        opencards.solve("65:3R3G3B", engine=engine)


def test_a_closed_game_is_told_apart_from_the_open_one():
    with pytest.raises(opencards.InputError, match="game 65 with hidden cards has no rules of reasoning"):
        abilities.Reasoning.required(opencards.deal(65, 1, face="down"))


def test_an_ability_may_hold_for_only_some_positions():
    assert abilities.Reasoning.of(opencards.deal(52, 1, face="stock"))
    assert not abilities.Reasoning.of(opencards.deal(52, 1, face="down"))


def test_every_ability_has_words_in_both_languages():
    kinds = [
        each for each in vars(abilities).values() if isinstance(each, type) and Ability in each.__mro__[1:]
    ]
    assert len(kinds) > 10
    for kind in kinds:
        words = say(f"solver.ability.{kind.NAME}")
        assert words.isascii()
        assert not translated(words, "ru").isascii()
