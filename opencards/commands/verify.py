"""`verify`."""

from collections import Counter

import click

from opencards.commands.arguments import json_flag, limit_flags
from opencards.commands.output import DONE, NEGATIVE, UNKNOWN, print_json, tell
from opencards.inputs import name_of, read_records
from opencards.progress import progress
from puzzles.errors import RecordError
from puzzles.language import say
from puzzles.words import counted

_MOST_PROBLEMS = 1000


@click.command("verify")
@click.argument("file")
@limit_flags
@json_flag
def verify_command(file: str, time_limit: float, memory_limit: float, as_json: bool) -> int:
    """Check the JSON that another command printed, trusting nothing in it.

    A win is replayed, a witness is checked, and any other loss is proved again, by another engine if
    one can. A puzzle is counted and graded again. FILE holds any number of records; - is
    standard input. The exit status is 0 if all are valid, 1 if one is not, and 3 if a limit stopped a proof.
    """
    from opencards.verification import verify

    problems: list[str] = []
    methods: Counter[str] = Counter()
    unchecked: Counter[str] = Counter()
    name, records, invalid, unclaimed = name_of(file), 0, 0, 0
    with progress("record") as advance:
        for line, record in read_records(file):
            if isinstance(record, dict) and record.keys() == {"line", "error"}:
                tell(f"{name}, line {line} is a batch's note of a bad line, and has nothing to check")
                continue
            report = verify(record, time_limit=time_limit, memory_limit=memory_limit)
            records += 1
            invalid += bool(report.problems)
            unclaimed += report.claims_nothing
            unchecked.update(report.unchecked)
            methods.update(filter(None, [report.checked_by]))
            problems += [f"line {line}: {problem}" for problem in report.problems + report.unproved]
            del problems[_MOST_PROBLEMS:]
            advance(1)
    if not records:
        raise RecordError(say("inputs.no_record", name=name))
    if as_json:
        counts = {"records": records, "checked_by": methods, "nothing_claimed": unclaimed}
        print_json(
            {"valid": not problems, "problems": problems, "file": name, **counts, "unchecked": unchecked}
        )
    elif problems:
        click.echo("\n".join(f"{name}, {problem}" for problem in problems))
        click.echo(f"invalid: {invalid:,} of {records:,}" if invalid else "not proved")
    else:
        click.echo(_summary(records, methods, unclaimed))
        for note, count in unchecked.items():
            click.echo(f"{counted(count, 'record')}: {note}")
    return NEGATIVE if invalid else UNKNOWN if problems else DONE


def _summary(records: int, methods: Counter[str], unclaimed: int) -> str:
    claim = "claims" if unclaimed == 1 else "claim"
    if unclaimed == records:
        return f"nothing to check: {counted(records, 'record')} {claim} nothing (the verdict is unknown)"
    ways = [f"{count:,} checked by {method}" for method, count in methods.items()]
    rest = [f"{unclaimed:,} {claim} nothing (the verdict is unknown)"] if unclaimed else []
    return ", ".join([f"valid: {counted(records, 'record')}", *ways, *rest])
