"""Text, codes and JSON records from a file or from standard input."""

from opencards.inputs.codes import code_blocks
from opencards.inputs.lines import NumberedLine, name_of, naming, read_text
from opencards.inputs.records import read_records
from opencards.inputs.tables import Entry

__all__ = ["Entry", "NumberedLine", "code_blocks", "name_of", "naming", "read_records", "read_text"]
