"""The suits of the cells: 8 letters for the files, or 64 for the cells, top row first."""

from puzzles.board import SIDE, Cell
from puzzles.cards import RUSSIAN_SUITS, SUITS
from puzzles.errors import OptionError, quoted
from puzzles.language import say
from puzzles.options import Option

DEFAULT_SUITS = "RYGBBGYR"
CROSSED_SUITS = "BGYRRYGB" * 4 + DEFAULT_SUITS * 4  # games 1 and 4


def cell_suit(suits: str, cell: Cell) -> str:
    rank, file = divmod(cell, SIDE)
    return suits[file] if len(suits) == SIDE else suits[SIDE * (SIDE - 1 - rank) + file]


def _read_suits(text: str) -> str:
    letters = "".join(text.upper().translate(RUSSIAN_SUITS).replace("/", " ").split())
    if set(letters) & set("HDS♥♦♣♠"):
        letters = letters.translate(str.maketrans("HDCS♥♦♣♠", SUITS * 2))
    if len(letters) not in (SIDE, SIDE * SIDE) or not set(letters) <= set(SUITS):
        raise OptionError(say("rules.suits", text=quoted(text)))
    return letters


SUITS_OPTION = Option(
    "suits", DEFAULT_SUITS, "LETTERS", "the suits of the 8 files, or of all 64 cells", _read_suits
)
