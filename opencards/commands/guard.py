"""The check, made for every command, that no output replaces an input."""

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

import click

from puzzles.errors import OptionError
from puzzles.language import say

# The parameters that name what a command writes. Every other argument, and every other FILE, is an input.
OUTPUTS = {"out", "csv", "report", "save", "resume", "record", "win_graph", "order_graph"}


def guarded(callback: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(callback)
    def run(**arguments: Any) -> Any:
        outputs = {name: arguments[name] for name in OUTPUTS if arguments.get(name) not in (None, "-")}
        if not outputs:
            return callback(**arguments)
        from puzzles.files import protecting, refuse_input

        with protecting(*_inputs(click.get_current_context())):
            _refuse_repeats([path for name, path in outputs.items() if name != "resume"])
            for path in outputs.values():
                refuse_input(path)
            return callback(**arguments)

    return run


def _inputs(context: click.Context) -> Iterator[str | int | None]:
    yield 0  # Standard input may be redirected from a file.
    yield from context.meta.get("rules", ())
    yield from (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    for parameter in context.command.params:
        value = context.params.get(str(parameter.name))
        if not value or parameter.name in OUTPUTS:
            continue
        for text in map(str, value if isinstance(value, tuple) else [value]):
            if isinstance(parameter, click.Argument) or "FILE" in (parameter.metavar or ""):
                yield text
            # A user's function, such as mine.py:player or mine:player, is loaded only later.
            for source in (part.strip().rpartition(":")[0] for part in text.split(",") if ":" in part):
                yield from (source, f"{source.replace('.', '/')}.py")


def _refuse_repeats(outputs: list[str]) -> None:
    places = [Path(path).resolve() for path in outputs]
    for path, place in zip(outputs, places, strict=True):
        if places.count(place) > 1 and not place.is_char_device():
            raise OptionError(say("files.twice"), source=str(path))
