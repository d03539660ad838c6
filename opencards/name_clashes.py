"""A user's own `puzzles`, `solver` or `generators`, which are the names of our packages too.

Python holds one module of each name. The command has no use for the user's, so it puts ours first. A
script may need the user's, so it gets an error that names the file.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("puzzles", "solver", "generators")
_ROOT = Path(__file__).resolve().parents[1]


def _clashes() -> dict[str, Path]:
    """For each of our names that Python would find elsewhere, that file or folder."""
    found = {}
    for name in PACKAGES:
        spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
        if place and Path(place).resolve() != (_ROOT / name).resolve():
            found[name] = Path(place)
    return found


def put_our_packages_first() -> None:
    """Move the folders that hide our packages to the end of `sys.path`, which workers inherit."""
    if _clashes():
        hiding = [entry for entry in sys.path if _hides_ours(Path(entry))]
        sys.path[:] = [*(entry for entry in sys.path if entry not in hiding), str(_ROOT), *hiding]


def _hides_ours(folder: Path) -> bool:
    has_name = any((folder / name).is_dir() or (folder / f"{name}.py").is_file() for name in PACKAGES)
    return has_name and folder.resolve() != _ROOT


def refuse_clashes() -> None:
    """Raise an `ImportError` if the user has a module that one of ours would replace."""
    script = Path(getattr(sys.modules["__main__"], "__file__", None) or "").resolve()
    for name, place in _clashes().items():
        # The running script and a folder of data are not modules that the user imports.
        is_module = (place / "__init__.py").exists() if place.is_dir() else place.resolve() != script
        if is_module or name in sys.modules:
            raise ImportError(
                f"{place} has the name of opencards' package '{name}', and one program cannot use both: "
                "rename it",
                name=name,
                path=str(place),
            )
    put_our_packages_first()
