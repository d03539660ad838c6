"""A recipe is how a game's puzzles are found and checked. Each family of games has one that needs the rules
alone, and a game may register a subclass in `RECIPES`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, reduce
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeVar, cast

from generators.puzzle import Puzzle
from generators.request import Request
from puzzles.errors import OptionError, quoted
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import Duel
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Position65
from puzzles.games.registry import GAMES, OptionValues, PerGame, kind_of
from puzzles.games.solitaire import BoardSolitaire, OpenSolitaire
from puzzles.grades import GRADES, check_method
from puzzles.language import say
from puzzles.position import GameName, Position
from solver.abilities import Reasoning
from solver.limits import Limits
from solver.verification.report import Verification

T = TypeVar("T")

_ROUNDING = 1e-12  # relative: releases may add up a chance in different orders


class Recipe(ABC):
    # Indexes in a row that may give no new puzzle. A request that has been met once earns more patience.
    MISSES_AT_FIRST: ClassVar[int] = 3
    MISSES_LATER: ClassVar[int] = 12

    @abstractmethod
    def completed(self, request: Request) -> Request:
        """With what the grade implies filled in, or an `InputError` if it plainly cannot be met."""

    @abstractmethod
    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        """The limits may stop it with a `LimitReachedError`, but never change it."""

    @abstractmethod
    def check(self, claimed: Puzzle, limits: Limits, report: Verification) -> None:
        """Work out a certificate's claims again. A false one is an `InputError`, or is in the report."""

    @abstractmethod
    def why_not(self, request: Request, found: int) -> str:
        """What to change, if a run ends with too few."""

    def grade_for(self, length: int | None, technique: str | None) -> str:
        """The grade of a request that names none."""
        return "medium"

    def is_usual(self, request: Request) -> bool:
        """Whether the request is known to be met, with no search."""
        return False

    def likeness(self, position: Any) -> Hashable:
        """A key that two positions share if they are the same puzzle in disguise."""
        return str(position.code)

    def prepare(self, request: Request) -> None:  # noqa: B027
        """Load once what every worker would."""


RECIPES: PerGame[Recipe] = PerGame(
    {
        OpenSolitaire: "generators.recipes.solitaire:SolitaireRecipe",
        BoardSolitaire: "generators.recipes.board:BoardRecipe",
        Duel: "generators.recipes.duel:DuelRecipe",
        Position65: "generators.recipes.game65:Recipe65",
        Position52: "generators.recipes.game52:Recipe52",
        **dict.fromkeys((Game1, Game4, Game18), "generators.recipes.duel:KingsRecipe"),
        Game48: "generators.recipes.duel:StacksRecipe",
    }
)


# These build boards by the game's own rules, so they also serve each variant that has rules of reasoning.
LOGIC_RECIPES = {
    Position65: "generators.recipes.game65:Logic65",
    Position52: "generators.recipes.game52:Logic52",
}


def recipe_of(game: GameName, method: str = "luck") -> Recipe:
    kind = kind_of(game, {})
    if method == "par":
        return cast(Recipe, resolve_name("generators.recipes.logic:ParRecipe")())
    if recipe := _logic_recipe(kind) if method == "logic" else RECIPES.of(kind):
        return recipe
    games = [name for name, other in GAMES.items() if _logic_recipe(other)]
    raise OptionError(say("logic.other_game", game=game, games=games))


@cache
def _logic_recipe(kind: type[Position]) -> Recipe | None:
    names = [name for base, name in LOGIC_RECIPES.items() if issubclass(kind, base)]
    return resolve_name(names[0])() if names and Reasoning.of_game(kind) else None


def request_for(
    game: GameName, grade: str | None, seed: int, options: OptionValues, method: str = "luck", **parts: Any
) -> Request:
    """A request that the game's recipe accepts, or an `InputError`."""
    check_method(method)
    if method == "luck" and (parts.get("technique") is not None or parts.get("full")):
        raise OptionError(say("logic.only_by_logic"))
    if isinstance(name := parts.get("technique"), str):
        parts["technique"] = name = "_".join(name.lower().replace("-", " ").split())  # Answers print spaces.
    recipe = recipe_of(game, method)
    if grade is None:
        grade = "master" if parts.get("full") else recipe.grade_for(parts.get("length"), name)
    return recipe.completed(replace(Request.checked(game, grade, seed, options, **parts), method=method))


def by_grade(*values: T) -> dict[str, T]:
    """From easy to master."""
    return dict(zip(GRADES, values, strict=True))


def advice(request: Request, *changes: str) -> str:
    options = [say("generators.advice.leave_out", what="=".join(option)) for option in request.options]
    ways = reversed([*changes, *options, say("generators.advice.grade")])
    return reduce(lambda last, first: say("generators.advice.or", first=first, last=last), ways)


def false_claims(claimed: Puzzle, actual: Puzzle) -> Iterator[str]:
    """Where two certificates differ, apart from their moves."""
    stated, true = _flattened(claimed.to_json()), _flattened(actual.to_json())
    for key in true | stated:
        one, other = stated.get(key), true.get(key)
        is_close = (
            isinstance(one, float)
            and isinstance(other, float)
            and math.isclose(one, other, rel_tol=_ROUNDING)
        )
        if key != "moves" and one != other and not is_close:
            yield say("generators.false_claim", key=key, value=quoted(other), stated=quoted(one))


def _flattened(record: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
