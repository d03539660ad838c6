"""Text, lines and JSON records from a file or from standard input."""

import json
import re
from collections.abc import Iterator
from functools import partial
from io import FileIO
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from opencards.decoding import decoded
from puzzles.errors import NotationError, RecordError
from puzzles.notation import is_code

LONGEST_LINE = 1 << 20  # characters; also the most that a position file may hold
DEEPEST_JSON = 32
_BLOCK = 1 << 16
# A whole quoted field, or a bare one; then the options that a spreadsheet has split off into further cells.
_CODE = re.compile(
    r'(?:"(?P<quoted>\d\d?:[^" ]+)"|[,;\t] *(?P<bare>\d\d?:[^,;\t" ]*[^,;\t" \d][^,;\t" ]*))'
    r'(?P<options>(?: *[,;\t] *"?\w+ *=[^,;\t]*)*)'
)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')

NumberedLine = tuple[int, str]


def name_of(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def _decoded_blocks(path: str | Path) -> Iterator[str]:
    """Unbuffered, so that what has arrived on a pipe is handled without waiting for more."""
    piped = path == "-"
    with FileIO(0 if piped else path, closefd=not piped) as stream:
        yield from decoded(iter(partial(stream.read, _BLOCK), b""))


def read_text(path: str | Path) -> str:
    text = ""
    for block in _decoded_blocks(path):
        text += block
        if len(text) > LONGEST_LINE:
            raise NotationError(
                f"this is too large for one position: the limit is {LONGEST_LINE:,} characters"
            )
    return text


def line_blocks(path: str | Path) -> Iterator[list[NumberedLine]]:
    """The lines that are not blank or comments, in lists of as many as have arrived."""
    number, rest, after_return = 0, "", False
    for block in chain(_decoded_blocks(path), ["\n"]):
        text = block.removeprefix("\n") if after_return else block
        after_return = block.endswith("\r")
        *lines, rest = (rest + text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        numbered = enumerate(map(str.strip, lines), number + 1)
        yield [
            (n, line)
            for n, line in numbered
            if line.strip(',;"') and not line.startswith(("#", '"#', "sep=", "```"))
        ]
        number += len(lines)
        if len(rest) > LONGEST_LINE:
            raise NotationError(f"a line may have at most {LONGEST_LINE:,} characters", line=number + 1)


def code_blocks(path: str | Path) -> Iterator[list[NumberedLine]]:
    """As `line_blocks`, with the code alone where a line is a JSON record or a spreadsheet's row."""
    at_start = True
    for lines in line_blocks(path):
        if at_start and lines:
            at_start = False
            if "code" in re.split(r'[\s",;]+', lines[0][1].lower()) and not _CODE.search(lines[0][1]):
                lines = lines[1:]  # the heading of a column
        yield [
            (number, line.partition("#")[0] if is_code(line) else _code_in(line)) for number, line in lines
        ]


def _code_in(line: str) -> str:
    """The line itself if it holds none, for the error to quote."""
    found = _CODE.search(line)
    return (found["quoted"] or found["bare"]) + found["options"] if found else line


def read_records(path: str | Path) -> Iterator[tuple[int, Any]]:
    """Each record of JSON Lines, or of one JSON document or array, with the line that it starts on."""
    lines = chain.from_iterable(line_blocks(path))
    for number, line in lines:
        if line in ("{", "[", "[{") or line.endswith((",", "[", "{")):
            line = _document(number, line, lines)
        if "code" in re.split("[,;]", line):
            raise RecordError("this is a CSV file, and only the .jsonl form holds records", line=number)
        data = _loads(line, number)
        for record in data if isinstance(data, list) else [data]:
            yield number, record


def _document(number: int, first: str, lines: Iterator[NumberedLine]) -> str:
    """JSON that is spread over many lines, with its blank lines kept so that errors name the right one."""
    parts, size, last = [first], 0, number
    for each, line in lines:
        parts.append("\n" * (each - last) + line)
        size, last = size + len(line), each
        if size > 16 * LONGEST_LINE:
            raise RecordError("this JSON is too large for one document: write a record a line", line=number)
    return "".join(parts)


def _loads(text: str, number: int) -> Any:
    brackets = re.findall(r"[][{}]", _JSON_STRING.sub("", text))
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > DEEPEST_JSON:
        raise RecordError(f"JSON may be nested at most {DEEPEST_JSON} deep", line=number)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise RecordError(
            f"not JSON: {error.msg} at column {error.colno}", line=number + error.lineno - 1
        ) from None
    except ValueError:
        raise RecordError("the JSON has too long a number", line=number) from None
