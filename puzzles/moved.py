"""Modules that a release had elsewhere. Programs and pickles that name them are sent on to today's."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_NOW_IN: dict[str, str] = {}


def forward(package: str, moves: dict[str, str]) -> None:
    """Let each old module of `package` offer the names of the one that it has become."""
    _NOW_IN.update({f"{package}.{old}": new for old, new in moves.items()})


def offering(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module whose names are now in `module`."""

    def find(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(module), name)

    return find


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        is_folder = any(old.startswith(f"{name}.") for old in _NOW_IN)
        return ModuleSpec(name, self, is_package=is_folder) if is_folder or name in _NOW_IN else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in _NOW_IN:
            vars(module)["__getattr__"] = offering(_NOW_IN[module.__name__])


sys.meta_path.append(_Forwarder())
