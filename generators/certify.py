"""A user's own position as a logic puzzle."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from generators.request import Request
from puzzles.calls import public
from puzzles.errors import PositionError
from puzzles.games.registry import check_stock_in_view
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position

if TYPE_CHECKING:
    from generators.recipes.logic import LogicRecipe


@public
def certify(position: Position | str) -> Puzzle:
    """The position as a graded logic puzzle, or a `PositionError` that says why it is none.

    >>> opencards.certify("65:1R2R./..3R").grade
    'easy'
    """
    position = as_position(position)
    recipe = cast("LogicRecipe", recipe_of(position.game, "logic"))
    if not position.is_open_solitaire:
        check_stock_in_view(position.options)
        raise PositionError(say("logic.not.open"))
    request = Request.checked(position.game, "easy", None, position.options)
    return recipe.given(position, replace(request, method="logic"))
