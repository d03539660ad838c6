"""Reading a position from a code or from the text of a position file. All input comes through here."""

import re
from collections.abc import Mapping

from puzzles.board import SIDE, Grid
from puzzles.cards import Card
from puzzles.errors import InputError, NotationError, PositionError, quoted
from puzzles.games import DEFAULT_GAME, EVERY_KIND, GAMES, OptionValues, keys_of, kind_of, read_options
from puzzles.pieces import Pile, Stack
from puzzles.position import BasePosition, Position
from puzzles.reading.draft import Draft, LineNumber, Row
from puzzles.reading.sheet import LONGEST_LINE, content_lines, is_title, read_sheet
from puzzles.reading.spellings import canonical_cells, read_cells
from puzzles.reading.wrappers import bare_code
from puzzles.words import counted

FORMAT = 1

# A rank number may have a colon too, but then a space follows.
_CODE_START = re.compile(r"""[\s"'`]*(\d\d+\s*:|\d:\S)""")
_PLAIN = re.compile(r"[\w:./,=+-]+", re.ASCII)
_FIELD_END = re.compile("[,;\t]")
_PILES = {name for kind in EVERY_KIND for name in kind.PILES}


def is_code(text: str) -> bool:
    return _CODE_START.match(text) is not None


def parse_code(code: str, options: OptionValues | None = None, line: LineNumber = None) -> Position:
    """The position that a one-line code spells. `options` win over the code's own."""
    if not is_code(code):
        raise NotationError(f"{quoted(code)} is not a code, such as 65:3R3G./..3B", line=line)
    if len(code) > LONGEST_LINE:
        raise NotationError(f"a code may have at most {LONGEST_LINE:,} characters", line=line)
    # A spreadsheet quotes a code that has commas, or splits it into cells and pads the row.
    game, _, rest = code.replace('"', "").strip().strip("'`").partition(":")
    grid, *fields = _FIELD_END.split(rest)
    draft = Draft([(row, line) for row in grid.split("/")], {"game": (game.strip(), line)})
    for text in filter(str.strip, fields):
        name, equals, value = text.partition("=")
        if not equals:
            raise NotationError(f"expected name=value after a comma, not {quoted(text)}", line=line)
        draft.add_key(name, value, line)
    return _build(draft, options or {})


def holds_code(text: str) -> bool:
    """Whether a line or a table's cell is a code or a link to one. A time, such as 12:30, is not."""
    code = bare_code(text)
    return is_code(code) and not re.fullmatch(r"[\d\s:]+", code)


def parse_line(text: str, options: OptionValues | None = None) -> Position:
    """The position on one line or in one cell of a table, cleaned as a file is."""
    return parse_code(text if _PLAIN.fullmatch(text) else bare_code(text), options)


def parse_text(text: str, options: OptionValues | None = None) -> Position:
    """The position in a position file, or in a code. `options` win over the text's own."""
    lines = content_lines(text)
    written = [(number, line) for number, line in lines if line.strip(" \t,;")]
    if len(written) == 2 and is_code(written[1][1]) and _is_plain_title(written[0][1]):
        del written[0]
    if written and is_code(written[0][1]):
        if len(written) > 1:
            raise NotationError(
                "more text follows the code: a file of many codes needs --batch", line=written[1][0]
            )
        return parse_code(written[0][1], options, written[0][0] if "\n" in text else None)
    return _build(read_sheet(lines), options or {})


def _is_plain_title(line: str) -> bool:
    """Above a code there is no place for an option, so nothing like one may be passed over."""
    words = re.findall(r"[^\s,;]+", line)
    return is_title(words) and not re.search("[:=]", line) and words[0].lower() not in keys_of(EVERY_KIND)


def _build(draft: Draft, overrides: OptionValues) -> Position:
    plain = _canonical_rows(draft.rows)
    rows = [] if plain else _read_rows(draft.rows)
    piles: dict[str, Pile] = {}
    texts: dict[str, str] = {}
    line = None
    try:
        for name in draft.keys:
            value, line = draft.keys[name]
            if name in _PILES:
                piles[name] = _read_pile(value)
            elif name == "format" and value != str(FORMAT):
                raise NotationError(f"unknown format {quoted(value)}: this release reads format {FORMAT}")
            elif name not in ("game", "format", "title"):
                texts[name] = value
        hidden = any(None in pile for pile in piles.values()) or _has_face_down(rows)
        number, line = draft.keys.get("game", (str(DEFAULT_GAME), None))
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
        if plain and not hidden and kind in GAMES.values():
            return kind.checked(Grid.from_rows(plain), piles, options)  # type: ignore[arg-type]  # none is hidden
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
        raise NotationError(f"{quoted(position)} is not a position or a code")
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
    down = face == "down" and kind not in GAMES.values()
    return {
        SIDE * rank + file: tuple(p._replace(down=down or not p.card) for p in stack) if turn_over else stack
        for rank, row in enumerate(reversed(rows))
        for file, stack in enumerate(row)
        if stack
    }


def _read_rows(texts: list[Row]) -> list[list[Stack]]:
    if not texts:
        raise NotationError("there is no grid of cards")
    rows: list[list[Stack]] = []
    for number, (text, line) in enumerate(texts, 1):
        try:
            row = read_cells(text)
        except NotationError as error:
            raise NotationError(f"row {number}: {error.cause}", line=line) from None
        if number > SIDE:
            raise NotationError(f"row {number}: a board has at most {SIDE} rows", line=line)
        if not 1 <= len(row) <= SIDE:
            raise NotationError(f"row {number} has {len(row)} cells, and a row needs 1 to {SIDE}", line=line)
        if rows and len(row) != len(rows[0]):
            raise NotationError(
                f"row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}: "
                "write . for an empty cell",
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
        raise NotationError("a pile lists single cards, with no empty cell, owner or stack among them")
    return tuple(stack[0].card for stack in stacks)
