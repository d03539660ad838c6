"""The chance of best play with the stock unseen, or bounds on it, as data, JSON and words."""

from dataclasses import dataclass
from typing import Annotated

from puzzles.records import Key, Record
from solver.analysis.intervals import Interval, share_interval


@dataclass(frozen=True)
class Rate(Record):
    """Wins in seeded orders of the stock. The interval is of 95%, and allows for the `undecided`."""

    DERIVED = ("interval",)

    wins: int
    games: int
    undecided: int = 0

    @property
    def interval(self) -> Interval:
        return share_interval(self.wins, self.undecided, self.games)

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
        rows = {"blind chance": self, "a quick player": self.player, "all-seeing play": self.all_seeing}
        return {name: str(value) for name, value in rows.items() if value}

    def __str__(self) -> str:
        if self.chance is not None:
            return f"{self.chance:.6g}"
        return "from {:.2g} to {:.2g} (too large to count within the limits)".format(*self.bounds)
