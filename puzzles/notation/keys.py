"""The lines that set an option or list a pile, and those that look as if they were meant to."""

import re
from difflib import get_close_matches

from puzzles.errors import InputError, OptionError, quoted
from puzzles.games import registry
from puzzles.language import say
from puzzles.notation.draft import key_name
from puzzles.notation.spellings import is_cells
from puzzles.notation.titles import game_names, has_card
from puzzles.options import Option

_KEY = re.compile(r"([^\W\d_][\w-]*) ?([:=])(.*)")
# "End" is an option, and also the first word of a title or a note: "End game", "END", "End: 18:30".
_END_IN_PROSE = re.compile(r"end\b(?! ?=| ?: ?[a-z]+$|[ :]+(?:hand|stock)\b)", re.IGNORECASE)
_BULLET = re.compile(r"[-+*>\u2022\u2013\u2014]+|\d+[.)]")


def is_pile(name: str) -> bool:
    return any(name in kind.PILES for kind in registry.EVERY_KIND)


def has_eight_files(game: str) -> bool:
    """A game for two has the whole board, and a game with a stock has a home for each card."""
    kinds = (kind for kind in registry.EVERY_KIND if str(kind.game) == game)
    return any(kind in registry.DUELS.values() or "stock" in kind.PILES for kind in kinds)


def key_in(words: list[str], line: int) -> tuple[str, str] | None:
    """`key: value` or `key=value`; or a known key and its value with no sign, as in a spreadsheet."""
    if len(words) > 1 and _BULLET.fullmatch(words[0]) and not is_cells(words[1]):
        words = words[1:]
    if not words:
        return None
    options = registry.keys_of(registry.EVERY_KIND)
    keys = ["game", "format", "title", *options]
    text = " ".join(words)
    if _END_IN_PROSE.match(text):
        keys.remove("end")
    if match := _KEY.fullmatch(text):
        name, value = key_name(match[1]), match[3].strip()
        # The game refuses an unknown key, and names the nearest.
        return (name, value) if name in keys or match[2] == "=" or _meant_key(name, value, 0.6) else None
    name, value = key_name(words[0]), " ".join(words[1:])
    if name == "game" and not (value.isdigit() or value in game_names()):
        return None  # a title
    if name in keys:
        return name, value
    if name != "dec" and (meant := _meant_key(name, value, 0.75)):  # December is no deck
        raise OptionError(say("reading.option_or_title", text=quoted(words[0]), meant=meant), line=line)
    for inner, value in re.findall(r"([^\W\d_]{3,40}) ?[:=] ?([\w-]*)", text):
        if key_name(inner) in set(options) - {"end"} or _meant_key(key_name(inner), value, 0.8):
            raise OptionError(say("reading.own_line", text=quoted(inner)), line=line)
    return None


def _meant_key(name: str, value: str, likeness: float) -> str | None:
    """The key that is spelt much like this name and takes a value much like this one."""
    if not name[:2].isalpha():
        return None  # most likely a card
    takers = [
        o.name for kind in registry.EVERY_KIND for o in kind.OPTIONS if value and _takes(o, value.lower())
    ]
    takers += ["game"] * (value in game_names()) + ["format"] * value.isdigit()
    takers += [pile for kind in registry.EVERY_KIND for pile in kind.PILES] * has_card(value)
    return next(iter(get_close_matches(name[:40], takers, 1, likeness)), None)


def _takes(option: Option, value: str) -> bool:
    choices = option.values.split("|")
    if get_close_matches(value[:40], choices + ["on", "off", "true", "false"] * ("yes" in choices), 1, 0.75):
        return True
    try:
        return bool(option.read(value))
    except InputError:
        return False
