"""What the rollouts of both games share: shuffling the unseen cards, and a row of sums for each move."""

from solver.kernels.chance import random_below
from solver.kernels.deal import Written
from solver.kernels.jit import Array, kernel

# VALUE is what a player tries to raise. SCORE is the game's own count, and SQUARES gives its spread.
VALUE, SCORE, SQUARES, WINS = range(4)


@kernel
def add_rollout(tally: Array, row: int, value: int, score: int, won: bool) -> None:
    tally[row, VALUE] += value
    tally[row, SCORE] += score
    tally[row, SQUARES] += score * score
    tally[row, WINS] += won


@kernel
def shuffle(stream: Written, cards: Array, start: int, end: int) -> None:
    for place in range(start, end - 1):
        other = place + random_below(stream, end - place)
        cards[place], cards[other] = cards[other], cards[place]
