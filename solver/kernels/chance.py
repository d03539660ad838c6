"""Random numbers for kernels, and the sums that rollouts keep.

The generator is SplitMix64, and gives the same stream as `puzzles.seeds.Stream`.
"""

from solver.kernels.bits import shift_down, signed, wrapped_product, wrapped_sum
from solver.kernels.deal import Written, words
from solver.kernels.jit import Array, kernel

STREAM = words("state")  # the type of a field that holds a stream

_GOLDEN = signed(0x9E3779B97F4A7C15)
_FIRST = signed(0xBF58476D1CE4E5B9)
_SECOND = signed(0x94D049BB133111EB)


@kernel
def scramble(bits: int) -> int:
    bits = wrapped_product(bits ^ shift_down(bits, 30), _FIRST)
    bits = wrapped_product(bits ^ shift_down(bits, 27), _SECOND)
    return bits ^ shift_down(bits, 31)


@kernel
def random_bits(stream: Written) -> int:
    stream.state = wrapped_sum(stream.state, _GOLDEN)
    return scramble(stream.state)


@kernel
def random_below(stream: Written, bound: int) -> int:
    return shift_down(random_bits(stream), 1) % bound


# --- What the rollouts of both games share: shuffling the unseen cards, and a row of sums for each move.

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
