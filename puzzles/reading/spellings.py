"""The ways in which people write a card or an empty cell."""

import re

from puzzles.cards import CARD_NAMED, RUSSIAN_SUITS, Card
from puzzles.errors import NotationError, quoted
from puzzles.pieces import OWNER_MARKS, UNKNOWN, Piece, Stack

EMPTY_MARKS = ".-_\u2013\u2014\u2212\u00b7"  # with the dashes that editors put for a hyphen, and a middle dot

_LETTER = r"[^\W\d_]"
# Any digits and any letter pass for a card here, so that an error can quote the whole of a wrong one.
_PIECE = rf"[sn]?(?:xx|x?(?:\d{{1,9}}{_LETTER}|{_LETTER}\d{{1,9}}))"
_CELL = re.compile(rf"{_PIECE}(?:\+{_PIECE})*|\d+|{_LETTER}+|\S", re.IGNORECASE)
_CANONICAL_CELL = re.compile(r"[1-8]0?[RYGB]|\S")

# Letters that look like a suit of the other alphabet, and the digit that looks like a Russian one.
_LOOK_ALIKES = {
    "K": "a Latin K is no suit: for red write R or the Russian \u041a",
    "C": "a Latin C is no suit: for blue write B or the Russian \u0421",
    "\u0412": "a Russian \u0412 is no suit: for blue write the Latin B or the Russian \u0421",
    "\u0423": "a Russian \u0423 is no suit: for yellow write the Latin Y or the Russian \u0416",
    "O": "the second deck has the digit 0, not the letter O",
    "\u041e": "the second deck has the digit 0, not the letter O",
}
_THREE_FOR_ZE = "for green write G or the Russian letter \u0417, not the digit 3"
_A_CARD = "a card is a value 1-8 and a suit R, Y, G or B, such as 3R or 30R"


def read_cells(text: str) -> list[Stack]:
    """The cells in a text, which may run together or have spaces between them."""
    return [_read_cell(token) for word in text.split() for token in _tokens(word)]


def canonical_cells(text: str) -> list[Card | None] | None:
    """The cells, if they are all face-up cards or dots as a code spells them."""
    try:
        return list(map(CARD_NAMED.__getitem__, _CANONICAL_CELL.findall(text)))
    except KeyError:
        return None


def _tokens(word: str) -> list[str]:
    # Two dashes or underscores, as wide as a card, are one empty cell.
    return ["."] if word in ("--", "__") else _CELL.findall(word)


def is_cells(word: str) -> bool:
    try:
        return bool(read_cells(word))
    except NotationError:
        return False


def _read_cell(token: str) -> Stack:
    if len(token) == 1 and token in EMPTY_MARKS:
        return ()
    return tuple(_read_piece(part, token) for part in token.lower().split("+"))


def _read_piece(text: str, token: str) -> Piece:
    owner = OWNER_MARKS.index(text[0]) if len(text) > 2 and text[0] in OWNER_MARKS else None
    face = text if owner is None else text[1:]
    if face == UNKNOWN:
        return Piece(None, down=True, owner=owner)
    return Piece(_read_card(face.removeprefix("x"), token), face.startswith("x"), owner)


def _read_card(text: str, token: str) -> Card:
    name = text.upper().translate(RUSSIAN_SUITS)
    if card := CARD_NAMED.get(name) or CARD_NAMED.get(name[1:] + name[:1]):
        return card
    advice = next((words for letter, words in _LOOK_ALIKES.items() if letter in name), _A_CARD)
    if re.fullmatch("\u04170?\\w", token.upper()):
        advice = "the value is the digit 3, not the Russian letter \u0417"
    elif len(name) > 3 or name.isalpha():
        advice = _A_CARD
    elif re.fullmatch("[1-8]0?3", name):
        advice = _THREE_FOR_ZE
    raise NotationError(f"unknown card {quoted(token)}: {advice}")
