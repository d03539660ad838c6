"""The types of the fields of JSON records. Python takes true and 1.0 for 1, and a record must not."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from puzzles.errors import RecordError, quoted


class Shape(NamedTuple):
    """What a field may hold."""

    words: str
    fits: Callable[[Any], bool]


INTEGER = Shape("a whole number", lambda value: type(value) is int)
COUNT = Shape("a whole number from 0", lambda value: type(value) is int and value >= 0)
AMOUNT = Shape("a number from 0", lambda value: type(value) in (int, float) and 0 <= value < math.inf)
FLAG = Shape("true or false", lambda value: isinstance(value, bool))
TEXT = Shape("a text", lambda value: isinstance(value, str))
LIST = Shape("a list", lambda value: isinstance(value, list))
OBJECT = Shape("an object", lambda value: isinstance(value, Mapping))


def one_of(*words: str) -> Shape:
    return Shape(f"one of {', '.join(words)}", lambda value: value in words)


def or_null(shape: Shape) -> Shape:
    return Shape(f"{shape.words}, or null", lambda value: value is None or shape.fits(value))


def list_of(shape: Shape) -> Shape:
    return Shape(
        f"a list, each item {shape.words}", lambda value: LIST.fits(value) and all(map(shape.fits, value))
    )


def field_in(record: Mapping[str, Any], key: str, shape: Shape) -> Any:
    """A field that the record must have."""
    if key not in record:
        raise RecordError(f'the record has no "{key}"')
    if not shape.fits(record[key]):
        raise RecordError(f'"{key}" cannot be {quoted(record[key])}: it is {shape.words}')
    return record[key]


def check_fields(record: Mapping[str, Any], shapes: Mapping[str, Shape]) -> None:
    """Fields that the record may have."""
    for key, shape in shapes.items():
        if key in record:
            field_in(record, key, shape)
