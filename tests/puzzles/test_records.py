import json
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import pytest

from puzzles.errors import RecordError
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import Position
from puzzles.records import CODE, MOVES, NOT_IN_JSON, OPTIONAL, Amount, Count, Record, move_json, read
from puzzles.witness import Witness


@dataclass(frozen=True)
class Sample(Record):
    FORMAT = 1
    DERIVED = ("length", "text")

    start: Annotated[Position, CODE]
    moves: Annotated[tuple[Any, ...], MOVES]
    nodes: Count
    seconds: Amount
    witness: Witness | None
    bound: Annotated[Count | None, OPTIONAL] = None
    scratch: Annotated[int, NOT_IN_JSON] = 0

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def text(self) -> str:
        return say("results.no_win")


START = parse_code("65:3R3G3B")
SAMPLE = Sample(START, tuple(START.legal_moves())[:1], 3, 0.5, Witness.about("any", START.grid, [1]))


def test_a_record_is_written_and_read_as_it_is_declared():
    data = SAMPLE.to_json()
    assert set(data) == {"format", "code", "moves", "nodes", "seconds", "witness", "length", "text"}
    assert (data["witness"]["cells"], data["witness"]["cards"], data["length"]) == (["b1"], ["3G"], 1)
    assert Sample.from_json(data) == Sample.from_json(json.loads(json.dumps(data))) == SAMPLE
    assert SAMPLE.to_json("ru")["text"] != data["text"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("format", 2), ("format", True), ("code", 65), ("moves", {}), ("moves", [1]), ("length", "1")],
        *[("nodes", True), ("nodes", 1.0), ("nodes", -1), ("nodes", None), ("bound", -1)],
        *[("seconds", float("nan")), ("seconds", float("inf")), ("seconds", 10**400), ("witness", [])],
        ("witness", {"kind": "any", "cells": ["z9"], "cards": []}),
    ],
)
def test_a_wrong_value_is_refused_by_its_key(key, value):
    with pytest.raises(RecordError, match=f'"{key}"'):
        Sample.from_json(SAMPLE.to_json() | {key: value})


def test_a_move_needs_no_to_json():
    class Pair(NamedTuple):
        cells: tuple[int, int]
        name: str = ""

    assert move_json(Pair((1, 2))) == {"cells": [1, 2], "name": ""}
    assert read(Pair, {"cells": [1, 2]}) == Pair((1, 2))
