"""Checking the arguments of a public function against its annotations.

`pydantic.validate_call` would do this, but it adds 75 ms to a start that takes 120 ms (CPU time of a
script that parses one code). msgspec starts quickly, but refuses such unions as `str | Path`.
"""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from numbers import Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from puzzles.errors import OptionError, quoted
from puzzles.language import say

P = ParamSpec("P")
R = TypeVar("R")


def public(function: Callable[P, R]) -> Callable[P, R]:
    """A wrong type becomes an `OptionError`, and a NumPy number a plain one.

    The function itself checks the values, its `**options`, and a position, which it gives to `as_position`.
    """
    parameters = inspect.signature(function).parameters
    hints = {name: each.annotation for name, each in parameters.items() if each.kind != each.VAR_KEYWORD}
    members = {name: frozenset(_union_members(hint)) for name, hint in hints.items()}
    unchecked = {name for name, kinds in members.items() if any(map(_is_unchecked, kinds))}

    def check(name: str, value: Any) -> Any:
        # A batch makes a call for each position, so a value of exactly the annotated type passes at once.
        if name in unchecked or type(value) in members.get(name, ()):
            return value
        return _checked(name, value, hints[name]) if name in hints else _from_numpy(value)

    @wraps(function)
    def checking(*given: Any, **named: Any) -> R:
        named = {name: check(name, value) for name, value in named.items()}
        return function(*map(check, hints, given), *given[len(hints) :], **named)

    return checking


def _union_members(hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is Literal:
        return (str,)
    if get_origin(hint) in (Union, UnionType):
        return tuple(member for each in get_args(hint) for member in _union_members(each))
    return (hint,)


def _is_unchecked(kind: Any) -> bool:
    return kind is Any or hasattr(kind, "legal_moves")


def _from_numpy(value: Any) -> Any:
    is_scalar = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_scalar else value


def _checked(name: str, value: Any, hint: Any) -> Any:
    """The value as the first member of the union that can take it."""
    for member in _union_members(hint):
        if _is_unchecked(member):
            return value
        with suppress(TypeError, OptionError):
            return _converted(name, _from_numpy(value), get_origin(member) or member, get_args(member))
    raise OptionError(say("calls.wrong_type", name=name, value=quoted(value), wanted=_in_words(hint)))


def _converted(name: str, value: Any, kind: Any, item_hints: tuple[Any, ...]) -> Any:
    if kind is bool and isinstance(value, int | None):
        return bool(value)
    if isinstance(value, bool | bytes):
        raise TypeError
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # pandas holds whole numbers as floats in a column that has gaps.
    if kind is float and isinstance(value, Real):
        return value
    if kind is Path and isinstance(value, os.PathLike):
        return Path(value)
    if kind is tuple:
        hints = item_hints[:1] * len(value) if ... in item_hints else item_hints
        if isinstance(value, str | Mapping) or len(value) != len(hints):
            raise TypeError
        return tuple(_checked(name, item, hint) for item, hint in zip(value, hints, strict=True))
    if len(item_hints) == 1 and issubclass(kind, Iterable) and isinstance(value, Iterable):
        item_kinds = [get_origin(member) or member for member in _union_members(item_hints[0])]
        if any(isinstance(value, whole) and whole in item_kinds for whole in (str, Mapping)):
            return _checked(name, value, item_hints[0])  # One text or one dict may stand for a list of them.
        items = (_checked(name, item, item_hints[0]) for item in value)
        return items if kind is Iterable and not isinstance(value, Collection) else list(items)
    if kind is Mapping and not all(isinstance(key, item_hints[0]) for key in value):
        raise TypeError
    if not isinstance(value, kind):
        raise TypeError
    return value


def _in_words(hint: Any) -> list[str]:
    words: list[str] = []
    for member in _union_members(hint):
        kind, item_hints = get_origin(member) or member, get_args(member)
        if len(item_hints) == 1 or (kind is tuple and ... in item_hints):
            words.append(say("calls.list_of", items=_in_words(item_hints[0])))
        elif kind is not NoneType:
            words.append(say("calls.type", name=kind.__name__))
    return words
