"""The chance of best play with hidden cards, or bounds on it, as data, JSON and words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from puzzles.language import Message, say
from puzzles.records import Key, Record
from puzzles.witness import Witness
from solver.analysis.intervals import Interval, share_interval

_LEAST_PERCENT = 0.01  # A smaller chance is easier to grasp as one in so many.


class Chances(NamedTuple):
    """The chance of a win after each move. If not `exact` they only rank the moves, but 0 is a proof."""

    after: list[float]
    exact: bool

    @property
    def merits(self) -> list[float]:
        """What `bot` and advice choose by. Chances that differ only by rounding are equal here."""
        return [float(f"{chance:.9g}") for chance in self.after]


class Loss(NamedTuple):
    """Why a game is lost whatever its unknown cards are."""

    reason: str
    witness: Witness | None = None


@dataclass(frozen=True)
class Rate(Record):
    """Wins in seeded orders of the unknown cards. The interval is of 95%, and allows for the `undecided`."""

    DERIVED = ("interval",)

    wins: int
    games: int
    undecided: int = 0

    @property
    def interval(self) -> Interval:
        return share_interval(self.wins, self.undecided, self.games)

    @property
    def share(self) -> float:
        """Where no game was won, half a win is counted, because a chance of 0 would be a proof."""
        return (self.wins or 0.5) / max(1, self.games)

    def __str__(self) -> str:
        low, high = self.interval
        return f"wins {self.wins:,} of {self.games:,} orders (95% interval {low:.2g} to {high:.2g})"


@dataclass(frozen=True)
class BlindChance(Record):
    """`chance` is exact, or None. It then lies between the rates of `player` and `all_seeing`."""

    DERIVED = ("bounds",)

    chance: Annotated[float | None, Key("blind_chance")]
    states: Annotated[int | None, Key("blind_states")] = None
    player: Annotated[Rate | None, Key("blind_player")] = None
    all_seeing: Annotated[Rate | None, Key("blind_all_seeing")] = None

    @property
    def bounds(self) -> Annotated[Interval, Key("blind_bounds")]:
        """Each end of an estimate fails at most 2.5% of the time."""
        if self.chance is not None:
            return self.chance, self.chance
        low = self.player.interval[0] if self.player else 0.0
        return low, self.all_seeing.interval[1] if self.all_seeing else 1.0

    @property
    def in_words(self) -> dict[str, str]:
        rows = {"blind chance": self, "the bot's guesses": self.player, "all-seeing play": self.all_seeing}
        return {name: str(value) for name, value in rows.items() if value}

    def __str__(self) -> str:
        if self.chance is not None:
            return f"{self.chance:.6g}"
        return "from {:.2g} to {:.2g} (too large to count within the limits)".format(*self.bounds)


def chance_in_words(chance: float, rounded: Callable[[float], int] = round, digits: int = 3) -> Message:
    """As "37.5%" or "1 in 2,600", to so many digits. Only a proof is 0% or 100%."""
    if 0 < chance < _LEAST_PERCENT:
        return _one_in(chance, rounded)
    nines = math.ceil(-math.log10(1 - chance)) if 0.99 < chance < 1 else 0
    places = max(digits - 2 + (chance < 0.1), nines - 2)
    return say("blind.percent", percent=f"{rounded(chance * 10 ** (places + 2)) / 10**places:.15g}")


def _one_in(chance: float, rounded: Callable[[float], int]) -> Message:
    unit = 10 ** max(0, math.floor(math.log10(1 / chance)) - 1)
    return say("blind.one_in", count=-rounded(-1 / chance / unit) * unit)


def range_in_words(bounds: Interval) -> Message:
    """Its ends are rounded outwards."""
    low, high = bounds
    if low == high:
        return chance_in_words(low)
    least, most = chance_in_words(low, math.floor, 2), chance_in_words(high, math.ceil, 2)
    if low < _LEAST_PERCENT and high < 0.1:
        most = _one_in(high, math.ceil)
    return say(
        "blind.under" if not low else "blind.at_least" if high == 1 else "blind.between", low=least, high=most
    )
