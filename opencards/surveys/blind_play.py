"""The price of not knowing: computer players on seeded deals, beside a solver that sees every card."""

from collections.abc import Callable, Sequence
from typing import Any

from generators.deals import Size
from opencards.surveys.plan import check_whole
from opencards.surveys.scores import PlayerStats, Scores
from opencards.surveys.survey import MOST_JOBS, stats
from puzzles.calls import public
from puzzles.position import GameName
from solver.players.roster import NameOrFunction

__all__ = ["PlayerStats", "Scores", "player_stats"]  # pickles look for the classes here

_MOST_JOBS_ASKED = 1024


@public
def player_stats(
    game: GameName,
    players: Sequence[NameOrFunction],
    *,
    deals: int,
    seed: int = 0,
    size: Size | None = None,
    cards: int | None = None,
    jobs: int = 1,
    progress: bool | Callable[[int], object] | None = None,
    **options: str | bool,
) -> PlayerStats:
    """Each player plays each deal alone. The deals are those of `stats` with this seed, face down by default.

    A player is a name, a function from a view to a move, or FILE_OR_MODULE:NAME. `face="up"` measures the
    open game. `progress` is True for a bar on standard error, or a function to call with each number of
    deals done. The result does not depend on `jobs`. For sweeps and rows, give `players` to `stats`.

    >>> opencards.player_stats(52, ["random"], deals=5, size="8x1").players["random"].games
    5
    """
    check_whole("jobs", jobs, _MOST_JOBS_ASKED)
    settings: dict[str, Any] = {"size": size, "cards": cards, "jobs": min(jobs, MOST_JOBS), **options}
    return stats(
        game, deals, seed, players=players, progress=progress or False, keep_rows=False, **settings
    ).players[0]
