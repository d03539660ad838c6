"""Reading the cards of a code whose other characters are known."""

from solver.kernels.jit import Array, entry

CELL = 0xFF  # in a pattern, a card or a dot; no text has this byte
_DOT, _ZERO = b".0"
_SUITS = tuple(b"RYGB")


@entry
def read_cells(text: Array, pattern: Array, places: Array, cards: Array) -> bool:
    """Whether the text fits. Its cells go to their places, numbered as in `solver.kernels.survey`."""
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
