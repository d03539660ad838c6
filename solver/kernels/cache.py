"""Keeping compiled kernels on disk: outside the package, never stale, checked, and safe to share.

numba's cache gives none of these, and has no public way to add them. `tests/test_installation.py` and
`tests/test_kernel_cache.py` check each place where this module reaches into numba.
"""

import hashlib
import itertools
import os
import pickle
import re
import secrets
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from puzzles.files import write_atomically

_DIGEST = 16
_SEAL = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600
_ROOT = Path(__file__).parents[2]
_OUR_IMPORT = re.compile(
    r"^ *(?:from|import) ((?:puzzles|solver|generators|opencards)\b[\w.]*)(?: import (\([^)]*|.*))?", re.M
)
_FOR_TYPE_CHECKERS = re.compile(r"^if TYPE_CHECKING:\n(?: .*\n|\n)*", re.M)


def cache_on_disk(dispatcher: Any) -> None:
    """With no writable folder, or a full disk, the kernel is compiled in each run."""
    if folder := _folder_for(dispatcher.py_func.__module__):
        dispatcher._cache = _SealedFiles(folder, dispatcher.py_func)


class _SealedFiles(NullCache):  # type: ignore[misc]
    """A file for each way that one function is compiled. There is no index, so writers need no lock.

    Damaged machine code would crash the process or give a wrong verdict. So a file starts with a digest
    of its content and of what it is for, and one that does not match is compiled again.
    """

    def __init__(self, folder: Path, function: Any) -> None:
        self.folder, self.function = folder, function

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Only compiling needs `context.refresh()`, which imports all that numba supports, and SciPy.
        path = self._path(signature, context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        if stored[:_SEAL] != _seal(path, stored[_SEAL:]):
            return None
        return CompileResult._rebuild(context, *pickle.loads(stored[_SEAL:]))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            return
        path, content = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        with suppress(OSError):
            write_atomically(path, _seal(path, content) + content)
            _remove_old_versions(self.folder)

    def _path(self, signature: Any, codegen: Any) -> Path:
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__
        settings = codegen.magic_tuple(), int(numba.config.OPT), numba.config.BOUNDSCHECK
        key = f"{self.function.__code__.co_firstlineno} {signature} {tools} {settings}"
        return self.folder / f"{self.function.__name__}-{_digest(key)}.kernel"


def _seal(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + content).digest()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST]


def _remove_old_versions(folder: Path) -> None:
    """Of the same module. Recent ones stay, because another installation may be using them."""
    module = folder.name.rpartition("-")[0]
    for other in folder.parent.glob(f"{module}-{'?' * _DIGEST}"):
        if other != folder and time.time() - other.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(other, ignore_errors=True)


@cache
def _folder_for(module: str) -> Path | None:
    if (version := version_of(module)) is None or (base := _base_folder()) is None:
        return None
    folder = base / f"{module}-{version}"
    return folder if _is_writable(folder) else None


def version_of(module: str) -> str | None:
    """A digest of the text of one of our modules and of all that it imports from us, and of nothing else.

    A kernel holds copies of the functions and the constants that it uses, wherever they are defined.
    """
    sources = _sources_of(module)
    return _digest(repr(sorted(sources.items()))) if module in sources else None


def _sources_of(module: str) -> dict[str, str]:
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        # How kernels are stored has no effect on their code.
        if name not in sources and name != __name__ and (source := _read(name)):
            sources[name], imported = source
            waiting += imported
    return sources


@cache
def _read(module: str) -> tuple[str, list[str]] | None:
    """The digest of a module's text, and what it imports. `ast` would take far longer than a pattern."""
    stem = _ROOT.joinpath(*module.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if not module or not path.is_file():
        return None
    text = path.read_text("utf-8")
    imported = [module.rpartition(".")[0]]
    for origin, names in _OUR_IMPORT.findall(_FOR_TYPE_CHECKERS.sub("", text)):
        imported.append(origin)
        if _ROOT.joinpath(*origin.split(".")).is_dir():
            imported += [f"{origin}.{name}" for name in re.findall(r"\w+", names)]
    return _digest(text), imported


@cache
def _base_folder() -> Path | None:
    chosen = os.environ.get("OPENCARDS_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    for place in map(Path, filter(None, [chosen, platformdirs.user_cache_dir("opencards")])):
        if _is_writable(place):
            return place
    user = os.getuid() if hasattr(os, "getuid") else None
    with suppress(OSError):
        shared = Path(tempfile.gettempdir()) / f"opencards-{user}"
        # Cached kernels are code, so a folder that someone else made there is not trusted.
        if _is_writable(shared) and user in (None, shared.lstat().st_uid):
            return shared
    return None


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _number_functions_apart() -> None:
    """numba names compiled code by counters that start alike in every process.

    A kernel compiled for game 65 in one run and for game 52 in another would get the same symbol, and a
    third run that loads both could link one to the other's code.
    """
    FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


_number_functions_apart()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_number_functions_apart)
