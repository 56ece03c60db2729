"""Runs the manual, a page at a time and in order.

A block after `<!-- file: NAME -->` is written to that file. `console` blocks are run by a shell,
and `pycon` blocks by doctest; in both, `...` stands for any output. Other Python is executed.
"""

import doctest
import os
import re
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.doc_tables import PAGES, regenerated
from tests.support import ROOT

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
RELEASED_PAGES = sorted(ROOT.glob("tests/frozen/manual-*/*.md"))
INSTALLING = ("writing-a-rummy-game.md", "writing-a-game.md", "melding-kit.md", "plugins.md")
SLOW = (*INSTALLING, "training.md")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def shell(tmp_path_factory):
    """Runs commands in an environment of their own, which sees this one's packages."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    lines = [f"import site; site.addsitedir({path!r})" for path in site.getsitepackages()]
    (packages / "outer.pth").write_text("\n".join(lines))
    (home / "bin/rummy").write_text(f'#!/bin/sh\nexec "{home}/bin/python" -m rummy_cli "$@"\n')
    (home / "bin/rummy").chmod(0o755)
    environment = {key: value for key, value in os.environ.items() if "PYTEST" not in key} | {
        "PATH": f"{home}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PIP_NO_INDEX": "1",
        # pip reads this one backwards: 0 switches isolation off, so that nothing is downloaded.
        "PIP_NO_BUILD_ISOLATION": "0",
    }
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return lambda command: subprocess.run(
        command, shell=True, env=environment, text=True, **streams
    )


def check_console(text, shell):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = shell(command)
        pattern = re.escape(shown.strip()).replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), f"$ {command}\n{done.stdout}"
        assert bool(done.returncode) == bool(re.search("Error:|FAILED|is broken", shown)), (
            done.stdout
        )


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name in SLOW))
        for page in PAGES
    ],
)
def test_the_examples_run(page, shell):
    if page.name == "training.md":
        pytest.importorskip("pettingzoo", reason="environments need the envs extra")
    run_examples(page, shell)


@pytest.mark.slow
@pytest.mark.parametrize("page", RELEASED_PAGES, ids=lambda page: page.name)
def test_the_plugins_of_a_released_manual_run_unchanged(page, shell):
    run_examples(page, shell)


def run_examples(page, shell):
    names = {}
    for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        elif language == "console":
            check_console(text, shell)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(examples, clear_globs=False).failed
            names = examples.globs
        elif language == "python":
            exec(text, names)
        else:
            assert language in ("sh", "text"), "an example that nothing runs"


@each_page
def test_the_generated_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert text == regenerated(text), "run: python -m tests.doc_tables"


@each_page
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")
    ):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8", errors="replace")
        headings = re.findall(r"^#+ (.*)", text.lower().replace("'", ""), re.MULTILINE)
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings]
