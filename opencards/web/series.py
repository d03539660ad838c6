"""A series' easy puzzles, and keeping its name secret. Whoever knows that can make every future puzzle."""

import datetime
import re
from dataclasses import replace
from functools import cache
from hashlib import pbkdf2_hmac, sha256
from itertools import combinations
from unicodedata import normalize
from urllib.parse import unquote

from generators.daily import DEFAULT_SERIES, series_name
from generators.generate import generate
from generators.puzzle import Puzzle
from puzzles.position import GameName

_PLAINEST: dict[GameName, str] = {65: "only_way", 52: "too_early"}
_ROUNDS = 600_000
_LEAST_UNKNOWN_LETTERS = 8


def easy_puzzle(date: datetime.date, game: GameName, series: str | None) -> Puzzle:
    """The one beside a day's own. It turns on the plainest technique, so that it needs few lessons.

    Its seed is never published, and cannot be found without the name.
    """
    seed = int.from_bytes(sha256(f"easy {date} {series_name(series)}".encode(errors="replace")).digest()[:7])
    [puzzle] = generate(game, "easy", seed=seed, technique=_PLAINEST.get(game))
    return replace(puzzle, date=date.isoformat())


@cache
def series_id(name: str) -> str:
    """What is published in place of the name. It is slow to compute, so that it helps nobody to guess.

    Players' games are stored under it, so it must never change. static/upgrade.js computes it too.
    """
    if name == DEFAULT_SERIES:
        return name
    secret = series_name(name).encode(errors="replace")
    return "id-" + pbkdf2_hmac("sha256", secret, b"opencards series", _ROUNDS, 16).hex()


def is_given_away(name: str, title: str, *addresses: str) -> bool:
    """Whether a publisher's own name can be read off the title or an address of the page."""
    letters, title_letters = "".join(_words(name)), "".join(_words(title))
    if name == DEFAULT_SERIES:
        return False
    if len(letters.replace(title_letters, "")) < min(len(letters), _LEAST_UNKNOWN_LETTERS):
        return True
    for words in map(_words, [title, *addresses]):
        if any("".join(words[start:end]) == letters for start, end in combinations(range(len(words) + 1), 2)):
            return True
    return not name.strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalize("NFKC", unquote(text)).casefold())
