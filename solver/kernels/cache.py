"""Compiled kernels on disk: outside the package, never stale, checked as they load, and safe to share.

numba's own cache cannot do this job, even in a folder that is named after a digest of the sources:

- It runs whatever machine code it finds, so a damaged file crashes the process or gives a wrong verdict.
- It ignores a folder that it cannot write to, and its folder is one setting for all of a user's program.
- Before it loads anything it imports all that numba can compile, which takes 0.5 s where this takes 0.015 s.

So this module uses numba's private interface. `tests/solver/kernels/test_kernel_cache.py` and
`tests/opencards/test_installation.py` check each such use.
"""

import hashlib
import inspect
import itertools
import os
import pickle
import secrets
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600
_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}


class DiskCache(NullCache):  # type: ignore[misc]
    """A file for each way in which one kernel is compiled.

    A file starts with a checksum of its name and content, and is compiled again if that does not match.
    So writers need no lock, and a write that is cut short does no harm.
    """

    def __init__(self, kernel: Any) -> None:
        self.kernel, self.name = kernel, f"{kernel.__module__}.{kernel.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        name = self._file_name(signature, context.codegen())
        for folder in _folders():
            with suppress(OSError):
                stored = (folder / name).read_bytes()
                checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == _checksum(name, content):
                    return CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # These addresses hold only in this process.
            return
        name, content = self._file_name(signature, compiled.codegen), dumps(compiled._reduce())
        folder = _folders()[-1]
        with suppress(OSError):
            (folder / name).write_bytes(_checksum(name, content) + content)
            # Recent versions stay, because another installation may be using them.
            for other in folder.glob(f"{self.name}-*.kernel"):
                is_current = other.name.startswith(name.rpartition("-")[0])
                if not is_current and time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                    other.unlink()

    def _file_name(self, signature: Any, codegen: Any) -> str:
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
        settings = codegen.magic_tuple(), int(numba.config.OPT), numba.config.BOUNDSCHECK
        return f"{self.name}-{version_of(self.kernel)}-{_digest(f'{signature} {tools} {settings}')}.kernel"


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def version_of(*kernels: Any) -> str:
    """A digest of the code of these kernels, of all that they call, and of the constants that they use.

    Compiled code holds copies of all those. No other edit, such as one to a comment, changes the digest.
    """
    return _digest("\n".join(_describe(kernels, (), set())))


def _describe(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[str]:
    """`names` are those in the code that uses the value: of a module or a class, only they matter."""
    parts: list[Any] = []
    if isinstance(value, ModuleType | type):
        yield value.__name__
        if (value, names) not in seen and not _is_library(getattr(value, "__module__", value.__name__)):
            seen.add((value, names))
            parts = [getattr(value, name) for name in ("_fields", *names) if hasattr(value, name)]
    elif isinstance(function := inspect.unwrap(value), FunctionType):
        yield f"{function.__module__}.{function.__qualname__}"
        if value not in seen and not _is_library(function.__module__):
            seen.add(value)
            if hasattr(value, "targetoptions"):
                yield repr((sorted(value.targetoptions.items()), value.locals))
            else:  # An intrinsic or an overload may be implemented anywhere in its file.
                yield _text_of(function.__code__.co_filename)
            names = _names_in(function.__code__)
            parts = [function.__code__, function.__defaults__]
            parts += [cell.cell_contents for cell in function.__closure__ or ()]
            parts += [function.__globals__[name] for name in names if name in function.__globals__]
    elif isinstance(value, CodeType):
        yield repr((value.co_code, value.co_exceptiontable, value.co_names, value.co_varnames))
        parts = [value.co_consts]
    elif isinstance(value, tuple | list):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        parts = list(value)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    else:
        yield repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)
    for part in parts:
        yield from _describe(part, names, seen)


def _names_in(code: CodeType) -> tuple[str, ...]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return tuple(itertools.chain(code.co_names, *inner))


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


@cache
def _text_of(file: str) -> str:
    """Code that has no file, as in a notebook, gets a text that never comes again."""
    return Path(file).read_text("utf-8") if Path(file).is_file() else secrets.token_hex()


@cache
def _folders() -> list[Path]:
    """The folders to read, up to the first that can be written. If none can, each run compiles."""
    chosen = os.environ.get("OPENCARDS_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    folders = []
    for folder in filter(None, [chosen, platformdirs.user_cache_dir("opencards")]):
        folders.append(Path(folder))
        if _is_writable(folders[-1]):
            return folders
    user = os.getuid() if hasattr(os, "getuid") else None
    with suppress(OSError):
        shared = Path(tempfile.gettempdir()) / f"opencards-{user}"
        # Cached kernels are code, so a folder that someone else made there is not trusted.
        if _is_writable(shared) and user in (None, shared.lstat().st_uid):
            folders.append(shared)
    return folders


def _is_writable(folder: Path) -> bool:
    # On Windows, `tempfile` would try two billion names in a folder that refuses it.
    probe = folder / f".{secrets.token_hex(8)}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


def _randomise_symbols() -> None:
    """numba names compiled code by counters that start alike in every process.

    A kernel compiled for game 65 in one run and for game 52 in another would get the same symbol, and a
    third run that loads both could link one to the other's code.
    """
    FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


_randomise_symbols()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_randomise_symbols)
