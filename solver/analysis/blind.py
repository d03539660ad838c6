"""The chance of best play with the stock unseen, or bounds on it, as data, JSON and words."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzles.position import Json
from solver.analysis.intervals import Interval, share_interval


class Rate(NamedTuple):
    """Wins in seeded orders of the stock. The interval is of 95%, and allows for the `undecided`."""

    wins: int
    games: int
    undecided: int = 0

    @property
    def interval(self) -> Interval:
        return share_interval(self.wins, self.undecided, self.games)

    def to_json(self) -> Json:
        return self._asdict() | {"interval": list(self.interval)}

    def __str__(self) -> str:
        low, high = self.interval
        return f"wins {self.wins:,} of {self.games:,} orders (95% interval {low:.2g} to {high:.2g})"


@dataclass(frozen=True)
class BlindChance:
    """`chance` is exact, or None. It then lies between the rates of `player` and `all_seeing`."""

    chance: float | None
    states: int | None = None
    player: Rate | None = None
    all_seeing: Rate | None = None

    @property
    def bounds(self) -> Interval:
        """Each end of an estimate fails at most 2.5% of the time."""
        if self.chance is not None:
            return self.chance, self.chance
        low = self.player.interval[0] if self.player else 0.0
        return low, self.all_seeing.interval[1] if self.all_seeing else 1.0

    @property
    def in_words(self) -> dict[str, str]:
        rows = {"blind chance": self, "a quick player": self.player, "all-seeing play": self.all_seeing}
        return {name: str(value) for name, value in rows.items() if value}

    def to_json(self) -> Json:
        return {
            "blind_chance": self.chance,
            "blind_bounds": list(self.bounds),
            "blind_states": self.states,
            "blind_player": self.player and self.player.to_json(),
            "blind_all_seeing": self.all_seeing and self.all_seeing.to_json(),
        }

    def __str__(self) -> str:
        if self.chance is not None:
            return f"{self.chance:.6g}"
        return "from {:.2g} to {:.2g} (too large to count within the limits)".format(*self.bounds)
