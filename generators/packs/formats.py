"""The formats of a pack, and writing one."""

import codecs
import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from generators.packs.look import Look
from generators.puzzle import Puzzle
from puzzles.calls import public
from puzzles.errors import OptionError, check_choice
from puzzles.files import write_atomically
from puzzles.language import say, translated

FORMATS = ("jsonl", "csv", "pdf", "text")
CLIPPING_FORMATS = ("svg", "pdf", "png")
DEFAULT_TITLE = say("booklet.title")

_FORMAT_OF_ENDING = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".pdf": "pdf", ".txt": "text"}


def format_of(path: str | Path) -> str:
    ending = Path(path).suffix.lower()
    if ending not in _FORMAT_OF_ENDING:
        raise OptionError(say("generators.pack.ending", path=str(path)))
    return _FORMAT_OF_ENDING[ending]


@public
def save_pack(
    puzzles: Iterable[Puzzle],
    path: str | Path,
    format: str | None = None,
    *,
    title: str = DEFAULT_TITLE,
    paper: str = "a4",
    lang: str = "en",
    large_print: bool = False,
) -> None:
    """Write `puzzles` of any games as JSON Lines, CSV, PDF or text: by default, as the ending of `path` says.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     opencards.save_pack(opencards.collection(65, "easy"), f"{folder}/easy.csv")
    """
    format, look = format or format_of(path), Look(title, "", paper, lang, large_print)
    check_choice("format", format, FORMATS)
    write_atomically(path, b"".join(pieces(list(puzzles), format, look)))


_COLUMNS = {
    "solitaire": "luck par sequences unique first_moves winning_first_moves earliest_loss latest_loss "
    "greedy careful lookahead2 lookahead3 solution generator seed index date technique",
    "duel": "length wins_in gain first_moves solution generator seed index start",
}


def pieces(puzzles: Iterable[Puzzle], format: str, look: Look) -> Iterator[bytes]:
    """The bytes of a pack. All formats but PDF give each puzzle as soon as it comes.

    Puzzles of several games must come as a list, so that a CSV can have the columns of them all.
    """
    if format == "pdf":
        from generators.packs.booklet import pack_pdf

        yield pack_pdf(list(puzzles), look)
        return
    for number, puzzle in enumerate(puzzles, 1):
        if format == "csv":
            if number == 1:
                # Excel reads UTF-8 only after a byte order mark, and plain English needs none.
                yield codecs.BOM_UTF8 * (look.lang != "en")
                known = puzzles if isinstance(puzzles, Sequence) else [puzzle]
                figures = dict.fromkeys(column for each in known for column in _COLUMNS[each.family].split())
                yield _csv_row(["number", *(columns := ["game", "grade", "code", *figures])]).encode()
            solution = "; ".join(translated(step, look.lang) for step in puzzle.steps)
            record = {"solution": solution, **puzzle.to_json(), **(puzzle.players or {})}
            record["technique"] = puzzle.logic and puzzle.logic.technique
            text = _csv_row([number, *map(record.get, columns)])
        elif format == "text":
            name = translated(say("book.clipping.puzzle", number=number), look.lang)
            heading = f"# {name}\n" if puzzle.family == "solitaire" else ""
            text = f"{heading}{puzzle.as_text(solution=True, lang=look.lang)}\n\n"
        else:
            text = json.dumps(puzzle.to_json()) + "\n"
        yield text.encode()


def _csv_row(cells: list[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()
