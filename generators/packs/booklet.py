"""The parts of anything printed: rules, pages of puzzles, and answers. A pack is these alone."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from generators.packs.binding import bind
from generators.packs.clues import Clues, clues_of
from generators.packs.look import Look, Part, part
from generators.packs.pagination import Paper, pages
from generators.packs.rules_text import (
    changed_rules,
    example_move,
    line_examples,
    rules_name,
    rules_text,
    texts,
)
from generators.packs.typesetting import LEAST_TYPE, Picture
from generators.puzzle import Puzzle
from puzzles.drawing.board import FRAME
from puzzles.drawing.shapes import Scene
from puzzles.errors import OptionError
from puzzles.grades import GRADES
from puzzles.language import as_message, say, translated
from puzzles.position import Json, Position


def pack_pdf(puzzles: Sequence[Puzzle], look: Look) -> bytes:
    if not puzzles:
        raise OptionError(say("booklet.empty"))
    clues = list(map(clues_of, puzzles))
    return bind(look, lambda look: _pack_parts(puzzles, clues, look))


def _pack_parts(puzzles: Sequence[Puzzle], clues: Sequence[Clues], look: Look) -> Iterator[Part]:
    yield part("pack_title")
    for place, group in enumerate(by_rules(puzzles)):
        yield from rules_parts(group[0].position, look, is_marked=True, on_new_page=place > 0)
        for family in dict.fromkeys(each.family if each.method == "luck" else each.method for each in group):
            yield part("paragraph", lead=say("booklet.grades.heading"), words=say(f"booklet.grades.{family}"))
        yield part("small_print", words=rules_text(group[0].position).credit)
    count, tasks = say("booklet.count", count=len(puzzles)), list(map(task_of, puzzles))
    yield from section_parts(say("booklet.puzzles"), count, puzzles, tasks, 1, look)
    yield from answer_parts(puzzles, clues, look)


def by_rules(puzzles: Sequence[Puzzle]) -> list[list[Puzzle]]:
    """The puzzles that share a game and its options, and so a page of rules."""
    groups: dict[object, list[Puzzle]] = {}
    for puzzle in puzzles:
        groups.setdefault((puzzle.game, *changed_rules(puzzle.position).values()), []).append(puzzle)
    return list(groups.values())


def rules_parts(
    position: Position, look: Look, *, is_marked: bool, on_new_page: bool = True
) -> Iterator[Part]:
    """If the puzzles' captions are marked with their options, these rules say which marks are theirs."""
    rules, marks = rules_text(position), list(changed_rules(position).values())
    yield part("chapter", title=rules.title, on_new_page=on_new_page)
    if marks:
        yield part("aside", words=say("booklet.house_marked" if is_marked else "booklet.house", marks=marks))
    yield from (part("paragraph", lead=heading, words=text) for heading, text in rules.paragraphs)
    for key, rows in zip(("lines", "others"), line_examples(position), strict=True):
        if rows:
            yield look.illustration(
                list(map(look.row, rows)), say(f"booklet.line.{key}", rows=len(rows)), 0.7
            )
    if shown := move_shown(position, look):
        yield look.illustration([shown[0]], shown[1])


def move_shown(position: Position, look: Look) -> tuple[Scene, str] | None:
    """The picture of a move, and its caption."""
    if (example := example_move(position)) is None:
        return None
    board, move = example
    return look.board(board, move=move), say(f"booklet.move.{rules_name(board)}", move=board.describe(move))


def section_parts(
    title: str, words: str, puzzles: Sequence[Puzzle], tasks: Sequence[str], first: int, look: Look
) -> Iterator[Part]:
    scenes, paper = [look.board(puzzle.position) for puzzle in puzzles], look.paper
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


def answer_parts(puzzles: Sequence[Puzzle], clues: Sequence[Clues], look: Look) -> Iterator[Part]:
    yield part("chapter", title=say("booklet.answers"))
    legends = {legend_of(puzzle.position): puzzle.position for puzzle in puzzles}
    for legend, position in legends.items():
        if legend:
            yield part("paragraph", lead=rules_text(position).name, words=legend)
    for number, (puzzle, clue) in enumerate(zip(puzzles, clues, strict=True), 1):
        yield part(
            "answer",
            number=number,
            name=name_of(puzzle),
            key=clue.key,
            played=moves_of(puzzle),
            scene=look.picture(look.diagram(puzzle.position, puzzle.moves), look.paper.answer_zoom),
        )


def moves_of(puzzle: Puzzle) -> Json:
    return table_of(puzzle.position, puzzle.moves, puzzle.steps)


def table_of(position: Position, moves: Sequence[Any], words: Sequence[str]) -> Json:
    """The game's own table of these moves, or else a numbered list of their `words`."""
    if table := position.answer_table(moves):
        return {"head": table[0], "rows": table[1:]}
    return {"head": None, "rows": [[str(number), as_message(text)] for number, text in enumerate(words, 1)]}


def legend_of(position: Position, *, brief: bool = False) -> str:
    """How to read an answer. A `brief` one is its diagram alone."""
    keys = [f"book.{name}.{rules_name(position)}" for name in ["diagram", "table"][: 2 - brief]]
    return say("reasoning.sentences", texts=[say(key) for key in keys if key in texts()])


def name_of(puzzle: Puzzle) -> str:
    return say("words.series", parts=[rules_text(puzzle.position).name, *filter(None, [puzzle.date])])


def task_of(puzzle: Puzzle) -> str:
    marks = changed_rules(puzzle.position).values()
    return say("words.series", parts=[puzzle.grade_in_words, puzzle.task(brief=True), *marks])
