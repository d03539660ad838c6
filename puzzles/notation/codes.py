"""One-line codes, and what they come wrapped in: quotes, bold type, links to our page and JSON records."""
# ruff: noqa: RUF001  (Russian is meant)

import json
import re
from typing import Any
from urllib.parse import unquote

from puzzles.errors import NotationError, quoted
from puzzles.language import say
from puzzles.notation.draft import Draft, LineNumber
from puzzles.notation.lines import LONGEST_LINE, QUOTES, plain
from puzzles.notation.titles import game_names, is_title, rule_options

# A rank number may have a colon too, but then a space follows.
_START = re.compile(r"""[\s"'`]*(?:\d\d+\s*:|\d:(?=\S)|(?P<name>[^\W\d][\w-]*):)""")
_TIME = re.compile(r"""[\s"'`]*([01]?\d|2[0-4]):[0-5]\d(?![RYGBКЖЗС])""", re.IGNORECASE)
_FIELD_END = re.compile("[,;\t]")
_LINK = re.compile(r"(?:#|%23)(?:/|%2F)?(play|editor|daily|puzzle|table)(?:/|%2F)([^\s?&<>()\[\]]*)", re.I)
_BULLET = re.compile(r"^(?:[-*>\u2022]\s+)+")
_WRAPPED = re.compile(r"(\*{1,3}|_{1,3})(.+)\1[.!?]?|[<(\[](.+)[>)\]][.!?]?")
_STOP_AFTER_QUOTE = re.compile(f"(?<={QUOTES.pattern})[.!?]$")
_NOT_JSON = re.compile(r"^[ \t]*(?:```|#|//).*", re.MULTILINE)  # fences and comments
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"\w+:')


def is_code(text: str) -> bool:
    """Whether it starts as a code does. A time does not, nor does a title such as "25: Christmas"."""
    start = _START.match(text)
    if not start or (start["name"] and start["name"].lower() not in game_names()) or _TIME.match(text):
        return False
    return not (text.startswith(" ", start.end()) and is_title(text))


def is_link(text: str) -> bool:
    return _LINK.search(text) is not None


def bare_code(text: str) -> str:
    """What is left of a line once it is unwrapped, which may be a code."""
    if is_link(text) and len(codes := {_linked(text, link) for link in _LINK.finditer(text)}) == 1:
        return codes.pop()
    text = _BULLET.sub("", text.strip())
    text = QUOTES.sub("", _STOP_AFTER_QUOTE.sub("", text)).replace("\\/", "/").strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = (wrapped[2] or wrapped[3]).strip()
    return text


def _linked(text: str, link: re.Match[str]) -> str:
    # Stars after a link close those before it, and a quote ends it.
    code = QUOTES.split(link[2])[0].rstrip("!," + "*" * ("*" in text[: link.start()]))
    return plain(unquote(unquote(code))) if link[1].lower() in ("play", "editor") else ""


def beside_link(text: str) -> str:
    """The words on a link's line, with any query that follows its code."""
    return re.sub(rf"(?<![^\s\[\]])[^\s\[\]]*?{_LINK.pattern}", " ", text, flags=re.IGNORECASE).strip()


def read_code(code: str, line: LineNumber, draft: Draft) -> Draft:
    """Adds the rows and the keys of a code to the draft."""
    if not is_code(code):
        raise NotationError(say("reading.no_code", text=quoted(code)), line=line)
    if len(code) > LONGEST_LINE:
        raise NotationError(say("reading.long_code", most=LONGEST_LINE), line=line)
    # A spreadsheet quotes a code that has commas, or splits it into cells and pads the row.
    game, _, rest = code.replace('"', "").strip().strip("'`").partition(":")
    grid, *fields = _FIELD_END.split(rest)
    draft.rows = [(row, line) for row in grid.split("/")]
    draft.add_key("game", game.lower(), line)
    for text in filter(str.strip, fields):
        name, equals, value = text.partition("=")
        if not equals:
            raise NotationError(say("reading.name_value", text=quoted(text)), line=line)
        draft.add_key(name, value, line)
    return draft


def is_json(text: str) -> bool:
    return _JSON_START.match(_json_part(text)) is not None


def _json_part(text: str) -> str:
    return _NOT_JSON.sub("", plain(text))


def read_record(text: str) -> Draft:
    """The code of the one JSON record in the text. Rules named beside it are held to it as a title is."""
    text = _json_part(text)
    record, line = _only_record(text)
    record = record if isinstance(record, dict) else {"code": record}
    if not isinstance(code := record.get("code"), str):
        raise NotationError(say("reading.json_without_code"), line=line)
    draft = read_code(bare_code(code), line, Draft())
    names = {"game", *(option.name for option in rule_options())}
    for holder in (record, record.get("options"), record.get("rules")):
        for name, value in holder.items() if isinstance(holder, dict) else ():
            if name in names and isinstance(value, str | int):
                draft.titles.append(
                    (f"{name}: {('no', 'yes')[value] if type(value) is bool else value}", line)
                )
    return draft


def _only_record(text: str) -> tuple[Any, int]:
    start = len(text) - len(text.lstrip())
    line = text.count("\n", 0, start) + 1
    try:
        data, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise NotationError(
            say("reading.not_json", msg=error.msg, colno=error.colno), line=error.lineno
        ) from None
    except (RecursionError, ValueError):
        raise NotationError(say("reading.deep_json"), line=line) from None
    records = data if isinstance(data, list) else [data]
    if (rest := text[end:].lstrip()) or len(records) > 1:
        raise NotationError(
            say("reading.many_records"),
            line=text.count("\n", 0, len(text) - len(rest)) + 1 if rest else line,
        )
    return records[0], line
