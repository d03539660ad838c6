"""Single puzzles and their answers, each a picture as wide as a newspaper's column."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from pathlib import Path

from generators.packs.booklet import by_rules, legend_of, move_shown, moves_of, name_of, task_of
from generators.packs.clues import clues_of
from generators.packs.formats import CLIPPING_FORMATS
from generators.packs.look import Look
from generators.packs.pagination import MM
from generators.packs.rules_text import rules_text
from generators.packs.typesetting import LEAST_TYPE, SAFE_GROWTH, Picture, check_printable, directed, typeset
from generators.puzzle import Puzzle
from puzzles.calls import public
from puzzles.errors import OptionError, check_at_least, check_choice, quoted
from puzzles.files import FileSet
from puzzles.language import say, translated
from puzzles.position import Json, Position
from puzzles.stamps import digest, note_in, write_stamped

_MILLIMETRES = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "pt": 1 / MM}
_WIDTHS, _DPIS, _MOST_PIXELS = (30, 400), (50, 2400), 8000
_LONGEST_CAPTION = 200
_FULL_WIDTH = 560  # In a box of rules, a narrower scene than this does not fill the column.
_NAME = re.compile(r"(puzzle|answer|rules)-\d{3,}\.(svg|pdf|png)")
_NOTE = re.compile(r"clip-(\d+)-(\d+)-")  # A stamp gives the range of numbers of its set.


@public
def save_clippings(
    puzzles: Iterable[Puzzle],
    folder: str | Path,
    format: str = "svg",
    *,
    width: float | str = 80,
    dpi: int = 300,
    colour: bool = False,
    caption: str | None = None,
    lang: str = "en",
    first: int = 1,
    brief: bool = False,
) -> list[Path]:
    """Write puzzle-001.svg, answer-001.svg and so on, or as "pdf" or "png". Returns the paths.

    `width` is in millimetres, or a text such as "3.25in". In `caption`, {number}, {grade} and {date} stand
    for the puzzle's. Puzzles are numbered from `first`. A `brief` answer is its diagram alone.
    rules-001.svg is a box with the rules of puzzle 1; a later puzzle with other rules gets another.
    An earlier set that starts at the same number is replaced whole. No other file is replaced.

    >>> [path.name for path in opencards.save_clippings(opencards.collection(65, "easy")[:1], "column")]
    ['puzzle-001.svg', 'answer-001.svg', 'rules-001.svg']
    """
    check_choice("format", format, CLIPPING_FORMATS)
    check_at_least("first", first, 0)
    check_printable("caption", caption or "", _LONGEST_CAPTION)
    look, points = Look("", lang=lang, colour=colour), _millimetres(width) * MM
    pixels = _pixels(points, dpi) if format == "png" else 0
    page = {"width": points, "size": min(14, max(LEAST_TYPE, points / 24))}
    puzzles, folder = list(puzzles), Path(folder)
    numbers, codes = range(first, first + len(puzzles)), " ".join(puzzle.code for puzzle in puzzles)
    note = f"clip-{numbers.start}-{numbers.stop}-{digest(codes.encode())}"
    outdated = _outdated(folder, numbers, note)
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    with FileSet() as files:
        for name, number, content in _contents(dict(zip(numbers, puzzles, strict=True)), look, brief):
            heading = translated(content["heading"], lang)
            if caption is not None and name == "puzzle":
                heading = _filled(caption, number, puzzles[number - first], lang)
            document = page | {"caption": directed(heading)} | content
            if scene := content.get("scene"):
                share = min(1, scene.width / _FULL_WIDTH) * 0.9 if name == "rules" else 1
                document["scene"] = Picture(scene, share * (points - 2) / scene.width, SAFE_GROWTH)
            data = typeset("clipping", document, lang, format, 72 * pixels / points or dpi)
            if format == "png":
                data = _for_print(data, dpi, colour)
            elif format == "svg":  # Its letters are outlines, so a screen reader gets only this title.
                data = data.replace(b">", f"><title>{escape(heading)}</title>".encode(), 1)
            paths.append(folder / f"{name}-{number:03}.{format}")
            write_stamped(files, paths[-1], data, note)
        for path in outdated.difference(paths):
            files.remove(path)
    return paths


def _outdated(folder: Path, numbers: range, note: str) -> set[Path]:
    """The clippings of the earlier sets that this one replaces. A set is replaced whole, or not at all.

    Sets with other numbers stay, and so does this same set in another format.
    """
    outdated = set()
    for path in folder.glob("*-*.*"):
        old_note = _NAME.fullmatch(path.name) and note_in(path)
        if old_note and old_note != note and (parts := _NOTE.match(old_note)):
            old = range(int(parts[1]), int(parts[2]))
            if not (shared := set(old).intersection(numbers)):
                continue
            if old.start != numbers.start and len(shared) < len(old):
                cause = say("files.other_set", first=old[0], last=old[-1], next=old.stop)
                raise OptionError(cause, source=str(folder))
            outdated.add(path)
    return outdated


def _contents(puzzles: dict[int, Puzzle], look: Look, brief: bool) -> Iterator[tuple[str, int, Json]]:
    """The name and number of each picture, and what templates/clipping.typ is to set in it."""
    for number, puzzle in puzzles.items():
        yield "puzzle", number, _puzzle(number, puzzle, look)
        yield "answer", number, _answer(number, puzzle, look, brief)
    first_numbers = {puzzle: number for number, puzzle in reversed(puzzles.items())}
    for first, *_ in by_rules(list(puzzles.values())):
        yield "rules", first_numbers[first], _rules(first.position, look)


def _puzzle(number: int, puzzle: Puzzle, look: Look) -> Json:
    return {
        "heading": say("book.clipping.puzzle", number=number),
        "task": say("book.clipping.task", name=name_of(puzzle), task=task_of(puzzle)),
        "scene": look.board(puzzle.position),
        "notes": [_credit(puzzle.position)],
    }


def _answer(number: int, puzzle: Puzzle, look: Look, brief: bool) -> Json:
    return {
        "heading": say("book.clipping.answer", number=number),
        "task": name_of(puzzle),
        "scene": look.diagram(puzzle.position, puzzle.moves),
        "notes": [legend_of(puzzle.position, brief=brief) or None],
        **({} if brief else {"key": clues_of(puzzle).key, "moves": moves_of(puzzle)}),
    }


def _rules(position: Position, look: Look) -> Json:
    rules, (scene, caption) = rules_text(position), move_shown(position, look) or (None, None)
    return {
        "heading": say("book.clipping.rules", name=rules.name),
        "rules": rules.paragraphs,
        "scene": scene,
        "notes": [caption, _credit(position)],
    }


def _credit(position: Position) -> str | None:
    return say("book.clipping.credit") if rules_text(position).credit else None


def _filled(caption: str, number: int, puzzle: Puzzle, lang: str) -> str:
    grade = translated(puzzle.grade_in_words, lang)
    values = {"number": str(number), "grade": grade, "date": puzzle.date or ""}
    return re.sub(r"\{(number|grade|date)\}", lambda field: values[field[1]], caption)


def _millimetres(width: float | str) -> float:
    parts = re.fullmatch(r"\s*(\d+(?:\.\d*)?)\s*(mm|cm|in|pt|)\s*", str(width).lower())
    length = float(parts[1]) * _MILLIMETRES[parts[2]] if parts else 0
    if not _WIDTHS[0] <= length <= _WIDTHS[1]:
        raise OptionError(say("book.refusal.width", least=_WIDTHS[0], most=_WIDTHS[1], text=quoted(width)))
    return length


def _pixels(points: float, dpi: int) -> int:
    if not _DPIS[0] <= dpi <= _DPIS[1]:
        raise OptionError(say("book.refusal.dpi", least=_DPIS[0], most=_DPIS[1], dpi=dpi))
    if (pixels := round(points / 72 * dpi)) > _MOST_PIXELS:
        raise OptionError(say("book.refusal.pixels", most=_MOST_PIXELS, pixels=pixels))
    return pixels


def _for_print(png: bytes, dpi: int, colour: bool) -> bytes:
    """With no transparency, and with its dpi, from which a layout program takes its size."""
    from PIL import Image

    stream = BytesIO()
    Image.open(BytesIO(png)).convert("RGB" if colour else "L").save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()
