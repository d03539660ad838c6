"""Solve, generate and play the games of open playing cards.

Each name is imported on first use, so that importing the package is quick. `__init__.pyi` lists them.
"""

import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

from opencards.name_clashes import refuse_clashes

__version__ = "0.3.0"

# `lazy_loader` reads such a stub too, but takes only names from inside the package. Gathering those of
# `solver` in a module here, for it to load at once, would add 120 ms to the first use of `solve`.
_IMPORTS = map(str.split, Path(__file__).with_suffix(".pyi").read_text("utf-8").splitlines())
_MODULE_OF = {words[3]: words[1] for words in _IMPORTS if words[:1] == ["from"]}
__all__ = sorted(_MODULE_OF)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'opencards' has no attribute {name!r}")
    refuse_clashes()
    globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
    from puzzles.games.plugins import load_installed

    load_installed(lambda fault: warnings.warn(fault, stacklevel=4))
    return globals()[name]
