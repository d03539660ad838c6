"""An .xlsx workbook as the text that a spreadsheet would export."""

import csv
import io
import zipfile
from collections.abc import Iterator

from puzzles.errors import NotationError
from puzzles.language import say
from puzzles.notation.lines import MOST_LINES

LARGEST_WORKBOOK = 16 << 20  # bytes, packed or unpacked
_MOST_COLUMNS = 100


def workbook_text(start: bytes, blocks: Iterator[bytes]) -> str:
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
        raise NotationError(say("inputs.no_workbook", name=type(error).__name__)) from None
    if len(sheets) > 1:
        raise NotationError(say("inputs.many_sheets", count=len(sheets)))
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
                    raise NotationError(say("inputs.large_sheet", most=MOST_LINES, other=_MOST_COLUMNS))
            sheets += [rows] * any(map(any, rows))
    return sheets


def _check_size(size: int) -> None:
    if size > LARGEST_WORKBOOK:
        raise NotationError(say("inputs.large_workbook", value=LARGEST_WORKBOOK >> 20))
