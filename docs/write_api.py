"""Write api.md from the docstrings of the public names."""

import inspect
import re
from pathlib import Path

from pdoc import doc

import opencards

HEAD = """\
# The Python API

Everything here is reached by `import opencards`. This page is made from the docstrings by
`python docs/write_api.py`, and its examples run as tests.

Whatever takes a position takes its code too. NumPy numbers are numbers. Bad input, a wrong type included,
raises an `InputError`. `opencards.__version__` names the release.
"""
VALUES = {
    "BOTH_DECKS": "The 64 cards: the plain deck, then the one with zeros.",
    "CELL_NAMES": "The name of each cell, by its number.",
    "Cell": "A cell's number, `8 * rank + file` from 0 on a board of any size: a1 is 0, b1 is 1, a2 is 8.",
    "Stack": "The pieces on one cell as a tuple, top first.",
    "Stacks": "A mapping from each occupied cell to its stack.",
}


def reference() -> str:
    things = {name: getattr(opencards, name) for name in opencards.__all__ if name not in VALUES}
    functions = [_function(name, value) for name, value in things.items() if inspect.isfunction(value)]
    classes = [_class(name, value) for name, value in things.items() if not inspect.isfunction(value)]
    values = "".join(f"- `{name}`: {text}\n" for name, text in VALUES.items())
    return "\n".join([HEAD, "## Functions\n", *functions, "## Classes\n", *classes, "## Values\n", values])


def _call(name: str, function: object) -> str:
    """Without annotations, whose text differs between Pythons."""
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name not in ("self", "cls")]
    return f"{name}{inspect.Signature(bare)}"


def _function(name: str, function: object) -> str:
    words, start, example = inspect.getdoc(function).partition(">>>")
    return f"### {name}\n\n`{_call(name, function)}`\n\n{words}```pycon\n{start}{example}\n```\n"


def _class(name: str, kind: type) -> str:
    parents = [
        each for each in kind.__mro__[1:] if each.__name__ in opencards.__all__ or each is opencards.Position
    ]
    lines = [f"### {name}\n", f"{inspect.getdoc(kind)}\n"]
    lines += [f"Derives from `{each.__name__.removeprefix('Base')}`.\n" for each in parents[:1]]
    known = {
        member for each in parents for member in (*dir(each), *getattr(each, "__dataclass_fields__", ()))
    }
    for member in doc.Class(
        kind.__module__, kind.__qualname__, kind, (kind.__module__, name)
    ).members.values():
        if member.name[0] != "_" and member.name not in known and member.taken_from[0] != "builtins":
            is_method = isinstance(member, doc.Function) and member.obj.__name__ == member.name
            title = _call(member.name, member.obj) if is_method else member.name
            words = re.sub(r"^Alias for field.*|\s+", " ", member.docstring.partition("\n\n")[0]).strip()
            lines.append(f"- `{title}`{': ' * bool(words)}{words}")
    return "\n".join(lines).rstrip() + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(reference(), "utf-8")
