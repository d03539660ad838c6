"""Choosing the puzzles of a book, and writing it with their certificates."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import cast

from generators.generate import puzzles_for
from generators.packs.chapters import book_pdf
from generators.packs.formats import pieces
from generators.packs.look import Look
from generators.puzzle import Puzzle
from generators.recipes import recipe_of, request_for
from generators.recipes.logic import LogicRecipe
from generators.request import Request
from puzzles.calls import public
from puzzles.errors import OptionError, RecordError, check_at_least, check_choice
from puzzles.files import FileSet, check_writable
from puzzles.games.registry import OptionValues, kind_of
from puzzles.grades import GRADES
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import GameName, Position
from puzzles.stamps import digest, note_in, stamped
from solver.limits import Limits
from solver.verification.report import Verification

USUAL_COUNT, MOST_PUZZLES = 40, 1000
_GAMES = (65, 52)


@public
def book(
    path: str | Path,
    *,
    count: int | None = None,
    games: Sequence[GameName] | None = None,
    grades: Sequence[str] = tuple(GRADES),
    techniques: Sequence[str] | None = None,
    seed: int = 0,
    include: Iterable[Puzzle] = (),
    exclude: Iterable[Puzzle | Position | str] = (),
    title: str | None = None,
    author: str = "",
    lang: str = "en",
    paper: str = "a4",
    large_print: bool = False,
    colour: bool = False,
    answers: bool = True,
    interior: bool = False,
    imprint: str | None = None,
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
    **options: str | bool,
) -> list[Puzzle]:
    """Write a book of logic puzzles as NAME.pdf, and their certificates as NAME.jsonl. Returns the puzzles.

    `count` is their number in all: by default 40, or just the logic puzzles of `include`. The rest are made,
    evenly over `games` and `grades`, and none is like one of `exclude`. `progress` is called with 1 for each.
    With `techniques`, each has one of them as its point, and they come in that order within a grade.
    `options` are house rules. Each goes to the games that have it, and `games` are by default just those.
    An `interior` has no cover, links, bookmarks or metadata. `imprint` is the text of the copyright page.
    A NAME.jsonl that was not written with NAME.pdf is never replaced: that is an `OptionError`.

    >>> [puzzle.grade for puzzle in opencards.book("two.pdf", count=2, games=[65], grades=["easy"], seed=7)]
    ['easy', 'easy']
    """
    path, puzzles = Path(path), list(include)
    if path.suffix.lower() != ".pdf":
        raise OptionError(say("book.refusal.ending", path=str(path)))
    title = say("book.title") if title is None else title
    look = Look(title, author, paper, lang, large_print, colour, interior, imprint)
    count = len(puzzles) or USUAL_COUNT if count is None else count
    if not 1 <= count <= MOST_PUZZLES:
        raise OptionError(say("book.refusal.count", most=MOST_PUZZLES, count=count))
    if count < len(puzzles):
        raise OptionError(say("book.refusal.few", own=len(puzzles), count=count))
    check_at_least("jobs", jobs, 1)
    shares = _shares(count - len(puzzles), games, grades, techniques, seed, options)
    beside = path.with_suffix(".jsonl")
    check_writable(path)
    check_writable(beside)
    if (other := _foreign_content(beside, path)) and other.count(b"\n") != count:
        raise OptionError(say("files.not_ours"), source=str(beside))
    seen = {_likeness(each.position if isinstance(each, Puzzle) else as_position(each)) for each in exclude}
    for puzzle in puzzles:
        _admit(puzzle, seen)
    for request, share in (+shares).items():
        with closing(puzzles_for(request, share + len(seen) + 1, jobs)) as made:
            for puzzle in islice((each for each in made if _likeness(each.position) not in seen), share):
                puzzles.append(puzzle)
                if progress:
                    progress(1)
    order = list(dict.fromkeys([*(request.game for request in shares), *(each.game for each in puzzles)]))
    puzzles.sort(key=lambda each: (list(GRADES).index(each.grade), order.index(each.game)))
    pdf, certificates = book_pdf(puzzles, look, answers=answers), b"".join(pieces(puzzles, "jsonl", look))
    if _foreign_content(beside, path) not in (None, certificates):
        raise OptionError(say("files.not_ours"), source=str(beside))
    with FileSet() as files:
        files.write(path, stamped(pdf, digest(certificates)))
        files.write(beside, certificates)
    return puzzles


def _foreign_content(certificates: Path, pdf: Path) -> bytes | None:
    """What the file holds, unless it was written with `pdf`. Only the same content may replace that."""
    if not certificates.is_file():
        return None
    content = certificates.read_bytes()
    return None if note_in(pdf) == digest(content) else content


def _shares(
    count: int,
    games: Sequence[GameName] | None,
    grades: Sequence[str],
    techniques: Sequence[str] | None,
    seed: int,
    options: OptionValues,
) -> Counter[Request]:
    """How many puzzles to make of each grade, game and technique."""
    for name, listed in (("games", games), ("grades", grades), ("techniques", techniques)):
        if listed is not None and (not listed or isinstance(listed, str)):
            raise OptionError(say("book.refusal.none", name=name))
    rules = _options_by_game(games or _GAMES, options)
    if games is None and options:
        rules = {game: own for game, own in rules.items() if own}
    asked = [request_for(game, grade, seed, own, "logic") for grade in grades for game, own in rules.items()]
    asked = list(dict.fromkeys(_with_techniques(asked, techniques) if techniques else asked))
    rows = [row for grade in GRADES if (row := [each for each in asked if each.grade == grade])]
    shares = Counter(dict.fromkeys((each for row in rows for each in row), 0))
    for place in range(count):
        row = rows[place * len(rows) // count]
        shares[row[place % len(row)]] += 1
    return shares


def _with_techniques(requests: Sequence[Request], names: Sequence[str]) -> list[Request]:
    """A technique goes to each game and grade that has it."""
    standards = {each.game: cast(LogicRecipe, recipe_of(each.game, "logic")).STANDARDS for each in requests}
    known = [(name, grade) for own in standards.values() for grade in own for name in own[grade].techniques]
    chosen = [
        replace(each, technique=name)
        for each in requests
        for name in names
        if name in standards[each.game][each.grade].techniques
    ]
    for name in names:
        check_choice("technique", name, dict(known))
        if not any(each.technique == name for each in chosen):
            grades = [grade for grade in GRADES if (name, grade) in known]
            raise OptionError(
                say("logic.technique_grades", name=name, grades=grades, grade=requests[0].grade)
            )
    return chosen


def _options_by_game(games: Sequence[GameName], options: OptionValues) -> dict[GameName, OptionValues]:
    """An option that none of the games has goes to them all, and is refused there."""
    names = {game: {option.name for option in kind_of(game, {}).OPTIONS} for game in games}
    owners = {name: [game for game in games if name.replace("_", "-") in names[game]] for name in options}
    return {
        game: {name: options[name] for name in options if game in (owners[name] or games)} for game in games
    }


def _admit(puzzle: Puzzle, seen: set[Hashable]) -> None:
    """A book says that each puzzle has one solution, so the claims are checked. Where it came from is not."""
    if puzzle.logic is None:
        raise RecordError(say("book.refusal.not_logic", code=puzzle.code))
    report = Verification()
    recipe_of(puzzle.game, puzzle.method).check(puzzle, Limits(None), report)
    if report.problems:
        raise RecordError(say("book.refusal.false", code=puzzle.code, problem=report.problems[0]))
    if _likeness(puzzle.position) in seen:
        raise RecordError(say("book.refusal.excluded", code=puzzle.code))
    seen.add(_likeness(puzzle.position))


def _likeness(position: Position) -> Hashable:
    """What is hidden cannot be compared, and is no puzzle of a book."""
    return recipe_of(position.game).likeness(position) if position.is_open_solitaire else position.code
