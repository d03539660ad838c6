"""The ways in which people write a card or an empty cell, and how to tell those from prose."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from functools import lru_cache
from itertools import pairwise

from puzzles.cards import CARD_NAMED, RUSSIAN_SUITS, Card
from puzzles.errors import NotationError, quoted
from puzzles.language import say
from puzzles.pieces import OWNER_MARKS, UNKNOWN, Piece, Stack

# With the dashes that editors put for a hyphen, middle dots, and blank squares.
EMPTY_MARKS = ".-_*0\u2010\u2013\u2014\u2212\u00b7\u2022\u2219\u25a1\u25ab\u25fb\u2b1b\u2b1c"
EMPTY_WORDS = ("empty", "gap", "blank", "пусто", "пустая")

# The suits of the source's cards, the shapes of our pictures, and emoji of the suit's colour.
_SUIT_SIGNS = {"R": "♥♡❤🔴🟥", "Y": "♦♢◆◇🔶🔸🟡🟨💛", "G": "♣♧▲△🟢🟩💚", "B": "♠♤●○⬤🔵🟦💙"}
_SUIT_WORDS = {
    "R": r"reds?|hearts?|кр|красн\w{0,3}|черв\w{1,4}",
    "Y": r"yellows?|diamonds?|ж[её]лт\w{0,3}|буб\w{1,5}",
    "G": r"greens?|clubs?|triangles?|зел|зел[её]н\w{0,3}|треф\w{0,4}|крест(?:и|ей)",
    "B": r"blues?|spades?|circles?|син(?:[иея]\w{1,2})?|голуб\w{2}|пик(?:и|а|ов\w{2})?",
}
_VALUE_WORDS = (
    "one|ace|один|единица|туз",
    "two|два|двойка",
    "three|три|тройка",
    "four|четыре|четв[её]рка",
    "five|пять|пят[её]рка",
    "six|шесть|шест[её]рка",
    "seven|семь|сем[её]рка",
    "eight|восемь|восьм[её]рка",
)

_LETTER = r"[^\W\d_]"
_SUIT_LETTER = "[RYGBКЖЗС]"
# Any digits and any letter pass for a card here, so that an error can quote the whole of a wrong one.
_PIECE = rf"[sn]?(?:xx|x?(?:\d{{1,9}}{_LETTER}|{_LETTER}\d{{1,9}}))"
_CELL = re.compile(rf"0|{_PIECE}(?:\+{_PIECE})*|\d+|{_LETTER}+|\S", re.IGNORECASE)
_CANONICAL_CELL = re.compile(r"[1-8]0?[RYGB]|\S")

SIGN = f"[{''.join(_SUIT_SIGNS.values())}]"
_SUIT = rf"{SIGN}|(?<!{_LETTER})(?:{'|'.join(_SUIT_WORDS.values())})(?!{_LETTER})"
_VALUE = rf"(?<!\d)[1-9]\d?(?!\d)|\b(?:{'|'.join(_VALUE_WORDS)})\b"
# A value belongs to a suit that touches it rather than to one a space away.
_LONG_CARDS = (
    rf"({_VALUE})({_SUIT})|({_SUIT})({_VALUE})",
    rf"({_VALUE})(?: +of +| +|-(?={_LETTER}))({_SUIT})|({_SUIT}) +({_VALUE})(?!{_LETTER})",
)

_CARD = re.compile(
    rf"(?<!\d)[1-9]0?{_SUIT_LETTER}(?![^\W\d_xsn])|(?<![^\W_]){_SUIT_LETTER}[1-8]0?(?!\d)|(?-i:\b[sn]?(xx)+\b)",
    re.IGNORECASE,
)
_ALMOST_A_CELL = re.compile(
    r"\d\d?[^\d\s.:)%]|[^\W\d]\d\d?|(?-i:[AJQK][A-Z])|[xх?~]+|o|\[]|n/a|nan|null|none|nil|nothing|free|нет",
    re.IGNORECASE,
)
_WORD_OR_DATE = re.compile(
    rf"(?![sn]?x){_LETTER}{{3}}|\b(?-i:[A-ZА-Я][a-zа-я]\b|[A-ZА-Я]\.$)|\bok\b|(?<!\d)[1-9]\d{{2}}|\b\d\d?:\d\d"
    r"|\b[0-3]?\d([./-])([01]\d\b|\d\d?\1\d\d)",
    re.IGNORECASE,
)
# Letters that look like a suit of the other alphabet, with the key of the advice for each.
_LOOK_ALIKES = {
    "K": "latin_k",
    "C": "latin_c",
    "В": "russian_ve",
    "У": "russian_u",
    "O": "letter_o",
    "О": "letter_o",
}


@lru_cache(maxsize=64)
def respelt(text: str) -> str:
    """The text with each card that has a sign or a word for its suit written as in a code."""
    if text.isascii() and not re.search("(?![sn]?x)[a-z]{3}", text, re.IGNORECASE):
        return text
    for pattern in _LONG_CARDS:
        text = re.sub(pattern, _short_card, text, flags=re.IGNORECASE)
    return text


def _short_card(found: re.Match[str]) -> str:
    value, suit = found[1] or found[4], found[2] or found[3]
    for number, words in enumerate(_VALUE_WORDS, 1):
        value = re.sub(f"^(?:{words})$", str(number), value, flags=re.IGNORECASE)
    return value + next(
        letter
        for letter, words in _SUIT_WORDS.items()
        if re.fullmatch(f"[{_SUIT_SIGNS[letter]}]|{words}", suit, re.IGNORECASE)
    )


def read_cells(text: str) -> list[Stack]:
    """The cells in a text, which may run together or have spaces between them."""
    return [_read_cell(token) for token in tokens(respelt(text))]


def canonical_cells(text: str) -> list[Card | None] | None:
    """The cells, if they are all face-up cards or dots as a code spells them."""
    try:
        return list(map(CARD_NAMED.__getitem__, _CANONICAL_CELL.findall(text)))
    except KeyError:
        return None


def tokens(text: str) -> list[str]:
    """The text of each cell, right or wrong. Two dashes or underscores, as wide as a card, are one."""
    words = ("." if word.lower() in ("--", "__", *EMPTY_WORDS) else word for word in text.split())
    return [token for word in words for token in _CELL.findall(word)]


def is_empty(word: str) -> bool:
    return not word.strip(EMPTY_MARKS) or word.lower() in EMPTY_WORDS


def is_cells(word: str) -> bool:
    try:
        return bool(read_cells(word))
    except NotationError:
        return False


def has_card(text: str) -> bool:
    return _CARD.search(respelt(text)) is not None


def has_words(text: str) -> bool:
    """A date or a time counts as a word, and a suit does not."""
    return any(_WORD_OR_DATE.search(word) for word in respelt(text).split() if not is_empty(word))


def is_almost_a_cell(word: str) -> bool:
    """Whether it may be a mistyped card, such as 9K or "thre blue", or an unknown mark for an empty cell."""
    return bool(_ALMOST_A_CELL.fullmatch(word) or re.fullmatch(rf"\w+ (?:of )?(?:{_SUIT})", word))


def is_note(text: str) -> bool:
    """Whether a text is prose. It has words, no empty cell and at most one card, which is part of a name.

    So "Round 2 Green group" and "Class 3B" are notes, but "the last one is 4R" is not.
    """
    words = respelt(text).split()
    cards = len(_CARD.findall(" ".join(words))) + len(re.findall(f" of (?:{_SUIT})", " ".join(words).lower()))
    cards += sum(is_almost_a_cell(word) and not has_card(word) for word in words)
    gaps = [word for word in words if is_empty(word)]
    # One dash or star may be punctuation. A word that is repeated may stand for an empty cell.
    has_gaps = any(not gap.strip("._") for gap in gaps) or any(
        first == second or (is_empty(first) and is_empty(second)) for first, second in pairwise(words)
    )
    if card := _CARD.search(text):
        has_gaps |= bool(gaps) or not re.search(r"\b[A-ZА-Я]\w+ $", text[: card.start()])
    return has_words(text) and cards < 2 and not has_gaps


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
    advice = next((key for letter, key in _LOOK_ALIKES.items() if letter in name), "a_card")
    if re.fullmatch("З0?\\w", token.upper()):
        advice = "ze_for_three"
    elif len(name) > 3 or name.isalpha():
        advice = "a_card"
    elif re.fullmatch("[1-8]0?3", name):
        advice = "three_for_ze"
    raise NotationError(say("reading.unknown_card", text=quoted(token), advice=say(f"reading.{advice}")))
