"""Writing files so that nothing of the user's is lost.

A file is first written as a hidden draft beside its place, and takes that place only when it is whole.
"""

import errno
import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, Self

from puzzles import renaming
from puzzles.errors import InputError, OptionError
from puzzles.language import say

# A draft's name says which run it belongs to. In a container every run has the same process id.
_RUN = os.urandom(4).hex()
_DRAFT = re.compile(r"\.opencards-(?P<pid>\d{1,9})-(?P<run>[0-9a-f]{8})-[0-9a-f]{8}\.part")
_OLD_DRAFT = re.compile(r"\.(?P<target>.+)\.[0-9a-f]{8}\.part")  # as the first two releases named theirs

_inputs: ContextVar[tuple[os.stat_result, ...]] = ContextVar("inputs", default=())


@contextmanager
def protecting(*inputs: str | Path | int | None) -> Iterator[None]:
    """Inside the block, no writer replaces these files under any of their names.

    An input is a path or a file descriptor. Whatever names no regular file is ignored.
    """
    found = [status for each in inputs if each is not None and (status := _regular_file(each))]
    token = _inputs.set((*_inputs.get(), *found))
    try:
        yield
    finally:
        _inputs.reset(token)


def _regular_file(file: str | Path | int) -> os.stat_result | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def refuse_input(path: str | Path) -> None:
    """Raise if `path` is a protected input. Every writer checks this; call it before a removal."""
    status = _regular_file(path)
    if status and any(os.path.samestat(status, each) for each in _inputs.get()):
        raise OptionError(say("files.is_input"), source=str(path))


def check_writable(path: str | Path) -> None:
    """Refuse before a long computation what would fail after it."""
    refuse_input(path)
    path = Path(path)
    if path.is_dir() or not path.parent.is_dir():
        code = errno.EISDIR if path.is_dir() else errno.ENOTDIR if path.parent.exists() else errno.ENOENT
        raise OSError(code, os.strerror(code), str(path))
    if sys.platform == "win32" and path.is_file():
        try:  # Windows does not replace a file that a program, such as a PDF viewer, holds open.
            path.open("r+b").close()
        except PermissionError:
            raise OptionError(say("files.held_open"), source=str(path)) from None


class FileSet:
    """Files that change together when the `with` block ends without an error, or else not at all."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path | None] = {}  # by target, in order; None removes the target
        self._old_drafts: dict[Path, list[re.Match[str]]] = {}  # by folder

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None:
                _put_in_place(self._drafts)
        finally:
            _remove(filter(None, self._drafts.values()))

    @contextmanager
    def open(self, path: str | Path) -> Iterator[BinaryIO]:
        """A stream for the new content of `path`. The file keeps its permissions, and a link stays a link."""
        check_writable(path)
        path = Path(path)
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced by a file.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        self._claim(target)
        draft = self._drafts[target] = _draft_beside(target)
        try:
            # The files of `tempfile` are private, where a new file must follow the user's umask.
            with draft.open("xb") as stream:
                _copy_permissions(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            if error.filename in (None, str(draft)):
                error.filename = str(path)
            raise

    def write(self, path: str | Path, content: str | bytes) -> None:
        with self.open(path) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)

    def remove(self, path: str | Path) -> None:
        """Remove `path` with the rest of the change. The caller must know that the file is ours."""
        refuse_input(path)
        path = Path(path)
        self._claim(target := path.parent.resolve() / path.name)
        self._drafts[target] = None

    def _claim(self, target: Path) -> None:
        if target in self._drafts:
            raise OptionError(say("files.twice"), source=str(target))
        folder = target.parent
        if folder not in self._old_drafts:
            clear_stale_drafts(folder)
            self._old_drafts[folder] = _named(_OLD_DRAFT, folder)
        _remove(folder / each[0] for each in self._old_drafts[folder] if each["target"] == target.name)


@contextmanager
def atomic_writer(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only if the block ends without an error."""
    with FileSet() as files, files.open(path) as stream:
        yield stream


def write_atomically(path: str | Path, content: str | bytes) -> None:
    with FileSet() as files:
        files.write(path, content)


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".opencards-{os.getpid()}-{_RUN}-{os.urandom(4).hex()}.part")


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy the mode and the owner, as far as this user and this file system allow."""
    with suppress(OSError):
        status = old.stat()
        if hasattr(os, "chown"):
            for owner in (-1, status.st_uid):  # Anyone may keep a group of theirs, but only root the owner.
                with suppress(OSError):
                    os.chown(new, owner, status.st_gid)
        new.chmod(status.st_mode & 0o777)


def _put_in_place(drafts: dict[Path, Path | None]) -> None:
    changes = [
        (str(target), str(draft) if draft else None, str(_draft_beside(target)))
        for target, draft in drafts.items()
    ]
    failure = renaming.apply(changes) if len(changes) < 2 else _apply_in_own_process(changes)
    if failure:
        code, reason, target = failure
        if sys.platform == "win32" and code == errno.EACCES:
            raise OptionError(say("files.held_open"), source=target)
        raise OSError(code, reason, target)


def _apply_in_own_process(changes: list[renaming.Change]) -> renaming.Failure | None:
    """No system renames two files at once, so a process that outlives a kill of this one renames them."""
    import subprocess

    with subprocess.Popen(
        [sys.executable, "-I", "-S", renaming.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
    ) as process:
        try:
            answer, _ = process.communicate(json.dumps(changes))
        except KeyboardInterrupt:
            process.communicate()  # The drafts must stay until it has finished.
            raise
    failure: renaming.Failure | None = json.loads(answer or "null")
    return (errno.EINTR, os.strerror(errno.EINTR), changes[0][0]) if process.returncode else failure


def clear_stale_drafts(folder: Path) -> None:
    """Remove the drafts that killed runs left in `folder`. Every writer does this where it writes."""
    _remove(
        folder / each[0] for each in _named(_DRAFT, folder) if not _is_running(int(each["pid"]), each["run"])
    )


def _named(pattern: re.Pattern[str], folder: Path) -> list[re.Match[str]]:
    return list(filter(None, (pattern.fullmatch(path.name) for path in folder.glob(".*.part"))))


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _is_running(pid: int, run: str) -> bool:
    if pid == os.getpid():
        return run == _RUN
    import psutil

    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


@contextmanager
def locked(path: Path, refusal: InputError) -> Iterator[None]:
    """Hold the lock file `path` for the block, or raise `refusal` if another run or thread holds it.

    The system frees the lock when the process dies. The file is removed at the end.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise refusal from None
    try:
        yield
    finally:
        # It goes while it is held, so that no other run has locked it. On Windows, filelock removes it.
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
        lock.release()
