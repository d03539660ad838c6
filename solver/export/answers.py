"""Reading what another solver printed."""

import re

from puzzles.errors import RecordError, quoted
from puzzles.language import say

_NUMBER = re.compile(r"-?[0-9]{1,12}")
_NO_MODEL = ("UNSAT", "UNSATISFIABLE", "UNKNOWN", "INDET")


def literals_in(text: str) -> list[int]:
    """The first model in the "s" and "v" lines of the SAT competitions, or in MiniSat's result file.

    What follows it is not read: a solver that lists all models ends by saying UNSATISFIABLE.
    """
    literals: list[int] = []
    is_empty = True
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words or words[0] == "c":
            continue
        if words[0] in ("s", "v"):
            words = words[1:]
        is_empty, status = False, " ".join(words)
        if status in _NO_MODEL and not literals:
            raise RecordError(say("export.no_solution", status=status), line=number)
        if status in (*_NO_MODEL, "SAT", "SATISFIABLE"):
            if literals:
                break
            continue
        for word in words:
            if not _NUMBER.fullmatch(word):
                raise RecordError(say("export.no_literal", text=quoted(word)), line=number)
            if int(word) == 0:
                return literals
            literals.append(int(word))
    if is_empty:
        raise RecordError(say("export.empty"))
    return literals


def values_in(text: str) -> list[int]:
    """From the first `CpSolverResponse` in the text, whose values come one a line or as one list."""
    _, *responses = re.split(r"^status: *(\w+)", text, flags=re.MULTILINE)
    if not responses:
        raise RecordError(say("export.no_status"))
    status, response = responses[:2]
    if status not in ("OPTIMAL", "FEASIBLE"):
        raise RecordError(say("export.no_solution", status=status))
    one_response = text if len(responses) == 2 else response  # Its fields may come in any order.
    fields = re.findall(r"^solution: *(\[[^]]*|\S+)", one_response, re.MULTILINE)
    return [int(value) for field in fields for value in _NUMBER.findall(field)]
