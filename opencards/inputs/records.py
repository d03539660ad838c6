"""JSON records, however they are laid out: a line each, pretty-printed, run together or in arrays."""

import json
import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import Any

from opencards.inputs.lines import LARGEST_DOCUMENT, PADDING, line_blocks, naming, says_nothing
from puzzles.errors import RecordError, quoted
from puzzles.language import say

DEEPEST_JSON = 32
# Up to the next bracket, comment or quote that is never closed, outside of strings.
_TO_MARK = re.compile(r'(?:[^][{}"#/]++|"(?:[^"\\]++|\\.)*+"|/(?!/))*+(.|$)')
_SPACE = re.compile(f"[\n{PADDING}]*")
_BETWEEN_RECORDS = re.compile(f"[\n,\x1e{PADDING}]*")

Found = tuple[int, Any]  # the line on which a record starts; and the record, or a `RecordError`


def read_records(path: str | Path) -> Iterator[Found]:
    """Each record of a file with the line that it starts on."""
    with naming(path):
        for number, record in _found_in(path):
            if isinstance(record, RecordError):
                raise record
            yield number, record


def _found_in(path: str | Path) -> Iterator[Found]:
    reader = JsonReader()
    for number, line in chain.from_iterable(line_blocks(path)):
        if reader.is_open or not says_nothing(line):
            if not reader.is_open and "code" in re.split("[,;\t]", line):
                raise RecordError(say("inputs.csv_records"), line=number)
            yield from reader.read(number, line)
    yield from reader.finish()


class JsonReader:
    """Gathers lines into a document until its brackets close, so a pipe's records come as they arrive."""

    def __init__(self) -> None:
        self._text = StringIO()
        self._first = self._last = self._depth = self._size = 0
        self._opened_by_code = False

    @property
    def is_open(self) -> bool:
        return self._first > 0

    def read(self, number: int, line: str) -> Iterator[Found]:
        if self._opened_by_code and line.startswith("{") and '"code"' in line:
            yield from self.finish()  # a line of JSON Lines was cut, and this is the next
        if not self.is_open:
            self._first = self._last = number
            self._opened_by_code = line.startswith("{") and '"code"' in line and not line.endswith("[")
        newlines, self._last = number - self._last, number
        self._size += newlines + len(line)
        if self._size > LARGEST_DOCUMENT:
            raise RecordError(
                say("inputs.large_json", most=LARGEST_DOCUMENT),
                line=self._first,
            )
        self._text.write("\n" * newlines + line[: self._follow_brackets(line)].replace("\xa0", " "))
        if self._depth <= 0:
            yield from self.finish()

    def _follow_brackets(self, line: str) -> int:
        """Returns where the line's JSON ends."""
        for found in _TO_MARK.finditer(line):
            match found[1]:
                case "#" | "/":
                    return found.start(1)
                case "[" | "{":
                    self._depth += 1
                case "]" | "}":
                    self._depth -= 1
                case '"':
                    self._depth = 0  # a string cannot go on in the next line
                    break
            if self._depth > DEEPEST_JSON:
                raise RecordError(say("inputs.deep_json", most=DEEPEST_JSON), line=self._last)
        return len(line)

    def finish(self) -> Iterator[Found]:
        """The records that were gathered, up to the first fault."""
        text, line, counted = self._text.getvalue(), self._first, 0
        self._text = StringIO()
        self._first = self._depth = self._size = 0
        self._opened_by_code = False
        first = line
        cause: str
        try:
            for start, record in _values(text):
                line, counted = line + text.count("\n", counted, start), start
                yield line, record
        except json.JSONDecodeError as error:
            if error.pos < len(text.rstrip()):
                line, cause = (
                    first + error.lineno - 1,
                    say("inputs.at_column", value=error.msg.removesuffix(" at"), colno=error.colno),
                )
            else:
                line, cause = first, say("inputs.unclosed")
            yield line, RecordError(say("inputs.not_json", cause=cause), line=line)
        except ValueError as error:
            cause = error.cause if isinstance(error, RecordError) else say("inputs.long_number")
            yield line, RecordError(cause, line=line)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last of two values, and drop the other in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise RecordError(say("inputs.key_twice", text=quoted(key)))
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each with its place. An array is taken apart, so that only one of its records is in memory."""
    at = depth = 0
    while (at := _past(_BETWEEN_RECORDS, text, at)) < len(text) or depth:
        if step := {"[": 1, "]": -1 if depth else 0}.get(text[at : at + 1]):
            at, depth = at + 1, depth + step
            continue
        record, end = _DECODER.raw_decode(text, at)
        if not depth and not isinstance(record, dict) and _past(_SPACE, text, end) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
        yield at, record
        at = end


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
