"""Keeping a second run away from the file or the folder that one is writing."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzles.errors import InputError

_held: dict[Path, object] = {}  # the system's lock does not part the threads of one process


@contextmanager
def locked(path: Path, refusal: InputError) -> Iterator[BinaryIO]:
    """`path`, open to read and append, or `refusal` if it is in use. A file that is left empty is removed.

    The system frees the lock when the process dies, or closes another stream of the same file. Forked
    workers do not inherit it.
    """
    path, mine = path.resolve(), object()
    if _held.setdefault(path, mine) is not mine:
        raise refusal
    with ExitStack() as stack:
        stack.callback(_held.pop, path)
        while True:
            stream = stack.enter_context(path.open("a+b"))
            stream.seek(0)
            if not _take(stream):
                raise refusal
            with suppress(FileNotFoundError):  # the last holder may have removed what we opened
                if os.path.samestat(os.fstat(stream.fileno()), path.stat()):
                    break
        try:
            yield stream
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    stream.close()  # Windows removes no file that is open, here or in the next holder
                if not path.stat().st_size:
                    path.unlink()


def _take(stream: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a file system that has no locks, where a run must still be possible.
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
