"""Reading a position from a code or from the text of a position file. All input comes through here."""

import re
from collections.abc import Mapping

from puzzles.board import SIDE, Grid
from puzzles.cards import Card
from puzzles.errors import InputError, NotationError, PositionError, quoted
from puzzles.games.registry import DEFAULT_GAME, OptionValues, kind_of, read_options, with_book_options
from puzzles.language import say
from puzzles.notation.codes import bare_code, is_code, is_json, is_link, read_code, read_record
from puzzles.notation.draft import Draft, LineNumber, Row
from puzzles.notation.keys import is_pile
from puzzles.notation.lines import QUOTES, plain, split_lines
from puzzles.notation.sheet import read_sheet
from puzzles.notation.spellings import canonical_cells, is_cells, read_cells
from puzzles.notation.titles import check_title, has_card
from puzzles.pieces import Pile, Stack
from puzzles.position import BasePosition, Position

__all__ = [
    "as_position",
    "holds_code",
    "is_code",
    "parse_code",
    "parse_line",
    "parse_text",
    "spells_position",
]

FORMAT = 1

_CLEAN_CODE = re.compile(r"[0-9a-z]+:[\w./,=+-]+", re.ASCII)


def holds_code(text: str) -> bool:
    """Whether a line or a table's cell is a code or a link to one. A time, such as 12:30, is not."""
    return is_code(text if _CLEAN_CODE.fullmatch(text) else bare_code(plain(text)))


def spells_position(text: str) -> bool:
    """Whether the text is meant as a position, right or wrong, rather than as the name of a file."""
    text = plain(text)
    is_grid = has_card(text) and (" / " in text or is_cells(re.sub("[/,;|]", " ", QUOTES.sub("", text))))
    return is_grid or "\n" in text or holds_code(text) or is_link(text) or is_json(text)


def parse_code(code: str, options: OptionValues | None = None, line: LineNumber = None) -> Position:
    """The position that a one-line code spells. `options` win over the code's own."""
    return _build(read_code(code, line, Draft()), options or {})


def parse_line(text: str, options: OptionValues | None = None) -> Position:
    """The position on one line or in one cell of a table, cleaned as a file is."""
    if _CLEAN_CODE.fullmatch(text):
        return parse_code(text, options)
    try:
        is_whole = holds_code(text) or is_link(text) or ("/" in text and spells_position(text))
        return (parse_text if is_whole else parse_code)(text, options)  # a lone row is no position here
    except InputError as error:
        error.line = None  # the caller knows which line this is
        raise


def parse_text(
    text: str, options: OptionValues | None = None, defaults: Mapping[str, str] | None = None
) -> Position:
    """The position in a position file, a code, a link or a JSON record. `options` win over the text's own.

    `defaults` are a game and its keys, for a grid that names no other. A code says everything itself.
    """
    if _CLEAN_CODE.fullmatch(text) and is_code(text):
        return parse_code(text, options)
    draft = read_record(text) if is_json(text) else read_sheet(split_lines(text), defaults or {})
    position = _build(draft, options or {})
    for title, line in draft.titles:
        check_title(title, line, position, options or {})
    return position


def _build(draft: Draft, overrides: OptionValues) -> Position:
    cards = _canonical_rows(draft.rows)
    rows = [] if cards else _read_rows(draft.rows)
    piles: dict[str, Pile] = {}
    texts: dict[str, str] = {}
    line = None
    try:
        for name in draft.keys:
            value, line = draft.keys[name]
            if name != "game" and is_pile(name):
                piles[name] = _read_pile(value)
            elif name == "format" and value != str(FORMAT):
                raise NotationError(say("reading.format", text=quoted(value), format=FORMAT))
            elif name not in ("game", "format", "title"):
                texts[name] = value
        hidden = any(None in pile for pile in piles.values()) or _has_face_down(rows)
        number, line = draft.keys.get("game", (str(DEFAULT_GAME), None))
        if overrides:
            overrides = with_book_options(number, overrides, texts)
        as_written, kind = kind_of(number, texts, hidden), kind_of(number, {**texts, **overrides}, hidden)
        options: dict[str, str] = {}
        for name in [*texts, *piles]:
            line = draft.line_of(name)
            if name not in kind.PILES and not (name == "face" and name in overrides):
                options |= read_options(kind, {name: texts.get(name, "")})
    except InputError as error:
        error.line = line
        raise
    options |= read_options(kind, overrides)
    try:
        if cards and not hidden and not kind.IS_CLOSED:
            return kind.checked(Grid.from_rows(cards), piles, options)  # type: ignore[arg-type]  # none is hidden
        rows = rows or _read_rows(draft.rows)
        stacks = _stacks(rows, turn_over=kind is not as_written, face=options.get("face", "down"), kind=kind)
        return kind.from_stacks(len(rows[0]), len(rows), stacks, piles, options)
    except PositionError as error:
        error.line = None if error.where in overrides else draft.line_of(error.where)
        raise


def as_position(position: Position | str) -> Position:
    """For the public functions, which take a position or its text."""
    if isinstance(position, str):
        return parse_text(position)
    if not isinstance(position, BasePosition):
        raise NotationError(say("reading.no_position", text=quoted(position)))
    return position


def _canonical_rows(texts: list[Row]) -> list[list[Card | None]] | None:
    """The cards of a sound grid that is spelt as in a code. Batches take this way, which is far quicker."""
    rows = [row for text, _ in texts if (row := canonical_cells(text))]
    is_sound = len(texts) == len(rows) <= SIDE and len(set(map(len, rows))) == 1 and len(rows[0]) <= SIDE
    return rows if is_sound else None


def _has_face_down(rows: list[list[Stack]]) -> bool:
    return any(piece.down for row in rows for stack in row for piece in stack)


def _stacks(rows: list[list[Stack]], turn_over: bool, face: str, kind: type[Position]) -> Mapping[int, Stack]:
    """An option that opens a closed deal, or closes an open one, turns its cards over."""
    down = face == "down" and kind.IS_CLOSED
    return {
        SIDE * rank + file: tuple(p._replace(down=down or not p.card) for p in stack) if turn_over else stack
        for rank, row in enumerate(reversed(rows))
        for file, stack in enumerate(row)
        if stack
    }


def _read_rows(texts: list[Row]) -> list[list[Stack]]:
    if not texts:
        raise NotationError(say("reading.no_grid"))
    rows: list[list[Stack]] = []
    for number, (text, line) in enumerate(texts, 1):
        try:
            row = read_cells(text)
        except NotationError as error:
            raise NotationError(
                say("reading.in_row", number=number, message=error.message), line=line
            ) from None
        if number > SIDE:
            raise NotationError(say("reading.row_too_many", number=number, most=SIDE), line=line)
        if not 1 <= len(row) <= SIDE:
            raise NotationError(
                say("reading.row_length", number=number, count=len(row), most=SIDE), line=line
            )
        if rows and len(row) != len(rows[0]):
            raise NotationError(
                say("reading.ragged", number=number, count=len(row), first=len(rows[0])),
                line=line,
            )
        rows.append(row)
    return rows


def _read_pile(text: str) -> Pile:
    if (cards := canonical_cells(text)) and None not in cards:
        return tuple(cards)
    stacks = read_cells(text)
    if stacks == [()]:
        return ()  # a lone dash or dot says that there is none
    if any(len(stack) != 1 or stack[0].owner is not None for stack in stacks):
        raise NotationError(say("reading.pile"))
    return tuple(stack[0].card for stack in stacks)
