"""What can be done at a table. Each runs in a thread of a queue, on a copy of the game."""

from collections.abc import Mapping
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.web.games.lookup import HOSTS
from opencards.web.settings import SOLVE_MEGABYTES
from opencards.web.tables.state import last_human_move, step_of
from puzzles.errors import IllegalMoveError, NotationError
from puzzles.language import say
from puzzles.position import Json
from solver.players.roster import choose_move
from solver.solve import hint


def play(game: Game, data: Mapping[str, Any]) -> None:
    _check_mover(game, human=True)
    move = game.position.parse_move(data)
    if HOSTS.of(type(game.position)).first_step(move) is not move:
        # The refusal of its second half would name a card that is still face down.
        raise NotationError(say("tables.one_move"))
    game.play(move)


def let_computer_move(game: Game) -> None:
    _check_mover(game, human=False)
    game.play(game.computer_move())


def undo(game: Game) -> None:
    """The computer's replies go too, or it would only make them again."""
    index = last_human_move(game)
    if index is None:
        raise IllegalMoveError(say("tables.no_undo"))
    while len(game.moves) > index:
        game.undo()


def advise(game: Game, seconds: float) -> Json:
    """The adviser is shown only what the players see."""
    _check_mover(game, human=True)
    seen = game.position.view()
    advice = hint(seen, time_limit=seconds, memory_limit=SOLVE_MEGABYTES)
    move = advice.move or choose_move(seen)  # a lost solitaire can still be played for its score
    move = HOSTS.of(type(seen)).first_step(move)
    proved = advice.to_json()
    return step_of(seen, move) | {key: proved.get(key) for key in ("wins_in", "loses_in")}


def record_of(game: Game) -> Json:
    if game.position.outcome == "playing":
        raise IllegalMoveError(say("tables.no_record"))
    return game.to_json() | {"seed": 0}  # a replay needs none, and the real one stays here


def _check_mover(game: Game, *, human: bool) -> None:
    if game.position.outcome != "playing":
        raise IllegalMoveError(say("rules.game_over"))
    if (game.mover == HUMAN) != human:
        raise IllegalMoveError(say("tables.turn_of", number=game.position.turn + 1, name=game.mover))
