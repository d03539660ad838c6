"""What the owner of a server or a site may set. It is apart from both, so that `--help` imports neither."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from puzzles.errors import OptionError, quoted
from puzzles.language import LANGUAGES, say

TITLE = "Open Cards"
SERIES = "opencards"
BODY_BYTES = 64 * 1024
SOLVE_MEGABYTES = 256.0
SHUTDOWN_SECONDS = 5  # for the requests in progress to finish
HINT_SECONDS = 3.0  # at a table, where a longer search would add little


@dataclass(frozen=True)
class Edition:
    """What makes the page a publisher's own."""

    title: str = TITLE
    series: str | None = None  # the id of its logic series, never the name; None for puzzles graded by luck
    lang: str | None = None  # until a player picks one; without it, their browser's

    def check(self) -> None:
        spaced = self.title.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NARROW NO-BREAK SPACE}", " ")
        if not spaced.strip() or len(spaced) > 80 or not spaced.isprintable():
            raise OptionError(say("site.title"))
        if self.lang is not None and self.lang not in LANGUAGES:
            raise OptionError(say("words.language", text=quoted(self.lang), languages=LANGUAGES))


@dataclass(frozen=True)
class Settings:
    title: str = TITLE
    time_limit: float = 10.0  # seconds for one solve, its wait included
    jobs: int = 2  # threads of each queue
    queue: int = 32  # requests that may wait in each queue
    tables: int = 50_000  # games kept
    data: Path | None = None  # the folder for them; without one they are in memory only
    series: str | None = SERIES  # its name
    lang: str | None = None
    hosts: tuple[str, ...] = ()  # the names that it answers to, besides localhost and IP addresses

    def __post_init__(self) -> None:
        Edition(self.title, lang=self.lang).check()
        for name in self.hosts:
            if not re.fullmatch(r"\*|(\*\.)?[\w-]+(\.[\w-]+)*", name, re.ASCII):
                raise OptionError(say("site.allow_host", name=quoted(name)))
        if not 0 < self.time_limit < math.inf:
            raise OptionError(say("site.time_limit", seconds=str(self.time_limit)))
