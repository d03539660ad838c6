"""Seeded positions of the closed games, and exhaustive search of them by the referee alone."""

from dataclasses import replace
from functools import cache
from itertools import product

import opencards
from puzzles.board import Grid
from puzzles.cards import BOTH_DECKS
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Position65, Rules65
from puzzles.seeds import Stream
from solver.players.roster import random_player

RULES65 = [Rules65(*values) for values in product(("all", "single"), ("forced", "optional"), ("no", "yes"))]
OTHER_SUITS = "RRYYGGBB"


@cache
def true_shortfall(position):
    """The least, over every way to play to the end."""
    least = None
    for move in position.legal_moves():
        after = position.play(move)
        if isinstance(after, Closed65):
            after = replace(after, taken=((),))  # so that the cache sees one state
        found = true_shortfall(after)
        least = found if least is None else min(least, found)
        if not least:
            break
    return position.shortfall if least is None else least


def rich_grid(seed, files, ranks, cards):
    """Cards of few suits and values, which make far more lines than a deal does."""
    stream = Stream(seed)
    suits, highest = (("RY", 8), ("RYG", 5), ("RYGB", 4))[seed % 3]
    deck = stream.shuffled([card for card in BOTH_DECKS if card.suit in suits and card.value <= highest])
    board = Grid(files, ranks, (None,) * 64)
    return board.changed(dict(zip(stream.shuffled(board.cells())[:cards], deck, strict=False)))


def open65(seed, rules):
    files, ranks, cards = ((4, 3, 10), (4, 4, 11), (7, 2, 11))[seed // 3 % 3]
    return Position65(rich_grid(seed, files, ranks, cards), rules)


def closed65(seed, rules):
    """A third are starts. The rest show cards, so that lines may stand, and half of them are in mid-turn."""
    files, ranks, cards = ((3, 3, 7), (4, 2, 7), (8, 1, 7), (3, 3, 8))[seed // 9 % 4]
    grid, stream, kind = rich_grid(seed, files, ranks, cards), Stream(seed + 1), seed // 3 % 3
    cells = stream.shuffled(list(grid.cards()))
    shown = cells[: kind and 2 + stream.below(5)]
    down = {cell: card for cell, card in grid.cards().items() if cell not in shown}
    turned = shown[0] if kind == 2 else None
    return Closed65(grid.changed(dict.fromkeys(down)), tuple(down.items()), ((),), 0, turned, rules)


def played(position, seed, moves):
    """The position after so many random moves, or the last one before the end."""
    for number in range(moves):
        after = position.play(random_player(position, 1000 * seed + number))
        if after.outcome != "playing":
            break
        position = after
    return position


def game52(seed, **options):
    """Whole deals of one rank, and deals of two to four ranks from which random play has taken enough."""
    ranks = 1 + seed % 4
    suits = {"suits": OTHER_SUITS} if seed % 5 == 0 else {}
    position = opencards.deal(52, seed, size=(8, ranks), **suits, **options)
    number = 0
    while len(position.stock) > 6 - seed % 3:
        position = position.play(random_player(position, 1000 * seed + number))
        number += 1
    return played(position, seed, seed // 4 % 3) if position.outcome == "playing" else position
