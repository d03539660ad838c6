"""A pack for print, in black and white: the rules, the puzzles, and the solutions at the back."""

from collections.abc import Sequence
from itertools import groupby

from generators.packs.rules_text import changed_rules, rules_text
from generators.packs.sheet import BOLD, Sheet, body_font, fitting_size, title_font, wrapped
from generators.puzzle import Puzzle
from puzzles.drawing.scene import build_scene
from puzzles.drawing.shapes import Scene
from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.notation import parse_code

_GUTTER = 16
_CAPTION = 24
_BODY, _BODY_LEADING = 10.5, 14
_SOLUTION, _SOLUTION_LEADING = 8.5, 10.5
_SMALLEST_SCALE, _LARGEST_SCALE = 0.35, 0.6  # cells of 10 to 17 mm


def booklet(puzzles: Sequence[Puzzle], title: str, paper: str) -> bytes:
    if not puzzles:
        raise OptionError(say("booklet.empty"))
    sheet = Sheet(title, paper)
    for game in dict.fromkeys(puzzle.game for puzzle in puzzles):
        _rules_page(sheet, title, [puzzle for puzzle in puzzles if puzzle.game == game])
    _puzzle_pages(sheet, puzzles)
    _solution_pages(sheet, puzzles)
    return sheet.finish()


def _rules_page(sheet: Sheet, title: str, puzzles: list[Puzzle]) -> None:
    rules, font = rules_text(puzzles[0].position), title_font(title)
    sheet.new_page(say("booklet.rules_of", game=puzzles[0].game))
    sheet.text((0, 24), title, fitting_size(title, font, 26, sheet.width), font)
    sheet.text((0, 50), say("booklet.contents", name=rules.name, count=len(puzzles)), 14)
    sheet.text((0, 64), rules.credit, _SOLUTION)
    variants = {name: words for puzzle in puzzles for name, words in changed_rules(puzzle.position).items()}
    marked = [(say("booklet.marked", mark=mark), text) for mark, text in variants.values()]
    grades = say("booklet.grades.heading"), say(f"booklet.grades.{puzzles[0].FAMILY}")
    y = 70.0
    for heading, text in [*rules.paragraphs, *marked, grades]:
        y = _paragraph(sheet, y, heading, text)
    if rules.example:
        position = parse_code(rules.example[0])
        move = position.parse_move(rules.example[1])
        y = _paragraph(sheet, y, say("booklet.example"), position.describe(move))
        scene = build_scene(position, move=move, monochrome=True)
        sheet.scene((0, y + 4), scene, min(_LARGEST_SCALE, (sheet.height - y - 4) / scene.height))


def _paragraph(sheet: Sheet, y: float, heading: str, text: str) -> float:
    """Returns the y at which it ends."""
    y += 1.3 * _BODY_LEADING
    sheet.text((0, y), heading, _BODY, BOLD)
    for line in wrapped(text, _BODY, sheet.width, font := body_font(text)):
        if (y := y + _BODY_LEADING) > sheet.height:
            sheet.new_page()
            y = _BODY_LEADING
        sheet.text((0, y), line, _BODY, font)
    return y + 2


def _puzzle_pages(sheet: Sheet, puzzles: Sequence[Puzzle]) -> None:
    """Rows of one or two boards. Each game starts a page."""
    column = (sheet.width + _GUTTER) / 2
    for _, numbered in groupby(enumerate(puzzles, 1), lambda pair: pair[1].game):
        x = y = bottom = sheet.height
        for place, (number, puzzle) in enumerate(numbered):
            scene = build_scene(puzzle.position, monochrome=True)
            scale = _scale(sheet, scene, bool(puzzle.position.piles))
            width, height = scale * scene.width, _CAPTION + scale * scene.height
            if x + width > sheet.width + 1 or y + height > sheet.height + 1:
                x, y = 0, bottom + _GUTTER
            if y + height > sheet.height + 1:
                sheet.new_page(None if place else say("booklet.from_number", number=number))
                y = bottom = 0
            _caption(sheet, x, y, number, puzzle)
            sheet.scene((x, y + _CAPTION), scene, scale)
            x, bottom = x + (column if width < column else sheet.width), max(bottom, y + height)


def _scale(sheet: Sheet, scene: Scene, has_piles: bool) -> float:
    """Six to a page, or two or three of a game with piles, whose cells carry small print."""
    columns, rows = (1, 3 if scene.height < 450 else 2) if has_piles else (2, 3)
    width = (sheet.width + _GUTTER) / columns - _GUTTER
    height = (sheet.height + _GUTTER) / rows - _GUTTER - _CAPTION
    return max(_SMALLEST_SCALE, min(_LARGEST_SCALE, width / scene.width, height / scene.height))


def _caption(sheet: Sheet, x: float, y: float, number: int, puzzle: Puzzle) -> None:
    marks = [mark for mark, _ in changed_rules(puzzle.position).values()]
    text = ", ".join([say("booklet.game", game=puzzle.game), puzzle.task(brief=True), *marks])
    sheet.text((x, y + 11), _heading(number, puzzle), 12, BOLD)
    sheet.text((x, y + 22), text, fitting_size(text, BOLD, 8.5, (sheet.width - _GUTTER) / 2))


def _heading(number: int, puzzle: Puzzle) -> str:
    return f"{number}. {puzzle.grade.capitalize()}" + (f", {puzzle.date}" if puzzle.date else "")


def _solution_pages(sheet: Sheet, puzzles: Sequence[Puzzle]) -> None:
    """Two columns. A solution stays in one, unless it is longer than a column."""
    width, indent, top = (sheet.width - _GUTTER) / 2, 16, 30.0
    sheet.new_page(say("booklet.solutions"))
    sheet.text((0, 16), say("booklet.solutions"), 18, BOLD)
    x, y = 0.0, top
    for number, puzzle in enumerate(puzzles, 1):
        lines = [
            ("" if place else f"{move}.", line)
            for move, step in enumerate(puzzle.steps, 1)
            for place, line in enumerate(wrapped(step, _SOLUTION, width - indent))
        ]
        for place, (label, line) in enumerate([("", _heading(number, puzzle)), *lines]):
            needed = _SOLUTION_LEADING * (1 if place else 1 + len(lines))
            if y + min(needed, sheet.height - top) > sheet.height:
                if x:
                    sheet.new_page()
                    top = 0
                x, y = 0 if x else width + _GUTTER, top
            y += _SOLUTION_LEADING
            if place:
                sheet.text((x + indent - 3, y), label, _SOLUTION, anchor="end")
                sheet.text((x + indent, y), line, _SOLUTION)
            else:
                sheet.text((x, y), line, _SOLUTION + 1, BOLD)
        y += 0.7 * _SOLUTION_LEADING
