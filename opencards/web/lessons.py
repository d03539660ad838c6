"""The lessons' positions. Their texts are `lesson.GAME.NAME` in the page's section of the catalogue."""

from typing import NamedTuple

from opencards.web.page import GAMES
from puzzles.position import Json


class Lesson(NamedTuple):
    name: str
    code: str
    opens: str | None = None  # the stage of a hint that is given unasked: "where" or "move"
    par: int | None = None
    is_basic: bool = False  # on the rules, so that it is on the path to every puzzle


def _technique(rule: str, code: str) -> Lesson:
    """The first hint of its position needs that rule."""
    return Lesson(rule, code, "where")


_IN_ORDER = (
    Lesson("take", "65:.../2G7G4G/...", "move", is_basic=True),
    Lesson("shift", "65:...5Y/5R5B..", "move", is_basic=True),
    Lesson("run", "65:...5G/.4R../3B...", "move", is_basic=True),
    Lesson("part", "65:4R.4G./..../2B6B8B4B", is_basic=True),
    Lesson("joined", "65:.2G.5G/5R.5B./.7G..", "move"),
    Lesson("par", "65:4R4G../..../2B6B8B4B", par=1),
    _technique("only_way", "65:.4Y4B4R/.4G2G3G"),
    _technique("would_strand", "65:5B4R3B1B/..4G2Y/1G.1R4B"),
    _technique("partners", "65:.5Y../3R2Y.3Y/2R.4B5G"),
    _technique("blocked", "65:2R2Y3B5G/4R.3R./4Y4B6Y."),
    _technique("counting", "65:...3B/4G.2Y1G/4B5G../6Y3R.."),
    _technique("trial", "65:2R.2G1R/4R1Y2Y./4Y1G4G4B"),
    Lesson("place", "52:10R.10G1B10B.10Y1R,stock=1Y1G", is_basic=True),
    Lesson("lift", "52:10B.10G1B.1G10Y1R,stock=1Y10R", is_basic=True),
    Lesson("choose", "52:10G.10R.10B1G10Y1R,stock=1Y1B", "move", is_basic=True),
    _technique("home", "52:10G..1B10R.10Y1R,stock=1Y1G10B"),
    _technique("only_card", "52:2R..20B.10G20Y20R/1R1Y20G.10Y.10B10R,stock=1B1G2Y2G2B"),
    _technique("too_early", "52:2R20Y2G10B.20G2Y20R/1R1Y10G.20B1G10Y10R,stock=2B1B"),
    _technique("spoilt", "52:.10B.10R20B20G20Y./.1Y10G.20R.10Y1R,stock=2G2B2R1B2Y1G"),
    _technique("shared_lifters", "52:2R20Y.10B.20B.20G/10R10Y10G..1G20R.,stock=2B2G2Y1B1R1Y"),
    _technique("trial", "52:.10Y.10G.20G.10R/20Y.20R.20B.10B.,stock=2R2G2Y1B1Y2B1G1R"),
)
LESSONS = {game: [each for each in _IN_ORDER if each.code.startswith(f"{game}:")] for game in GAMES}


def lessons_of(game: int) -> list[Json]:
    return [lesson._asdict() for lesson in LESSONS[game]]
