"""`book` and `clip`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from generators.packs.formats import CLIPPING_FORMATS
from opencards.commands.arguments import all_cores_flag, lang_flag, rule_flags
from opencards.commands.output import DONE, language, tell
from opencards.commands.packs import large_print_flag, paper_flag, verified
from opencards.inputs import code_blocks, naming, read_text
from opencards.progress import clear_progress, progress
from puzzles.errors import InputError, OptionError
from puzzles.grades import GRADES
from puzzles.language import say
from puzzles.notation import parse_text
from puzzles.position import Position
from puzzles.words import counted

_colour_flag = click.option("--colour/--no-colour", "--color/--no-color", help="[default: black and white]")


@click.command("book")
@click.option("-o", "--out", "--output", required=True, metavar="NAME.pdf", help="NAME.jsonl goes beside it.")
@click.option("--count", type=int, metavar="N", help="Puzzles in all.  [default: 40, or those of --include]")
@click.option("--games", "--game", metavar="LIST", help="[default: 65,52, or those with the rules asked for]")
@click.option("--grades", "--grade", default=",".join(GRADES), metavar="LIST", help="[default: all five]")
@click.option("--techniques", "--technique", metavar="LIST", help="Only puzzles whose point is one of these.")
@click.option("--seed", type=int, help="Another seed gives other puzzles.  [default: 0]")
@click.option("--include", multiple=True, metavar="FILE", help="Add your own certified logic puzzles.")
@click.option("--exclude", multiple=True, metavar="FILE", help="Use none like these, as of an earlier book.")
@click.option("--title", help="On the cover, and above the pages.")
@click.option("--author", default="", help="On the cover.")
@click.option("--interior", is_flag=True, help="For print on demand: no cover, links, bookmarks or metadata.")
@click.option("--imprint", metavar="FILE", help="The text of the copyright page, with your ISBN.")
@lang_flag
@paper_flag
@large_print_flag
@_colour_flag
@click.option("--answers/--no-answers", default=True, help="Hints and answers at the back.  [default: with]")
@all_cores_flag
@rule_flags
def book_command(
    out: str,
    games: str | None,
    grades: str,
    techniques: str | None,
    seed: int | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    imprint: str | None,
    paper: str | None,
    jobs: int,
    rules: dict[str, Any],
    **choices: Any,
) -> int:
    """Make a book of logic puzzles, ready to print: rules, puzzles by grade, hints and answers.

    The same flags give the same book. --include and --exclude may be repeated.

    The games are by Sergey Panphilov. Before you publish, note that he cites the patents RU2204430 and
    RU2243800; we have not checked whether they are in force.
    """
    from generators.packs.book import book

    path = Path(out)
    own = verified(include) if include else []
    with progress("puzzle") as advance:
        puzzles = book(
            path,
            games=None if games is None else games.replace(",", " ").split(),
            grades=grades.replace(",", " ").lower().split(),
            techniques=None if techniques is None else techniques.replace(",", " ").lower().split(),
            seed=seed or 0,
            include=own,
            exclude=(position for file in exclude for position in _positions_in(file)),
            imprint=imprint and _text_in(imprint),
            lang=language(),
            paper=paper or "a4",
            jobs=jobs,
            progress=advance,
            **choices,
            **rules,
        )
    clear_progress()
    if seed is None and len(puzzles) > len(own):
        tell(say("logic.seed_zero"))
    beside = path.with_suffix(".jsonl")
    tell(f"Wrote {counted(len(puzzles), 'puzzle')} to {path}, and their certificates to {beside}")
    return DONE


def _text_in(file: str) -> str:
    with naming(file):
        text = read_text(file)
        # A Western code page is read as the Russian one, which puts Cyrillic letters inside Latin words.
        if re.search("\ufffd|[a-z][\u0400-\u04ff]|[\u0400-\u04ff][a-z]", text):
            raise OptionError(say("book.refusal.encoding"))
    return text


def _positions_in(file: str) -> Iterator[Position]:
    for block in code_blocks(file):
        for line, code in block:
            with naming(file, line):
                if isinstance(code, InputError):
                    raise code
                yield parse_text(code)


@click.command("clip")
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--out", "--output", required=True, metavar="DIR", help="Write the pictures here.")
@click.option(
    "--format", type=click.Choice(CLIPPING_FORMATS, case_sensitive=False), default="svg", show_default=True
)
@click.option("--width", default="80mm", show_default=True, help="The column's, in mm, cm, in or pt.")
@click.option("--dpi", type=int, default=300, show_default=True, help="Of a PNG.")
@_colour_flag
@click.option("--caption", help="Above each puzzle; {number}, {grade} and {date} are filled in.")
@click.option("--first", type=int, default=1, show_default=True, help="The number of the first puzzle.")
@click.option("--brief", is_flag=True, help="An answer is its diagram alone, with no key step or moves.")
@lang_flag
def clip_command(files: tuple[str, ...], out: str, **choices: Any) -> int:
    """Draw each puzzle of some files of certificates, and its answer, for a newspaper's column.

    A box of rules comes with them. Every certificate is verified first. - is standard input.
    """
    from generators.packs.clippings import save_clippings

    paths = save_clippings(verified(files), out, lang=language(), **choices)
    tell(f"Wrote {counted(len(paths), 'picture')} to {out}")
    return DONE
