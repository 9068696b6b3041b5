"""The docs stay true: their examples run, and their links and commands exist."""

import re
from pathlib import Path

import click
import pytest

from tacitqa.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", text, re.S) for page, text in TEXTS.items()}


def commands(group, path=("tacitqa",)):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLES[page]], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path, monkeypatch, graph):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in EXAMPLES[page]:
        exec(compile(example, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_scripts_exist(page):
    linked = [page.parent / link for link in re.findall(r"\]\((?!http|#)([^)#]+)", TEXTS[page])]
    scripts = [ROOT / script for script in re.findall(r"benchmarks/\w+\.py", TEXTS[page])]
    assert [path for path in linked + scripts if not path.exists()] == []


def test_every_command_has_help_and_is_in_the_docs():
    manual = "\n".join(TEXTS.values())
    assert [name for name, command in commands(cli) if name not in manual or not command.help] == []


def test_documented_options_exist():
    known = dict(commands(cli))
    unknown = []
    for line in re.findall(r"^\s*(?:\$ )?(tacitqa [^\n|#]*)", "\n".join(TEXTS.values()), re.M):
        command = next((known[name] for name in known if f"{line} ".startswith(f"{name} ")), None)
        if command:
            options = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
            unknown += [flag for flag in re.findall(r"--[a-z-]+", line) if flag not in options]
    assert unknown == []
