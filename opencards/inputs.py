"""Text, lines and JSON records from a file or from standard input."""

import codecs
import json
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from puzzles.errors import NotationError, RecordError

LONGEST_LINE = 1 << 20  # characters; also the most that a position file may hold
_BLOCK = 1 << 16

NumberedLine = tuple[int, str]


def _decoded_blocks(path: str | Path) -> Iterator[str]:
    """Unbuffered, so that what has arrived on a pipe is handled without waiting for more."""
    with open(sys.stdin.fileno() if path == "-" else path, "rb", buffering=0, closefd=path != "-") as stream:
        block = stream.read(_BLOCK)
        encoding = "utf-16" if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        while block:
            yield decoder.decode(block)
            block = stream.read(_BLOCK)
        yield decoder.decode(b"", final=True)


def read_text(path: str | Path) -> str:
    text = ""
    for block in _decoded_blocks(path):
        text += block
        if len(text) > LONGEST_LINE:
            raise NotationError(
                f"{path} is too large for one position: the limit is {LONGEST_LINE:,} characters"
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
        yield [(n, line) for n, line in numbered if line and not line.startswith("#")]
        number += len(lines)
        if len(rest) > LONGEST_LINE:
            raise NotationError(f"a line may have at most {LONGEST_LINE:,} characters", line=number + 1)


def read_records(path: str | Path) -> Iterator[tuple[int, Any]]:
    """Each record of JSON Lines, or of one JSON document or array, with the line that it starts on."""
    lines = chain.from_iterable(line_blocks(path))
    for number, line in lines:
        if line in ("{", "[", "[{") or line.endswith((",", "[", "{")):
            line = _document(number, line, lines)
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
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise RecordError(
            f"not JSON: {error.msg} at column {error.colno}", line=number + error.lineno - 1
        ) from None
    except (RecursionError, ValueError):
        raise RecordError("the JSON is nested too deeply, or has too long a number", line=number) from None
