"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import opencards
from opencards.cli import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [
        pytest.param(text, id=page.name)
        for page in PAGES
        for text in pattern.findall(page.read_text("utf-8"))
    ]


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(text, {"opencards": opencards}, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("text", blocks("console"))
def test_command_examples(text, cli):
    for example in text.split("$ ")[1:]:
        command, _, expected = example.partition("\n")
        output = cli(*shlex.split(command, comments=True)[1:]).stdout
        assert doctest.OutputChecker().check_output(expected.strip(), output.strip(), doctest.ELLIPSIS), (
            output
        )


@pytest.mark.parametrize("text", blocks("sh"))
def test_commands_and_flags_exist(text):
    for name, rest in re.findall(r"(?:^|\| |run\.py )(?:opencards )?([a-z]+) ([^|#\n]*)", text, re.MULTILINE):
        if name in commands.commands:
            flags = {flag for parameter in commands.commands[name].params for flag in parameter.opts}
            assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= flags


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_public_name_exists():
    assert [name for name in opencards.__all__ if not hasattr(opencards, name)] == []
