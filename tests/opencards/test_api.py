"""What holds for every public name."""

import doctest
import inspect
import runpy
import typing
from pathlib import Path

import numpy as np
import pytest

import opencards
from solver.reasoning import Chain

DOCS = Path(__file__).parents[2] / "docs"
PUBLIC = {name: getattr(opencards, name) for name in opencards.__all__}
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]
CLASSES = [
    name for name, value in PUBLIC.items() if inspect.isclass(value) and value.__module__ != "builtins"
]
CODE = "65:3R3G./..3B"
WRONG = (object(), [object()], b"\xff", 1.5j, 1.5, None, {1j: 2})


@pytest.fixture(autouse=True)
def _apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_an_example_that_runs(name):
    names = {"opencards": opencards, "__name__": "example"}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_a_docstring_of_its_own(name):
    assert not PUBLIC[name].__doc__.startswith(f"{PUBLIC[name].__name__}(")


def classes_in(hint):
    yield from [hint] if inspect.isclass(hint) else []
    for inner in typing.get_args(hint):
        yield from classes_in(inner)


def test_whatever_is_returned_is_exported():
    hints = [PUBLIC[name].__annotations__["return"] for name in FUNCTIONS]
    for kind in (base for name in CLASSES for base in PUBLIC[name].__mro__):
        hints += [hint for name, hint in inspect.get_annotations(kind).items() if name[0] != "_"]
    ours = ("puzzles.", "solver.", "generators.", "opencards.")
    returned = {kind for hint in hints for kind in classes_in(hint) if kind.__module__.startswith(ours)}
    assert opencards.Result in returned
    returned.remove(Chain)  # An explanation is made from one, but the API page leaves that field out.
    assert returned <= {PUBLIC[name] for name in CLASSES}


def good_arguments(name):
    good = {
        **{
            "position": CODE,
            "text": "a1" if name == "parse_cell" else CODE,
            "game": 48 if "duel" in name else 52,
            "seed": 1,
        },
        **{"players": ["random", "greedy"], "deals": 1, "games": 1, "grade": "easy", "puzzles": []},
        **{
            "path": {"read": "deal.txt", "save_pack": "out.csv"}.get(name, "out.svg"),
            "folder": "kept",
            "record": {},
            "answer": [1, 2, 3],
            "result": opencards.solve(CODE),
        },
        **{"name": "wrap", "meaning": "", "values": ("no",) if name == "choice" else range(2), "kind": None},
        **{"function": len, "positions": [CODE], "array": np.zeros((1, 1), int)},
    }
    return {key: good[key] for key in inspect.signature(PUBLIC[name]).parameters if key in good}


def admits(hint, value):
    return (
        value is None
        and (hint is bool or type(None) in typing.get_args(hint) or bool in typing.get_args(hint))
    ) or (value == 1.5 and float in (hint, *typing.get_args(hint)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_wrong_type_is_an_input_error(name):
    opencards.save(opencards.deal(52, 1), "deal.txt")
    for key, parameter in inspect.signature(PUBLIC[name]).parameters.items():
        for value in WRONG:
            if admits(parameter.annotation, value) or key == "record" or (key, value) == ("move", None):
                continue  # `verify` reports on anything that it is given
            argument = {"suits" if parameter.kind == parameter.VAR_KEYWORD else key: value}
            with pytest.raises(opencards.InputError) as refusal:
                PUBLIC[name](**good_arguments(name) | argument)
                pytest.fail(f"{name} took {argument}")
            assert refusal.value.message.key != "words.plain", argument


@pytest.mark.parametrize("whole", [np.int64, np.uint8])
def test_numpy_integers_are_integers(whole):
    assert opencards.deal(whole(65), whole(1), size=np.array([4, 4]), cards=whole(9), overlay=np.True_) == (
        opencards.deal(65, 1, size="4x4", cards=9, overlay=True)
    )
    survey = opencards.stats(whole(65), whole(5), whole(1), size=(whole(4), whole(4)), cards=np.arange(3, 5))
    assert survey.to_json() == opencards.stats(65, 5, 1, size="4x4", cards=[3, 4]).to_json()
    assert type(opencards.match(whole(48), "random,random", games=whole(1), seed=whole(1)).game) is int
    assert opencards.solve(CODE, time_limit=whole(5), memory_limit=np.float32(64)).verdict == "solvable"


def test_positions_are_of_one_class_and_a_game_starts_from_a_code():
    assert all(isinstance(opencards.deal(game, 1), opencards.Position) for game in (65, 52, 48))
    assert opencards.Game(CODE, ("human",)).start == opencards.parse(CODE)


def test_the_reference_is_current():
    made = runpy.run_path(str(DOCS / "write_api.py"))["reference"]()
    assert (DOCS / "api.md").read_text("utf-8") == made, "run: python docs/write_api.py"
