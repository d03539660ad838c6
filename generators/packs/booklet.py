"""The parts of anything printed: rules, pages of puzzles, and answers. A pack is these alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any

from generators.packs.clues import key_step
from generators.packs.pagination import PAPERS, Paper, pages
from generators.packs.rules_text import changed_rules, rules_name, rules_text, texts
from generators.packs.typesetting import (
    LEAST_TYPE,
    Picture,
    check_printable,
    directed,
    page_count,
    typeset,
    without_metadata,
)
from generators.puzzle import Puzzle
from puzzles.drawing.board import FRAME
from puzzles.drawing.scene import answer_scene, build_scene
from puzzles.drawing.shapes import COLOURED, MONOCHROME, Scene
from puzzles.errors import OptionError, checked_language, quoted, suggestion
from puzzles.grades import GRADES
from puzzles.language import as_message, say, translated
from puzzles.notation import parse_code
from puzzles.position import Json, Position
from solver.reasoning import Chain

Part = tuple[str, Json]  # a function of templates/booklet.typ, and its arguments

_ANSWER_ZOOM = 0.56
LONGEST_IMPRINT = 3000


def part(kind: str, **fields: Any) -> Part:
    return kind, fields


@dataclass(frozen=True)
class Look:
    """What a publisher chooses. A bad choice is refused here, before any puzzle is made."""

    title: str
    author: str = ""
    paper_name: str = "a4"
    lang: str = "en"
    large_print: bool = False
    colour: bool = False
    interior: bool = False
    imprint: str | None = None
    page_count: int = 0  # It sets the inside margin.

    def __post_init__(self) -> None:
        if self.paper_name.lower() not in PAPERS:
            text, advice = quoted(self.paper_name), suggestion(self.paper_name, PAPERS)
            raise OptionError(say("generators.pack.unknown", name="paper", text=text, advice=advice))
        checked_language(self.lang)
        check_printable("title", self.title)
        check_printable("author", self.author)
        check_printable("imprint", " ".join((self.imprint or "").split()), LONGEST_IMPRINT)

    @cached_property
    def paper(self) -> Paper:
        return Paper.named(self.paper_name.lower(), self.large_print, self.page_count)

    def board(self, position: Position, move: Any = None) -> Scene:
        return build_scene(
            position, move=move, monochrome=not self.colour, times=True, lang=self.lang, printed=True
        )

    def diagram(self, position: Position, moves: Sequence[Any]) -> Scene:
        return answer_scene(position, moves, monochrome=not self.colour, lang=self.lang)

    def picture(self, scene: Scene, zoom: float) -> Picture:
        return Picture(scene, self.paper.scale(scene, zoom))

    def illustration(self, scene: Scene, caption: str | None = None, zoom: float = 0.9) -> Part:
        return part("illustration", scene=self.picture(scene, zoom), caption=caption)

    def pdf(self, parts_in: Callable[["Look"], Iterable[Part]]) -> bytes:
        """A thicker book needs a wider inside margin, so the pages are set again if they prove too many."""
        pdf = self._typeset(parts_in(self))
        thicker = replace(self, page_count=page_count(pdf))
        if thicker.paper.inside > self.paper.inside:
            return thicker.pdf(parts_in)
        return without_metadata(pdf) if self.interior else pdf

    def _typeset(self, parts: Iterable[Part]) -> bytes:
        size = self.paper.type_size
        document = {
            "title": directed(self.title),
            "author": directed(self.author),
            "paper": self.paper._asdict(),
            "size": size,
            "small": size if self.large_print else size - 1.5,
            "interior": self.interior,
            "large": self.large_print,
            "accent": COLOURED.back if self.colour else MONOCHROME.ink,
            "frame": FRAME,
            "parts": list(parts),
        }
        return typeset("booklet", document, self.lang)


def pack_pdf(puzzles: Sequence[Puzzle], look: Look) -> bytes:
    if not puzzles:
        raise OptionError(say("booklet.empty"))
    proofs = [puzzle.reasoning for puzzle in puzzles]
    return look.pdf(lambda look: _pack_parts(puzzles, proofs, look))


def _pack_parts(puzzles: Sequence[Puzzle], proofs: Sequence[Chain | None], look: Look) -> list[Part]:
    parts: list[Part] = []
    for group in by_game(puzzles):
        parts += rules_parts(group, look)
        for family in dict.fromkeys("logic" if each.logic else each.family for each in group):
            grading = say(f"booklet.grades.{family}")
            parts.append(part("paragraph", lead=say("booklet.grades.heading"), words=grading))
        parts.append(part("small_print", words=rules_text(group[0].position).credit))
    count = say("booklet.count", count=len(puzzles))
    parts += section_parts(say("booklet.puzzles"), count, puzzles, 1, look)
    return [*parts, *answer_parts(puzzles, proofs, look)]


def by_game(puzzles: Sequence[Puzzle]) -> list[list[Puzzle]]:
    games = dict.fromkeys(puzzle.game for puzzle in puzzles)
    return [[puzzle for puzzle in puzzles if puzzle.game == game] for game in games]


def rules_parts(puzzles: Sequence[Puzzle], look: Look) -> Iterator[Part]:
    """The rules of the one game of `puzzles`, with the options that any of them has."""
    rules = rules_text(puzzles[0].position)
    yield part("chapter", title=rules.title)
    yield from (part("paragraph", lead=heading, words=text) for heading, text in rules.paragraphs)
    variants = {mark: text for puzzle in puzzles for mark, text in changed_rules(puzzle.position).items()}
    for mark, text in variants.items():
        yield part("paragraph", lead=say("booklet.marked", mark=mark), words=text)
    if rules.move:
        position = parse_code(rules.move[0])
        move = position.parse_move(rules.move[1])
        caption = say("booklet.example", move=position.describe(move))
        yield look.illustration(look.board(position, move), caption, 1)


def section_parts(
    title: str, words: str, puzzles: Sequence[Puzzle], first: int, look: Look, *, in_book: bool = False
) -> Iterator[Part]:
    scenes = [look.board(puzzle.position) for puzzle in puzzles]
    tasks = [task_of(puzzle, in_book) for puzzle in puzzles]
    paper = look.paper
    lines = max(
        _task_lines(translated(task, look.lang), scene, paper)
        for task, scene in zip(tasks, scenes, strict=True)
    )
    paper = paper._replace(caption=paper.caption + (lines - 1) * 1.05 * paper.type_size)

    def board(place: int, zoom: float) -> Json:
        puzzle = puzzles[place]
        return {
            "number": first + place,
            "name": name_of(puzzle),
            "task": tasks[place],
            "grade": list(GRADES).index(puzzle.grade) + 1,
            "scene": Picture(scenes[place], paper.scale(scenes[place], zoom)),
        }

    for number, page in enumerate(pages(scenes, paper)):
        rows = [[board(place, page.zoom) for place in row] for row in page.rows]
        yield part("boards", title=None if number else title, words=words, rows=rows)


def _task_lines(task: str, scene: Scene, paper: Paper) -> int:
    """An estimate from above: the template shrinks a task by up to 30%, and then wraps it."""
    size = max(LEAST_TYPE, 0.7 * 0.85 * paper.type_size)
    room = (scene.width - 2 * FRAME) * paper.scale(scene, paper.least_zoom) - 4 * paper.type_size
    return ceil((3.6 + 0.5 * len(task)) * size / max(room, 5 * size))


def answer_parts(puzzles: Sequence[Puzzle], proofs: Sequence[Chain | None], look: Look) -> Iterator[Part]:
    yield part("chapter", title=say("booklet.answers"))
    for first, *_ in by_game(puzzles):
        if (legend := f"book.diagram.{rules_name(first.position)}") in texts():
            yield part("paragraph", lead=rules_text(first.position).name, words=say(legend))
    for number, (puzzle, proof) in enumerate(zip(puzzles, proofs, strict=True), 1):
        scene = look.diagram(puzzle.position, puzzle.moves)
        yield part(
            "answer",
            number=number,
            name=name_of(puzzle),
            key=proof and key_step(proof),
            words=list(map(as_message, puzzle.steps)),
            scene=look.picture(scene, _ANSWER_ZOOM),
        )


def name_of(puzzle: Puzzle) -> str:
    return say("words.series", parts=[rules_text(puzzle.position).name, *filter(None, [puzzle.date])])


def task_of(puzzle: Puzzle, in_book: bool = False) -> str:
    """A book says once for all that each puzzle has one solution."""
    task = say("generators.task.par", par=puzzle.par) if in_book else puzzle.task(brief=True)
    grade = puzzle.grade_in_words
    return say("words.series", parts=[grade, task, *changed_rules(puzzle.position)])
