"""Write api.md from the docstrings of the public names. A member with no docstring is left off the page."""

import inspect
import re
from pathlib import Path

from pdoc import doc

import opencards

HEAD = """\
# The Python API

Everything here is reached by `import opencards`. What this page does not describe may change in any release.

Whatever takes a position takes its code too, and NumPy numbers are numbers. Bad input, a wrong type included,
raises an `InputError`. `opencards.__version__` names the release.

Results, explanations, puzzles and the other records have `to_json(lang="en")`, which gives a dict for
`json.dumps`. `from_json(data)` reads it back, or raises a `RecordError` that names the key at fault.

`python docs/write_api.py` makes this page from the docstrings, and its examples run as tests.
"""
# A name goes in the section that has the longest start of its module's name.
SECTIONS = {
    "Positions": (
        "opencards.positions",
        "generators.deals",
        "puzzles.position",
        "puzzles.board",
        "puzzles.cards",
    ),
    "Checking a deal": ("solver", "opencards.verification", "opencards.play.review", "puzzles.witness"),
    "Making puzzles": ("generators", "opencards.bundled"),
    "Studying the games": ("opencards", "solver.analysis", "solver.export"),
    "Playing": ("opencards.play", "solver.players"),
    "The games, and games of your own": ("puzzles",),
    "Errors": ("puzzles.errors", "puzzles.language"),
}
VALUES = {
    "BOTH_DECKS": "The 64 cards: the plain deck, then the one with zeros.",
    "CELL_NAMES": "The name of each cell, by its number.",
    "Cell": "A cell's number, `8 * rank + file` from 0 on a board of any size: a1 is 0, b1 is 1, a2 is 8.",
    "Stack": "The pieces on one cell as a tuple, top first.",
    "Stacks": "A mapping from each occupied cell to its stack.",
}
THINGS = {name: getattr(opencards, name) for name in opencards.__all__ if name not in VALUES}
NAMES = {thing: name for name, thing in sorted(THINGS.items(), reverse=True)}


def reference() -> str:
    parts = [HEAD]
    for title in SECTIONS:
        here = {name: thing for name, thing in THINGS.items() if _section_of(thing) == title}
        parts.append(f"## {title}\n")
        parts += [_function(name, thing) for name, thing in here.items() if not inspect.isclass(thing)]
        parts += [_class(name, thing) for name, thing in here.items() if inspect.isclass(thing)]
    values = "".join(f"- `{name}`: {text}\n" for name, text in VALUES.items())
    return "\n".join([*parts, "## Values\n", values])


def _section_of(thing: object) -> str:
    starts = {start: title for title, each in SECTIONS.items() for start in each}
    return starts[max(filter(thing.__module__.startswith, starts), key=len)]


def _call(name: str, function: object) -> str:
    """The annotations are left out, since their text differs between Pythons."""
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name not in ("self", "cls")]
    return f"{name}{inspect.Signature(bare)}"


def _function(name: str, function: object) -> str:
    if NAMES[function] != name:
        return f"### {name}\n\nAnother name for `{NAMES[function]}`.\n"
    words, start, example = inspect.getdoc(function).partition(">>>")
    return f"### {name}\n\n`{_call(name, function)}`\n\n{words}```pycon\n{start}{example}\n```\n"


def _class(name: str, kind: type) -> str:
    parents = [each for each in kind.__mro__[1:] if each in NAMES]
    lines = [f"### {name}\n", f"{inspect.getdoc(kind)}\n"]
    lines += [f"Derives from `{NAMES[each]}`.\n" for each in parents[:1]]
    inherited = {member for each in parents for member in (*dir(each), *inspect.get_annotations(each))}
    inherited |= {"to_json", "from_json", "Rules"}
    for member in doc.Class(kind.__module__, name, kind, (kind.__module__, name)).members.values():
        words = re.sub(r"^Alias for field.*|\s+", " ", member.docstring.partition("\n\n")[0]).strip()
        is_ours = member.taken_from[0].startswith(("puzzles", "solver", "generators", "opencards"))
        if words and is_ours and member.name[0] != "_" and member.name not in inherited:
            is_method = isinstance(member, doc.Function) and member.obj.__name__ == member.name
            lines.append(f"- `{_call(member.name, member.obj) if is_method else member.name}`: {words}")
    return "\n".join(lines).rstrip() + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(reference(), "utf-8")
