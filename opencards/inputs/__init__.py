"""Text, codes and JSON records from a file or from standard input."""

from opencards.inputs.batches import Entry, code_blocks
from opencards.inputs.records import read_records, records_or_errors
from opencards.inputs.text import name_of, naming, read_text
from puzzles.notation.cells import NumberedLine

__all__ = [
    "Entry",
    "NumberedLine",
    "code_blocks",
    "name_of",
    "naming",
    "read_records",
    "read_text",
    "records_or_errors",
]
