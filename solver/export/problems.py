"""`export` and `decode`. A game takes part by registering a `whole_model` in its back end."""

import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, get_args

from puzzles.calls import public
from puzzles.errors import IllegalMoveError, OptionError, RecordError, quoted, suggestion
from puzzles.files import write_atomically
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from solver.abilities import Exporting
from solver.result import Result

if TYPE_CHECKING:
    from solver.engines.constraints import WholeModel

Format = Literal["cnf", "cpsat"]

VERSION = 1  # of the variables' numbers and meanings, which `decode` relies on
_BINARY = (".pb", ".bin")
_NUMBER = re.compile(r"-?[0-9]{1,12}")
_NO_MODEL = ("UNSAT", "UNSATISFIABLE", "UNKNOWN", "INDET")


@public
def export(position: Position | str, path: str | Path, *, format: Format | None = None) -> None:
    """Write a problem that is satisfiable exactly when `position`, of open game 65 or 52, is solvable.

    "cnf" is DIMACS. "cpsat" is a model of OR-Tools, as text, or in binary if the name ends in .pb or .bin.
    The default is "cpsat" for those names and .pbtxt, and else "cnf".

    >>> opencards.export("65:3R3G./..3B", "deal.cnf")
    """
    ending = Path(path).suffix.lower()
    format = format or ("cpsat" if ending in (*_BINARY, ".pbtxt") else "cnf")
    if format == "cpsat" and ending in _BINARY:
        with TemporaryDirectory() as folder:  # OR-Tools gives the binary form only as a file
            draft = Path(folder, "model.pb")
            if not _model_of(as_position(position), format).model.export_to_file(str(draft)):
                raise OSError(f"cannot write {draft}")
            write_atomically(path, draft.read_bytes())
    else:
        write_atomically(path, problem_text(as_position(position), format))


def problem_text(position: Position, format: Format) -> str:
    whole = _model_of(position, format)
    notes = [
        f"opencards export {VERSION}: satisfiable exactly when this position is solvable.",
        f"position {position.code}",
        f"For the moves: opencards decode {position.code} --format {format} --answer FILE",
        *whole.notes,
    ]
    if format == "cpsat":
        return "".join(f"# {note}\n" for note in notes) + str(whole.model.proto)
    from solver.export.dimacs import Cnf

    return "\n".join([*(f"c {note}" for note in notes), *Cnf(whole.model).lines(), ""])


@public
def decode(position: Position | str, answer: str | Iterable[int], *, format: Format = "cnf") -> Result:
    """The win that another solver found for the export of `position`. The referee has replayed it.

    `answer` is the solver's output; or for "cnf" its literals, and for "cpsat" each variable's value.

    >>> opencards.decode("65:1R2R3R", "s SATISFIABLE\\nv 1 0").steps()
    ['1. take a1 b1 c1 (three red): 1R 2R 3R']
    """
    from solver.export.dimacs import Numbering

    position = as_position(position)
    whole = _model_of(position, format)
    if format == "cnf":
        values = Numbering(whole.model).values(
            set(_literals_in(answer) if isinstance(answer, str) else answer)
        )
    else:
        values = _values_in(answer) if isinstance(answer, str) else list(answer)
        if len(values) != (count := len(whole.model.proto.variables)):
            raise RecordError(say("export.count", given=len(values), count=count))
    moves = whole.moves(lambda variable: values[variable.index])
    try:
        won = position.replay(moves)[-1].is_solved
    except IllegalMoveError:
        won = False
    if not won:
        raise RecordError(say("export.no_win"))
    return Result(position, "solvable", tuple(moves), None, None, "outside", 0, 0.0)


def _model_of(position: Position, format: str) -> "WholeModel":
    if format not in get_args(Format):
        advice = suggestion(format, get_args(Format))
        raise OptionError(say("rules.option_value", name="format", text=quoted(format), advice=advice))
    return Exporting.required(position).whole_model(position)


def _literals_in(text: str) -> list[int]:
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


def _values_in(text: str) -> list[int]:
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
