"""Living beside a user's own `puzzles`, `solver` or `generators`, which are the names of our packages too.

Python holds one module for each name. Whichever of the two is used first keeps it, and an import of the
other fails with the name of the user's file. Where there is no such file, imports are left alone.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGES = ("puzzles", "solver", "generators")
_ROOT = Path(__file__).parents[1]
_plain_import = builtins.__import__
_theirs: dict[str, Path] = {}  # the user's file or folder, for each name that clashes


def claim_packages() -> None:
    """Load our packages from beside this one, whatever comes first on `sys.path`."""
    for package in _PACKAGES:
        loaded = sys.modules.get(package)
        place = _place(getattr(loaded, "__spec__", None) if loaded else find_spec(package))
        if place and place.resolve() != (_ROOT / package).resolve():
            _theirs[package] = place
    if _theirs:
        # A finder would not do: it is not asked about a module that is loaded already.
        builtins.__import__ = _import_or_refuse
    for package in _PACKAGES:
        if package not in sys.modules:
            _load_ours(package)


def _place(spec: ModuleSpec | None) -> Path | None:
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place) if place else None


def _load_ours(package: str) -> None:
    if (spec := PathFinder.find_spec(package, [str(_ROOT)])) and spec.loader:
        sys.modules[package] = module = module_from_spec(spec)
        spec.loader.exec_module(module)


def _import_or_refuse(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    package = name.partition(".")[0]
    if not level and package in _theirs:
        if package not in sys.modules:
            _load_ours(package)
        holds_ours = _is_our_code(vars(sys.modules[package]))
        if holds_ours != (_is_our_code(globals) or _names_ours(name, by_pickle=fromlist == [])):
            if not holds_ours or any(each.startswith(f"{package}.") for each in list(sys.modules)):
                raise ImportError(
                    f"{_theirs[package]} has the name of opencards' package '{package}', and one program "
                    "cannot use both: rename it",
                    name=package,
                    path=str(_theirs[package]),
                )
            del sys.modules[package]  # ours is not in use, so the user's may have the name
    return _plain_import(name, globals, locals, fromlist, level)


def _is_our_code(names: Mapping[str, Any] | None) -> bool:
    file = Path((names or {}).get("__file__") or "")
    return any(file.is_relative_to(_ROOT / package) for package in (*_PACKAGES, "opencards"))


def _names_ours(name: str, *, by_pickle: bool) -> bool:
    """Whether other code means our module, as in `puzzles.board`. If both have it, only pickle does."""
    package, inner, *_ = *name.split("."), ""
    ours, theirs = (
        inner and PathFinder.find_spec(inner, [str(place)]) for place in (_ROOT / package, _theirs[package])
    )
    return bool(ours and (by_pickle or not theirs))
