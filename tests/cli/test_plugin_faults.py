import shutil
from pathlib import Path

import pytest

from rummy import installed
from tests.support import install_plugin, rummy, rummy_json

BOTS = ["play", "gin", "--players", "normal,easy", "--seed", 1]

VARIANT = """
from pathlib import Path
from rummy import Variant, hookimpl

class Mine(Variant):
    name = "{name}"
    game = "gin"

    {marker}
    def {hook}(self, {argument}):
        return {result}

@hookimpl
def register_variants():
    return [Mine]
"""


def variant(
    name="mine", marker="@hookimpl", hook="hand_score", argument="points", result="points * 2"
):
    return VARIANT.format(name=name, marker=marker, hook=hook, argument=argument, result=result)


FAULTY = {
    "import": ("import missing_module", "missing_module"),
    "exit": ("raise SystemExit(1)", "SystemExit"),
    "registration hook": (
        variant().replace("register_variants", "register_variant"),
        "'register_variants'",
    ),
    "rule hook": (variant(hook="hand_scor"), "did you mean 'hand_score'"),
    "argument": (variant(argument="pionts"), "pionts"),
    "unmarked hook": (variant(marker=""), "without @hookimpl"),
    "name": (variant(name="oklahoma"), "already uses that name"),
    "command": (
        "from rummy import hookimpl\ndef play(): ...\nregister_commands = hookimpl(lambda: [play])",
        "built in",
    ),
}


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("source", "message"), FAULTY.values(), ids=FAULTY)
def test_a_faulty_plugin_is_reported_and_stops_nothing_else(site, source, message):
    install_plugin(site, "rummy-faulty", source)
    (fault,) = [line for line in rummy_json("plugins") if line["kind"] == "fault"]
    assert fault["package"] == "rummy-faulty"
    assert message in fault["message"]
    assert "Receipt" in rummy(*BOTS, "--variant", "oklahoma").stdout


def test_an_installed_variant_leaves_other_games_alone(site):
    rummy(*BOTS)
    install_plugin(site, "rummy-mine", variant())
    rummy(*BOTS)
    rummy(*BOTS, "--variant", "mine")
    before, after, named = (verdict["hands"] for verdict in rummy_json("audit", "--all"))
    assert before == after
    assert named[0]["points"] == [2 * points for points in before[0]["points"]]


@pytest.mark.parametrize(
    ("result", "message"),
    [("1 // 0", "ZeroDivisionError"), ("1.5", "must be int"), ("-1", "0 or more")],
)
def test_a_variant_that_fails_in_mid_game_is_named_and_the_game_resumes(site, result, message):
    install_plugin(site, "rummy-mine", variant(result=result))
    errors = rummy(*BOTS, "--variant", "mine", status=2).stderr
    assert "'mine'" in errors
    assert message in errors
    install_plugin(site, "rummy-mine", variant(), version="1.1")
    resumed = rummy("resume")
    assert "Receipt" in resumed.stdout
    assert "version 1.0, and version 1.1 is installed" in resumed.stderr


def test_a_game_whose_plugin_is_gone_says_which_to_install(site):
    install_plugin(site, "rummy-mine", variant())
    rummy(*BOTS, "--variant", "mine")
    shutil.rmtree(site)
    installed.cache_clear()
    assert "install the package 'rummy-mine'" in rummy("replay", "last", status=2).stderr
    assert rummy_json("games")[0]["finished"]
    assert rummy("export", "last", "--format", "log").stdout.count("\n") > 10


def test_a_plugin_adds_a_command_and_a_format(site):
    source = """
from rummy import Format, hookimpl

class Receipts(Format):
    name, suffix, joins = "receipts", ".txt", True
    def write(self, record):
        return record.receipt

def greet(name: str):
    print("hello", name)

register_commands = hookimpl(lambda: [greet])
register_formats = hookimpl(lambda: [Receipts])
"""
    install_plugin(site, "rummy-extras", source)
    assert rummy("greet", "Ann").stdout == "hello Ann\n"
    shown = rummy(*BOTS).stdout
    assert f"Receipt: {rummy('export', 'last', '--format', 'receipts').stdout}\n" in shown


def test_a_new_project_does_not_overwrite_a_folder():
    Path("mine").mkdir()
    assert "exists" in rummy("plugins", "new", "mine", status=2).stderr
