"""Reading what another solver printed."""

import re
from collections.abc import Iterator

from puzzles.errors import RecordError, quoted
from puzzles.language import say

_NUMBER = re.compile(r"-?[0-9]{1,12}")


def literals_in(text: str) -> Iterator[int]:
    """From the "s" and "v" lines of the SAT competitions, or from MiniSat's result file."""
    is_empty = True
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words or words[0] == "c":
            continue
        is_empty, words = False, words[words[0] in ("s", "v") :]
        if words in (["UNSAT"], ["UNSATISFIABLE"], ["UNKNOWN"], ["INDET"]):
            raise RecordError(say("export.no_solution", status=words[0]), line=number)
        for word in words if words not in (["SAT"], ["SATISFIABLE"]) else ():
            if not _NUMBER.fullmatch(word):
                raise RecordError(say("export.no_literal", text=quoted(word)), line=number)
            yield int(word)
    if is_empty:
        raise RecordError(say("export.empty"))


def values_in(text: str) -> list[int]:
    """From a `CpSolverResponse` as text, whose values come one a line or as one list."""
    status = re.search(r"^status: *(\w+)", text, re.MULTILINE)
    if not status:
        raise RecordError(say("export.no_status"))
    if status[1] not in ("OPTIMAL", "FEASIBLE"):
        raise RecordError(say("export.no_solution", status=status[1]))
    fields = re.findall(r"^solution: *(\[[^]]*|\S+)", text, re.MULTILINE)
    return [int(value) for field in fields for value in _NUMBER.findall(field)]
