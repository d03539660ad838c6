"""Playing any game at a prompt."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.play.reviews import review
from opencards.play.typed_moves import moves_in
from puzzles.errors import InputError, OptionError, check_choice, quoted
from puzzles.faces import FACES, faces_in_use, is_ordinary
from puzzles.files import write_atomically
from puzzles.games.own_functions import OwnFunctionError
from puzzles.language import say, translated
from solver.advice.hidden import lost_for_certain
from solver.defaults import LONGEST_GAME
from solver.solve import hint

_MOST_LISTED = 40
_HINT_SECONDS = 5
_REVIEW_SECONDS = 60


class PlayPrompt:
    """The prompt of `play`: it runs what a person types, and prints through `tell` and `show`."""

    COMMANDS = ("help", "?", "board", "undo", "restart", "save", "review", "faces", "hint")  # None is a move.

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
        self._said_lost = False
        self.ordinary = is_ordinary()

    @property
    def text(self) -> str:
        position = self.game.position
        if position.players == 1 or position.outcome != "playing":
            return "> "
        return translated(say("playing.prompt", number=position.turn + 1), self.lang)

    def tell(self, text: str) -> None:
        self._tell(translated(text, self.lang))

    def help(self) -> None:
        self.tell(say("playing.help"))

    def advance(self, notes: Iterable[str] = ()) -> None:
        """Let the computer players move, show where the game stands, with `notes` below, and save it."""
        game = self.game
        last = len(game.moves) + LONGEST_GAME
        while self._can_move() and game.mover != HUMAN:
            if game.position.players == 1 and len(game.moves) == last:
                self.tell(say("playing.gives_up", most=LONGEST_GAME))
                break
            self._make(game.computer_move())
        self._listed = []
        self._show(game.position.view())
        for note in notes:
            self.tell(note)
        self.keep()
        self._tell_if_lost()
        if game.outcome != "playing":
            standing = translated(game.standing, self.lang)
            key = "playing.after_loss" if game.outcome == "lost" else "playing.after_game"
            self.tell(say(key, standing=standing[0].upper() + standing[1:]))

    def keep(self) -> None:
        """Save the game, if it has a file. A failure must not stop play, as the game can go elsewhere."""
        try:
            if path := self._file():
                self._write(path)
        except OSError as error:
            self.tell(say("playing.not_saved", path=error.filename, cause=error.strerror))

    def _file(self) -> str | None:
        return self.path

    def _can_move(self) -> bool:
        return self.game.outcome == "playing"

    def _tell_if_lost(self) -> None:
        """Said once. An open solitaire is a puzzle, and this would give its answer away."""
        position = self.game.position
        if position.IS_CLOSED and position.players == 1 and position.outcome == "playing":
            lost = lost_for_certain(position.view())
            if lost and not self._said_lost:
                self.tell(say("playing.lost_for_certain", reason=lost.reason))
            self._said_lost = lost is not None

    def run_line(self, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        try:
            self._run(word, rest.strip())
        except OwnFunctionError:
            raise
        except InputError as error:
            self.tell(say("playing.refused", cause=error.placed))
        except OSError as error:
            self.tell(say("playing.not_saved", path=error.filename, cause=error.strerror))

    def _run(self, word: str, rest: str) -> None:
        position = self.game.position
        match word.lower():
            case "help" | "?":
                self.help()
            case "board":
                self.advance()
            case "undo":
                self.game.take_back()
                self.advance()
            case "restart":
                self._restart()
            case "save":
                self._save(rest.strip("\"'"))
            case "review":
                self._review()
            case "faces":
                self._set_faces(rest.lower())
            case _ if position.outcome != "playing":
                raise OptionError(say("playing.over"))
            case "hint":
                self._hint(rest)
            case "best":
                move = self.game.best_move()
                if self._make(move):
                    self.advance([say("playing.best", move=position.view().instructions(move))])
            case "moves" | "":
                self._play_or_list(list(islice(position.whole_turns(), _MOST_LISTED + 1)), not word)
            case _:
                self._play_or_list(self._meant(f"{word} {rest}".strip()), play_if_single=True)

    def _restart(self) -> None:
        self.game.restart()
        self.advance()

    def _set_faces(self, faces: str) -> None:
        check_choice("faces", faces, FACES)
        self.ordinary = faces == "ordinary"
        with faces_in_use(ordinary=self.ordinary):
            self.advance()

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
        found = review(self.game, time_limit=_REVIEW_SECONDS)
        if found.explanation:
            self._show(found.explanation.position, times=True)
        self.tell(found.as_text(self.lang))

    def _meant(self, line: str) -> list[Any]:
        numbered = {str(number): move for number, move in enumerate(self._listed, 1)}
        if (word := line.split()[0]) in numbered:
            return [numbered[word]]
        return moves_in(self.game.position, line, ordinary=self.game.ordinary)

    def _play_or_list(self, moves: list[Any], play_if_single: bool) -> None:
        if not play_if_single or len(moves) != 1:
            self._list(moves[:_MOST_LISTED])
            self.tell(say("playing.pick_or_narrow" if len(moves) > _MOST_LISTED else "playing.pick"))
        elif self._make(moves[0]):
            self.advance()

    def _list(self, moves: list[Any]) -> None:
        self._listed, seen = moves, self.game.position.view()
        for number, move in enumerate(moves, 1):
            self.tell(f"{number:>3}  {translated(seen.describe(move), self.lang)}")

    def _make(self, move: Any) -> bool:
        """Whether the move was made. At a real table, it may have to wait for a card."""
        self.game.play(move)
        self.tell(self.game.step(len(self.game.moves) - 1))
        return True

    def _save(self, name: str) -> None:
        path = name or self.path
        if not path:
            raise OptionError(say("playing.name_a_file"))
        if path != self.path and Path(path).exists():
            raise OptionError(say("playing.file_exists", path=path))
        self._write(path)
        self.path = path
        self.tell(say("playing.saved", command=self._resume_command(path)))

    def _resume_command(self, path: str) -> str:
        flags = ["--lang", self.lang] * (self.lang != "en") + ["--faces", "ordinary"] * is_ordinary()
        return shlex.join(["opencards", "play", "--resume", path, *flags])

    def _write(self, path: str) -> None:
        write_atomically(path, json.dumps(self.game.to_json()) + "\n")
