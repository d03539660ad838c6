"""What is asked of the generator of puzzles for two, and what each grade means there."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple, Self

from generators.deals import deal
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.armies import START
from puzzles.games.duel import Duel
from puzzles.games.registry import DUELS, OptionValues, kind_of, option_named, read_options
from puzzles.seeds import Stream
from puzzles.words import counted

# Seeds keep their puzzles for ever. So whatever would change one, here or in `duel_play` or `duel_finder`,
# must come as a new version beside this one.
VERSION = 1


class Standard(NamedTuple):
    lengths: tuple[int, ...]  # in moves of one side; the first is the usual one
    obvious: bool | None = None  # what the first move must be, if that matters


_WITH_KINGS = {
    "easy": Standard((2, 1)),
    "medium": Standard((3,), obvious=True),
    "hard": Standard((3,), obvious=False),
    "expert": Standard((4,)),
    "master": Standard((5,)),
}
_WITH_STACKS = {
    "easy": Standard((1,)),
    "medium": Standard((2,), obvious=True),
    "hard": Standard((2,), obvious=False),
    "expert": Standard((3,), obvious=False),
    "master": Standard((4,), obvious=False),
}


def standards_of(game: int) -> dict[str, Standard]:
    return _WITH_STACKS if game == 48 else _WITH_KINGS


@dataclass(frozen=True)
class DuelRequest:
    """A request and an index name one game, in which there is one puzzle or none."""

    game: int
    grade: str
    length: int
    seed: int
    start: str
    options: tuple[tuple[str, str], ...]  # the rules that are not at their default, sorted

    @classmethod
    def checked(
        cls, game: int, grade: str | None, length: int | None, seed: int, options: OptionValues
    ) -> Self:
        """With no grade it is the easiest that has puzzles of this length."""
        kind = kind_of(game, {})
        if kind.game not in DUELS:
            raise OptionError(f"this is for the games for two, and game {game} is a solitaire")
        grade, length = _grade_and_length(kind.game, grade, length)
        Stream(seed)
        start = START.read(str(options.get("start", START.default)))
        rules = read_options(kind, {name: value for name, value in options.items() if name != "start"})
        for name in rules:
            if not option_named(kind, name).is_rule:
                raise OptionError(f"'{name}' comes from the play that leads to a puzzle: leave it out")
        changed = sorted(pair for pair in rules.items() if pair[1] != option_named(kind, pair[0]).default)
        request = cls(kind.game, grade, length, seed, start, tuple(changed))
        request.opening(0)  # some options do not go together
        return request

    @property
    def standard(self) -> Standard:
        return standards_of(self.game)[self.grade]

    def opening(self, seed: int) -> Duel:
        options: dict[str, str] = dict(self.options)
        position = deal(self.game, seed, size=None, cards=None, start=self.start, **options)
        assert isinstance(position, Duel)
        return position

    def stream(self, index: int) -> Stream:
        """Every part of the request goes in, so that requests that differ share no game."""
        parts = ["duel", VERSION, self.game, self.grade, self.length, self.seed, index, self.start]
        parts += [f"{name}={value}" for name, value in self.options]
        return Stream(int.from_bytes(hashlib.sha256(" ".join(map(str, parts)).encode()).digest()[:8]))


def _grade_and_length(game: int, grade: str | None, length: int | None) -> tuple[str, int]:
    standards = standards_of(game)
    if grade is not None and (not isinstance(grade, str) or grade not in standards):
        raise OptionError(f"unknown grade {quoted(grade)}: {suggestion(str(grade), standards)}")
    if length is None:
        return grade or "easy", standards[grade or "easy"].lengths[0]
    fitting = [name for name, standard in standards.items() if length in standard.lengths]
    if type(length) is not int or not fitting:
        longest = standards["master"].lengths[0]
        raise OptionError(f"a puzzle of game {game} has 1 to {longest} moves, not {quoted(length)}")
    if grade is not None and grade not in fitting:
        raise OptionError(
            f"a puzzle of {counted(length, 'move')} in game {game} is {' or '.join(fitting)}, not {grade}"
        )
    return grade or fitting[0], length
