"""What is asked of the generator, and the board that it picks where the request leaves that open."""

import hashlib
from dataclasses import dataclass
from typing import Self

from generators.deals import Size, card_count, empty_board
from puzzles.board import Grid
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.game52.homes import homes_under
from puzzles.games.registry import OptionValues, game_numbered, kind_of, read_options
from puzzles.grades import GRADES
from puzzles.seeds import Stream

# Seeds and past dates keep their deals for ever. So whatever would change a deal, here or in `proposals`,
# `standards`, `solution`, `symmetry` or `local_search`, must come as a new version beside this one.
VERSION = 1

FEWEST_CARDS, MOST_CARDS = 6, 28
# The fewest cards that give each grade some depth: a puzzle should be hard to see through, not long.
_CARDS_65 = {"easy": (9, 10), "medium": (12, 13), "hard": (15, 16), "expert": (18, 19), "master": (20, 21)}
_BOARDS_65 = {7: "3x3", 13: "4x4", 16: "5x4", 21: "5x5", 24: "6x5", MOST_CARDS: "6x6"}  # by most cards
_BOARDS_52 = {"easy": "8x2", "medium": "8x3", "hard": "8x3", "expert": "8x4", "master": "8x5"}
# Chains of lifts multiply the states, so that three ranks are as deep as five without them.
_CHAIN_BOARDS_52 = {"easy": "8x2", "medium": "8x2", "hard": "8x3", "expert": "8x3", "master": "8x3"}


@dataclass(frozen=True)
class Request:
    """A request and an index name one puzzle. `size` and `cards` are None where the generator may pick."""

    game: int
    grade: str
    seed: int
    size: str | None = None
    cards: int | None = None
    unique: bool = False
    options: tuple[tuple[str, str], ...] = ()  # those not at their default, sorted
    date: str | None = None  # of a daily puzzle

    @classmethod
    def checked(
        cls,
        game: int,
        grade: str,
        seed: int = 0,
        size: Size | None = None,
        cards: int | None = None,
        unique: bool = False,
        options: OptionValues | None = None,
    ) -> Self:
        """The request with these parts, or an `InputError` if it plainly cannot be met."""
        kind = game_numbered(game)
        if not isinstance(grade, str) or grade not in GRADES:
            raise OptionError(f"unknown grade {quoted(grade)}: {suggestion(str(grade), GRADES)}")
        if kind_of(game, options or {}) is not kind:
            raise OptionError("puzzles are made for the open solitaires: leave out 'face' and 'players'")
        Stream(seed)
        if cards is not None and type(cards) is not int:
            raise OptionError(f"the number of cards must be a whole number, not {quoted(cards)}")
        defaults = {option.name: option.default for option in kind.OPTIONS}
        rules = defaults | read_options(kind, options or {})
        changed = tuple(sorted(rules.items() - defaults.items()))
        if size is not None:
            board = empty_board(size)
            size = f"{board.files}x{board.ranks}"
        if kind.game == 65:
            _check_shape_65(size, cards)
        else:
            board = empty_board(size or _board_52(grade, changed))
            card_count(kind.game, board, cards)
            homes_under(rules["suits"], board.ranks)
            if unique:
                raise OptionError("only game 65 can ask for a unique solution: leave unique out")
        return cls(kind.game, grade, seed, size, cards, bool(unique), changed)

    def stream(self, index: int) -> Stream:
        """Every part of the request goes in, so that requests that differ share no puzzle."""
        parts = [VERSION, self.game, self.grade, self.seed, index, self.size, self.cards, self.unique]
        parts += [self.date, *(f"{name}={value}" for name, value in self.options)]
        digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
        return Stream(int.from_bytes(digest[:8]))

    def shape(self, stream: Stream) -> tuple[Grid, int]:
        """The empty board, and how many cards go on it."""
        if self.game == 52:
            board = empty_board(self.size or _board_52(self.grade, self.options))
            return board, card_count(self.game, board, None)
        cards = self.cards or _CARDS_65[self.grade][stream.below(2)]
        board = empty_board(self.size or _board_65(cards))
        # A full board would have to start with a standing line.
        return board, self.cards or max(FEWEST_CARDS, min(cards, board.files * board.ranks - 1))

    @property
    def advice(self) -> str:
        """What to change, if too few puzzles were found."""
        cards = _CARDS_65[self.grade][0]
        usual = f"{cards} cards on {_board_65(cards)}"
        if self.game == 52:
            usual = _board_52(self.grade, self.options)
        changes = [f"go nearer to {usual}, the usual size for {self.grade}"] * bool(self.size or self.cards)
        changes += ["leave out unique"] * self.unique
        changes += [f"leave out {name}={value}" for name, value in self.options]
        return ", or ".join([*changes, "pick another grade"])


def _board_65(cards: int) -> str:
    return next(size for most, size in _BOARDS_65.items() if cards <= most)


def _board_52(grade: str, options: tuple[tuple[str, str], ...]) -> str:
    return (_CHAIN_BOARDS_52 if ("chain", "yes") in options else _BOARDS_52)[grade]


def _check_shape_65(size: str | None, cards: int | None) -> None:
    if cards is not None and not FEWEST_CARDS <= cards <= MOST_CARDS:
        why = "fewer leave no choice" if cards < FEWEST_CARDS else "more are too many to count exactly"
        raise OptionError(f"a puzzle has {FEWEST_CARDS} to {MOST_CARDS} cards, not {cards}: {why}")
    if size is not None:
        board = empty_board(size)
        if board.files * board.ranks < FEWEST_CARDS:
            raise OptionError(f"a board of {size} is too small for a puzzle: try 4x4")
        card_count(65, board, cards)
