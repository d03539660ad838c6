"""The files of the page, and the data that it reads: the same from a server and from a static site."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from generators.puzzle import Puzzle
from puzzles.language import LANGUAGES
from puzzles.position import Json

FORMAT = 1
STATIC = Path(__file__).with_name("static")
INDEX, CONFIG = "index.html", "config.json"
GAMES = (65, 52)  # those that have daily puzzles


def index_page(title: str) -> str:
    """The title is in the HTML for link previews, which run no script."""
    templates = Environment(loader=FileSystemLoader(STATIC), autoescape=True)
    return templates.get_template(INDEX).render(title=title, languages=LANGUAGES)


def config(title: str, **more: object) -> Json:
    return {"format": FORMAT, "product": "opencards", "title": title, **more}


def without_solution(puzzle: Puzzle) -> Json:
    """What a player may know beforehand."""
    dated = {"date": puzzle.date} if puzzle.date else {"seed": puzzle.request.seed}
    known = {"game": puzzle.game, "grade": puzzle.grade, "code": puzzle.code, "par": puzzle.par}
    return {"format": FORMAT, **dated, **known}
