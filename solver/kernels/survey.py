"""What the games' surveys share. A survey's kernel deals and searches many deals in one call.

It fills `rows` for the seeds from `seed` on, and returns how many it did. It ends after a slice of work,
because Python cannot see Ctrl-C until then. Its deals are those of `deal`, with the draws in the same order.
The memory must already hold some deal of the same shape: only the cards are replaced.

If `deals` is not empty, it takes the place of the seeds. It is by deal, plane, rank and file, with the board
as plane 0 and the piles after it. A card is 1 more than its place in both decks, and 0 is none.
"""

from solver.kernels.bits import Mask, bit, int64
from solver.kernels.chance import random_below
from solver.kernels.deal import NO_FACE, Written
from solver.kernels.jit import Array, entry, kernel

SLICE = 10_000_000  # the work after which a survey returns to Python
DEALING = 500  # the work that a deal counts for, so that a slice ends even if no deal needs a search
SEARCH, STRANDED, DEADLOCK, NO_MOVE, CROWDED = range(1, 6)  # why a deal is lost, as stored surveys number it


@kernel
def face_of(card: int) -> int:
    return (int64(card) - 1) & 31 if card else NO_FACE


@kernel
def face_bit(card: int) -> Mask:
    return bit(face_of(card)) if card else 0


@kernel
def shuffle_back(stream: Written, items: Array, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = random_below(stream, last + 1)
        items[last], items[other] = items[other], items[last]


@kernel
def shuffle_new_deck(stream: Written, deck: Array, count: int) -> None:
    for place in range(count):
        deck[place] = place
    shuffle_back(stream, deck, count)


# --- Reading the cards of a code whose other characters are known.

CELL = 0xFF  # in a pattern, a card or a dot; no text has this byte
_DOT, _ZERO = b".0"
_SUITS = tuple(b"RYGB")


@entry
def read_cells(text: Array, pattern: Array, places: Array, cards: Array) -> bool:
    """Whether the text fits. Its cells are written to their `places` in `cards`, as in `deals`."""
    at = cell = 0
    for expected in pattern:
        if at == len(text) or CELL != expected != text[at]:
            return False
        if expected == CELL:
            card = 0
            if text[at] != _DOT:
                value = text[at] - _ZERO
                has_zero = at + 1 < len(text) and text[at + 1] == _ZERO
                at += 1 + has_zero
                if not 1 <= value <= 8 or at == len(text):
                    return False
                for suit in range(4):
                    card += (32 * has_zero + 4 * value + suit - 3) * (text[at] == _SUITS[suit])
                if not card:
                    return False
            cards[places[cell]] = card
            cell += 1
        at += 1
    return at == len(text)
