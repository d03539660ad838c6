"""Reading a position from a code or from the text of a position file."""

import re
from dataclasses import dataclass, field

from puzzles.board import FILE_LETTERS, SIDE, Grid
from puzzles.cards import CARD_NAMED, Card, parse_card
from puzzles.errors import InputError, NotationError, OptionError, PositionError, quoted
from puzzles.games import DEFAULT_GAME, OptionValues, game_numbered, read_options
from puzzles.position import Position
from puzzles.words import counted

FORMAT = 1

_CODE_START = re.compile(r"\s*\d+\s*:")
# A card, an empty cell, or whatever stands in their place, so that an error can quote it.
_TOKEN = re.compile(r"[0-9]+[^\s\d.]?|\.|[xX][xX]|[^\s\d.]+\d*[^\s\d.]?|\S")
_FACE_DOWN = re.compile(r"[xX]([xX]|\d+\w)")

LineNumber = int | None


@dataclass
class _Draft:
    """The parts of a position, still as text, each with the line that it came from."""

    rows: list[tuple[str, LineNumber]] = field(default_factory=list)
    keys: dict[str, tuple[str, LineNumber]] = field(default_factory=dict)

    def add_key(self, name: str, value: str, line: LineNumber) -> None:
        name = name.strip().lower()
        if name in self.keys:
            raise OptionError(f"{quoted(name)} is given twice", line=line)
        self.keys[name] = (value.strip(), line)

    def line_of(self, where: int | str | None) -> LineNumber:
        if isinstance(where, int):
            return self.rows[-1 - where // SIDE][1]
        return self.keys[where][1] if where in self.keys else None


def is_code(text: str) -> bool:
    return _CODE_START.match(text) is not None


def parse_code(code: str, options: OptionValues | None = None, line: LineNumber = None) -> Position:
    """The position that a one-line code spells. `options` win over the code's own."""
    if not is_code(code):
        raise NotationError(f"{quoted(code)} is not a code, such as 65:3R3G./..3B", line=line)
    game, _, rest = code.partition(":")
    grid, *fields = rest.split(",")
    draft = _Draft([(row, line) for row in grid.split("/")], {"game": (game.strip(), line)})
    for text in fields:
        name, equals, value = text.partition("=")
        if not equals:
            raise NotationError(f"expected name=value after a comma, not {quoted(text)}", line=line)
        draft.add_key(name, value, line)
    return _build(draft, options or {})


def parse_text(text: str, options: OptionValues | None = None) -> Position:
    """The position in a position file, or in a code. `options` win over the text's own."""
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    lines = [(content, number) for number, raw in numbered if (content := raw.partition("#")[0].strip())]
    if lines and is_code(lines[0][0]):
        if len(lines) > 1:
            raise NotationError(
                "more text follows the code: a file of many codes needs --batch", line=lines[1][1]
            )
        return parse_code(lines[0][0], options, lines[0][1] if "\n" in text else None)
    draft = _Draft()
    for content, number in lines:
        name, colon, value = content.partition(":")
        if colon:
            draft.add_key(name, value, number)
        elif not _is_file_letters(content):
            draft.rows.append((content, number))
    draft.rows = _without_rank_numbers(draft.rows)
    return _build(draft, options or {})


def _is_file_letters(text: str) -> bool:
    return FILE_LETTERS.startswith("".join(text.lower().split()))


def _without_rank_numbers(rows: list[tuple[str, LineNumber]]) -> list[tuple[str, LineNumber]]:
    """`show` starts each row with its rank."""
    ranks = range(len(rows), 0, -1)
    if all(text.split()[0] == str(rank) for (text, _), rank in zip(rows, ranks, strict=True)):
        return [(text[1:], line) for text, line in rows]
    return rows


def _build(draft: _Draft, overrides: OptionValues) -> Position:
    piles: dict[str, tuple[Card, ...]] = {}
    options: dict[str, str] = {}
    number, line = draft.keys.get("game", (str(DEFAULT_GAME), None))
    try:
        game = game_numbered(number)
        for name in draft.keys:
            value, line = draft.keys[name]
            if name in game.PILES:
                piles[name] = _read_pile(value)
            elif name == "format":
                _check_format(value)
            elif name != "game":
                options |= read_options(game, {name: value})
    except InputError as error:
        error.line = line
        raise
    grid = _read_grid(draft.rows)
    try:
        return game.checked(grid, piles, options | read_options(game, overrides))
    except PositionError as error:
        error.line = None if error.where in overrides else draft.line_of(error.where)
        raise


def _check_format(value: str) -> None:
    if value != str(FORMAT):
        raise NotationError(f"unknown format {quoted(value)}: this release reads format {FORMAT}")


def _read_grid(texts: list[tuple[str, LineNumber]]) -> Grid:
    if not texts:
        raise NotationError("there is no grid of cards")
    rows: list[list[Card | None]] = []
    for number, (text, line) in enumerate(texts, 1):
        try:
            row = _read_cells(text)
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
    return Grid.from_rows(rows)


def _read_cells(text: str) -> list[Card | None]:
    tokens = _TOKEN.findall(text)
    try:
        return list(map(CARD_NAMED.__getitem__, tokens))
    except KeyError:
        return [None if token == "." else _read_card(token) for token in tokens]


def _read_card(token: str) -> Card:
    if _FACE_DOWN.fullmatch(token):
        raise NotationError(f"{quoted(token)} is face down, and only the open games can be read")
    return parse_card(token)


def _read_pile(text: str) -> tuple[Card, ...]:
    cells = _read_cells(text)
    if None in cells:
        raise NotationError("'.' is an empty cell, and cannot be in a stock or a hand")
    return tuple(filter(None, cells))
