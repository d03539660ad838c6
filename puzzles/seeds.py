"""The random numbers behind seeded deals: SplitMix64. Library streams may change; this one may not."""

from collections.abc import Sequence
from numbers import Integral
from typing import TypeVar

from puzzles.errors import OptionError, quoted
from puzzles.language import say

T = TypeVar("T")

SEEDS = 1 << 64
_MASK = SEEDS - 1
_GOLDEN = 0x9E3779B97F4A7C15


def _scramble(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31


class Stream:
    """Random numbers that are the same for a seed on every machine and in every release."""

    def __init__(self, seed: int) -> None:
        if isinstance(seed, bool) or not isinstance(seed, int | Integral) or not 0 <= int(seed) < SEEDS:
            raise OptionError(say("rules.seed", most=_MASK, text=quoted(seed)))
        self._state = int(seed)

    def next(self) -> int:
        self._state = (self._state + _GOLDEN) & _MASK
        return _scramble(self._state)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. It is the remainder of 63 bits, so its bias is negligible."""
        return (self.next() >> 1) % bound

    def pick(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.below(len(items))]

    def shuffled(self, items: list[T] | tuple[T, ...]) -> list[T]:
        """A new list of the items, shuffled by Fisher-Yates from the last place down."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
