"""Noticing that a user's rules, players or functions have changed since a survey was stored."""

import dis
import hashlib
import pickle
import sys
from collections.abc import Sequence
from functools import cached_property
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from puzzles.games.own_functions import OwnFunction

_OUR_PACKAGES = {"puzzles", "solver", "generators", "opencards"}


def fingerprint(own: Sequence[Any]) -> str | None:
    """A digest of these classes and functions, of the user's code that they reach, and of the data they use.

    It is None if any of that cannot be examined.
    """
    digest = hashlib.sha256()
    try:
        _CodePickler(SimpleNamespace(write=digest.update), own).dump(own)
    except Exception:  # Pickling runs the user's code, which may raise anything.
        return None
    return digest.hexdigest()


class _CodePickler(pickle.Pickler):
    """It writes the content of a user's function, class or module, where pickle would write its name."""

    def __init__(self, stream: Any, own: Sequence[Any]) -> None:
        super().__init__(stream, 5)
        self.fast = True  # The result must not depend on which equal values are one object.
        self.seen: dict[Any, int] = {}
        functions = (getattr(each, "function", each) for each in own)
        modules = (getattr(each, "func", each).__module__ for each in functions)  # A partial has `func`.
        self.own_packages = {str(name).partition(".")[0] for name in modules}

    def persistent_id(self, value: Any) -> Any:
        match value:
            case FunctionType() | type() | ModuleType():
                return self._content(value)
            case CodeType():
                return value.co_code, value.co_exceptiontable, value.co_consts, value.co_names
            case set() | frozenset():
                return sorted(value, key=repr)
            case OwnFunction():
                return [value.function]
            case property():
                return [value.fget]
            case cached_property():
                return [value.func]
        return [value.__wrapped__] if hasattr(value, "__wrapped__") else None

    def _content(self, value: Any) -> Any:
        module = value.__name__ if isinstance(value, ModuleType) else str(value.__module__)
        name = getattr(value, "__qualname__", "")
        if self._is_library(module) and "<locals>" not in name:
            return module, name
        if value in self.seen:
            return self.seen[value]
        self.seen[value] = len(self.seen)
        if not isinstance(value, FunctionType):
            members = {key: each for key, each in vars(value).items() if _is_declared(key, each)}
            return getattr(value, "__bases__", ()), members
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        used = _used_by(value.__code__, value.__globals__)
        return value.__code__, value.__defaults__, value.__kwdefaults__, vars(value), cells, used

    def _is_library(self, module: str) -> bool:
        package = module.partition(".")[0]
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        is_installed = "-packages" in file and package not in self.own_packages
        return is_installed or package in _OUR_PACKAGES or package in sys.stdlib_module_names


def _is_declared(name: str, value: object) -> bool:
    """Python adds members of its own to a class or a module, such as the path of its file."""
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


def _used_by(code: CodeType, scope: dict[str, Any]) -> list[Any]:
    """The globals that the code reads, and the modules that it imports."""
    used = []
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            used.append(scope.get(step.argval))
        elif step.opname == "IMPORT_NAME":
            used.append(__import__(step.argval, fromlist=["*"]))
        elif isinstance(step.argval, CodeType):
            used += _used_by(step.argval, scope)
    return used
