"""What a site with no server is given, so that its hints and reviews have reasons.

A puzzle with one solution has few positions that can still be won. The advice for each is shipped, and that
for each position one wrong move away. It is compressed, which also keeps it out of plain sight.
"""

import base64
import datetime
import json
import zlib
from collections import deque
from collections.abc import Iterator

from generators.puzzle import Puzzle
from opencards.web.lessons import LESSONS, lessons_of
from opencards.web.page import without_solution
from opencards.web.reasons import advice
from opencards.web.settings import SOLVE_MEGABYTES
from puzzles.notation import parse_code
from puzzles.position import Json, Position
from solver.limits import Limits
from solver.solve import solve_briefly

MOST_POSITIONS = 2000  # the page's own search serves any others, without reasons


def series_file(game: int, date: datetime.date | str) -> str:
    return f"api/series/{game}/{date}.json"


def shipped(puzzle: Puzzle) -> Json:
    return without_solution(puzzle) | {"sealed": sealed(puzzle.position)}


def lesson_files() -> Iterator[tuple[str, Json]]:
    for game in LESSONS:
        data = lessons_of(game)
        for lesson in data["lessons"]:
            lesson["sealed"] = sealed(parse_code(lesson["code"]))
        yield f"api/lessons/{game}.json", data


def sealed(start: Position) -> str:
    by_code: dict[str, Json] = {}
    waiting = deque([start])
    while waiting and len(by_code) < MOST_POSITIONS:
        position = waiting.popleft()
        if position.is_solved or position.code in by_code:
            continue
        limits = Limits(None, SOLVE_MEGABYTES)
        by_code[position.code] = found = advice(solve_briefly(position, limits), limits)
        if found["move"]:
            waiting += map(position.play, position.legal_moves())
    return base64.b64encode(zlib.compress(json.dumps(by_code, separators=(",", ":")).encode(), 9)).decode()
