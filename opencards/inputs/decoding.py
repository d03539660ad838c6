"""From a file's bytes to text, whatever saved it. Files that were joined may differ in their encoding."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from opencards.inputs.workbooks import workbook_text
from puzzles.errors import NotationError
from puzzles.language import say

_WORKBOOK_START = b"PK\x03\x04"
_OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"
_LONGEST_WAIT = 1 << 17  # bytes of one line; more is decoded without waiting for its end

_NARROW = "utf-8"  # or Windows-1251
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_MARKS = {"\ufeff".encode(encoding): encoding for encoding in (*_WIDE, _NARROW)}
_MARK = re.compile(b"|".join(_MARKS))
# In UTF-16 every second byte of Latin text is 0, and of Russian text 4.
_HIGH_BYTE = re.compile(b"[\0\4]")
_UNMARKED = re.compile(b"(?P<little>(?:[^\0][\0\4]){2})|(?:[\0\4][^\0]){2}")
_NARROW_LINE = re.compile(b"[\r\n]*[\t -\xff]{4,}+[\r\n]++(?!\0)|[\r\n]*[\t -~]{6}")
_LINE = re.compile(b"[^\r\n]*[\r\n]")
_WIDE_LINES = {
    encoding: re.compile(b"(?:.{%d})*?(?:%s|%s)" % (len(ends[0]), *ends), re.DOTALL)
    for encoding in _WIDE
    for ends in [("\n".encode(encoding), "\r".encode(encoding))]
}
_RUSSIAN_MISREAD = re.compile("[\u0180-\u02ff\u0460-\u047f]")  # a suit's letter and a mark, taken for UTF-8


def decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """UTF-8, UTF-16 or Windows-1251, told apart line by line; or a workbook."""
    start = b""
    for block in blocks:
        if len(start := start + block) >= len(_WORKBOOK_START):
            break
    if start.startswith(_OLD_WORKBOOK_START):
        raise NotationError(say("inputs.old_workbook"))
    if start.startswith(_WORKBOOK_START):
        yield workbook_text(start, blocks)
        return
    encoding, rest = _first_encoding(start), b""
    for block in chain([start], blocks, [b""]):
        data, at, parts = rest + block, 0, []
        while at < len(data):
            encoding = _encoding_at(data, at, encoding)
            end = _end_of_lines(data, at, encoding) or _end_of_part(data, at, encoding, is_last=not block)
            if end == at:
                break
            parts.append(_text(data[at:end], encoding).removeprefix("\ufeff"))
            at = end
        rest = data[at:]
        yield "".join(parts)


def _first_encoding(start: bytes) -> str:
    even, odd = start[0:64:2].count(0), start[1:64:2].count(0)
    if 8 * max(even, odd) > len(start[:64]):
        return "utf-16-le" if odd > even else "utf-16-be"
    return _NARROW


def _encoding_at(data: bytes, at: int, before: str) -> str:
    if mark := _MARK.match(data, at):
        return _MARKS[mark[0]]
    if before == _NARROW and (wide := _UNMARKED.match(data, at)):
        return "utf-16-le" if wide["little"] else "utf-16-be"
    return _NARROW if _NARROW_LINE.match(data, at) else before


def _end_of_lines(data: bytes, at: int, encoding: str) -> int:
    """Where some whole lines in this encoding end, or 0."""
    if encoding == _NARROW:
        stop = wide.start() if (wide := _HIGH_BYTE.search(data, at)) else len(data)
        if end := max(data.rfind(b"\n", at, stop), data.rfind(b"\r", at, stop)) + 1:
            return end
        if (mark := data.find(codecs.BOM_UTF16_LE, at, stop)) > at and wide:
            return mark  # the first file did not end its last line
    line = _WIDE_LINES.get(encoding, _LINE).match(data, at)
    return line.end() if line else 0


def _end_of_part(data: bytes, at: int, encoding: str, is_last: bool) -> int:
    """Of a line with no end in sight."""
    if is_last:
        return len(data)
    if len(data) - at < _LONGEST_WAIT:
        return at
    if encoding == _NARROW:
        return data.rfind(b",", at) + 1 or len(data)  # not inside a character
    return at + _LONGEST_WAIT


def _text(data: bytes, encoding: str) -> str:
    if encoding != _NARROW:
        return data.decode(encoding, "replace")
    with suppress(UnicodeError):
        return data.decode()
    return "".join(map(_narrow_line, data.splitlines(keepends=True)))


def _narrow_line(line: bytes) -> str:
    with suppress(UnicodeError):
        if not _RUSSIAN_MISREAD.search(text := line.decode()):
            return text
    return line.removeprefix(codecs.BOM_UTF8).decode("cp1251", "replace")
