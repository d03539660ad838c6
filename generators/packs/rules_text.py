"""The rules as a reader of a printed pack needs them."""

from typing import NamedTuple


class RulesText(NamedTuple):
    name: str
    paragraphs: tuple[tuple[str, str], ...]  # each with its heading
    example: str  # a code
    example_move: dict[str, object]


_CARDS = "A card has a value from 1 to 8 and a suit: red R, yellow Y, green G or blue B."

RULES = {
    65: RulesText(
        "Clear the board (game 65)",
        (
            ("The aim", f"Remove every card from the board. {_CARDS}"),
            (
                "Lines",
                "A line is three or more cards on neighbouring cells of a row, a column or a diagonal. They "
                "must have one suit, or one value, or values that go up by one at each step, such as 4-5-6, "
                "read from either end. 7-8-1 is not a line. Three or more neighbours within a longer line "
                "are a line too.",
            ),
            (
                "A move",
                "Either take a line that already stands, or shift: carry any one card to any empty cell "
                "where it makes a line, and take that line. A shift that makes no line is not allowed. Lines "
                "that share a card may go together in one move. You may leave a line standing. Nothing falls "
                "or slides, and the cells that you clear are empty for later shifts.",
            ),
            (
                "On paper",
                "A shifted card leaves at once, so a pencil is all that you need: cross out the cards of "
                "each move. Start with the card that has the fewest ways to leave, and take care not to use "
                "up its partners.",
            ),
        ),
        "65:5Y.6G/2G../4B5R3G",
        {"from": "a2", "to": "c2", "take": ["c1", "c2", "c3"]},
    ),
    52: RulesText(
        "Every card home (game 52)",
        (
            (
                "The aim",
                f"Put every card on one of its homes. {_CARDS} Each cell shows a value too, and the shape "
                "of a suit. A card's homes are the two cells that match it, and on any other cell it is "
                "astray. There are two of each card; the small zero on one of them changes nothing, so 30R "
                "is a red 3.",
            ),
            (
                "1. Choose",
                "If a card in your hand has an empty home, you must play such a card. Otherwise draw the top "
                "card of the stock. In these puzzles you may look through the stock at any time.",
            ),
            (
                "2. Place",
                "Put the card on an empty home of your choice. If it has none, it goes to your hand and the "
                "turn ends.",
            ),
            (
                "3. Lift",
                "If astray cards lie next to the card that you placed, not diagonally, you must lift one of "
                "them. Put it on an empty home of its own, or into your hand if it has none. It lifts "
                "nothing when it lands.",
            ),
            (
                "The end",
                "Play ends when the stock is out and no card in your hand has an empty home. Each cell lifts "
                "only once, when it is filled, so plan which cell will lift each astray card. On paper, "
                "cross out a card that moves and ring the home that it fills.",
            ),
        ),
        "52:.20R.10B.10R.20B/20Y.10G.20G.10Y.,stock=1Y1B2G2B2R1G1R2Y",
        {"card": "1Y", "to": "b1", "lift": "b2", "lift_to": "a2"},
    ),
}

# What an option changes, when it is not at its default.
VARIANTS = {
    "crossing": "Exactly one line goes in each move.",
    "removal": "You may not shift while a line stands. A move takes all that it can: the whole of a line "
    "and, unless crossing=single, every line that hangs together with it.",
    "overlay": "A shift may also land on another card. The top card counts, and the covered one goes too.",
    "chain": "A lifted card that lands next to astray cards must lift one in turn.",
    "suits": "The cells have other suits than usual. Each cell shows its own.",
}

CREDIT = (
    "A game by Sergey Panphilov (cardgameopen.64g.ru). Where his rules leave a point open, opencards chose."
)

GRADE_NOTE = (
    "Every puzzle can be solved. Its grade tells how rarely random moves solve it: easy at least once in 10 "
    "tries, medium in 100, hard in 1,000, expert in 10,000, and master more rarely still. Par is the fewest "
    "moves that win. The solutions are at the back; they name cells by file and rank, such as c2."
)
