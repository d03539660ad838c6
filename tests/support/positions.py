"""Seeded small positions under every mix of options, mid-game ones too. About half are lost."""

import random
from itertools import islice, product
from operator import attrgetter

from generators.deals import deal, empty_board
from puzzles.board import Grid
from puzzles.cards import BOTH_DECKS
from puzzles.games.game65.referee import Position65
from puzzles.position import Position
from puzzles.suits import DEFAULT_SUITS

MIXES_65 = [
    {"crossing": crossing, "removal": removal, "overlay": overlay}
    for crossing, removal, overlay in product(("all", "single"), ("optional", "forced"), ("no", "yes"))
]
BEYOND_THE_KERNELS = deal(65, 1186, removal="forced", crossing="single")  # lost, as only CP-SAT shows in time


def position65(seed: int, most_cards: int) -> Position:
    """Few suits and values give the crossings and long lines that are rare in real deals."""
    chance = random.Random(seed)
    board = empty_board(chance.choice(["3x3", "4x3", "3x4", "4x4", "5x3", "8x1", "1x8", "6x2", "5x4", "5x5"]))
    suits, values = "RYGB"[: chance.randint(2, 4)], chance.randint(3, 8)
    deck = [card for card in BOTH_DECKS if card.suit in suits and card.value <= values]
    count = min(chance.randint(most_cards // 2, most_cards), len(deck), len(board.cells()))
    grid = board.changed(
        dict(zip(chance.sample(board.cells(), count), chance.sample(deck, count), strict=True))
    )
    return _played_on(Position65.checked(grid, {}, MIXES_65[seed % 8]), chance.choice([0, 0, 1]), chance)


def position52(seed: int, most_ranks: int) -> Position:
    chance = random.Random(seed)
    ranks = chance.randint(1, most_ranks)
    suits = chance.choice([DEFAULT_SUITS, "RRYYGGBB", "".join(_random_rank(chance) for _ in range(8))])
    start = deal(52, seed, size=(8, ranks), chain=seed % 3 == 0, suits=suits)
    return _played_on(start, chance.choice([0, chance.randint(1, 2 * ranks)]), chance)


def rich_boards(options: dict[str, str]) -> list[Position]:
    """Both decks sorted by suit or by value, each in two ways."""
    orders = (("suit", "zero", "value"), ("suit", "value"), ("value", "suit"), ("value", "zero", "suit"))
    decks = (sorted(BOTH_DECKS, key=attrgetter(*order)) for order in orders)
    return [Position65.checked(Grid(8, 8, tuple(deck)), {}, options) for deck in decks]


def _random_rank(chance: random.Random) -> str:
    return "".join(a + b for a, b in zip(chance.sample("RYGB", 4), chance.sample("RYGB", 4), strict=True))


def _played_on(position: Position, moves: int, chance: random.Random) -> Position:
    for _ in range(moves):
        if legal := list(islice(position.legal_moves(), 200)):
            position = position.play(chance.choice(legal))
    return position
