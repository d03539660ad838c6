"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO


@contextmanager
def atomic_writer(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only if the block ends without an error. Permissions stay."""
    path = Path(path)
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must not be replaced by a file.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{token_hex(4)}.part")
    try:
        with draft.open("xb") as stream:
            _copy_permissions(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as this user and this file system allow."""
    with suppress(OSError):
        status = old.stat()
        if hasattr(os, "chown"):
            for owner in (-1, status.st_uid):  # anyone may keep a group of theirs, only root the owner
                with suppress(OSError):
                    os.chown(new, owner, status.st_gid)
        new.chmod(status.st_mode & 0o777)


def write_atomically(path: str | Path, content: str | bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
