"""SplitMix64 for kernels: the same stream as `puzzles.seeds.Stream`, kept in `deal.random`."""

from solver.kernels.bits import shift_down, signed, wrapped_product, wrapped_sum
from solver.kernels.jit import Record, kernel

_GOLDEN = signed(0x9E3779B97F4A7C15)
_FIRST = signed(0xBF58476D1CE4E5B9)
_SECOND = signed(0x94D049BB133111EB)


@kernel
def scramble(bits: int) -> int:
    bits = wrapped_product(bits ^ shift_down(bits, 30), _FIRST)
    bits = wrapped_product(bits ^ shift_down(bits, 27), _SECOND)
    return bits ^ shift_down(bits, 31)


@kernel
def random_bits(deal: Record) -> int:
    deal.random = wrapped_sum(deal.random, _GOLDEN)
    return scramble(deal.random)


@kernel
def random_below(deal: Record, bound: int) -> int:
    return shift_down(random_bits(deal), 1) % bound
