"""The two decks."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from puzzles.errors import NotationError, quoted
from puzzles.language import say

SUITS = "RYGB"
RUSSIAN_SUITS = str.maketrans("\u041a\u0416\u0417\u0421", SUITS)  # Ka, Zhe, Ze and Es
VALUES = range(1, 9)


class Card(NamedTuple):
    """A `value` from 1 to 8 and a `suit`: R, Y, G or B.

    It prints as 3R, or as 30R if it has a `zero`, as the cards of the second deck do.
    """

    value: int
    suit: str
    zero: bool = False  # the second deck is printed with a zero, which never changes the value

    def __str__(self) -> str:
        return f"{self.value}{'0' * self.zero}{self.suit}"

    @property
    def face(self) -> int:
        """A number from 0 to 31 that a card shares with its twin in the other deck."""
        return (self.value - 1) * 4 + SUITS.index(self.suit)


# Each deck is in the order of its faces.
PLAIN_DECK = tuple(Card(value, suit) for value in VALUES for suit in SUITS)
ZERO_DECK = tuple(Card(value, suit, zero=True) for value in VALUES for suit in SUITS)
BOTH_DECKS = PLAIN_DECK + ZERO_DECK

# Look-up tables, for the loops that a batch runs on every card. None is an empty cell.
NO_FACE = 32
CARD_NAMED: dict[str, Card | None] = {str(card): card for card in BOTH_DECKS} | {".": None}
NAME_OF: dict[Card | None, str] = {card: name for name, card in CARD_NAMED.items()}
FACE_OF: dict[Card | None, int] = {card: card.face if card else NO_FACE for card in NAME_OF}


def faces_of(cards: Sequence[Card | None]) -> bytes:
    """The face of each card, or `NO_FACE` for an empty cell."""
    # `itemgetter` is the quickest way to look up many, but gives a tuple only for two or more.
    return bytes(itemgetter(*cards)(FACE_OF) if len(cards) > 1 else [FACE_OF[card] for card in cards])


def parse_card(text: object) -> Card:
    card = CARD_NAMED.get(text.upper()) if isinstance(text, str) else None
    if card is None:
        raise NotationError(say("rules.unknown_card", text=quoted(text)))
    return card


def spell(cards: "tuple[Card | None, ...]") -> str:
    """Cards side by side, as a code has them."""
    return "".join(map(NAME_OF.__getitem__, cards))
