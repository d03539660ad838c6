"""The bundled puzzles: a file of certificates for each game, method and grade."""

import json
from importlib.resources import files

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.registry import game_numbered
from puzzles.grades import GRADES, check_method
from puzzles.language import say
from puzzles.position import GameName, Json

BUNDLED = (65, 52)


def certificates(game: GameName | None = None, grade: str | None = None, method: str = "luck") -> list[Json]:
    """Those of one game and one grade, or of all. Within a game they run from easy to master."""
    check_method(method)
    if grade not in (None, *GRADES):
        raise OptionError(
            say("generators.unknown_grade", grade=quoted(grade), advice=suggestion(str(grade), GRADES))
        )
    games = BUNDLED if game is None else [game_numbered(game).game]
    if games[0] not in BUNDLED:
        raise OptionError(say("generators.no_collection", game=game))
    mark = "" if method == "luck" else f"-{method}"
    names = (f"{number}{mark}-{each}.jsonl" for number in games for each in GRADES if grade in (None, each))
    texts = (files(__name__).joinpath(name).read_text("utf-8") for name in names)
    return [json.loads(line) for text in texts for line in text.splitlines()]
