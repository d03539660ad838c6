"""The files of the page, and the data that it reads: the same from a server and from a static site."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from generators.puzzle import Puzzle
from opencards.web.settings import Edition
from puzzles.language import LANGUAGES, say, translated
from puzzles.position import Json

FORMAT = 1
STATIC = Path(__file__).with_name("static")
INDEX, CONFIG = "index.html", "config.json"
GAMES = (65, 52)  # those that have daily puzzles


def index_page(edition: Edition, *, offline: bool = False, url: str | None = None) -> str:
    """Link previews run no script, so all that they show is in the HTML. They need the site's `url`."""
    template = Environment(loader=FileSystemLoader(STATIC), autoescape=True).get_template(INDEX)
    return template.render(
        edition=edition,
        lang=language_of(edition),
        languages=LANGUAGES,
        about=about(edition),
        offline=offline,
        url=url,
    )


def language_of(edition: Edition) -> str:
    """That of the texts which are the same for every reader."""
    return edition.lang or LANGUAGES[0]


def about(edition: Edition) -> str:
    return translated(
        say("site.classic") if edition.series is None else say("site.logic"), language_of(edition)
    )


def config(edition: Edition, **more: object) -> Json:
    own = {"title": edition.title, "series": edition.series, "language": edition.lang}
    return {"format": FORMAT, "product": "opencards", **own, **more}


def without_solution(puzzle: Puzzle) -> Json:
    """What a player may know beforehand."""
    dated = {"date": puzzle.date} if puzzle.date else {"seed": puzzle.request.seed}
    known = {"game": puzzle.game, "grade": puzzle.grade, "code": puzzle.code, "par": puzzle.par}
    return {"format": FORMAT, **dated, **known}
