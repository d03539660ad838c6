"""The formats of a pack, and writing one."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from generators.puzzle import FIGURES, PLAYERS, Puzzle
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.files import atomic_writer

FORMATS = ("jsonl", "csv", "pdf", "text")
PAPERS = ("a4", "letter")
DEFAULT_TITLE = "Open card puzzles"

_FORMAT_OF_ENDING = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".pdf": "pdf", ".txt": "text"}
_COLUMNS = ("game", "grade", "code", *FIGURES, *PLAYERS, "solution", "generator", "seed", "index", "date")


class Style(NamedTuple):
    """Only a PDF has a title and a paper."""

    format: str = "jsonl"
    title: str = DEFAULT_TITLE
    paper: str = "a4"

    def check(self) -> None:
        """Refuse now what would otherwise fail once all the puzzles are made."""
        for name, value, known in (("format", self.format, FORMATS), ("paper", self.paper, PAPERS)):
            if value not in known:
                raise OptionError(f"unknown {name} {quoted(value)}: {suggestion(str(value), known)}")
        if self.format == "pdf":
            from generators.packs.sheet import title_font

            title_font(self.title)


def format_of(path: str | Path) -> str:
    ending = Path(path).suffix.lower()
    if ending not in _FORMAT_OF_ENDING:
        raise OptionError(f"{path}: end the name in .jsonl, .csv, .pdf or .txt, or name the format")
    return _FORMAT_OF_ENDING[ending]


def save_pack(
    puzzles: Iterable[Puzzle],
    path: str | Path,
    format: str | None = None,
    *,
    title: str = DEFAULT_TITLE,
    paper: str = "a4",
) -> None:
    """Write `puzzles` as JSON Lines, CSV, PDF or text: by default, as the ending of `path` says."""
    style = Style(format or format_of(path), title, paper)
    style.check()
    with atomic_writer(path) as stream:
        stream.writelines(pieces(puzzles, style))


def pieces(puzzles: Iterable[Puzzle], style: Style) -> Iterator[bytes]:
    """The bytes of a pack. All formats but PDF give each puzzle as soon as it comes."""
    if style.format == "pdf":
        from generators.packs.booklet import booklet

        yield booklet(list(puzzles), style.title, style.paper)
        return
    for number, puzzle in enumerate(puzzles, 1):
        if style.format == "csv":
            record = {"date": None, "solution": "; ".join(puzzle.steps), **puzzle.to_json(), **puzzle.players}
            heading = _csv_row(["number", *_COLUMNS]) if number == 1 else ""
            text = heading + _csv_row([number, *(record[column] for column in _COLUMNS)])
        elif style.format == "text":
            text = f"# Puzzle {number}\n{puzzle.as_text(solution=True)}\n\n"
        else:
            text = json.dumps(puzzle.to_json()) + "\n"
        yield text.encode()


def _csv_row(cells: list[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()
