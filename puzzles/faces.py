"""How cards look to a person: in the book's suits, or in those of two ordinary packs.

Codes and JSON always have the book's.
"""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

FACES = ("book", "ordinary")
SIGNS = dict(zip("RYGB", "♥♦♣♠", strict=True))

# A code, a link, a file's name and a quotation of the user's text are matched first, and stay as they are.
_CARD = re.compile(r"\w:\S+|'[^' ]+'|\S+\.[a-z]\S*|\b([sn]?x?)([1-8])0?([RYGB])\b")
_LIST_OF_SUITS = re.compile(r"\w+ R, \w+ Y, \w+ G (\w+) \w+ B\b")  # "red R, yellow Y, green G or blue B"
_ordinary = ContextVar("ordinary", default=False)


def ordinary_faces() -> AbstractContextManager[None]:
    """Within this block, texts and pictures show cards as A♥ to 8♠, and a Latin C is read as clubs.

    >>> with opencards.ordinary_faces():
    ...     print(opencards.render("65:AC2C3C").decode().splitlines()[1])
    1  A♣  2♣  3♣
    """
    return faces_in_use(ordinary=True)


@contextmanager
def faces_in_use(*, ordinary: bool) -> Iterator[None]:
    token = _ordinary.set(ordinary)
    try:
        yield
    finally:
        _ordinary.reset(token)


def is_ordinary() -> bool:
    return _ordinary.get()


def value_shown(value: int | str) -> str:
    return "A" if is_ordinary() and str(value) == "1" else str(value)


def suit_shown(suit: str) -> str:
    return SIGNS[suit] if is_ordinary() else suit


def cards_shown(text: str) -> str:
    """The text with its cards in the faces in use. An ordinary pack has no zeros."""
    if not is_ordinary():
        return text
    text = _LIST_OF_SUITS.sub("♥, ♦, ♣ \\1 ♠ (A\N{NBSP}=\N{NBSP}1)", text)
    return _CARD.sub(
        lambda card: card[1] + value_shown(card[2]) + SIGNS[card[3]] if card[2] else card[0], text
    )
