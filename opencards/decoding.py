"""From a file's bytes to text, whatever saved it."""

import codecs
import csv
import io
import zipfile
from collections.abc import Iterator

from puzzles.errors import NotationError
from puzzles.reading.sheet import MOST_LINES

WORKBOOK_START = b"PK\x03\x04"
LARGEST_WORKBOOK = 16 << 20  # bytes, packed or unpacked
_OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"
_MOST_COLUMNS = 100
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """UTF-8 or UTF-16, with a mark or without; Windows-1251 from the first block that is not UTF-8."""
    start = b""
    for block in blocks:
        if len(start := start + block) >= len(WORKBOOK_START):
            break
    if start.startswith(_OLD_WORKBOOK_START):
        raise NotationError("this is an old .xls or a locked workbook: save it as .xlsx or .csv")
    if start.startswith(WORKBOOK_START):
        yield _workbook_text(start, blocks)
        return
    encoding = _encoding_of(start)
    decoder = codecs.getincrementaldecoder(encoding)("strict" if encoding == "utf-8-sig" else "replace")
    for block, final in _with_end(start, blocks):
        pending = decoder.getstate()[0]
        try:
            yield decoder.decode(block, final)
        except UnicodeError:
            decoder = codecs.getincrementaldecoder("cp1251")("replace")
            yield decoder.decode((pending + block).removeprefix(codecs.BOM_UTF8))


def _with_end(start: bytes, blocks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    yield start, False
    yield from ((block, False) for block in blocks)
    yield b"", True


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Every second byte of Latin text is zero in UTF-16.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if 8 * max(even, odd) > len(start):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def _workbook_text(start: bytes, blocks: Iterator[bytes]) -> str:
    """The one sheet that has anything on it, as tab-separated lines numbered like its rows."""
    data = bytearray(start)
    for block in blocks:
        data += block
        _check_size(len(data))
    try:
        sheets = _sheets(io.BytesIO(data))
    except NotationError:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in the zip and XML readers
        raise NotationError(
            f"this is not an .xlsx workbook that can be read ({type(error).__name__})"
        ) from None
    if len(sheets) > 1:
        raise NotationError(f"the workbook has {len(sheets)} sheets with something on them: keep one")
    text = io.StringIO()
    for rows in sheets:
        # As a spreadsheet exports it: from A1 to the last row and column that have anything in them.
        right = max(index + 1 for row in rows for index, cell in enumerate(row) if cell)
        bottom = max(index + 1 for index, row in enumerate(rows) if any(row))
        cut = ((row + [""] * right)[:right] if any(row) or right > 1 else [] for row in rows[:bottom])
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(cut)
    return text.getvalue()


def _sheets(stream: io.BytesIO) -> list[list[list[str]]]:
    import warnings

    from openpyxl import load_workbook

    _check_size(sum(part.file_size for part in zipfile.ZipFile(stream).infolist()))
    sheets = []
    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        for sheet in load_workbook(stream, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows: list[list[str]] = []
            for row in sheet.iter_rows(values_only=True):
                rows.append(
                    ["" if cell is None else " ".join(str(cell).split()) for cell in row[:_MOST_COLUMNS]]
                )
                if len(rows) > MOST_LINES or any(row[_MOST_COLUMNS:]):
                    raise NotationError(
                        f"a sheet may have {MOST_LINES:,} rows and {_MOST_COLUMNS} columns at most"
                    )
            sheets += [rows] * any(map(any, rows))
    return sheets


def _check_size(size: int) -> None:
    if size > LARGEST_WORKBOOK:
        raise NotationError(f"a workbook may hold at most {LARGEST_WORKBOOK >> 20} MB")
