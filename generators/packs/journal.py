"""Keeping each puzzle of a long run as it is made, so that the same command can carry on after a stop."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from generators.puzzle import Puzzle
from generators.request import Request
from puzzles.errors import OptionError, RecordError
from puzzles.files import check_writable, locked
from puzzles.language import say

_LINE_START = b'{"format": '


def journal_path(pack: Path) -> Path:
    pack = pack.resolve() if pack.is_symlink() else pack
    return pack.with_name(f"{pack.name}.partial")


@contextmanager
def reserved(pack: Path) -> Iterator[BinaryIO]:
    """The journal's file, which only one run at a time can hold. If it is left empty, it is removed."""
    path = journal_path(pack)
    check_writable(path)
    with locked(
        path.with_name(f".{path.name}.lock"), OptionError(say("generators.pack.busy"), source=str(pack))
    ):
        try:
            with path.open("a+b") as stream:
                stream.seek(0)
                yield stream
        finally:
            if path.exists() and not path.stat().st_size:
                path.unlink()


class Journal:
    """A file of certificates beside the pack. `made` is what an earlier run left in it.

    Each line has a `seal`, a digest of itself and of the line before. From the first line that was changed,
    moved or never sealed, the puzzles are made again: `dropped` counts those lines.
    """

    def __init__(self, pack: Path, stream: BinaryIO, request: Request) -> None:
        self.path, self._stream = journal_path(pack), stream
        self.made: list[Puzzle] = []
        self._last_line, self._sound_bytes = b"", 0
        lines = stream.readlines()
        if lines and not _starts_journal(lines[0], request):
            raise OptionError(say("files.not_ours"), source=str(self.path))
        for line in lines:
            puzzle = _puzzle_in(line)
            if puzzle and not self.made and puzzle.request != request:
                raise RecordError(say("generators.pack.foreign", path=str(self.path)))
            if puzzle is None or line != self._line_for(puzzle):
                break
            self._note(puzzle, line)
        self.dropped = len(lines) - len(self.made)

    def keep(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        """Pass `puzzles` on, each once it is in the file."""
        self._stream.truncate(self._sound_bytes)
        for puzzle in puzzles:
            self._stream.write(line := self._line_for(puzzle))
            self._stream.flush()
            self._note(puzzle, line)
            yield puzzle

    def discard(self) -> None:
        self._stream.truncate(0)

    def _line_for(self, puzzle: Puzzle) -> bytes:
        record = puzzle.to_json()
        seal = hashlib.sha256(self._last_line + json.dumps(record).encode()).hexdigest()[:16]
        return f"{json.dumps(record | {'seal': seal})}\n".encode()

    def _note(self, puzzle: Puzzle, line: bytes) -> None:
        self.made.append(puzzle)
        self._last_line = line
        self._sound_bytes += len(line)


def _puzzle_in(line: bytes) -> Puzzle | None:
    try:
        return Puzzle.from_json(json.loads(line))
    except (ValueError, RecursionError):
        return None


def _starts_journal(line: bytes, request: Request) -> bool:
    """Whether we wrote this first line: sealed, unsealed as the first release left it, or cut short."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)])
    if isinstance(record, dict) and {"seal", "code"} <= record.keys():
        return True
    return (puzzle := _puzzle_in(line)) is not None and puzzle.request == request
