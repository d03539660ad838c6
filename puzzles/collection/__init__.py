"""The bundled puzzles: a file of certificates for each game and grade."""

import json
from importlib.resources import files

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.registry import GAMES, game_numbered
from puzzles.grades import GRADES
from puzzles.position import Json


def certificates(game: int | None = None, grade: str | None = None) -> list[Json]:
    """Those of one game and one grade, or of all. Within a game they run from easy to master."""
    if grade not in (None, *GRADES):
        raise OptionError(f"unknown grade {quoted(grade)}: {suggestion(str(grade), GRADES)}")
    games = GAMES if game is None else [game_numbered(game).game]
    names = (f"{number}-{each}.jsonl" for number in games for each in GRADES if grade in (None, each))
    texts = (files(__name__).joinpath(name).read_text("utf-8") for name in names)
    return [json.loads(line) for text in texts for line in text.splitlines()]
