"""What surveys and batches share. A game's `survey` kernel searches an array of deals in one call.

The array is by deal, plane, rank and file, with the board as plane 0 and the piles after it. A card is 1 more
than its place in both decks, and 0 is none. The memory must already hold some deal of the same shape and
rules: only the cards are replaced.

The kernel fills a row of `OUTCOME` for each deal, and for a win also a row of `wins`: a number of words, and
then those of the game's own. It returns how many deals it did, and ends after a slice of work, because Python
cannot see Ctrl-C until then.
"""

from collections.abc import Iterable

import numpy as np

from solver.kernels.bits import Mask, bit, int64
from solver.kernels.chance import random_below
from solver.kernels.deal import NO_FACE, Written, words
from solver.kernels.jit import Array, entry, kernel

SLICE = 10_000_000  # the work after which a survey returns to Python
LOADING = 500  # the work that a deal counts for, so that a slice ends even if no deal needs a search
OUTCOME = np.dtype(words("verdict reason nodes length"))
WIN_WORDS = 101
SEARCH, STRANDED, DEADLOCK, NO_MOVE, CROWDED = range(1, 6)  # why a deal is lost, as stored surveys number it


@kernel
def face_of(card: int) -> int:
    return (int64(card) - 1) & 31 if card else NO_FACE


@kernel
def face_bit(card: int) -> Mask:
    return bit(face_of(card)) if card else 0


@kernel
def shuffle_new_deck(stream: Written, deck: Array, count: int) -> None:
    """The draws are those of `puzzles.seeds.Stream`."""
    for place in range(count):
        deck[place] = place
    for last in range(count - 1, 0, -1):
        other = random_below(stream, last + 1)
        deck[last], deck[other] = deck[other], deck[last]


# --- Printing wins as JSON, from tables of phrases.

WIN_BYTES = 8000  # No win has over 100 steps of 75 bytes.
_PHRASE = 48  # A row has so many bytes, of which the last is the length of its text.


def phrases(texts: Iterable[str]) -> Array:
    return np.array([[*text.encode().ljust(_PHRASE - 1), len(text)] for text in texts], np.uint8)


@kernel
def put(text: Array, at: int, table: Array, row: int) -> int:
    """Write a phrase, and return where it ends. A whole row is quicker to copy than a part."""
    for place in range(_PHRASE):
        text[np.uint64(at + place)] = table[row, place]
    return at + table[row, _PHRASE - 1]


# --- Splitting many codes into their cards and the rest.

CELL, END = 0xFF, b"\xfe"  # These stand for a card or a dot, and end a code. No text has either byte.
MOST_CELLS = 128
_DOT, _ZERO, _END = b".0" + END
_SUIT_OF = np.array([b"RYGB".find(letter) for letter in range(256)])


@entry
def split_codes(text: Array, patterns: Array, cards: Array) -> int:
    """Copy the text with CELL for each cell, and return its length. Each code's cells fill a row of cards."""
    at = length = row = cell = 0
    while at < len(text):
        letter, card = int64(text[at]), 0 if text[at] == _DOT else -1
        if 1 <= letter - _ZERO <= 8:
            has_zero = int64(text[at + 1] == _ZERO)
            suit = _SUIT_OF[text[at + 1 + has_zero]]
            if suit >= 0:
                card = 32 * has_zero + 4 * (letter - _ZERO) + suit - 3
                at += 1 + has_zero
        if card >= 0:
            letter, cards[row, cell % MOST_CELLS] = CELL, card
            cell += 1
        elif letter == _END:
            row, cell = row + 1, 0
        patterns[length] = letter
        at, length = at + 1, length + 1
    return length
