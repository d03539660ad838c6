"""`pack` and `collection`, and the flags with which every command writes a pack."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from generators.packs.formats import DEFAULT_TITLE, FORMATS, format_of, pieces
from generators.packs.look import Look
from generators.packs.pagination import PAPERS
from generators.puzzle import Puzzle
from opencards.bundled import collection
from opencards.commands.arguments import Command, GameChoice, json_flag, lang_flag, stacked
from opencards.commands.output import DONE, language, tell
from opencards.inputs import name_of, naming, read_records
from opencards.progress import clear_progress, progress
from puzzles.collection import BUNDLED
from puzzles.errors import RecordError
from puzzles.files import check_writable, write_atomically
from puzzles.games.registry import NUMBERS
from puzzles.grades import GRADES, METHODS
from puzzles.language import say
from puzzles.words import counted

GRADE = click.Choice(list(GRADES), case_sensitive=False)
method_flag = click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    help="What a grade measures.  [default: logic, wherever it can serve]",
)


@dataclass(frozen=True)
class Destination:
    """A file, or else standard output."""

    path: Path | None
    format: str
    look: Look
    also_json: bool  # --json with a file: the certificates go to standard output too

    def write(self, puzzles: Iterable[Puzzle]) -> None:
        if self.path is None:
            self._print(puzzles, self.format)
            return
        made = list(puzzles)
        write_atomically(self.path, b"".join(pieces(made, self.format, self.look)))
        if self.also_json:
            self._print(made, "jsonl")
        clear_progress()
        tell(f"Wrote {counted(len(made), 'puzzle')} to {self.path}")

    def _print(self, puzzles: Iterable[Puzzle], format: str) -> None:
        for piece in pieces(puzzles, format, self.look):
            clear_progress()
            click.echo(piece, nl=False)


paper_flag = click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="[default: a4]"
)
large_print_flag = click.option("--large-print", is_flag=True, help="Type of 16 points, and larger boards.")


def pack_flags(command: Command) -> Command:
    """Adds the flags that tell where a pack goes and how it looks, and passes them on as `destination`."""

    @wraps(command)
    def gathered(**arguments: Any) -> Any:
        parts = [arguments.pop(name) for name in ("out", "form", "title", "paper", "large_print", "as_json")]
        return command(destination=_destination(*parts), **arguments)

    return stacked(
        click.option("-o", "--out", "--output", metavar="FILE", help="Write to this file."),
        click.option(
            "--format", "form", type=click.Choice(FORMATS), help="[default: by the ending of --out, or jsonl]"
        ),
        click.option("--title", help=f"The title of a PDF.  [default: {DEFAULT_TITLE}]"),
        paper_flag,
        large_print_flag,
        lang_flag,
        json_flag,
    )(gathered)


def _destination(
    out: str | None, form: str | None, title: str | None, paper: str | None, large_print: bool, as_json: bool
) -> Destination:
    path = None if out in (None, "-") else Path(str(out))
    if path:
        check_writable(path)
    form = form or (format_of(path) if path else "jsonl")
    if (title or paper or large_print) and form != "pdf":
        raise click.UsageError("--title, --paper and --large-print are for a PDF: add --out FILE.pdf")
    if path is None and as_json and form != "jsonl":
        raise click.UsageError("--json and --format both want standard output: add --out FILE")
    if path is None and form == "pdf" and sys.stdout.isatty():
        raise click.UsageError("a PDF cannot be shown in a terminal: add --out FILE")
    look = Look(title or DEFAULT_TITLE, "", paper or "a4", language(), large_print)
    return Destination(path, form, look, as_json)


@click.command("pack")
@click.argument("files", nargs=-1, required=True)
@pack_flags
def pack_command(files: tuple[str, ...], destination: Destination) -> int:
    """Join files of certificates into one pack, such as a PDF of several grades.

    Every certificate is verified first, and no two puzzles may be alike. - is standard input.
    """
    destination.write(verified(files))
    return DONE


def verified(files: Sequence[str]) -> list[Puzzle]:
    with progress("puzzle") as advance:
        puzzles = []
        for puzzle in _checked(files):
            puzzles.append(puzzle)
            advance(1)
    if not puzzles:
        raise RecordError(say("generators.pack.empty", files=files))
    return puzzles


def _checked(files: Iterable[str]) -> Iterator[Puzzle]:
    from generators.recipes import recipe_of
    from opencards.verification import verify

    places: dict[object, dict[str, Any]] = {}
    for file in files:
        for line, record in read_records(file):
            if isinstance(record, dict) and record.keys() == {"line", "error"}:
                tell(f"{name_of(file)}, line {line} is a batch's note of a bad line, and is left out")
                continue
            with naming(file, line):
                puzzle = Puzzle.from_json(record)
                if problems := verify(record, time_limit=None).problems:
                    raise RecordError(problems[0])
                if (key := recipe_of(puzzle.game).likeness(puzzle.position)) in places:
                    raise RecordError(say("generators.pack.alike", **places[key]))
            places[key] = {"file": name_of(file), "line": line}
            yield puzzle


@click.command("collection")
@click.option("--game", type=GameChoice(NUMBERS), metavar="|".join(map(str, BUNDLED)), help="Only this game.")
@click.option("--grade", type=GRADE, help="Only this grade.")
@method_flag
@pack_flags
def collection_command(
    game: int | None, grade: str | None, method: str | None, destination: Destination
) -> int:
    """Print the bundled puzzles: 20 of each game, grade and method."""
    destination.write(collection(game, grade, method=method))
    return DONE
