"""Games that the server deals and referees: those with hidden cards, and those for two.

All that the page learns of such a game is made here, from what its players can see.
"""

import secrets
from collections.abc import Mapping
from itertools import combinations, islice
from typing import Any

from pydantic import BaseModel

from generators.deals import deal
from opencards.play.game_record import HUMAN, Game, check_move_due
from opencards.positions import parse
from opencards.web.hosts import HOSTS, Example, piece_json
from opencards.web.real_tables import cards_of, undealt
from opencards.web.settings import SOLVE_MEGABYTES
from opencards.web.store import StoredGame
from puzzles.board import CELL_NAMES
from puzzles.errors import IllegalMoveError, NotationError, OptionError, PositionError, quoted, suggestion
from puzzles.games.registry import CLOSED_GAMES, DUELS
from puzzles.language import as_message, say
from puzzles.notation import parse_code
from puzzles.options import PLAYERS, Option
from puzzles.pieces import UNKNOWN
from puzzles.position import GameName, Json, Position
from puzzles.records import move_json
from puzzles.seeds import SEEDS, Stream
from solver.advice.best_move import advised_turn
from solver.limits import Limits
from solver.players.roster import choose_move, player_named, players_of
from solver.solve import hint

MOST_MOVES = 1000  # a board rich in lines has too many to list
_MOST_RECENT = 24


class SetupBody(BaseModel, extra="forbid", strict=True):
    game: int | str | None = None
    position: str | None = None  # in place of `game`, `options` and `size`
    options: dict[str, str] = {}
    size: str | None = None
    seats: list[str] | None = None
    seed: int | None = None
    real: bool = False  # The player deals real cards, and names each as it comes up.


def game_named(game: GameName) -> GameName:
    """In an address, a game's number is text too."""
    return int(game) if isinstance(game, str) and game.isdecimal() and len(game) < 10 else game


def _kinds() -> dict[GameName, type[Position]]:
    return {**CLOSED_GAMES, **DUELS}


def _kind_of(game: GameName | None) -> type[Position]:
    kind = None if game is None else _kinds().get(game_named(game))
    if kind is None:
        raise OptionError(say("tables.no_game", games=list(_kinds())))
    return kind


def needs_table(position: Position) -> bool:
    """Any other hides nothing, and has nobody to play against."""
    return position.IS_CLOSED or position.players > 1


def _rule_options(kind: type[Position]) -> list[Option]:
    """The options to choose among. The seats give the number of players."""
    return [option for option in kind.OPTIONS if option.is_rule and option != PLAYERS]


def offers() -> list[Json]:
    return [
        {
            "game": game,
            "players": list(kind.SEATS),
            "levels": _levels(_dealt(SetupBody(game=game), 0)),
            "sizes": HOSTS.of(kind).SIZES,
            "options": [_choices(option) for option in _offered(kind)],
        }
        for game, kind in _kinds().items()
    ]


def _levels(position: Position) -> list[str]:
    """The computer players to offer. A user's game may have none of its host's, but every game has a bot."""
    players = players_of(position)
    return [name for name in HOSTS.of(type(position)).LEVELS if name in players] or ["bot"]


def _offered(kind: type[Position]) -> list[Option]:
    return [*_rule_options(kind), *kind.DEAL_OPTIONS]


def _choices(option: Option) -> Json:
    """`values` is null for free text. With every card face up, a solitaire needs no table."""
    values = [value for value in option.values.split("|") if value != "up"]
    if len(parts := option.values.split("+")) > 1:
        values = ["+".join(some) for count in range(len(parts), 0, -1) for some in combinations(parts, count)]
    if "|" not in option.values and len(values) == 1:
        return {"name": option.name, "default": option.default, "values": None}
    default = option.default if option.default in values else values[0]
    return {"name": option.name, "default": default, "values": values}


def new_table(body: SetupBody) -> StoredGame:
    seed = secrets.randbelow(SEEDS) if body.seed is None else body.seed
    # The computer's choices get a seed of their own, which says nothing of a random deal.
    players_seed = secrets.randbelow(SEEDS) if body.seed is None else Stream(seed).next()
    start = _dealt(body, seed) if body.position is None else _read(body, body.position)
    if not needs_table(start):
        raise OptionError(say("tables.no_table"))
    level = HOSTS.of(type(start)).USUAL_LEVEL
    computer = level if level in players_of(start) else "bot"
    usual = [HUMAN if seat == start.turn else computer for seat in range(start.players)]
    seats = usual if body.seats is None else body.seats
    if len(seats) != start.players:
        raise OptionError(say("tables.seats", players=start.players, seats=len(seats)))
    for name in seats:
        if name != HUMAN:
            player_named(name, start)
    left_out = {"position", "seed", *["real"] * (not body.real)}
    setup = body.model_dump(exclude=left_out) if body.position is None else None
    return StoredGame(Game(start, tuple(seats), players_seed), setup)


def _dealt(body: SetupBody, seed: int) -> Position:
    kind = _kind_of(body.game)
    known = [option.name for option in _offered(kind)]
    for name in body.options:
        if name not in known:
            raise OptionError(
                say("tables.no_option", game=body.game, name=quoted(name), advice=suggestion(name, known))
            )
    options: dict[str, Any] = body.options
    if kind.IS_CLOSED:
        options = {"face": "down", "players": str(1 if body.seats is None else len(body.seats))} | options
    dealt = deal(kind.game, seed, size=body.size, **options)
    return undealt(dealt) if body.real else dealt


def _read(body: SetupBody, text: str) -> Position:
    if body.game is not None or body.options or body.size is not None:
        raise OptionError(say("tables.own_options"))
    position = parse(text)
    lacks_faces = HOSTS.of(type(position)).needs_every_face(position) and UNKNOWN in position.code
    if lacks_faces and not position.IS_CLOSED:  # A closed game is then played with real cards.
        raise PositionError(say("tables.unknown_cards"))
    return position


def state_of(stored: StoredGame) -> Json:
    game, seen = stored.game, stored.game.position.view()
    moves = list(islice(seen.legal_moves(), MOST_MOVES + 1))
    history = list(map(step_of, game.positions, game.moves, game.positions[1:]))
    return {
        "id": stored.id,
        "revision": stored.revision,
        "setup": stored.setup,
        "game": seen.game,
        "changed": [name for name in rules_of(seen) if name in seen.changed_options and name != "face"],
        "seats": list(game.players),
        "made": len(game.moves),
        "outcome": game.outcome,
        "ending": None if seen.outcome == "playing" else HOSTS.of(type(seen)).ending(seen),
        "winners": list(seen.winners),
        "scores": list(seen.scores),
        **picture_of(seen),
        "moves": [move_json(move) for move in moves[:MOST_MOVES]],
        "complete": len(moves) <= MOST_MOVES,
        "history": history,
        # The last move of a person, and all that the computer has done since.
        "recent": history[_last_human_move(game) :][-_MOST_RECENT:],
        "can_undo": _why_no_undo(game) is None,
        "can_resign": seen.CAN_RESIGN,
        "real": cards_of(game) if game.is_real else None,
    }


def picture_of(position: Position) -> Json:
    """The keys of a state that draw a board."""
    seen, host = position.view(), HOSTS.of(type(position))
    return {
        "options": rules_of(seen),
        "turn": seen.turn,
        "files": seen.grid.files,
        "ranks": seen.grid.ranks,
        "cells": {CELL_NAMES[at]: list(map(piece_json, stack)) for at, stack in sorted(seen.stacks.items())},
        "prints": {CELL_NAMES[at]: mark for at in seen.grid.cells() if (mark := host.print_on(seen, at))},
        "turned": seen.options.get("turned") or None,
        **host.racks(seen),
    }


def rules_of(position: Position) -> Json:
    return {option.name: position.options[option.name] for option in _rule_options(type(position))}


def step_of(before: Position, move: Any, after: Position | None = None) -> Json:
    """A move, with the cards that it concerns. One that is only advised has no `after`, and reveals none."""
    step = {"seat": before.turn, "move": move_json(move), "piece": None, "removed": {}, "shown": None}
    return step | HOSTS.of(type(before)).step(before, move, after)


def play_move(game: Game, data: Mapping[str, Any]) -> None:
    _check_mover(game, human=True)
    move = game.position.parse_move(data)
    if len(steps := game.position.steps_of(move)) > 1 and not game.is_real:
        # The refusal of its second half would name a card that is still face down.
        raise NotationError(say("tables.one_move"))
    for step in steps:
        game.begin(step)


def let_computer_move(game: Game) -> None:
    _check_mover(game, human=False)
    game.begin(game.computer_move())


def take_back(game: Game) -> None:
    if cause := _why_no_undo(game):
        raise IllegalMoveError(cause)
    game.take_back()


def _why_no_undo(game: Game) -> str | None:
    if not game.can_take_back:
        return say("playing.no_undo")
    has_shown = _secrets(game.positions[_last_human_move(game)]) > _secrets(game.position)
    return say("tables.seen") if has_shown and not game.is_real else None


def _last_human_move(game: Game) -> int:
    made = reversed(range(len(game.moves)))
    return next((index for index in made if game.players[game.positions[index].turn] == HUMAN), 0)


def _secrets(position: Position) -> int:
    """How many cards that matter are hidden. At the end none is, because the record names them all."""
    has_some = position.outcome == "playing" and HOSTS.of(type(position)).needs_every_face(position)
    return position.view().code.count(UNKNOWN) if has_some else 0


def advise(game: Game, seconds: float) -> Json:
    """The adviser is shown only what the players see."""
    _check_mover(game, human=True)
    seen = game.position.view()
    if not seen.IS_CLOSED:
        advice = hint(seen, time_limit=seconds, memory_limit=SOLVE_MEGABYTES)
        proved = {key: advice.to_json().get(key) for key in ("wins_in", "loses_in")}
        return step_of(seen, advice.move or choose_move(seen)) | proved
    move, outlook = advised_turn(seen, Limits(seconds, SOLVE_MEGABYTES))
    steps = seen.steps_of(move)
    first, *later = map(step_of, seen.replay(steps[:-1]), steps)
    words, *told = (as_message(line).to_json() for line in [seen.instructions(move), *outlook])
    return first | {"later": later, "whole": move_json(move), "words": words, "outlook": told}


def record_of(game: Game) -> Json:
    if game.outcome == "playing" and not game.is_real:
        raise IllegalMoveError(say("tables.no_record"))
    return game.to_json() | {"seed": 0}  # a replay needs none, and the real one stays here


def _check_mover(game: Game, *, human: bool) -> None:
    check_move_due(game)
    if (game.mover == HUMAN) != human:
        raise IllegalMoveError(say("tables.turn_of", number=game.position.turn + 1, name=game.mover))


def lesson_of(game: GameName) -> list[Json]:
    examples = HOSTS.of(_kind_of(game)).EXAMPLES
    return [{"name": name, **_played(example)} for name, example in examples.items()]


def _played(example: Example) -> Json:
    """`after` is null if the move is refused."""
    before = parse_code(example.code)
    move = before.parse_move(example.move)
    size = dict(zip(("files", "ranks"), example.size, strict=True)) if example.size else {}
    try:
        after = before.play(move)
    except IllegalMoveError:
        after = None
    pictures = {"before": picture_of(before) | size, "after": after and picture_of(after) | size}
    return {"step": step_of(before, move, after), **pictures}
