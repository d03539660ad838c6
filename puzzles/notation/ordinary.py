"""Cards of ordinary packs, such as AH, 2C and A♥, respelt in the book's suits before a text is read."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from collections.abc import Iterator

from puzzles.cards import RUSSIAN_SUITS
from puzzles.errors import NotationError, quoted
from puzzles.faces import is_ordinary
from puzzles.language import say
from puzzles.notation.cards import EMPTY_MARKS, EMPTY_WORDS, SIGN, respelt
from puzzles.notation.cells import LONGEST_LINE, MOST_LINES, QUOTES, plain
from puzzles.notation.keys import game_names, is_pile, key_name

LETTERS = str.maketrans("HDCS", "RYGB")

_ACE = "[AАТ]"  # the last two are Russian
_CARD = rf"(?:{_ACE}|\d\d?|[JQK])(?:[HDSCRYGBКЖЗС]|{SIGN})|{SIGN}(?:{_ACE}|\d\d?|[JQK])"
_MARK = f"[+{re.escape(EMPTY_MARKS)}]"
_CELL = re.compile(rf"[sn]?x?({_CARD})|[sn]?xx|{_MARK}|{'|'.join(EMPTY_WORDS)}", re.IGNORECASE)
_CELL_OR_RANK = re.compile(rf"{_CELL.pattern}|\d[.)]?(?!\S)|\s", re.IGNORECASE)
_SEPARATOR = re.compile(rf"([|\t;,:=/()\[\]<>]|{QUOTES.pattern})")
_MAY_HAVE_ONE = re.compile(r"\d[HDSChdsc]|[AJQK]|(?<![a-z])a[a-z]|[^\0-\x7f]")


def has_ordinary_cards(text: str) -> bool:
    """Whether a card in the text has H, D, S or A. Those in a title or a comment do not count."""
    fields = (parts[at] for line in text.splitlines() for parts, at in _fields_of_cells(line))
    return any(re.search(f"[HDS]|{_ACE}", card.upper()) for field in fields for card in _CELL.findall(field))


def in_book_suits(text: str, *, ordinary: bool = False) -> str:
    """The text with its ordinary cards respelt. `ordinary` says that the game in play has such cards.

    A Latin C looks like the Russian for blue, so it needs another sign of an ordinary pack.
    """
    lines = text.splitlines(keepends=True) if _MAY_HAVE_ONE.search(text) or ordinary else []
    if not lines or len(lines) > MOST_LINES:
        return text
    is_evident = ordinary or has_ordinary_cards(text)
    if not is_evident and not is_ordinary():
        return text
    for number, line in enumerate(lines):
        for parts, at in _fields_of_cells(line):
            try:
                parts[at] = _CELL.sub(lambda cell: _respelt(cell, is_evident), parts[at])
            except NotationError as error:
                error.line = number + 1 if len(lines) > 1 else None
                raise
            lines[number] = "".join(parts)
    return "".join(lines)


def cards_in_prose(line: str, *, ordinary: bool = False) -> str:
    """A move in words, with each card spelt as in a code. Only capitals make an ace, since "as" is a word."""
    card = re.compile(rf"(?<!\w)(?:(?:{_ACE}|\d0?)(?:[HDSC]|{SIGN})|\d0?[hdscКЖЗСкжзс])(?!\w)")
    ordinary |= is_ordinary() or has_ordinary_cards(" ".join(card.findall(line)))
    return card.sub(
        lambda found: respelt(in_book_suits(found[0], ordinary=ordinary)).upper().translate(RUSSIAN_SUITS),
        line,
    )


def _fields_of_cells(line: str) -> Iterator[tuple[list[str], int]]:
    """The parts of a line, and the index of each that holds only cells. One card among words is a title's."""
    if len(line) > LONGEST_LINE:
        return
    text, *comment = re.sub(rf"\b({_ACE}|\d\d?) ({SIGN})(?!\w)", r"\1\2", plain(line)).partition("#")
    # A pile's name needs no colon after it.
    label, rest = re.fullmatch(r"(\W*\w*)(.*)", text, re.DOTALL).groups()  # type: ignore[union-attr]
    name = key_name(re.sub(r"\W", "", label))
    has_label = is_pile(name) or (name in game_names() and rest.startswith(":"))
    parts = [label, *_SEPARATOR.split(rest)] if has_label else ["", *_SEPARATOR.split(text)]
    fields = range(1, len(parts), 2)
    of_cells = [at for at in fields if not _CELL_OR_RANK.sub("", parts[at]) and parts[at].strip() != "ab"]
    has_words = any(at not in of_cells for at in fields)
    count = sum(len(_CELL.findall(parts[at])) for at in of_cells)
    parts += comment
    if name != "title" and (count > 1 or has_label or not has_words):
        yield from ((parts, at) for at in of_cells)


def _respelt(cell: re.Match[str], is_evident: bool) -> str:
    if not (card := cell[1]):
        return cell[0]
    value, suit = (card[1:], card[0]) if re.match(SIGN, card) else (card[:-1], card[-1].upper())
    # Under --faces ordinary alone, a file in the book's suits keeps its 10R.
    is_ten = value == "10" and (is_evident or suit not in "RYGBКЖЗС")
    if is_ten or value.upper() in ("9", "J", "Q", "K"):
        raise NotationError(say("reading.a_ten" if is_ten else "reading.too_high", text=quoted(card)))
    marks = cell[0].removesuffix(card)
    return marks + (value if value.isdigit() else "1") + suit.translate(LETTERS)
