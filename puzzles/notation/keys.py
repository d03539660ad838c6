"""Rules in words: the lines that set an option or list a pile, and notes that speak of a rule."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from puzzles.errors import InputError, OptionError, quoted
from puzzles.games import registry
from puzzles.language import say
from puzzles.notation.cards import is_cells
from puzzles.options import Option
from puzzles.position import Position

_RUSSIAN_KEYS = {"игра": "game", "колода": "stock", "рука": "hand", "название": "title"}
_KEY = re.compile(r"(?:(?:[-+*\u2022\u2013\u2014]|\d+[.)]) )?([^\W\d_][\w-]*)(?: ?([:=])| |$)(.*)")
# Wordings that can only mean a rule.
_TERMS = {
    "crossing": r"one line|одн\w+ лини\w+",
    "removal": r"must be (?:taken|removed)",
    "overlay": r"overla[yp]\w*|налож\w+|наклад\w+|накры\w+",
    "shortest-line": r"lines? (?:of|needs?) (?:[45]|four|five)|лини\w+ из (?:[45]|четыр[её]х|пяти)",
    "lines": r"no (?:runs|sequences)|(?:suits?|values?|runs?) only",
    "wrap": r"runs? wraps?|wrap[ -]?around|with wrapping|wrapping runs",
    "end": r"by[ _-]the[ _-]book|по книге",
    "face": r"face[ -]?down|(?:unseen|hidden) stock|stock (?:unseen|hidden)|рубашк\w+|вт[её]мную",
    "players": r"(?:[2-8]|two|three|four)[ -]players?|вдво[её]м|(?:[2-8]|двух|два) игрок\w+",
    "giveaway": r"giveaway|поддавк\w+",
}
# Everyday words, like the options' own names, mean a rule only alone or beside a value or a cue.
_EVERYDAY = {
    "crossing": r"single|пересе[чк]\w*|одиночн\w+",
    "removal": r"forced|compulsory|mandatory|снят\w+|снима\w+|обязательн\w+|принудительн\w+",
    "chain": r"chain(?:ed|ing)|цеп[оньи]\w*",
    "face": r"closed|закрыт\w*",
}
# These names are so common in titles that they mean a rule only beside one of its values.
_COMMON_WORDS = ("end", "lines")
_CUES = (
    r"with(?:out)?|not?|rules?|variant|mode|options?|play(?:ed)?|game|deal|puzzle|is|are|allowed|on|off|only"
    r"|с|без|правил\w*|вариант|игра|расклад|пасьянс|разреш\w+|запрещ\w+"
)


def key_name(text: str) -> str:
    name = text.strip().lower()
    return _RUSSIAN_KEYS.get(name) or _hyphenated(name)


def _hyphenated(text: str) -> str:
    """People write the option shortest-line with a space or an underscore too."""
    return re.sub(r"(?i)\bshortest[ _]?line", "shortest-line", text)


def game_names() -> set[str]:
    return {str(kind.game) for kind in registry.EVERY_KIND}


def is_pile(name: str) -> bool:
    return any(name in kind.PILES for kind in registry.EVERY_KIND)


def _options(game: object = None) -> list[Option]:
    """Those of one game, open and closed, or of all."""
    return [option for kind in registry.EVERY_KIND if game in (None, kind.game) for option in kind.OPTIONS]


def key_in(text: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. "Stock Exchange Club" sets none, as no stock is spelt so."""
    if not (found := _KEY.fullmatch(_hyphenated(text))) or len(found[1]) < 3:
        return None
    name, sign, value = key_name(found[1]), found[2], found[3].strip()
    keys = ["game", "format", "title", *registry.keys_of(registry.EVERY_KIND)]
    is_one_word = re.fullmatch(r"[\w-]*(?: ?\+ ?\w*)*", value) is not None
    if sign == "=" or (name in keys and (takes(name, value) or (sign and is_one_word))):
        return name, value
    for meant in get_close_matches(name[:40], keys, 3, 0.6 if sign else 0.75):
        if value and len(name) > 3 and meant != "title" and takes(meant, value):
            raise OptionError(say("reading.option_or_title", text=quoted(found[1]), meant=meant))
    return None


def takes(key: str, value: str) -> bool:
    """Whether this is a value for the key, or a likely typo of one."""
    if key in ("game", "format", "title"):
        return key == "title" or value.isdigit() or (key == "game" and value.lower() in game_names())
    if is_pile(key):
        return (
            not value
            or is_cells(value.split()[0])
            or is_cells(" ".join(value.split()[:3]))
            or is_cells(value)
        )
    return any(_reads(option, value.lower()) for option in _options() if option.name == key and value)


def _reads(option: Option, value: str) -> bool:
    choices = option.values.split("|")
    if get_close_matches(value[:40], choices + ["on", "off", "true", "false"] * ("yes" in choices), 1, 0.75):
        return True
    try:
        return bool(option.read(value))
    except InputError:
        return False


def rules_in(note: str, game: object = None) -> Iterator[tuple[Option, str | None]]:
    """Each rule that a note speaks of, with its value if the note gives one."""
    note = re.sub(r"\b(?:without|без)\b", "no", _hyphenated(note.lower()))
    for option in _options(game):
        words = "|".join(filter(None, [f"{re.escape(option.name)}s?", _EVERYDAY.get(option.name)]))
        term = _TERMS.get(option.name, "(?!)")
        for found in re.finditer(rf"\b(?:({term})|{words})\b", note) if option.is_rule else ():
            before = re.findall(r"(\w+) +$", note[: found.start()])
            after = re.findall(r"^[ :=]+([\w+]+)", note[found.end() :])
            values = [
                word for word in (*re.findall(r"\w+", found[0]), *after, *before) if _reads(option, word)
            ]
            is_cued = any(re.fullmatch(f"{_CUES}|{words}", word) for word in before + after)
            is_alone = not before and not re.match(r" +\w", note[found.end() :])
            has_value = any(word not in found[0] for word in values)
            is_plain_name = "|" in option.values and option.name not in _COMMON_WORDS
            if found[1] or has_value or (is_plain_name and (is_cued or is_alone)):
                yield option, values[0] if values else None


def check_note(note: str, position: Position, overridden: Collection[str]) -> None:
    """A game or a rule that a note speaks of must be the one in force."""
    solitaires = {str(kind.game) for kind in registry.EVERY_KIND if 1 in kind.SEATS}
    for name in re.findall(r"\b(?:game|solitaire|игр[аыуе]|пасьянс)\W+(?:no\W*)?(\w+)", note.lower()):
        # "Game 1" may well be the first of the evening, and a game for two shows in its cards.
        if name != str(position.game) and name in solitaires and "game" not in overridden:
            raise OptionError(say("reading.title_game", name=name))
    for option, value in rules_in(note, position.game):
        in_force = position.options.get(option.name, option.default).lower()
        agrees = value == in_force if value else option.name in position.changed_options
        if not agrees and option.name not in overridden:
            raise OptionError(
                say("reading.title_rule", text=quoted(note), name=option.name, values=option.values)
            )
