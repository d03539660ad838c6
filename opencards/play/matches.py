"""Computer players against each other."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from generators.deals import Size, deal
from opencards.play.game_record import Game
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import kind_of
from puzzles.language import say
from puzzles.position import GameName, Position
from puzzles.records import NOT_IN_JSON, Record
from puzzles.seeds import Stream
from solver.parallel import ordered_map
from solver.players.roster import NameOrFunction, choose_move, named_players, player_named


@dataclass
class Match(Record):
    """A match's counts. Each list has one for each player, in the order given; `seat_wins`, for each seat."""

    DERIVED = ("mean_scores",)

    game: GameName
    players: tuple[str, ...]
    wins: list[int]
    seat_wins: list[int]
    total_scores: Annotated[list[int], NOT_IN_JSON]
    games: int = 0
    draws: int = 0

    def add(self, played: Game) -> None:
        """Count the next game. In game n, player n + k sits at seat k."""
        end = played.position
        for seat, score in enumerate(end.scores):
            player = (self.games + seat) % len(self.players)
            self.wins[player] += seat in end.winners
            self.seat_wins[seat] += seat in end.winners
            self.total_scores[player] += score
        self.draws += not end.winners
        self.games += 1

    @property
    def mean_scores(self) -> list[float]:
        """Each player's score per game."""
        return [total / self.games for total in self.total_scores]

    def __str__(self) -> str:
        rows = [
            f"{name:<10}{wins:>6,}{wins / self.games:>8.1%}{score:>13.2f}"
            for name, wins, score in zip(self.players, self.wins, self.mean_scores, strict=True)
        ]
        seats = " to ".join(map(str, self.seat_wins))
        return "\n".join(
            [
                "player      wins   share   mean score",
                *rows,
                f"games: {self.games:,}; draws: {self.draws:,}; wins by seat: {seats}",
            ]
        )


@public
def match(
    game: GameName,
    players: Sequence[NameOrFunction],
    *,
    games: int = 100,
    seed: int = 0,
    size: Size | None = None,
    cards: int | None = None,
    jobs: int = 1,
    each_game: Callable[[Game], object] | None = None,
    **options: str | bool,
) -> Match:
    """Each deal is played once with every player in the first seat. Games 65 and 52 are played closed.

    A player is a name, a function from a view to a move, or FILE_OR_MODULE:NAME.
    The result depends on the seed and not on `jobs`. `each_game` is given every game, in order.

    >>> opencards.match(48, ["greedy", "random"], games=2).games
    2
    """
    names = named_players(players)
    seats = len(names)
    kind = kind_of(game, {"players": "2"})
    if kind.SEATS[-1] < 2:
        raise OptionError(say("playing.for_one", game=kind.game))
    if seats < 2 or seats > kind.SEATS[-1] == 2:
        raise OptionError(say("playing.two_players" if kind.SEATS[-1] == 2 else "playing.more_players"))
    if games < 1 or jobs < 1:
        raise OptionError(say("playing.no_games"))
    settings: dict[str, Any] = {"size": size, "cards": cards, "players": str(seats), **options}
    dealer: Callable[..., Position] = partial(deal, game, **settings)
    start = dealer(seed)
    for name in names:
        player_named(name, start)
        if jobs > 1 and start.outcome == "playing":
            choose_move(start, name)  # so that the workers need not each compile
    stream = Stream(seed)
    deals = (each for _ in range(games) for each in [stream.next()] * seats)  # each seed once for each seat
    result = Match(start.game, names, [0] * seats, [0] * seats, [0] * seats)
    work = zip(range(games), deals, strict=False)
    with closing(ordered_map(partial(_play, dealer, names), work, jobs)) as played_games:
        for played in played_games:
            result.add(played)
            if each_game:
                each_game(played)
    return result


def _play(dealer: Callable[[int], Position], names: tuple[str, ...], work: tuple[int, int]) -> Game:
    number, seed = work
    first = number % len(names)
    game = Game(dealer(seed), names[first:] + names[:first], Stream(seed ^ first).next())
    while game.position.outcome == "playing":
        game.play(game.computer_move())
    return game
