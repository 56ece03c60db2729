"""A rules file with a name is a game."""

import shutil
from pathlib import Path

import pytest

import rummy as engine
from rummy import FileError, GameFile, SetupError, installed
from rummy.testing import check_conformance, position
from tests.support import as_dicts, forged, install_plugin, log_file, played, rummy, rummy_json

SUNDAY = """\
name = "sunday"
game = "basic"
summary = "Two packs, and jokers."

[rules]
packs = 2
jokers-per-pack = 2
hands = 1
"""
KALOOKI_PLUGIN = """
from rummy import hookimpl
from rummy_plugins.games.basic import Basic

class Kalooki(Basic):
    name = "kalooki"
    hand_size = 5

@hookimpl
def register_games():
    return [Kalooki]
"""


def written(text=SUNDAY, name="sunday.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def starting_from(game, *rules, top=""):
    return written("\n".join(['name = "ours"', f'game = "{game}"', top, "[rules]", *rules]))


def table_of(file, seats=None, **rules):
    return installed().new_game(file, (), rules, seats)


@pytest.mark.slow
def test_every_command_takes_the_file():
    file = written()
    rummy("play", file, "--players", "normal,hard", "--seed", 1)
    rummy("score", file, "--players", "Ann,Bob", typed="Ann 12\n")
    assert [game["game"] for game in rummy_json("games", "--game", file)] == ["sunday"] * 2
    assert {row["player"] for row in rummy_json("stats", "--game", file)} >= {"Ann", "hard"}
    assert rummy_json("rules", file)[0]["rules"]["packs"] == 2
    assert rummy_json("solve", "7c 7d Jk 9h", "--game", file)[0]["deadwood"] == 9
    run = ["--players", "easy,normal", "--games", 2, "--workers", 2]
    assert rummy_json("simulate", file, *run)[0]["games"] == 2
    assert len(rummy_json("tournament", file, *run[:4], "--workers", 1)[0]["players"]) == 2
    assert "Hint from expert" in rummy("play", file, "--seed", 1, typed="hint\n").stdout


def test_a_saved_game_needs_no_file():
    session = engine.start(written(), ["human:Ann", "hard"], seed=1, db="library.db")
    session.play(1, session.hint(1).move)
    Path("sunday.toml").unlink()
    session = engine.resume(session.id, db="library.db")
    while not session.finished:
        session.play(1, session.hint(1).move)
    written(session.record.as_history(), "game.toml")
    for saved in (session.record, "game.toml"):
        verdict = engine.audit(saved, bots=True)
        assert (verdict.problem, verdict.totals) == (None, session.totals)
        assert verdict.record.header.game.name == "sunday"
    assert len(session.rematch().game.pack) == 108


def test_a_log_is_judged_by_its_own_copy_of_the_file():
    lines = as_dicts(played(game=written()))
    lines[0]["event"]["file"]["rules"]["packs"] = 3
    assert not engine.audit(log_file(forged(lines))).ok


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "monday"}, "different names"),
        ({"summary": "\x1b[2J"}, "control characters"),
        ({"rules": {"pakcs": 2}}, "did you mean 'packs'"),
        ({"rules-for": {"many": {}}}, "numbers of players"),
        ({"game": "sunday.toml"}, "not available"),
    ],
)
def test_a_damaged_copy_in_a_log_is_refused(change, message):
    lines = as_dicts(played(game=written()))
    lines[0]["event"]["file"] |= change
    assert message in rummy("audit", log_file(forged(lines)), status=2).stdout


def test_a_history_cannot_name_a_file_on_this_machine():
    written('format = 1\ngame = "sunday.toml"\nplayers = ["A", "B"]\n', "game.toml")
    written()
    assert "unknown game" in rummy("audit", "game.toml", status=2).stdout


def test_a_file_starts_from_gin_and_its_rules_come_after_its_variants():
    file = starting_from("gin", "gin-bonus = 40", "target = 30", top='variants = "eaai"')
    game = table_of(file)
    assert (game.rules["gin-bonus"], game.rules["big-gin"]) == (40, False)
    record = played(["expert", "normal"], game=file)
    assert record.heading == [f"Game {record.id}: ours. Players: p1 expert, p2 normal."]
    assert engine.audit(written(record.as_history(), "game.toml")).ok
    assert installed().new_game(file, ["winner-stays"]).rules.seats == 3


def test_house_rules_change_a_files_rules_as_they_do_any_default():
    assert "hands" in table_of("hand-and-foot", target=5000).idle_options()
    assert "wild-to-go-out" in table_of("hand-and-foot", **{"wild-canasta": 0}).idle_options()
    game = table_of(starting_from("kalooki", 'card-values = "K=13"'), **{"card-values": "Q=12"})
    assert list(map(game.value, engine.parse_cards("As Qs Ks Jk"))) == [11, 12, 13, 15]


def test_players_and_rules_by_players():
    file = starting_from("basic", "[rules-for.7-8]", "packs = 2", top='players = [3, "7-8"]')
    assert [len(table_of(file, seats).pack) for seats in (None, 7)] == [52, 104]
    with pytest.raises(SetupError, match="ours takes 3, 7 or 8 players, not 2"):
        table_of(file, 2)


def test_a_file_as_people_type_it_is_the_same_game():
    clean = table_of(starting_from("romme", 'opening = "30, 50"', 'card-values = "A=15 Jk=30"'))
    typed = (
        '\ufeffName = " Ours"\r\nGAME = "Romme"\r\n[Rules]\r\n'
        "Opening = [30, 50]\r\ncard_values = {A = 15, Jk = 30}\r\n"
    )
    Path("typed.txt").write_bytes(typed.encode())
    assert table_of("typed.txt").game_file == clean.game_file


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("packs =", "pakcs =", "line 6: unknown option 'pakcs'; did you mean 'packs'?"),
        ("packs = 2", "packs = 20", "line 6: packs must be a whole number from 1 to 8"),
        ("packs = 2", 'aces = "wrapp"', "line 6: unknown aces value 'wrapp'; did you mean 'wrap'?"),
        ("hands = 1", "first-drop = 5", "line 8: first-drop=5 contradicts scoring=winner"),
        ("hands = 1", "suits = 5", "line 8: in suits, a pack has four suits"),
        ("hands = 1", "players = 3", "line 8: players goes above the line that says [rules]"),
        ("hands = 1", "[rules-for.9]\npacks = 3", "line 8: sunday takes 2 to 6 players, not 9"),
        ("hands = 1", "[rules-for.2]\npack = 3", "line 9: unknown option 'pack'"),
        ("summary", "sumary", "line 3: unknown key 'sumary'; did you mean 'summary'?"),
        ('"basic"', '"basik"', "line 2: unknown game 'basik'; did you mean 'basic'?"),
        ('"basic"', '"gin"\nplayers = 4', "line 3: gin takes 2 players, not 4"),
        ('"basic"', '"basic"\nvariants = ["x"]', "line 3: unknown basic variant 'x'"),
        ('"sunday"', '"Grandma\'s"', "line 1: a game's name is up to 40 plain letters"),
        ('"sunday"', '"samba"', "line 1: a game called samba is installed"),
        ('"sunday"', '"basic"', "line 1: it starts from basic, so it needs another name"),
        ('name = "sunday"', "", ": it has no name, so it is no game"),
        ("hands = 1", "hands = ", ": not valid TOML: Invalid value (at line 8"),
        ("hands = 1", "#" * 20_000, ": a game's file has 20,000 characters at most"),
    ],
)
def test_a_mistake_names_its_line_and_the_nearest_match(old, new, message):
    error = rummy("play", written(SUNDAY.replace(old, new)), status=2).stderr
    assert " ".join(error.split()).startswith("Error: sunday.toml")
    assert message in " ".join(error.split())


def test_a_game_is_not_taken_for_house_rules():
    assert "so it is a game" in rummy("play", "basic", "--rules", written(), status=2).stderr


def test_a_kept_game_is_known_by_name_until_its_copy_is_deleted():
    rummy("keep", written())
    rummy("keep", starting_from("sunday", "packs = 3"))
    assert {"sunday", "ours"} <= set(installed().game_names())
    assert len(table_of("ours").pack) == 162
    record = played(game="ours")

    assert "--force" in rummy("keep", written(SUNDAY + "aces = 'wrap'"), status=2).stderr
    rummy("keep", "sunday.toml", "--force")
    assert table_of("ours").rules["aces"] == "wrap"

    Path("kept/sunday.toml").unlink()
    assert "unknown game 'sunday'" in rummy("plugins").stdout
    shutil.rmtree("kept")
    assert "ours" not in installed().game_names()
    assert engine.audit(log_file(record.lines)).record.game.rules["aces"] == "low"


def test_kept_files_that_start_from_each_other_stop_nothing_else():
    Path("kept").mkdir()
    written('name = "a"\ngame = "b"', "kept/a.toml")
    written('name = "b"\ngame = "a"', "kept/b.toml")
    assert len(installed().faults) == 2
    assert table_of("samba").name == "samba"


def test_a_files_text_can_be_written_again_with_all_that_it_rests_on():
    file = installed().parse_game(SUNDAY.replace("basic", "kalooki").replace("hands = 1", ""))
    assert [each.name for each in file.chain] == ["sunday", "kalooki", "romme"]
    assert installed().parse_game(file.as_toml()) == file
    with pytest.raises(FileError, match="upload: not valid TOML"):
        installed().parse_game("name =", "upload")


@pytest.mark.slow
def test_the_test_kit_takes_a_file():
    check_conformance(GameFile("short", "basic", rules={"hand-sizes": "4", "hands": 1}), games=1)
    table = position(starting_from("basic", "hand-sizes = 3"), ["7c 7d 7h", "2c 5d 9h"], "Kd")
    assert table.ask("normal") == "draw"


def test_a_plugin_ships_a_file_that_starts_from_another_plugins_game(site):
    source = "from rummy import hookimpl\n@hookimpl\ndef register_games(): return [{!r}]"
    install_plugin(site, "a-file", source.format(str(Path(starting_from("kalooki")).resolve())))
    install_plugin(site, "old-kalooki", KALOOKI_PLUGIN)
    assert (table_of("ours").hand_size, installed().faults) == (5, [])


def test_a_plugin_keeps_a_built_in_files_name_and_neither_judges_the_others_games(site):
    rules = {"target": 20}
    built_in = played(game="kalooki", rules=rules)
    written(built_in.as_history(), "built-in.toml")
    install_plugin(site, "old-kalooki", KALOOKI_PLUGIN)
    assert (table_of("kalooki").hand_size, installed().faults) == (5, [])
    theirs = played(game="kalooki", rules=rules)
    saved = log_file(theirs.lines), written(theirs.as_history(), "theirs.toml")
    for each in (*saved, "built-in.toml", log_file(built_in.lines, "built-in.jsonl")):
        assert engine.audit(each, bots=True).ok

    shutil.rmtree(site)
    installed.cache_clear()
    for each in saved:
        assert "install the package 'old-kalooki'" in engine.audit(each).problem.message
