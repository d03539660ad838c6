"""A game as its players may know it. All that the page learns of a game is made here."""

from itertools import islice
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.web.games.host import piece_json
from opencards.web.games.lookup import HOSTS
from opencards.web.tables.setup import rule_options
from opencards.web.tables.store import Table
from puzzles.board import CELL_NAMES
from puzzles.position import Json, Position

MOST_MOVES = 1000  # a board rich in lines has too many to list
_MOST_RECENT = 24


def state_of(table: Table) -> Json:
    game, seen = table.game, table.game.position.view()
    moves = list(islice(seen.legal_moves(), MOST_MOVES + 1))
    rules, history = _rules(seen), list(map(step_of, game.positions, game.moves, game.positions[1:]))
    return {
        "id": table.id,
        "revision": table.revision,
        "setup": table.setup,
        "game": seen.game,
        "options": rules,
        "changed": [name for name in rules if name in seen.changed_options and name != "face"],
        "seats": list(game.players),
        "turn": seen.turn,
        "made": len(game.moves),
        "outcome": seen.outcome,
        "ending": None if seen.outcome == "playing" else HOSTS.of(type(seen)).ending(seen),
        "winners": list(seen.winners),
        "scores": list(seen.scores),
        **_cards(seen),
        "moves": [move.to_json() for move in moves[:MOST_MOVES]],
        "complete": len(moves) <= MOST_MOVES,
        "history": history,
        # The last move of a person, and all that the computer has done since.
        "recent": history[last_human_move(game) or 0 :][-_MOST_RECENT:],
        "can_undo": last_human_move(game) is not None,
        "can_resign": seen.CAN_RESIGN,
    }


def picture_of(position: Position) -> Json:
    """The keys of a state that draw a board."""
    seen = position.view()
    return {"options": _rules(seen), "turn": seen.turn, **_cards(seen)}


def last_human_move(game: Game) -> int | None:
    made = reversed(range(len(game.moves)))
    return next((index for index in made if game.players[game.positions[index].turn] == HUMAN), None)


def _rules(seen: Position) -> Json:
    return {option.name: seen.options[option.name] for option in rule_options(type(seen))}


def _cards(seen: Position) -> Json:
    host, stacks = HOSTS.of(type(seen)), sorted(seen.stacks.items())
    return {
        "files": seen.grid.files,
        "ranks": seen.grid.ranks,
        "cells": {CELL_NAMES[cell]: list(map(piece_json, stack)) for cell, stack in stacks},
        "prints": {
            CELL_NAMES[cell]: mark for cell in seen.grid.cells() if (mark := host.print_on(seen, cell))
        },
        "turned": seen.options.get("turned") or None,
        **host.racks(seen),
    }


def step_of(before: Position, move: Any, after: Position | None = None) -> Json:
    """A move, with the cards that it concerns. One that is only advised has no `after`, and reveals none."""
    step = {"seat": before.turn, "move": move.to_json(), "piece": None, "removed": {}, "shown": None}
    return step | HOSTS.of(type(before)).step(before, move, after)
