"""Keeping each puzzle of a long run as it is made, so that the same command can carry on after a stop."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from generators.certificates import check_certificate
from generators.puzzle import Puzzle
from generators.request import Request
from puzzles.errors import RecordError
from solver.defaults import MEMORY_LIMIT
from solver.limits import Limits


class Journal:
    """A file of certificates beside the pack. `made` is what an earlier run left in it."""

    def __init__(self, pack: Path, request: Request) -> None:
        self.path = pack.with_name(f"{pack.name}.partial")
        self.made: list[Puzzle] = []
        self._sound_bytes = 0
        for line in self.path.read_bytes().splitlines(keepends=True) if self.path.exists() else []:
            puzzle = _sound_puzzle(line)
            if puzzle and puzzle.request != request:
                raise RecordError(f"{self.path} holds part of another pack: finish that run, or delete it")
            if puzzle is None or (self.made and puzzle.index <= self.made[-1].index):
                break
            self.made.append(puzzle)
            self._sound_bytes += len(line)

    def keep(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        """Pass `puzzles` on, each once it is in the file. A damaged end of the file is dropped first."""
        try:
            with self.path.open("ab") as stream:
                stream.truncate(self._sound_bytes)
                for puzzle in puzzles:
                    stream.write(f"{json.dumps(puzzle.to_json())}\n".encode())
                    stream.flush()
                    self.made.append(puzzle)
                    yield puzzle
        finally:
            if not self.made and self.path.exists():
                self.discard()

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def _sound_puzzle(line: bytes) -> Puzzle | None:
    try:
        record = json.loads(line)
        puzzle = Puzzle.from_json(record)
    except (ValueError, RecursionError):
        return None
    sound = line.endswith(b"\n") and check_certificate(record, Limits(None, MEMORY_LIMIT), remake=False)
    return puzzle if sound else None
