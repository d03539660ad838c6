"""Playing any game at a prompt."""

import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.play.typed_moves import moves_meant
from puzzles.errors import InputError, OptionError
from puzzles.files import write_atomically
from puzzles.language import say
from puzzles.position import Position
from solver.solve import hint

_LISTED = 40
_HINT_SECONDS = 5
HELP = """\
Type a move as its cells, or only its first ones to choose from a list:
  a1 b1 c1    take a line (65)            c1 c2   shift or move a card
  h3 g3 b5    place, lift, land (52)      c3      turn a card
  pass, leave, resign                     Enter   make the only move, or list them all
Or a command: moves, hint, undo, restart, board, save FILE, help, quit."""


class Table:
    """A game with people at it. Everything goes through `tell` and `show`, so that it needs no terminal."""

    def __init__(
        self, game: Game, path: str | None, tell: Callable[[str], object], show: Callable[[Position], object]
    ) -> None:
        self.game, self.path, self.tell, self._show = game, path, tell, show
        self._offered: list[Any] = []

    @property
    def prompt(self) -> str:
        position = self.game.position
        return (
            f"player {position.turn + 1}> "
            if position.players > 1 and position.outcome == "playing"
            else "> "
        )

    def carry_on(self) -> None:
        """Let the computer players move, save the game, and show where it stands."""
        game = self.game
        while game.position.outcome == "playing" and game.mover != HUMAN:
            self._make(game.computer_move())
        self._offered = []
        self._show(game.position.view())
        if game.position.outcome != "playing":
            self.tell(f"{game.standing.capitalize()}. You can undo, restart or quit.")
        if self.path:
            self._write(self.path)

    def obey(self, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        try:
            match word.lower():
                case "help" | "?":
                    self.tell(HELP)
                case "board":
                    self.carry_on()
                case "undo" | "restart":
                    self._undo(everything=word.lower() == "restart")
                case "save":
                    self._save(rest.strip().strip("\"'"))
                case _ if self.game.position.outcome != "playing":
                    raise OptionError(say("playing.over"))
                case "hint":
                    self.tell(str(hint(self.game.position.view(), time_limit=_HINT_SECONDS)))
                case "moves" | "":
                    self._offer(
                        list(islice(self.game.position.legal_moves(), _LISTED + 1)), play_only=not word
                    )
                case _:
                    self._offer(self._meant(line), play_only=True)
        except InputError as error:
            self.tell(f"Not possible: {error}. Type help for the commands.")
        except OSError as error:
            self.tell(f"Not saved: {error.filename}: {error.strerror}")

    def _meant(self, line: str) -> list[Any]:
        words = line.lower().replace("->", " ").replace("-", " ").replace(",", " ").split()
        numbered = {str(number): move for number, move in enumerate(self._offered, 1)}
        return (
            [numbered[words[0]]] if words and words[0] in numbered else moves_meant(self.game.position, words)
        )

    def _offer(self, moves: list[Any], play_only: bool) -> None:
        if play_only and len(moves) == 1:
            self._make(moves[0])
            self.carry_on()
            return
        self._offered, seen = moves[:_LISTED], self.game.position.view()
        for number, move in enumerate(self._offered, 1):
            self.tell(f"{number:>3}  {seen.describe(move)}")
        self.tell("Type a number" + (", or cells to see more moves." if len(moves) > _LISTED else "."))

    def _make(self, move: Any) -> None:
        self.game.play(move)
        self.tell(self.game.step(len(self.game.moves) - 1))

    def _undo(self, everything: bool) -> None:
        game = self.game
        own = [
            index for index, before in enumerate(game.positions[:-1]) if game.players[before.turn] == HUMAN
        ]
        if not own:
            raise OptionError(say("playing.no_undo"))
        while len(game.moves) > own[0 if everything else -1]:
            game.undo()
        self.carry_on()

    def _save(self, name: str) -> None:
        path = name or self.path
        if not path:
            raise OptionError(say("playing.name_a_file"))
        if path != self.path and Path(path).exists():
            raise OptionError(say("playing.file_exists", path=path))
        self._write(path)
        self.path = path
        self.tell(f"Saved, and kept up to date from now on. To go on later: opencards play --resume {path}")

    def _write(self, path: str) -> None:
        write_atomically(path, json.dumps(self.game.to_json()) + "\n")
