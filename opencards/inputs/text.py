"""From the bytes of a file, a workbook or standard input to text, whole or as its lines arrive."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from puzzles.errors import InputError, NotationError
from puzzles.language import say
from puzzles.notation.cards import has_card
from puzzles.notation.cells import MOST_LINES, NumberedLine
from puzzles.notation.keys import rules_in

LONGEST_TEXT = 1 << 20  # characters of a position file, or of one line of a batch
LARGEST_DOCUMENT = 16 << 20  # characters of one JSON document, or bytes of a workbook
PAUSE = (0, "")  # stands among the lines where no more have arrived yet

_BLOCK = 1 << 18
_MOST_COLUMNS = 100
# What charset-normalizer may choose from, and how much it samples. Cards look like noise to it: offered all
# five at once, it misjudged one short file in forty. So UTF-16 with no mark is offered only where there is a
# zero byte, and elsewhere a sample of one character makes it take UTF-8 whenever that is valid.
_NARROW = ["utf_8", "utf_16", "cp1251"], 1
_WIDE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"], 16
_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def name_of(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


@contextmanager
def naming(path: str | Path, line: int | None = None) -> Iterator[None]:
    """Make the errors of a block name the file, and the line if they have none."""
    try:
        yield
    except InputError as error:
        error.source, error.line = name_of(path), error.line or line
        raise


def read_text(path: str | Path, most: float = LONGEST_TEXT) -> str:
    text = ""
    for block in _text_blocks(path):
        if len(text := text + block) > most:
            raise NotationError(say("inputs.large_position", most=most))
    return text


def read_lines(path: str | Path) -> Iterator[NumberedLine]:
    """The lines that are not empty, with a `PAUSE` before each wait for more."""
    number, rest = 0, ""
    for block in chain(_text_blocks(path), ["\n"]):
        *lines, rest = (rest + block).split("\n")
        yield from (line for line in enumerate(lines, number + 1) if line[1])
        number += len(lines)
        if len(rest) > (most := LARGEST_DOCUMENT if rest.lstrip()[:1] in "[{" else LONGEST_TEXT):
            raise NotationError(say("reading.long_line", most=most), line=number + 1)
        yield PAUSE


def _text_blocks(path: str | Path) -> Iterator[str]:
    """Unbuffered, so that what has arrived on a pipe is handled at once. Every line ends in "\\n"."""
    with io.FileIO(0 if path == "-" else path, closefd=path != "-") as stream:
        blocks = iter(partial(stream.read, _BLOCK), b"")
        first = next(blocks, b"")
        if first.startswith(_OLD_WORKBOOK):
            raise NotationError(say("inputs.old_workbook"))
        if first.startswith(_WORKBOOK):
            yield _workbook_text(first, blocks)
            return
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        yield from map(newlines.decode, _decoded(chain([first], blocks)))
        yield newlines.decode("", final=True)


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """Plain ASCII says nothing of the encoding, so the first block that has more settles it."""
    for block in blocks:
        if block.isascii() and b"\0" not in block:
            yield block.decode()
            continue
        from charset_normalizer import from_bytes

        # A long block may end inside a character, so the sample stops at a line's end, on an even byte.
        end = (block.rfind(b"\n") + 1) & ~1 if len(block) >= 4096 else 0
        choices, sample = _WIDE if b"\0" in block else _NARROW
        found = from_bytes(
            block[: end or None],
            steps=1,
            chunk_size=sample,
            threshold=math.inf,
            cp_isolation=choices,
            preemptive_behaviour=False,
        ).best()
        encoding = found.encoding if found else "utf_8"
        for text in codecs.iterdecode(chain([block], blocks), encoding, "replace"):
            yield _with_narrow_text_marked(text) if "16" in encoding else text


def _with_narrow_text_marked(text: str) -> str:
    """Cards in UTF-8 that were joined to a UTF-16 file decode as Chinese, which would pass for a note."""

    def marked(run: re.Match[str]) -> str:
        data = run[0].encode("utf_16_le")
        has_cards = re.search(rb"(?i)[1-8][RYGB\x80-\xff]|[RYGB][1-8]", data)
        return (
            "\ufffd"
            if has_cards and re.search(rb"[\n\t ,;./:]", data) and re.search(r"\w", run[0])
            else run[0]
        )

    return re.sub("[\u0500-\uffff]{3,}", marked, text)


def _workbook_text(first: bytes, blocks: Iterator[bytes]) -> str:
    """The one sheet that has cards on it, as a spreadsheet would export it: from A1 to the last cell."""
    data = bytearray(first)
    for block in blocks:
        data += block
        _check_size(len(data))
    try:
        sheets = [rows for rows in _sheets(bytes(data)) if any(map(any, rows))]
    except NotationError:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in the zip and XML readers
        raise NotationError(say("inputs.no_workbook", name=type(error).__name__)) from None
    if len(sheets) > 1:  # a sheet with no card and no rule is a cover or notes
        texts = ["\n".join(map(" ".join, rows)) for rows in sheets]
        sheets = [
            rows for rows, text in zip(sheets, texts, strict=True) if has_card(text) or any(rules_in(text))
        ]
    if len(sheets) > 1:
        raise NotationError(say("inputs.many_sheets", count=len(sheets)))
    text = io.StringIO()
    for rows in sheets:
        right = max(index + 1 for row in rows for index, cell in enumerate(row) if cell)
        bottom = max(index + 1 for index, row in enumerate(rows) if any(row))
        cut = ((row + [""] * right)[:right] if any(row) or right > 1 else [] for row in rows[:bottom])
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(cut)
    return text.getvalue()


def _sheets(data: bytes) -> Iterator[list[list[str]]]:
    import warnings
    import zipfile

    from openpyxl import load_workbook

    _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        books = [load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)]
        for values, formulas in zip(*(book.worksheets for book in books), strict=True):
            values.reset_dimensions()
            formulas.reset_dimensions()
            rows: list[list[str]] = []
            for row, typed in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
                if len(rows) == MOST_LINES or any(cell.value for cell in row[_MOST_COLUMNS:]):
                    raise NotationError(say("inputs.large_sheet", most=MOST_LINES, other=_MOST_COLUMNS))
                for cell, source in zip(row, typed, strict=True):
                    if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                        raise NotationError(say("inputs.formula", cell=cell.coordinate), line=cell.row)
                rows.append(
                    ["" if cell.value is None else str(cell.value).strip() for cell in row[:_MOST_COLUMNS]]
                )
            yield rows


def _check_size(size: int) -> None:
    if size > LARGEST_DOCUMENT:
        raise NotationError(say("inputs.large_workbook", value=LARGEST_DOCUMENT >> 20))
