"""Keeping compiled kernels on disk: outside the package, never stale, and safe to share between processes.

numba's cache alone gives none of these, and has no public way to add them. `tests/test_installation.py`
checks each place where this module reaches into it.
"""

import hashlib
import itertools
import os
import re
import secrets
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.bytecode import FunctionIdentity

_DIGEST = 16
_KEPT_SECONDS = 30 * 24 * 3600
_ROOT = Path(__file__).parents[2]
_OUR_IMPORT = re.compile(r"^from ((?:solver|generators|opencards)[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def cache_on_disk(dispatcher: Any) -> None:
    """With no writable folder, or a full disk, the kernel is compiled in each run."""
    folder = _folder_for(dispatcher.py_func.__module__)
    if folder is None:
        return
    saved, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = saved
    save = dispatcher._cache.save_overload

    def save_alone(*arguments: Any) -> None:
        # Two processes that save a kernel at once, for different games, would pick the same file.
        from filelock import FileLock

        with suppress(OSError), FileLock(folder / "lock", timeout=10):
            save(*arguments)
            _remove_old_versions(folder)

    dispatcher._cache.save_overload = save_alone


def _remove_old_versions(folder: Path) -> None:
    """Of the same module. Recent ones stay, because another installation may be using them."""
    module = folder.name.rpartition("-")[0]
    for other in folder.parent.glob(f"{module}-{'?' * _DIGEST}"):
        if other != folder and time.time() - other.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(other, ignore_errors=True)


@cache
def _folder_for(module: str) -> Path | None:
    """A folder named after the module's source and that of all it imports from us.

    numba notices a change only in the file of the function itself, so after an upgrade it would go on
    running old copies of the functions that this one calls. The name also holds all that makes numba start
    its index afresh, so that a new index never points at an old file.
    """
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and _path_of(name).exists():
            sources[name] = _path_of(name).read_bytes()
            for origin, names in _OUR_IMPORT.findall(sources[name].decode()):
                waiting += [origin, *(f"{origin}.{each}" for each in re.findall(r"\w+", names))]
    if module not in sources or (base := _base_folder()) is None:
        return None
    stamp = f"{numba.__version__} {_path_of(module).stat().st_mtime}".encode()
    folder = base / f"{module}-{hashlib.sha256(b''.join([stamp, *sources.values()])).hexdigest()[:_DIGEST]}"
    return folder if _is_writable(folder) else None


def _path_of(module: str) -> Path:
    return _ROOT.joinpath(*module.split(".")).with_suffix(".py")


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
