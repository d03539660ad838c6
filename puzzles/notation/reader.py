"""Reading a position from a code or from the text of a position file. All input comes through here."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from puzzles.board import SIDE, Grid, is_dark
from puzzles.cards import Card
from puzzles.errors import InputError, NotationError, OptionError, PositionError, on_line, quoted
from puzzles.faces import is_ordinary
from puzzles.games import registry
from puzzles.games.registry import DEFAULT_GAME, OptionValues, kind_of, read_options, with_book_options
from puzzles.language import say
from puzzles.notation.board import find_board
from puzzles.notation.cards import canonical_cells, has_card, is_cells, read_cells
from puzzles.notation.cells import QUOTES, plain
from puzzles.notation.codes import LINK, PLAIN_CODE, bare_code, codes_in_record, holds_code, is_code
from puzzles.notation.keys import check_note, is_pile
from puzzles.notation.ordinary import has_ordinary_cards, in_book_suits
from puzzles.notation.sheet import Placed, Sheet, read_sheet
from puzzles.pieces import Piece, Pile, Stack
from puzzles.position import BasePosition, GameName, Position

FORMAT = 1

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"\w+:')
_NOT_JSON = re.compile(r"^[ \t]*(?:```|#|//).*", re.MULTILINE)  # fences and comments
_ALL_CLUBS = re.compile(r"(?:[ /,;|.]*[1-8]C)+[ /,;|.]*", re.IGNORECASE)


def spells_position(text: str) -> bool:
    """Whether the text is meant as a position, right or wrong, rather than as the name of a file."""
    text = plain(text)
    is_grid = has_card(text) and (" / " in text or is_cells(re.sub("[/,;|]", " ", QUOTES.sub("", text))))
    is_grid |= bool(re.search(r"[ /,;|]|^\w{4,}$", text)) and (
        has_ordinary_cards(text) or bool(_ALL_CLUBS.fullmatch(text))
    )
    return is_grid or "\n" in text or holds_code(text) or bool(LINK.search(text) or _JSON_START.match(text))


def parse_code(code: str, options: OptionValues | None = None) -> Position:
    """The position that a one-line code spells. `options` win over the code's own."""
    if not is_code(bare := bare_code(code)):
        raise NotationError(say("reading.no_code", text=quoted(code)))
    return _build(Sheet().add_code(bare, None), options or {})


def parse_line(text: str, options: OptionValues | None = None) -> Position:
    """The position on one line or in one cell of a table, cleaned as a file is. A lone row is none here."""
    if PLAIN_CODE.fullmatch(text) and text[0].isdigit():
        return _build(Sheet().add_code(text, None), options or {})
    is_whole = holds_code(text) or ("/" in text and spells_position(text))
    try:
        return (parse_text if is_whole else parse_code)(text, options)
    except InputError as error:
        error.line = None  # the caller knows which line this is
        raise


def parse_text(
    text: str,
    options: OptionValues | None = None,
    defaults: Mapping[str, str] | None = None,
    game: GameName | None = None,
) -> Position:
    """The position in a position file, a code, a link or a JSON record. `options` win over the text's own.

    `game` is the game of a grid that names none, and any other game is refused. `defaults` are
    a game and its keys, which give way to whatever the text says.
    """
    if is_code(text) and PLAIN_CODE.fullmatch(text):
        position = parse_code(text, options)
    elif _JSON_START.match(record := _NOT_JSON.sub("", plain(text))):
        position = _from_json(record, options)
    else:
        build = partial(_from_sheet, game=game, options=options or {}, defaults=defaults or {})
        sheet = read_sheet(text := in_book_suits(text))
        try:
            position = build(sheet)
        except InputError:
            # A full rank under the stock looks like more of it. The count of cards allows only one reading.
            for rank in (SIDE, SIDE // 2) if "stock" in sheet.keys else ():
                with suppress(InputError):
                    position = build(read_sheet(text, longest_stock_line=rank - 1))
                    break
            else:
                raise
    if game and kind_of(game, {}).game != position.game:
        raise OptionError(say("reading.other_game", game=game, found=position.game))
    return position


def parse_cards(text: str, *, ordinary: bool = False) -> list[Card]:
    """The face-up cards of one line, in any spelling. `ordinary` says that the game has ordinary cards."""
    text = re.sub(r"\b(\w0?) ([^\W\d])\b", r"\1\2", re.sub("[,;|]", " ", plain(text)))
    pieces = [
        piece
        for stack in read_cells(in_book_suits(text, ordinary=ordinary or is_ordinary()))
        for piece in stack
    ]
    if any(piece != Piece(piece.card) for piece in pieces):
        raise NotationError(say("reading.unknown_card", text=quoted(text), advice=say("reading.a_card")))
    return [piece.card for piece in pieces if piece.card]


def as_position(position: Position | str) -> Position:
    """For the public functions, which take a position or its text."""
    if isinstance(position, str):
        return parse_text(position)
    if not isinstance(position, BasePosition):
        raise NotationError(say("reading.no_position", text=quoted(position)))
    return position


def _from_json(text: str, options: OptionValues | None) -> Position:
    try:
        record = json.loads(text)
        code, *others = codes_in_record(record)
    except json.JSONDecodeError as error:
        key = "reading.many_records" if error.msg == "Extra data" else "reading.not_json"
        raise NotationError(say(key, msg=error.msg, colno=error.colno), line=error.lineno) from None
    except (RecursionError, ValueError):
        raise NotationError(say("reading.deep_json")) from None
    with on_line(1):
        if isinstance(code, InputError):
            raise code
        if others and "code" not in record:  # a record with a code of its own may mention later positions
            raise NotationError(say("reading.many_records"))
        return parse_line(code, options)


def _from_sheet(
    sheet: Sheet, game: GameName | None, options: OptionValues, defaults: Mapping[str, str]
) -> Position:
    is_unnamed = "game" not in sheet.keys and not game
    stocked = [str(kind.game) for kind in registry.EVERY_KIND if "stock" in kind.PILES]
    if not sheet.ranks:
        for_two = [str(kind.game) for kind in registry.EVERY_KIND if 1 not in kind.SEATS]
        likely = defaults.get("game", str(DEFAULT_GAME))
        face = options.get("face") or sheet.keys.get("face", ("", None))[0].lower()
        if ("stock" in sheet.keys or face == "stock") and likely not in stocked:
            likely = stocked[0]
        name = sheet.keys.setdefault("game", (str(game or likely).lower(), None))[0]
        if name == defaults.get("game", name):
            sheet.keys = {key: (value, None) for key, value in defaults.items()} | sheet.keys
        ranks, remarks = find_board(sheet.rows, name in stocked + for_two)
        sheet.ranks = [(row.text, row.line) for row in ranks]
        sheet.notes += [(row.text, row.line) for row in remarks]
        if not ranks and (links := [line for note, line in sheet.notes if LINK.search(note)]):
            raise NotationError(say("reading.bare_link"), line=links[0])
    if is_unnamed and sheet.keys["game"][0] not in stocked:
        is_layout = _is_layout(sheet.ranks)
        # The book's stock is unseen, so then none is needed.
        if options.get(registry.BY_THE_BOOK) and (is_layout or _is_one_deck(sheet.ranks)):
            sheet.keys["game"] = stocked[0], None
        elif is_layout:
            raise NotationError(say("reading.layout_without_stock"), line=sheet.ranks[0][1])
    position = _build(sheet, options)
    for note, line in sheet.notes:
        with on_line(line):
            check_note(note, position, [*options, *["game"] * bool(game)])
    return position


def _is_layout(ranks: list[Placed]) -> bool:
    """Whether the cards lie on just the dark cells of a board of full width."""
    return all(
        [bool(stack) for stack in row] == [is_dark(SIDE * rank + file) for file in range(SIDE)]
        for rank, row in enumerate(reversed(_read_rows(ranks)))
    )


def _is_one_deck(ranks: list[Placed]) -> bool:
    """Whether the cards are a layout without its light cells. A full one may have two mistyped cards."""
    rows = _read_rows(ranks)
    faces = {piece.card.face for row in rows for stack in row for piece in stack if piece.card}
    lacking = set(range(len(rows) * SIDE // 2)) - faces
    return len(rows[0]) == SIDE // 2 and len(lacking) <= len(rows) // 4


def _build(sheet: Sheet, overrides: OptionValues) -> Position:
    cards = _canonical_rows(sheet.ranks)
    rows = [] if cards else _read_rows(sheet.ranks)
    piles: dict[str, Pile] = {}
    texts: dict[str, str] = {}
    line = None
    try:
        for name in sheet.keys:
            value, line = sheet.keys[name]
            if name != "game" and is_pile(name):
                piles[name] = _read_pile(value)
            elif name == "format" and value != str(FORMAT):
                raise NotationError(say("reading.format", text=quoted(value), format=FORMAT))
            elif name not in ("game", "format", "title"):
                texts[name] = value
        hidden = any(None in pile for pile in piles.values())
        hidden |= any(piece.down for row in rows for stack in row for piece in stack)
        number, line = sheet.keys.get("game", (str(DEFAULT_GAME), None))
        if overrides:
            overrides = with_book_options(number, overrides, texts)
        as_written, kind = kind_of(number, texts, hidden), kind_of(number, {**texts, **overrides}, hidden)
        options: dict[str, str] = {}
        for name in [*texts, *piles]:
            line = sheet.line_of(name)
            if name not in kind.PILES and not (name == "face" and name in overrides):
                options |= read_options(kind, {name: texts.get(name, "")})
    except InputError as error:
        error.line = line
        raise
    options |= read_options(kind, overrides)
    try:
        if cards and not hidden and not kind.IS_CLOSED:
            return kind.checked(Grid.from_rows(cards), piles, options)  # type: ignore[arg-type]  # none is hidden
        rows = rows or _read_rows(sheet.ranks)
        stacks = _stacks(rows, turn_over=kind is not as_written, face=options.get("face", "down"), kind=kind)
        return kind.from_stacks(len(rows[0]), len(rows), stacks, piles, options)
    except PositionError as error:
        error.line = None if error.where in overrides else sheet.line_of(error.where)
        raise


def _canonical_rows(texts: list[Placed]) -> list[list[Card | None]] | None:
    """The cards of a sound grid that is spelt as in a code. Batches take this way, which is far quicker."""
    rows = [row for text, _ in texts if (row := canonical_cells(text))]
    is_sound = len(texts) == len(rows) <= SIDE and len(set(map(len, rows))) == 1 and len(rows[0]) <= SIDE
    return rows if is_sound else None


def _stacks(rows: list[list[Stack]], turn_over: bool, face: str, kind: type[Position]) -> Mapping[int, Stack]:
    """An option that opens a closed deal, or closes an open one, turns its cards over."""
    down = face == "down" and kind.IS_CLOSED
    return {
        SIDE * rank + file: tuple(p._replace(down=down or not p.card) for p in stack) if turn_over else stack
        for rank, row in enumerate(reversed(rows))
        for file, stack in enumerate(row)
        if stack
    }


def _read_rows(texts: list[Placed]) -> list[list[Stack]]:
    if not texts:
        raise NotationError(say("reading.no_grid"))
    rows: list[list[Stack]] = []
    for number, (text, line) in enumerate(texts, 1):
        with on_line(line):
            try:
                row = read_cells(text)
            except NotationError as error:
                raise NotationError(say("reading.in_row", number=number, message=error.message)) from None
            if number > SIDE:
                raise NotationError(say("reading.row_too_many", number=number, most=SIDE))
            if not 1 <= len(row) <= SIDE:
                raise NotationError(say("reading.row_length", number=number, count=len(row), most=SIDE))
        rows.append(row)
    widths = list(map(len, rows))
    usual = max(widths, key=widths.count)  # The first row may be the one at fault.
    for number, (count, (_, line)) in enumerate(zip(widths, texts, strict=True), 1):
        if count != usual:
            cause = say(
                "reading.ragged", number=number, count=count, other=widths.index(usual) + 1, usual=usual
            )
            raise NotationError(cause, line=line)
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
