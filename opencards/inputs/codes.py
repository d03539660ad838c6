"""The codes of a batch: plain lines, the rows of tables and JSON records, in any mixture."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from opencards.inputs.fields import codes_in_record
from opencards.inputs.lines import line_blocks, naming, starts_json
from opencards.inputs.records import Found, JsonReader
from opencards.inputs.tables import Entry, TableReader
from puzzles.errors import InputError

_BARE_CODE = re.compile(r"\w+:[\d./]*+[RYGBxsn][\w./+]*+(?:,[a-z]\w*+=[\w.-]*+)*+", re.ASCII)


def code_blocks(path: str | Path) -> Iterator[list[Entry]]:
    """In lists of as many as have arrived. A line that is no header, title or comment always has an entry."""
    table, json = TableReader(), JsonReader()
    with naming(path):
        for lines in line_blocks(path):
            entries: list[Entry] = []
            try:
                for number, line in lines:
                    if json.is_open:
                        entries += _entries(json.read(number, line))
                    elif table.is_in_step and _BARE_CODE.fullmatch(line):
                        entries.append((number, line))
                    elif starts_json(line) and not table.unclosed:
                        entries += table.finish()
                        entries += _entries(json.read(number, line))
                    else:
                        entries += table.read(number, line)
            except InputError:
                yield entries
                raise
            yield entries
        yield [*table.finish(), *_entries(json.finish())]


def _entries(found: Iterable[Found]) -> Iterator[Entry]:
    for number, record in found:
        codes = [record] if isinstance(record, InputError) else codes_in_record(record)
        yield from ((number, code) for code in codes)
