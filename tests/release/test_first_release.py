"""A program written against the first release keeps working, and what it pickled still loads."""

import json
import pickle
from importlib import import_module
from pathlib import Path

import pytest

import opencards
from tests.release.surface import surface

DATA = Path(__file__).parents[1] / "data"
RELEASED = json.loads((DATA / "release-1.json").read_text())


@pytest.fixture(scope="module")
def today():
    return surface()


def calls_that_break(released, current):
    """The released parameters that changed, and the new ones that a caller would have to give."""
    if released is None:
        return []
    kept = [each for each in current if each.split()[0] in {old.split()[0] for old in released}]
    broken = [old for old in released if not any(_admits(new, old) for new in kept)]
    broken += [new for new in current if new not in kept and new.endswith("required") and "VAR_" not in new]
    in_order = [old.split()[0] for old in released if "POSITIONAL_" in old]
    return (
        broken if [new.split()[0] for new in current[: len(in_order)]] == in_order else [*broken, "the order"]
    )


def _admits(new, old):
    return new == old or (old.endswith("required") and new.split()[:2] == old.split()[:2])


@pytest.mark.parametrize(
    "current",
    [
        ["b POSITIONAL_OR_KEYWORD 1", "a POSITIONAL_OR_KEYWORD required"],
        ["a POSITIONAL_OR_KEYWORD required"],
        ["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 2"],
        ["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 1", "c KEYWORD_ONLY required"],
    ],
)
def test_a_changed_signature_is_noticed(current):
    assert calls_that_break(["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 1"], current)


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_name_keeps_its_module_its_members_and_its_arguments(name, today):
    released, current = RELEASED["names"][name], today["names"][name]
    if "module" in released:
        assert getattr(import_module(released["module"]), name) is getattr(opencards, name)
    assert not calls_that_break(released.get("parameters"), current.get("parameters"))
    assert set(released.get("bases", ())) <= set(current.get("bases", ()))
    for member, parameters in released.get("members", {}).items():
        assert not calls_that_break(parameters, current["members"][member]), member


@pytest.mark.parametrize(
    ("module", "name"),
    [("puzzles.position", "Position"), ("puzzles.board", "CELL_NAMES")],
)
def test_the_other_names_keep_their_modules(module, name):
    assert getattr(import_module(module), name) is getattr(opencards, name)


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command, today):
    for flag, released in RELEASED["commands"][command].items():
        current = today["commands"][command][flag]
        assert current["takes_value"] == released["takes_value"], flag
        assert not current["choices"] or set(released["choices"]) <= set(current["choices"]), flag


@pytest.mark.parametrize("route", RELEASED["routes"])
def test_a_route_keeps_its_inputs_and_needs_no_more(route, today):
    released, current = RELEASED["routes"][route], today["routes"][route]
    assert released.keys() <= current.keys()
    assert all(released.get(name) for name, required in current.items() if required)


def test_pickles_load_whole():
    for thing, released in pickle.loads((DATA / "pickles-1.pickle").read_bytes()):
        assert str(thing)
        if isinstance(released, str):
            assert getattr(thing, "code", str(thing)) == released
        else:
            current = json.loads(json.dumps(thing.to_json()))
            assert {key: current[key] for key in released} == released
