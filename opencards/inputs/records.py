"""JSON records, however they are laid out: a line each, pretty-printed, run together or in arrays."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from opencards.inputs.text import LARGEST_DOCUMENT, naming, read_lines
from puzzles.errors import RecordError, quoted
from puzzles.language import say
from puzzles.notation.cells import NumberedLine, is_garbled

DEEPEST_JSON = 32
_PADDING = " \t\xa0\u200b\ufeff\x1a\x1e"  # with the marks that joining files leaves at their seams
_STARTS_JSON = re.compile(rf'[{_PADDING}]*(\{{|\[\s*([][{{"#]|$))')
_BETWEEN_RECORDS = re.compile(f"[\n,{_PADDING}]*")
# The next bracket, comment or quote that is never closed, outside of strings.
_NEXT_MARK = re.compile(r'(?:[^][{}"#/]++|"(?:[^"\\]++|\\.)*+"|/(?!/))*+(.|$)')
# A blank line or row, a comment, a Markdown fence or a spreadsheet's hint.
SAYS_NOTHING = re.compile(rf'[{_PADDING},;"]*(?:$|#|//|sep=|```|~~~)')


class Found(NamedTuple):
    line: int
    record: Any  # or a `RecordError`


def read_records(path: str | Path) -> Iterator[Found]:
    """Each record of a file with the line that it starts on."""
    with naming(path):
        for found in records_or_errors(path):
            if isinstance(found.record, RecordError):
                raise found.record
            yield found


def records_or_errors(path: str | Path) -> Iterator[Found]:
    """As `read_records`, but it goes on after a bad record, which comes as its error."""
    with naming(path):
        for item in with_json_read(read_lines(path)):
            if isinstance(item, Found):
                yield item
            elif "code" in re.split("[,;\t]", item[1]):
                raise RecordError(say("inputs.csv_records"), line=item[0])
            elif not SAYS_NOTHING.match(item[1]):
                yield from _records(item[1], item[0])


def with_json_read(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine | Found]:
    """Lines of JSON are gathered until their brackets close, and come as records. Other lines go through."""
    parts: list[str] = []
    first = last = depth = size = 0
    for item in lines:
        number, line = item
        if not number or not (parts or _STARTS_JSON.match(line)):
            yield item
            continue
        if parts and _is_json_line(line) and _is_json_line(parts[0]):  # the line before was cut short
            yield from _records("".join(parts), first)
            parts = []
        if not parts:
            first, last, depth, size = number, number, 0, 0
        if (size := size + number - last + len(line)) > LARGEST_DOCUMENT:
            raise RecordError(say("inputs.large_json", most=LARGEST_DOCUMENT), line=first)
        line, depth = _json_part(line, depth, number)
        parts.append("\n" * (number - last) + line.replace("\xa0", " "))
        last = number
        if depth <= 0:
            yield from _records("".join(parts), first)
            parts = []
    yield from _records("".join(parts), first)


def _is_json_line(line: str) -> bool:
    return line.startswith("{") and '"code"' in line and not line.endswith("[")


def _json_part(line: str, depth: int, number: int) -> tuple[str, int]:
    """The line without its comment, and how many brackets are open after it."""
    for found in _NEXT_MARK.finditer(line):
        if found[1] in ("#", "/"):
            return line[: found.start(1)], depth
        if found[1] == '"':
            return line, 0  # a string cannot go on in the next line
        depth += (found[1] in ("[", "{")) - (found[1] in ("]", "}"))
        if depth > DEEPEST_JSON:
            raise RecordError(say("inputs.deep_json", most=DEEPEST_JSON), line=number)
    return line, depth


def _records(text: str, first: int) -> Iterator[Found]:
    """The records up to the first fault. An array is taken apart, so that each has its own line."""
    line, at, depth = first, 0, 0
    try:
        if is_garbled(text):
            raise RecordError(say("reading.not_text"))
        while (start := _BETWEEN_RECORDS.match(text, at).end()) < len(text) or depth:  # type: ignore[union-attr]
            line += text.count("\n", at, start)
            if step := {"[": 1, "]": -1 if depth else 0}.get(text[start : start + 1]):
                at, depth = start + 1, depth + step
                continue
            record, at = _DECODER.raw_decode(text, start)
            if not depth and not isinstance(record, dict) and text[at:].strip():
                raise json.JSONDecodeError("Extra data", text, at)
            yield Found(line, record)
            line += text.count("\n", start, at)
    except json.JSONDecodeError as error:
        line, cause = first, say("inputs.unclosed")
        if error.pos < len(text.rstrip()):
            line += error.lineno - 1
            cause = say("inputs.at_column", value=error.msg.removesuffix(" at"), colno=error.colno)
        yield Found(line, RecordError(say("inputs.not_json", cause=cause), line=line))
    except (ValueError, RecursionError) as error:
        why = error.cause if isinstance(error, RecordError) else say("reading.deep_json")
        yield Found(line, RecordError(why, line=line))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last of two values, and drop the other in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise RecordError(say("inputs.key_twice", text=quoted(key)))
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
