"""The last step of writing a set of files: all drafts take their places, or none does.

`puzzles.files` also runs this file as a script, so it imports only the standard library.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

Change = tuple[str, str | None, str]  # a file, its draft or None to remove it, and a name for its backup
Failure = tuple[int | None, str | None, str]  # the error's number and text, and the file


def apply(changes: list[Change]) -> Failure | None:
    done: list[Change] = []
    try:
        for change in changes:
            target, draft, backup = change
            if len(changes) > 1 and os.path.lexists(target):
                _back_up(target, backup)
            if draft:
                Path(draft).replace(target)
            elif os.path.lexists(target):
                Path(target).unlink()
            done.append(change)
    except OSError as error:
        _undo(done)
        return error.errno, error.strerror, target
    finally:
        for *_, backup in changes:
            with suppress(OSError):
                Path(backup).unlink()
    return None


def _back_up(target: str, backup: str) -> None:
    try:
        os.link(target, backup)
    except OSError:  # Some file systems, such as FAT, have no hard links.
        import shutil

        shutil.copy2(target, backup, follow_symlinks=False)


def _undo(done: list[Change]) -> None:
    for target, _, backup in reversed(done):
        with suppress(OSError):
            if os.path.lexists(backup):
                Path(backup).replace(target)
            else:
                Path(target).unlink()


if __name__ == "__main__":
    print(json.dumps(apply(json.load(sys.stdin))))
