"""One exception type for each kind of bad input."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from puzzles.language import LANGUAGES, Message, as_message, say


class InputError(ValueError):
    """Something that the user supplied cannot be used. The message names the cause and the place."""

    def __init__(self, cause: str, *, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.source = source

    @property
    def message(self) -> Message:
        """The cause as a key and its values."""
        return as_message(self.cause)

    @property
    def placed(self) -> Message:
        """The file and the line, where they are known, and the cause."""
        place = list(filter(None, [self.source, self.line and say("words.line", line=self.line)]))
        return say("words.placed", place=place, cause=self.message) if place else self.message

    def __str__(self) -> str:
        return str(self.placed)


class NotationError(InputError):
    """Text that does not spell a card, a cell, a move or a position."""


class OptionError(InputError):
    """An unknown option, or a value that it cannot take."""


class PositionError(InputError):
    """Cards that no game can hold. `where` is the cell or the key at fault; a reader finds its line."""

    def __init__(self, cause: str, where: int | str | None = None) -> None:
        super().__init__(cause)
        self.where = where


class IllegalMoveError(InputError):
    """A move that the rules forbid. The message says why."""


class RecordError(InputError):
    """JSON that is not a record of ours."""


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    """Give this line to the errors of a block that have none."""
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


def quoted(text: object) -> str:
    """The user's text, short and free of control characters, for a message."""
    shown = repr(text)
    return shown if len(shown) <= 40 else shown[:36] + "..."


def suggestion(word: str, known: Iterable[str]) -> Message:
    """The end of a message about a misspelt word: the nearest match, or else every choice."""
    choices = list(known)
    nearest = get_close_matches(word[:40], choices, n=1)
    return say("words.did_you_mean", word=nearest[0]) if nearest else say("words.choose_from", words=choices)


def check_choice(name: str, word: str, known: Collection[str]) -> None:
    if word not in known:
        advice = suggestion(str(word), known)
        raise OptionError(say("generators.pack.unknown", name=name, text=quoted(word), advice=advice))


def check_at_least(name: str, number: int, least: int) -> None:
    if number < least:
        raise OptionError(say("generators.whole_number", name=name, least=least, text=number))


def checked_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise OptionError(say("words.language", text=quoted(lang), languages=LANGUAGES))
    return lang
