"""Checking the arguments of a public function against its annotations."""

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

    Values are the function's to check, as are its `**options`, and a position, which goes to `as_position`.
    """
    parameters = inspect.signature(function).parameters
    hints = {name: each.annotation for name, each in parameters.items() if each.kind != each.VAR_KEYWORD}
    # A batch makes a call for each position, so the usual types pass at a glance.
    usual = {name: frozenset(_choices(hint)) for name, hint in hints.items()}
    unchecked = {name for name, choices in usual.items() if any(map(_is_left_alone, choices))}

    def fitted(name: str, value: Any) -> Any:
        if name not in hints:
            return _plain(value)
        return value if name in unchecked or type(value) in usual[name] else _fitted(name, value, hints[name])

    @wraps(function)
    def checked(*given: Any, **named: Any) -> R:
        for name, value in named.items():
            if type(value) not in usual.get(name, ()):
                named[name] = fitted(name, value)
        return function(*map(fitted, hints, given), *given[len(hints) :], **named)

    return checked


def _choices(hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is Literal:
        return (str,)
    if get_origin(hint) in (Union, UnionType):
        return tuple(choice for each in get_args(hint) for choice in _choices(each))
    return (hint,)


def _is_left_alone(kind: Any) -> bool:
    return kind is Any or hasattr(kind, "legal_moves")


def _plain(value: Any) -> Any:
    is_numpy = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_numpy else value


def _fitted(name: str, value: Any, hint: Any) -> Any:
    for choice in _choices(hint):
        if _is_left_alone(choice):
            return value
        with suppress(TypeError, OptionError):
            return _converted(name, _plain(value), get_origin(choice) or choice, get_args(choice))
    raise OptionError(say("calls.wrong_type", name=name, value=quoted(value), wanted=_in_words(hint)))


def _converted(name: str, value: Any, kind: Any, inner: tuple[Any, ...]) -> Any:
    if kind is bool and isinstance(value, int | None):
        return bool(value)
    if isinstance(value, bool | bytes):
        raise TypeError
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # as a table with gaps holds it
    if kind is float and isinstance(value, Real):
        return value
    if kind is Path and isinstance(value, os.PathLike):
        return Path(value)
    if kind is tuple and ... in inner and not isinstance(value, str | Mapping):
        return tuple(_fitted(name, item, inner[0]) for item in value)
    if kind is tuple and not isinstance(value, str | Mapping) and len(value) == len(inner):
        return tuple(_fitted(name, *pair) for pair in zip(value, inner, strict=True))
    if len(inner) == 1 and issubclass(kind, Iterable) and isinstance(value, Iterable):
        wanted = [get_origin(choice) or choice for choice in _choices(inner[0])]
        if any(isinstance(value, whole) and whole in wanted for whole in (str, Mapping)):
            return _fitted(name, value, inner[0])  # names with commas between them, or one set of options
        items = (_fitted(name, item, inner[0]) for item in value)
        return items if kind is Iterable and not isinstance(value, Collection) else list(items)
    if kind is Mapping and not all(isinstance(key, inner[0]) for key in value):
        raise TypeError
    if kind is tuple or not isinstance(value, kind):
        raise TypeError
    return value


def _in_words(hint: Any) -> list[str]:
    words: list[str] = []
    for choice in _choices(hint):
        kind, inner = get_origin(choice) or choice, get_args(choice)
        if len(inner) == 1 or (kind is tuple and ... in inner):
            words.append(say("calls.list_of", items=_in_words(inner[0])))
        elif kind is not NoneType:
            words.append(say("calls.type", name=kind.__name__))
    return words
