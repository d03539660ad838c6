"""The code in a table's row or a JSON record, with the options that stand beside it.

A field is a name, which may be empty, and a text. Whatever may be a part of the position is taken or refused.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from puzzles.errors import InputError, NotationError, OptionError, quoted
from puzzles.games import registry
from puzzles.language import say
from puzzles.notation import holds_code
from puzzles.notation.codes import bare_code
from puzzles.notation.draft import key_name
from puzzles.notation.lines import plain

Field = tuple[str, str]

SETTINGS_COLUMNS = ("options", "rules")
_CARD = "[1-8]0?[RYGB\u041a\u0416\u0417\u0421\u2660-\u2667]"
_CARDS = re.compile(rf"(?:[./ +]|[sn]?x?{_CARD}|xx)+", re.IGNORECASE)
_LIKE_A_CODE = re.compile(rf"\d ?: ?[./]*[sn]?x?(?:{_CARD}|xx)|(?:{_CARD}[ ./]*){{2}}", re.IGNORECASE)
_SCORE = re.compile(r"\d+ ?: ?\d+\b")
_NUMBER = re.compile(r"[\d.,e+-]+")
_SETTING = re.compile(r"([^\W\d_][\w-]*) *([:=]) *(.*?) *(?=[,;]|\s[\w-]+ *[:=]|$)")
_YES_OR_NO = {"true": "yes", "false": "no", "истина": "yes", "ложь": "no", "да": "yes", "нет": "no"}
# In our own records: where `players` and `turn` are no options, and where cards and rules are only spoken of.
_OUR_PARTS = ("players", "move", "moves", "best_moves", "witness")
_OUR_PROSE = ("reason", "solution")
_NO_VALUE = ("", "-", "\u2013", "\u2014", "n/a", "na", "nan", "null", "default")
_NO_RULES = (*_NO_VALUE, "none", "standard", "default rules")


@lru_cache(maxsize=256)
def field_name(text: str) -> str:
    return key_name(text.strip(" #*`'\":-"))


def is_position(text: str) -> bool:
    if (":" not in text and "%" not in text) or (_SCORE.match(text) and not has_cards(text)):
        return False
    return holds_code(text)


def has_cards(text: str) -> bool:
    """Whether a text may be a damaged code, and so is no title or note."""
    return _LIKE_A_CODE.search(text) is not None


@lru_cache(maxsize=1)
def _choices_of(kinds: tuple[Any, ...]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {key: set() for key in registry.keys_of(kinds)}
    for option in (option for kind in kinds for option in kind.OPTIONS if "|" in option.values):
        found[option.name] |= {value for value in option.values.split("|") if not value.isdigit()}
    return found


def option_choices() -> dict[str, set[str]]:
    """Every option and pile, with the words that it can be set to."""
    return _choices_of(tuple(registry.EVERY_KIND))


def names_rule(text: str) -> bool:
    """Whether a title or a note sets an option, as "removal: forced" or "Forced removal" does."""
    words, choices = set(re.findall(r"[\w-]+", text.lower())), option_choices()
    return any(choices[name] & words for name in words & choices.keys()) or any(
        key_name(name) in choices and (sign == "=" or value.isdigit() or _CARDS.fullmatch(value))
        for name, sign, value in _SETTING.findall(text)
    )


def code_in_fields(fields: Sequence[Field]) -> str | InputError:
    """The one code among the fields, followed by the options that the others give; or why there is none."""
    try:
        return _code_with_options(fields)
    except InputError as error:
        return error


def _code_with_options(fields: Sequence[Field]) -> str:
    filled = [text for _, text in fields if text]
    codes = set(filter(is_position, filled)) or {text for name, text in fields if text and name == "code"}
    if not codes and len(filled) == 1 and has_cards(filled[0]):
        return filled[0]  # for the reader of positions to read or refuse
    if len(codes) > 1:
        raise NotationError(say("inputs.many_codes", count=len(codes)))
    if not codes:
        raise NotationError(say("reading.no_code", text=quoted(", ".join(filled))))
    code = codes.pop()
    names = {name for name, text in fields if text == code}
    if names.isdisjoint(("", "code")) and ("code", "") in fields:
        raise NotationError(say("inputs.code_missing", text=quoted(names.pop())))
    stated = {(key_name(name), value.lower()) for name, _, value in _SETTING.findall(code)}
    beside = (each for name, text in fields if text not in ("", code) for each in _settings_in(name, text))
    added = dict.fromkeys(f"{name}={value}" for name, value in beside if (name, value.lower()) not in stated)
    # A comment in the code's own field would hide the options.
    return ",".join([bare_code(code).partition("#")[0], *added]) if added else code


@lru_cache(maxsize=256)
def _settings_in(name: str, text: str) -> list[Field]:
    choices, word = option_choices(), text.lower()
    if name in _OUR_PROSE or (name not in choices and _NUMBER.fullmatch(text)):
        return []
    settings = [(key_name(key), value) for key, _, value in _SETTING.findall(text)]
    is_all_settings = not _SETTING.sub("", text).strip(",; ")
    if is_all_settings and any(key in choices or ("=" in text and _option_like(key)) for key, _ in settings):
        return settings
    value = _YES_OR_NO.get(word, text.removesuffix(".0"))
    if name in choices:
        return [] if word in _NO_VALUE else [(name, value)]
    if (near := _option_like(name)) and (value.lower() in choices[near] or _CARDS.fullmatch(text)):
        raise OptionError(say("inputs.unknown_option", text=quoted(name), near=near))
    if name in SETTINGS_COLUMNS and word not in _NO_RULES:
        raise OptionError(say("inputs.no_option", text=quoted(text)))
    if names_rule(text) or _is_rule_word(name, word):
        raise OptionError(say("inputs.maybe_option", text=quoted(text)))
    if ":" in text and has_cards(text):
        raise NotationError(say("inputs.maybe_code", text=quoted(text)))
    return []


@lru_cache(maxsize=256)
def _option_like(name: str) -> str | None:
    """The option that a name is, contains or is a slip for."""
    choices = option_choices()
    inside = [word for word in re.split(r"[\W_]+", name) if choices.get(word)]
    return next(iter(inside or get_close_matches(name[:40], choices, 1, 0.8)), None)


def _is_rule_word(name: str, word: str) -> bool:
    """Such as "forced", in a column that does not say of what."""
    choices = option_choices()
    if name in ("rule", "option", "variant", "mode", "") and word not in ("yes", "no", "none", "all"):
        return bool(choices.get(word)) or any(word in values for values in choices.values())
    return False


def continues_code(text: str) -> bool:
    """Whether a cell after a code is a piece of it that a spreadsheet split off at a comma."""
    return bool(re.match(r"[\w-]+ *=|/", text) or _CARDS.fullmatch(text))


def codes_in_record(record: Any, around: Sequence[Field] = ()) -> Iterator[str | InputError]:
    """Its own, and those of the records that it wraps, whose options it may set."""
    if isinstance(record, list) and record:
        for each in record:
            yield from codes_in_record(each, around)
        return
    record = record if isinstance(record, dict) else {"": str(record)}
    own = list(_fields_of(record))
    inner = [value for key, value in record.items() if key not in _OUR_PARTS and _holds_records(value)]
    if not inner or any(name == "code" or is_position(text) for name, text in own):
        yield code_in_fields([*around, *own])
        own = [(name, text) for name, text in own if not is_position(text)]
    for value in inner:
        yield from codes_in_record(value, [*around, *own])


def _holds_records(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(is_position(plain(item)) if isinstance(item, str) else _holds_records(item) for item in items)


def _fields_of(record: dict[str, Any]) -> Iterator[Field]:
    for key, value in record.items():
        name = field_name(plain(key))
        if not isinstance(value, dict | list):
            yield name, "" if value is None else plain(str(value)).strip()
        elif name in _OUR_PARTS or _holds_records(value):
            continue
        elif isinstance(value, dict):
            yield from _fields_of(value)
        elif name in (*option_choices(), *SETTINGS_COLUMNS):
            yield name, " ".join(map(str, value))
