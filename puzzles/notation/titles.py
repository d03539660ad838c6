"""Telling a title from a row with words in it, and holding the position to what its title says."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from collections.abc import Collection
from difflib import get_close_matches
from itertools import pairwise

from puzzles.errors import OptionError, quoted
from puzzles.games import registry
from puzzles.language import say
from puzzles.notation.draft import LineNumber
from puzzles.notation.spellings import is_empty, respelt
from puzzles.options import Option
from puzzles.position import Position

_CARD = re.compile(
    r"(?<!\d)[1-9]0?[RYGBКЖЗС](?![^\W\d_xsn])|(?<![^\W_])[RYGBКЖЗС][1-8]0?(?!\d)|(?-i:\b[sn]?(xx)+\b)",
    re.IGNORECASE,
)
_WRONG_CELL = re.compile(r"\d\d?[^\d\s.:)%]|[^\W\d]\d\d?|[xх?]+|n/a|nan|null|none", re.IGNORECASE)
_WORD_OR_DATE = re.compile(
    r"(?![sn]?x)[^\W\d_]{3}|\bNo\.? ?\d"
    r"|(?<!\d)[12]\d{3}|\b\d\d?:\d\d|\b[0-3]?\d([./-])([01]\d\b|\d\d?\1\d\d)",
    re.IGNORECASE,
)
# How people speak of a rule. One that is not listed goes by its name.
_WORDINGS = {
    "crossing": r"crossings?|single|one line|пересеч\w*|пересек\w*|одн\w+ лини\w+|одиночн\w+",
    "removal": r"removals?|forced|must be (?:taken|removed)|compulsory|mandatory"
    r"|снят\w+|снима\w+|обязательн\w+|принудительн\w+",
    "overlay": r"overla[yp]\w*|налож\w+|наклад\w+|накры\w+",
    "chain": r"chain\w*|цеп[оньи]\w*",
    "end": r"end[ :=]+(?:hand|stock)",
    "face": r"face[ :=-]*(?:down|stock)|closed|закрыт\w*|рубашк\w+|втёмную|втемную",
    "players": r"(?:[2-8]|two|three|four)[ -]players?|players[ :=]+[2-8]"
    r"|вдво[её]м|(?:[2-8]|двух|два) игрок\w+",
    "suits": r"(?:suits|масти)[ :=]+[RYGBКЖЗС]{8,}",
    "giveaway": r"giveaway|поддавк\w+",
}


def game_names() -> set[str]:
    return {str(kind.game) for kind in registry.EVERY_KIND}


def rule_options(game: object = None) -> list[Option]:
    """Those of one game, open and closed, or of all."""
    kinds = (kind for kind in registry.EVERY_KIND if game in (None, kind.game))
    return [option for kind in kinds for option in kind.OPTIONS if option.is_rule]


def has_card(text: str) -> bool:
    return _CARD.search(respelt(text)) is not None


def has_words(text: str) -> bool:
    """A date or a time counts as a word, and a suit does not."""
    return _WORD_OR_DATE.search(" ".join(word for word in _words(text) if not is_empty(word))) is not None


def is_title(text: str) -> bool:
    """It has words, and nothing that a row could lose: no card, right or wrong, and no empty cell."""
    words = _words(text)
    wrong_cells = sum(_WRONG_CELL.fullmatch(word) is not None for word in words)
    wrong_cells += len(re.findall(" of (?:hearts|diamonds|clubs|spades)", respelt(text).lower()))
    # One dash or star may be punctuation, but not two in a row, nor a lone dot.
    has_gaps = any(not word.strip(".") or word == "_" for word in words) or any(
        is_empty(first) and is_empty(second) for first, second in pairwise(words)
    )
    repeats = len(words) > 1 and len({word.lower() for word in words}) == 1  # some word for an empty cell
    is_row = has_card(text) or has_gaps or repeats or wrong_cells > 1
    return has_words(text) and not is_row


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;|\"]+", respelt(text))


def rules_spelt_in(text: str) -> list[str]:
    """Each option's name that is followed by one of its values."""
    pairs = {f"{option.name} {value}" for option in rule_options() for value in option.values.split("|")}
    return [pair for pair in map(" ".join, pairwise(re.findall(r"\w+", text.lower()))) if pair in pairs]


def check_title(title: str, line: LineNumber, position: Position, overridden: Collection[str]) -> None:
    """A game or a rule that the title names must be the one in force."""
    text = title.lower()
    for name in re.findall(r"\b(?:game|solitaire|игр[аыуе]|пасьянс)\W+(?:no\W*)?(\w+)", text):
        # "Game 1" may well be the first of the evening, and a game for two shows in its cards.
        if name != str(position.game) and name in map(str, registry.GAMES):
            raise OptionError(say("reading.title_game", name=name), line=line)
    for option in rule_options(position.game):
        if option.name not in overridden and _belies(text, option, position):
            raise OptionError(
                say("reading.title_rule", text=quoted(title), name=option.name, values=option.values),
                line=line,
            )


def _belies(text: str, option: Option, position: Position) -> bool:
    if len(option.name) > 6:  # long enough for a near miss to be a typo
        for typo in get_close_matches(option.name, re.findall(r"\b\w{6,20}\b", text), 1, 0.85):
            text = text.replace(typo, option.name)
    found = re.search(rf"\b(?:{_WORDINGS.get(option.name, re.escape(option.name))})\b", text, re.IGNORECASE)
    if not found:
        return False
    in_force = position.options.get(option.name, option.default)
    before = re.findall(r"\w+", re.sub(r"\b(without|без)\b", "no", text[: found.start()]))[-1:]
    after = re.findall(r"\w+", text[found.end() :])[:1]
    values = {in_force.lower(), *option.values.split("|")}
    named = [word for word in (*re.findall(r"\w+", found[0]), *after, *before) if word in values]
    return named[0] != in_force.lower() if named else option.name not in position.changed_options
