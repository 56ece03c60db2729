"""A command imports only what it needs."""

import re
import subprocess
import sys

import pytest


def heavy_imports(*arguments):
    run = [sys.executable, "-X", "importtime", *arguments]
    imported = subprocess.run(run, input="", capture_output=True, text=True, check=True).stderr
    return set(re.findall(r"\| +(textual|litestar)$", imported, re.MULTILINE))


@pytest.mark.one_quick_case
@pytest.mark.parametrize("command", ["--help", "games", "play gin", "solve 2s 3s", "rules gin"])
def test_commands_without_a_screen_do_not_import_textual(command):
    assert heavy_imports("-m", "rummy_cli", *command.split()) == set()


def test_an_import_of_textual_would_be_seen():
    assert heavy_imports("-c", "import rummy_cli.screen.app") == {"textual"}
