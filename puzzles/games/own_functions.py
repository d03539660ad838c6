"""Users' own functions, such as players: naming them, sending them to workers, and reporting their faults."""

import pickle
import re
from collections.abc import Callable
from inspect import unwrap
from operator import attrgetter
from typing import Any, Self

from puzzles.errors import OptionError, quoted
from puzzles.games.plugins import cause_of, fault_in, module_at, path_of, reporting_faults_in
from puzzles.language import say

Function = Callable[..., Any]


class OwnFunctionError(OptionError):
    """A user's function raised an exception, or gave what cannot be used."""


class OwnFunction(str):
    """The name by which results know a function. It carries the function, but JSON has only the name."""

    function: Function

    def __new__(cls, name: str, function: Function) -> Self:
        own = super().__new__(cls, name)
        own.function = function
        return own

    def __call__(self, position: Any, **more: Any) -> Any:
        try:
            return self.function(position, **more)
        except (Exception, SystemExit) as error:
            code = getattr(unwrap(self.function), "__code__", None)
            fault = fault_in(error, [code.co_filename] if code else [])
            cause = say("own.raised", name=str(self), cause=cause_of(error), code=position.code)
            source, line = (fault.source, fault.line) if fault else (None, None)
            raise OwnFunctionError(cause, source=source, line=line) from error

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle  # plain pickle refuses a lambda, and a new process lacks a notebook's functions

        try:
            packed = cloudpickle.dumps(self.function)
        except (pickle.PicklingError, TypeError) as error:
            raise OwnFunctionError(say("own.stays_here", name=str(self), cause=str(error))) from None
        return _unpacked, (str(self), path_of(getattr(self.function, "__module__", "")), packed)


def _unpacked(name: str, path: str | None, packed: bytes) -> OwnFunction:
    if path:
        module_at(path)
    return OwnFunction(name, pickle.loads(packed))


def name_of(function: Function) -> str:
    """In letters, digits and underscores, so that it is safe in a saved game and at the head of a column."""
    named = getattr(function, "func", function)  # of a `partial`
    return re.sub(r"\W", "", getattr(named, "__name__", type(named).__name__)) or "own"


def own_function(given: str | Function) -> OwnFunction | None:
    """A function, or the one at FILE_OR_MODULE:NAME. None for a plain name.

    This runs the file, so `given` must never come from a stored record or from a request to the server.
    """
    if isinstance(given, OwnFunction):
        return given
    if not isinstance(given, str):
        return OwnFunction(name_of(given), given)
    source, _, name = given.rpartition(":")
    if not source:
        return None
    with reporting_faults_in(source):
        module = module_at(source)
    try:
        function = attrgetter(name)(module)
    except AttributeError:
        function = None
    if not callable(function):
        raise OptionError(say("own.no_function", name=quoted(name)), source=source)
    return OwnFunction(re.sub(r"\W", "", name.rpartition(".")[2]), function)
