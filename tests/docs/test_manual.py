"""The manual's command lines parse, its examples give what it shows, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path

import click
import pytest

import opencards
from opencards.cli import commands

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# The other programs that the manual runs. Any more would let a misspelt `opencards` pass.
OTHER_PROGRAMS = {"cadical", "grep", "pip", "python", "python3", "dask", "jupyter", ".ci/run"}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(language):
    found = [(page, *block) for page in PAGES for block in FENCED.findall(page.read_text("utf-8"))]
    return [pytest.param(text, id=name_of(page)) for page, kind, text in found if kind == language]


def command_lines(text):
    """From shell blocks, and from indented or inline code that calls opencards."""
    for kind, block in FENCED.findall(text):
        if kind == "sh":
            yield from block.replace("\\\n", " ").splitlines()
        elif kind == "console":
            # Parsing would register a user's game here. Those lines are run, in a process of their own.
            yield from re.findall(r"^\$ (?!.*--rules)(.*)", block, re.MULTILINE)
        else:
            yield from re.findall(r"(?:python3 run\.py|(?<=\* )\s*opencards) .*", block)
    prose = FENCED.sub("", text)
    yield from re.findall(r"^    [\d* ]*(opencards .*)", prose, re.MULTILINE)
    yield from re.findall(r"`((?:opencards\s|python3 run\.py|python -m benchmarks)[^`]*)`", prose)


def calls(line):
    """The words of each command of a line, without its redirection."""
    words = shlex.shlex(line, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    for is_joint, call in groupby(words, {"|", ";", "&&"}.__contains__):
        if not is_joint:
            yield list(takewhile(">".__ne__, call))


def fault_of(words):
    match words:
        case ["python3", "run.py", "test" | "quick" | "lint", *_]:
            return None
        case ["opencards", *arguments] | ["python3", "run.py", *arguments]:
            return usage_fault(arguments)
        case ["python", "-m", module, *arguments] if module.startswith("benchmarks."):
            return benchmark_fault(ROOT / f"{module.replace('.', '/')}.py", arguments)
    return None if words[0] in OTHER_PROGRAMS else f"no program {words[0]}"


def benchmark_fault(script, arguments):
    """A script parses its flags only as it runs, so they are looked for in its text."""
    if not script.exists():
        return f"no {script.name}"
    source = script.read_text("utf-8")
    return [word for word in arguments if word.startswith("--") and f'"{word}"' not in source]


def usage_fault(arguments):
    """Click parses the line, and the command's body does not run."""
    try:
        with commands.make_context("opencards", list(arguments)) as context:
            name, command, rest = commands.resolve_command(context, arguments)
            command.make_context(name, rest, parent=context).close()
    except click.exceptions.Exit:  # after --help or --version
        pass
    except (click.ClickException, opencards.InputError) as error:
        return str(error)
    return None


def bad_commands(text):
    return [(line, fault) for line in command_lines(text) for fault in map(fault_of, calls(line)) if fault]


def run(line, cli):
    _, *arguments = shlex.split(line, comments=True)
    if "--rules" not in arguments:
        result = cli(*arguments)
        return result.exit_code, result.stdout
    done = subprocess.run([sys.executable, "-m", "opencards", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    return done.returncode, done.stdout.decode()


def wrong_outputs(text, cli):
    matches = partial(doctest.OutputChecker().check_output, optionflags=doctest.ELLIPSIS)
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        status, output = run(line, cli)
        if status not in (0, 1, 3) or not matches(shown.strip(), output.strip()):
            yield line, output


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCED.sub("", page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text):
    example = doctest.DocTestParser().get_doctest(text, {"opencards": opencards}, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.slow
@pytest.mark.parametrize("text", blocks("console"))
def test_commands_give_the_output_shown(text, cli):
    assert list(wrong_outputs(text, cli)) == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_command_lines_parse(page):
    assert bad_commands(page.read_text("utf-8")) == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    assert list(broken_links(page)) == []


def test_the_walk_through_shows_the_real_example():
    kind, shown = FENCED.findall((ROOT / "docs/extend/new-game.md").read_text("utf-8"))[0]
    assert kind == "python" and (ROOT / "examples/fours.py").read_text("utf-8").endswith(shown)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name for name in map(name_of, PAGES) if f"({name})" not in readme] == ["README.md"]


@pytest.mark.parametrize("form", ["```sh\n{}\n```", "```console\n$ {}\n```", "    {}", "Try `{}`."])
@pytest.mark.parametrize(
    "line",
    [
        "opencards frobnicate --nonsense",
        "opencards solve --nonsense",
        "opencards solve --engine steam",
        "opencards daily --game",
        "opencards deal | python -m benchmarks.hard --nonsense",
        "opencards deal --seed 1 | opencards solv -",
        "opencards deal --seed 1 | opencard solve -",
    ],
)
def test_a_bad_command_line_is_caught(form, line):
    assert [found for found, _ in bad_commands(form.format(line))] == [line]


@pytest.mark.parametrize("text", ["$ opencards hint 65:1R2R3R\nunsolvable\n", "$ opencards hint 65:9R\n"])
def test_a_wrong_output_is_caught(text, cli):
    assert len(list(wrong_outputs(text, cli))) == 1


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n[a](#a-title) [b](page.md#gone) ![c](gone.png)")
    assert list(broken_links(page)) == ["page.md#gone", "gone.png"]
