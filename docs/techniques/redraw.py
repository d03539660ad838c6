"""Renews the examples of docs/check/techniques.md: `python docs/techniques/redraw.py`.

A picture's text is the code of its position, and its name ends in its rule. The steps follow it as a quote.
"""

import re
from pathlib import Path

from puzzles.files import write_atomically
from solver.advice.explanation import explain, numbered

HERE = Path(__file__).parent
PAGE = HERE.parent / "check" / "techniques.md"
EXAMPLE = re.compile(r"(!\[(.+)\]\(\.\./techniques/(\d+-(\w+)\.svg)\)\n\n)(?:>.*\n)+")
_STEPS_QUOTED = 4


def renewed() -> dict[Path, str]:
    files = {}

    def quoted(example: re.Match[str]) -> str:
        picture, code, name, rule = example.groups()
        steps = explain(code).steps
        count = 1 + [step.rule for step in steps].index(rule)
        files[HERE / name] = steps[count - 1].svg()
        lines = [line.strip() for line in numbered(steps[:count], "en")]
        shown = [line for line in lines if int(line.partition(".")[0]) > count - _STEPS_QUOTED]
        return picture + ">\n".join(f"> {line}\n" for line in shown)

    return {PAGE: EXAMPLE.sub(quoted, PAGE.read_text("utf-8"))} | files


if __name__ == "__main__":
    for path, text in renewed().items():
        write_atomically(path, text)
