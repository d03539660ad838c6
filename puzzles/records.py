"""The types of the fields of JSON records. Python takes true and 1.0 for 1, and a record must not."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from puzzles.errors import RecordError, quoted
from puzzles.language import say


class Shape(NamedTuple):
    """What a field may hold."""

    words: str
    fits: Callable[[Any], bool]


INTEGER = Shape(say("calls.types.int"), lambda value: type(value) is int)
COUNT = Shape(say("inputs.count"), lambda value: type(value) is int and value >= 0)
AMOUNT = Shape(say("inputs.amount"), lambda value: type(value) in (int, float) and 0 <= value < math.inf)
FLAG = Shape(say("inputs.flag"), lambda value: isinstance(value, bool))
TEXT = Shape(say("inputs.text"), lambda value: isinstance(value, str))
LIST = Shape(say("inputs.list"), lambda value: isinstance(value, list))
OBJECT = Shape(say("inputs.object"), lambda value: isinstance(value, Mapping))


def one_of(*words: str) -> Shape:
    return Shape(say("inputs.one_of", words=words), lambda value: value in words)


def or_null(shape: Shape) -> Shape:
    return Shape(say("inputs.or_null", words=shape.words), lambda value: value is None or shape.fits(value))


def list_of(shape: Shape) -> Shape:
    return Shape(
        say("inputs.list_of", words=shape.words),
        lambda value: LIST.fits(value) and all(map(shape.fits, value)),
    )


def field_in(record: Mapping[str, Any], key: str, shape: Shape) -> Any:
    """A field that the record must have."""
    if key not in record:
        raise RecordError(say("inputs.no_field", key=key))
    if not shape.fits(record[key]):
        raise RecordError(say("inputs.bad_field", key=key, text=quoted(record[key]), words=shape.words))
    return record[key]


def check_fields(record: Mapping[str, Any], shapes: Mapping[str, Shape]) -> None:
    """Fields that the record may have."""
    for key, shape in shapes.items():
        if key in record:
            field_in(record, key, shape)
