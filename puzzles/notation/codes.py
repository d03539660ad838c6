"""One-line codes, and what they come in: quotes, links to our page, rows of tables and JSON records."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from puzzles.errors import InputError, NotationError, OptionError, quoted
from puzzles.games import registry
from puzzles.language import say
from puzzles.notation.cards import has_card, has_words
from puzzles.notation.cells import QUOTES, plain
from puzzles.notation.keys import game_names, key_name, rules_in, takes

Field = tuple[str, str]  # the name of a column or a key, which may be empty, and its text

# A code as we print it. It needs no cleaning, so batches take it the quick way.
PLAIN_CODE = re.compile(r"[0-9a-z]+:[\d./]*+[RYGBxsn][\w./+]*+(?:,[a-z][\w-]*+=[\w.+-]*+)*+", re.ASCII)
LINK = re.compile(r"(?:#|%23)(?:/|%2F)?(play|editor|daily|puzzle|table)(?:/|%2F)([^\s?&<>()\[\]]*)", re.I)
# Part of a code that is too damaged to be read, and so must not pass for a title or a note.
BROKEN_CODE = re.compile(r"\d ?: ?[./]*[sn]?x?(?:[1-8]0?[RYGBКЖЗС♠-♧]|xx)|(?:[1-8]0?[RYGB][ ./]*){2}", re.I)

_START = re.compile(r"(?:\d\d+\s*:|\d:(?=\S)|(?P<name>[^\W\d][\w-]*):)")  # "3: " is a rank's number
_TIME_OR_SCORE = re.compile(r"\d+ ?: ?\d+(?![\dRYGBКЖЗС])(?:$|[ :,;\t]|[ap]m)", re.IGNORECASE)
_WRAPPED = re.compile(r"(\*{1,3}|_{1,3})(.+)\1[.!?]?|[<(\[](.+)[>)\]][.!?]?")
_SETTING = re.compile(r"([^\W\d_][\w-]*) *([:=]) *(.*?) *(?=[,;]|\s[\w-]+ *[:=]|$)")
_YES_OR_NO = {"true": "yes", "false": "no", "истина": "yes", "ложь": "no", "да": "yes", "нет": "no"}
_NO_VALUE = ("", "-", "\u2013", "\u2014", "n/a", "na", "nan", "null", "default")
_RULE_COLUMNS = ("options", "rules", "rule", "option", "variant", "mode")
# In our own records these keys hold moves, in which `turn` or `players` is no option.
_OUR_PARTS = ("players", "move", "moves", "best_moves", "witness")
_OUR_PROSE = ("reason", "solution")  # these only speak of cards and rules


def is_code(text: str) -> bool:
    """Whether it starts as a code does. A time does not, nor does a title such as "25: Christmas"."""
    start = _START.match(text)
    if not start or (start["name"] and start["name"].lower() not in game_names()):
        return False
    rest = text[start.end() :]
    is_prose = _TIME_OR_SCORE.match(text) or (rest.startswith(" ") and has_words(rest))
    return not is_prose or has_card(rest.partition(",")[0])


def holds_code(text: str) -> bool:
    """Whether a line or a table's cell is a code or a link to one."""
    if ":" not in text and "%" not in text and text.isascii():
        return False
    return bool(PLAIN_CODE.fullmatch(text) and text[0].isdigit()) or is_code(bare_code(plain(text)))


def bare_code(text: str) -> str:
    """What is left of a line once it is unwrapped, which may be a code."""
    if PLAIN_CODE.fullmatch(text):
        return text
    if len(codes := {_linked(text, link) for link in LINK.finditer(text)}) == 1:
        return codes.pop()
    text = re.sub(rf"^(?:[-*\u2022]\s+)+|(?<={QUOTES.pattern})[.!?]$", "", text.strip())
    text = QUOTES.sub("", text).replace("\\/", "/").strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = (wrapped[2] or wrapped[3]).strip()
    return text


def _linked(text: str, link: re.Match[str]) -> str:
    # Stars after a link close those before it, and a quote ends it.
    code = QUOTES.split(link[2])[0].rstrip("!," + "*" * ("*" in text[: link.start()]))
    return plain(unquote(unquote(code))) if link[1].lower() in ("play", "editor") else ""


@lru_cache(maxsize=256)
def field_name(text: str) -> str:
    return key_name(plain(text).strip(" #*`'\":-"))


@lru_cache(maxsize=1)
def _choices_of(kinds: tuple[Any, ...]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {key: set() for key in registry.keys_of(kinds)}
    for option in (option for kind in kinds for option in kind.OPTIONS if "|" in option.values):
        found[option.name] |= {value for value in option.values.split("|") if not value.isdigit()}
    return found


def option_choices() -> dict[str, set[str]]:
    """Every option and pile, with the words that it can be set to."""
    return _choices_of(tuple(registry.EVERY_KIND))


def code_in_fields(fields: Sequence[Field]) -> str | InputError:
    """The one code among the fields, followed by the options that the others set; or why there is none."""
    filled = [field for field in fields if field[1]]
    codes = {text for _, text in filled if holds_code(text)}
    codes = codes or {text for name, text in filled if name == "code"}
    if not codes and len(filled) == 1 and BROKEN_CODE.search(filled[0][1]):
        return filled[0][1]  # for the reader of positions to read or refuse
    if len(codes) > 1:
        return NotationError(say("inputs.many_codes", count=len(codes)))
    if not codes:
        return NotationError(say("reading.no_code", text=quoted(", ".join(text for _, text in filled))))
    code = codes.pop()
    if ("code", "") in fields and (name := next(name for name, text in filled if text == code)):
        return NotationError(say("inputs.code_missing", text=quoted(name)))
    return with_settings(code, filled)


def with_settings(code: str, fields: Iterable[Field]) -> str | InputError:
    try:
        added = [each for name, text in fields if text and text != code for each in _settings_in(name, text)]
    except InputError as error:
        return error
    if not added:
        return code
    code = bare_code(code).partition("#")[0]  # a comment would hide the options
    stated = code.lower().split(",")
    return ",".join([code, *dict.fromkeys(each for each in added if each.lower() not in stated)])


@lru_cache(maxsize=1024)
def _settings_in(name: str, text: str) -> list[str]:
    """Each name=value that a field sets. A note sets none, and is refused if it looks as if it should."""
    choices, word = option_choices(), text.lower()
    if name in _OUR_PROSE or (name not in choices and not word.strip("0123456789.,-/ ")):
        return []
    if "=" in text or ":" in text:
        settings = [(key_name(key), sign, value) for key, sign, value in _SETTING.findall(text)]
        if any(_option_like(key) and (sign == "=" or takes(key, value)) for key, sign, value in settings):
            if _SETTING.sub("", text).strip(",; "):
                raise OptionError(say("inputs.maybe_option", text=quoted(text)))
            return [f"{key}={value}" for key, _, value in settings]
        if ":" in text and BROKEN_CODE.search(text):
            raise NotationError(say("inputs.maybe_code", text=quoted(text)))
    value = _YES_OR_NO.get(word, text.removesuffix(".0"))
    if name in choices:
        return [] if word in _NO_VALUE else [f"{name}={value.replace(',', ' ')}"]
    if (near := _option_like(name)) and takes(near, value) and not value.isdigit():
        raise OptionError(say("inputs.unknown_option", text=quoted(name), near=near))
    if value.lower() == "yes" and any(rules_in(name)):
        raise OptionError(say("inputs.maybe_option", text=quoted(name)))
    words = set(re.findall(r"[\w-]+", word))
    is_rule = any(choices[key] & words for key in words & choices.keys())
    if name in ("", *_RULE_COLUMNS) and word not in (*_NO_VALUE, "yes", "no", "none", "all", "standard"):
        is_lone_rule = any(word in {key, *values} for key, values in choices.items() if values)
        is_rule |= is_lone_rule or name in ("options", "rules")
    if is_rule:
        raise OptionError(say("inputs.maybe_option", text=quoted(text)))
    return []


@lru_cache(maxsize=256)
def _option_like(name: str) -> str | None:
    """The option that a name is, contains or is a typo of."""
    choices = option_choices()
    inside = [word for word in re.split(r"[\W_]+", name) if choices.get(word)]
    return next(iter(inside or get_close_matches(name[:40], choices, 1, 0.8)), None)


def codes_in_record(record: Any, around: Sequence[Field] = ()) -> Iterator[str | InputError]:
    """The code of a JSON record, and those of the records that it wraps, whose options it may set."""
    if isinstance(record, list) and record:
        for each in record:
            yield from codes_in_record(each, around)
        return
    record = record if isinstance(record, dict) else {"": str(record)}
    own = list(_fields_of(record))
    inner = [value for key, value in record.items() if key not in _OUR_PARTS and _holds_records(value)]
    if not inner or any(name == "code" or holds_code(text) for name, text in own):
        has_code = any(name in ("", "code") or holds_code(text) for name, text in own)
        yield code_in_fields([*around, *own]) if has_code else NotationError(say("reading.json_without_code"))
        own = [(name, text) for name, text in own if not holds_code(text)]
    for value in inner:
        yield from codes_in_record(value, [*around, *own])


def _holds_records(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(holds_code(item) if isinstance(item, str) else _holds_records(item) for item in items)


def _fields_of(record: dict[str, Any]) -> Iterator[Field]:
    for key, value in record.items():
        name = field_name(key)
        if not isinstance(value, dict | list):
            yield name, "" if value is None else plain(str(value)).strip()
        elif name in _OUR_PARTS or _holds_records(value):
            continue
        elif isinstance(value, dict):
            yield from _fields_of(value)
        elif name in (*option_choices(), *_RULE_COLUMNS):
            yield name, " ".join(map(str, value))
