"""Playing any game at a prompt."""

import json
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.play.reviews import review
from opencards.play.typed_moves import moves_meant, words_in
from puzzles.errors import InputError, OptionError, quoted
from puzzles.files import write_atomically
from puzzles.games.own_functions import OwnFunctionError
from puzzles.language import say, translated
from solver.solve import hint

_MOST_LISTED = 40
_HINT_SECONDS = 5
_REVIEW_SECONDS = 20


class PlayPrompt:
    """The prompt of `play`: it runs what a person types, and prints through `tell` and `show`."""

    def __init__(
        self,
        game: Game,
        path: str | None,
        tell: Callable[[str], object],
        show: Callable[..., object],
        lang: str = "en",
    ) -> None:
        self.game, self.path, self._tell, self._show, self.lang = game, path, tell, show, lang
        self._listed: list[Any] = []
        self._steps_told: Counter[str] = Counter()  # These are counted by the code of the position.

    @property
    def text(self) -> str:
        position = self.game.position
        if position.players == 1 or position.outcome != "playing":
            return "> "
        return translated(say("playing.prompt", number=position.turn + 1), self.lang)

    def tell(self, text: str) -> None:
        self._tell(translated(text, self.lang))

    def advance(self) -> None:
        """Let the computer players move, save the game, and show where it stands."""
        game = self.game
        while game.position.outcome == "playing" and game.mover != HUMAN:
            self._make(game.computer_move())
        self._listed = []
        self._show(game.position.view())
        if game.position.outcome != "playing":
            standing = translated(game.standing, self.lang)
            key = "playing.after_loss" if game.position.outcome == "lost" else "playing.after_game"
            self.tell(say(key, standing=standing[0].upper() + standing[1:]))
        if self.path:
            self._write(self.path)

    def run_line(self, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        try:
            match word.lower():
                case "help" | "?":
                    self.tell(say("playing.help"))
                case "board":
                    self.advance()
                case "undo" | "restart":
                    self._undo(everything=word.lower() == "restart")
                case "save":
                    self._save(rest.strip().strip("\"'"))
                case "review":
                    self._review()
                case _ if self.game.position.outcome != "playing":
                    raise OptionError(say("playing.over"))
                case "hint":
                    self._hint(rest.strip())
                case "moves" | "":
                    self._play_or_list(
                        list(islice(self.game.position.legal_moves(), _MOST_LISTED + 1)),
                        play_if_single=not word,
                    )
                case _:
                    self._play_or_list(self._meant(line), play_if_single=True)
        except OwnFunctionError:
            raise
        except InputError as error:
            self.tell(say("playing.refused", cause=error.placed))
        except OSError as error:
            self.tell(say("playing.not_saved", path=error.filename, cause=error.strerror))

    def _hint(self, level: str) -> None:
        if level not in ("", "1", "2", "3"):
            raise OptionError(say("advice.level", text=quoted(level)))
        seen = self.game.position.view()
        # Asking why goes one step on each time, and `hint 1` points at the step that comes next.
        asked = {"level": int(level), "step": self._steps_told[seen.code] + 1} if level else {}
        self._steps_told[seen.code] += level == "2"
        advice = hint(seen, **asked, time_limit=_HINT_SECONDS)
        if level:
            self._show(seen, advice.cells, times=True)
        self.tell(advice.as_text(self.lang))

    def _review(self) -> None:
        if self.game.position.outcome == "playing" and self.game.position.view() != self.game.position:
            raise OptionError(say("playing.review_later"))
        found = review(self.game, time_limit=_REVIEW_SECONDS)
        if found.explanation:
            self._show(found.explanation.position, times=True)
        self.tell(found.as_text(self.lang))

    def _meant(self, line: str) -> list[Any]:
        words = words_in(line)
        numbered = {str(number): move for number, move in enumerate(self._listed, 1)}
        return (
            [numbered[words[0]]] if words and words[0] in numbered else moves_meant(self.game.position, words)
        )

    def _play_or_list(self, moves: list[Any], play_if_single: bool) -> None:
        if play_if_single and len(moves) == 1:
            self._make(moves[0])
            self.advance()
            return
        self._listed, seen = moves[:_MOST_LISTED], self.game.position.view()
        for number, move in enumerate(self._listed, 1):
            self.tell(f"{number:>3}  {translated(seen.describe(move), self.lang)}")
        self.tell(say("playing.pick_or_narrow" if len(moves) > _MOST_LISTED else "playing.pick"))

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
        self.advance()

    def _save(self, name: str) -> None:
        path = name or self.path
        if not path:
            raise OptionError(say("playing.name_a_file"))
        if path != self.path and Path(path).exists():
            raise OptionError(say("playing.file_exists", path=path))
        self._write(path)
        self.path = path
        self.tell(say("playing.saved", path=path))

    def _write(self, path: str) -> None:
        write_atomically(path, json.dumps(self.game.to_json()) + "\n")
