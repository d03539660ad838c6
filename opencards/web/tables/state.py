"""A game as its players may know it. All that the page learns of a game is made here."""

from itertools import islice
from typing import Any

from opencards.game_record import HUMAN, Game
from opencards.web.tables.setup import rules_of
from opencards.web.tables.store import Table
from puzzles.board import CELL_NAMES, Cell
from puzzles.cards import PLAIN_DECK, Card
from puzzles.games.duel import Duel, Step
from puzzles.games.game48.referee import Game48
from puzzles.games.game52.closed import Closed52, Place
from puzzles.games.game65.referee import Move65
from puzzles.pieces import Piece
from puzzles.position import Json, Position
from puzzles.suits import cell_suit

MOST_MOVES = 1000  # a board rich in lines has too many to list
_MOST_RECENT = 24


def state_of(table: Table) -> Json:
    game, seen = table.game, table.game.position.view()
    moves = list(islice(seen.legal_moves(), MOST_MOVES + 1))
    rules = {option.name: seen.options[option.name] for option in rules_of(seen.game)}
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
        "ending": _ending(seen),
        "winners": list(seen.winners),
        "scores": list(seen.scores),
        **_cards(seen),
        "moves": [move.to_json() for move in moves[:MOST_MOVES]],
        "complete": len(moves) <= MOST_MOVES,
        "recent": _recent(game),
        "can_undo": last_human_move(game) is not None,
        "can_resign": isinstance(seen, Game48),
    }


def last_human_move(game: Game) -> int | None:
    made = reversed(range(len(game.moves)))
    return next((index for index in made if game.players[game.positions[index].turn] == HUMAN), None)


def _cards(seen: Position) -> Json:
    cards = {
        "files": seen.grid.files,
        "ranks": seen.grid.ranks,
        "cells": {CELL_NAMES[cell]: list(map(_piece, stack)) for cell, stack in sorted(seen.stacks.items())},
        "prints": {CELL_NAMES[cell]: mark for cell in seen.grid.cells() if (mark := _print_on(seen, cell))},
        "turned": seen.options.get("turned") or None,
    }
    if isinstance(seen, Closed52):
        cards["stock"] = list(map(_name, seen.stock))
        cards["hands"] = [list(map(_name, hand)) for hand in seen.hands]
    return cards


def _name(card: Card | None) -> str | None:
    return None if card is None else str(card)


def _piece(piece: Piece) -> Json:
    """A king's face counts for nothing, and is never sent: so neither is a decoy's."""
    is_king = piece.down and piece.owner is not None
    return {"card": None if is_king else _name(piece.card), "down": piece.down, "owner": piece.owner}


def _print_on(seen: Position, cell: Cell) -> str | None:
    """The card whose home a cell is, or its suit, in the games where that matters."""
    if isinstance(seen, Closed52):
        return str(PLAIN_DECK[seen.homes.owner[cell]])
    return cell_suit(seen.options["suits"], cell) if "suits" in seen.options else None


def _ending(seen: Position) -> str | None:
    if not isinstance(seen, Duel) or seen.outcome == "playing":
        return None
    if seen.options.get("resigned", "0") != "0":
        return "resigned"
    if isinstance(seen, Game48):
        return "stalled" if seen.is_stalled else "settled"
    return "king" if seen.winners else "stalled"


def _recent(game: Game) -> list[Json]:
    """The last move of a person, and all that the computer has done since."""
    first = max(last_human_move(game) or 0, len(game.moves) - _MOST_RECENT)
    return [
        step_of(game.positions[index], game.moves[index], game.positions[index + 1])
        for index in range(first, len(game.moves))
    ]


def step_of(before: Position, move: Any, after: Position | None = None) -> Json:
    """A move, with the cards that it concerns. One that is only advised has no `after`, and reveals none."""
    step = {"seat": before.turn, "move": move.to_json(), "piece": None, "removed": {}, "shown": None}
    if isinstance(move, Step):
        assert isinstance(before, Duel)
        return step | _duel_step(before, move, after)
    cards = before.grid.cards()
    if isinstance(move, Move65):
        moved = None if move.source is None else cards[move.source]
        taken = {cell: moved if cell == move.target else cards[cell] for cell in sorted(move.take)}
        step["removed"] = {CELL_NAMES[cell]: _piece(Piece(card)) for cell, card in taken.items()}
        return step | {"piece": moved and _piece(Piece(moved))}
    if isinstance(before, Closed52):
        card = move.card if isinstance(move, Place) else cards[before.turned or 0]
        step |= {"piece": _piece(Piece(card)), "from": before.options["turned"] or None}
    turned = move.lift if isinstance(before, Closed52) else move.cell
    return step | {"shown": None if after is None or turned is None else _name(after.grid.at[turned])}


def _duel_step(before: Duel, move: Step, after: Position | None) -> Json:
    if move.source is None or move.target is None:
        return {}
    step: Json = {"piece": _piece(before.board[move.source][0])}
    if not isinstance(after, Duel):
        return step
    if before.board[move.target] and len(after.board[move.target]) > 1:
        step["covered"] = _piece(before.board[move.target][0])
    if not isinstance(before, Game48):  # where nothing is removed, but enemy cards travel in stacks
        gone = {
            CELL_NAMES[cell]: piece
            for cell, stack in before.stacks.items()
            for piece in stack
            if piece.owner != before.turn and piece not in after.board[cell]
        }
        step["removed"] = {cell: _piece(piece) for cell, piece in gone.items()}
        step["decoy"] = any(piece.down for piece in gone.values()) and not after.winners
    return step
