"""Games that visitors make, keep, upload and invite friends to."""

import shutil
import tomllib
from pathlib import Path

import pytest

from rummy import audit, installed
from rummy_plugins.web import own_games, quotas
from tests.serving import App, Visitor, my_move, play
from tests.support import ROOT

SUNDAY = """\
name = "sunday"
game = "basic"
summary = "Twos are wild, <b>and</b> it is short."

[rules]
wild = "2"
target = 1
"""
SUNDAYS_CHANGES = {
    "game": "sunday",
    "starts_from": "basic",
    "sentences": ["The game is played to 1 point.", "Twos are wild."],
}


def upload(visitor, text=SUNDAY, status=200, **body):
    return visitor.post("own-games/upload", status, text=text, label="sunday.toml", **body)


def names(visitor):
    return [game["name"] for game in visitor.get("own-games")["games"]]


def file_of(visitor, name):
    return tomllib.loads(visitor.http.get(f"own-games/{name}/file").text)


def host_own(visitor, *others, game="sunday", **rules):
    made = visitor.post("tables", game=game, own=True, others=others, rules=rules)
    return f"tables/{made['id']}"


def fields_after(visitor, game="basic", **rules):
    rules = {name.replace("_", "-"): value for name, value in rules.items()}
    form = visitor.post("form", game=game, rules=rules)
    return form, {field["name"]: field for field in form["options"]}


def test_the_form_follows_the_rules_chosen(app):
    guest = Visitor(app)
    plain, fields = fields_after(guest)
    assert (fields["most-wilds"]["is_idle"], fields["hands"]["is_idle"]) == (True, False)
    wild, fields = fields_after(guest, wild="2 3", most_wilds=1, card_values="A=20")
    assert not fields["most-wilds"]["is_idle"]
    assert (fields["wild"]["usual"], fields["wild"]["value"]) == ("none", "2 3")
    assert fields["card-values"]["sentence"].startswith("Aces count 20")
    assert wild["primer"] != plain["primer"]
    assert fields_after(guest, buy_penalty=2)[0]["unused"] == ["buy-penalty"]
    by_hands, _ = fields_after(guest, target=50, hands=3)
    assert (by_hands["unused"], by_hands["targets"]) == (["target"], [])
    by_points, _ = fields_after(guest, hands=3, target=50)
    assert (by_points["unused"], by_points["targets"]) == (["hands"], [100, 150, 250])


def test_a_contradiction_stands_beside_both_of_its_fields(app):
    _, fields = fields_after(Visitor(app), sets="none", runs="none", wild="2 x", packs=99)
    assert {name: field["problem"] for name, field in fields.items() if field["problem"]} == {
        "sets": "This does not go with “There are no runs”: nobody could meld.",
        "runs": "This does not go with “There are no sets”: nobody could meld.",
        "wild": "'x' is not a rank (A, 2 to 10, J, Q or K); write it as in '3 4 5'",
        "packs": "this must be a whole number from 1 to 8, not 99",
    }
    _, fields = fields_after(Visitor(app), hand_sizes=40, wild="2", shortest_run=4)
    assert [name for name, field in fields.items() if field["problem"]] == ["hand-sizes"]
    assert fields["wild"]["value"] == "2"


def test_a_game_is_kept_edited_and_deleted_by_its_owner_alone(app):
    ann, bob = Visitor(app), Visitor(app)
    bob.host("easy")
    draft = {"game": "basic", "rules": {"partners": "opposite"}, "players": 4}
    assert ann.post("own-games", name="Our Pairs", **draft) == {"name": "our-pairs"}
    download = ann.http.get("own-games/our-pairs/file")
    assert download.headers["content-disposition"] == 'attachment; filename="our-pairs.toml"'
    assert installed().parse_game(download.text).players == (4, 6)
    assert "with 3 players" in ann.post("own-games", 400, name="x", seats=[4, 3], **draft)["error"]
    assert ann.post("own-games", 400, name="gin", **draft)["error"].startswith("a game called gin")
    ann.post("own-games", 409, name="our-pairs", **draft)

    assert (names(bob), Path("kept").exists()) == ([], False)
    assert "our-pairs" not in installed().game_names()
    for visitor in (bob, Visitor(app)):
        visitor.get("own-games/our-pairs/file", 404)
        visitor.get("own-games/our-pairs/answers", 404)
        visitor.post("own-games/our-pairs/delete", 404)
        visitor.post("form", 404, game="our-pairs", own=True)
        visitor.post("tables", 404, game="our-pairs", own=True, others=["easy"] * 3)
        visitor.post("tables", 400, game="our-pairs", others=["easy"] * 3)

    ann.post("own-games", game="our-pairs", editing=True, name="duo", rules={"packs": 2})
    assert names(ann) == ["duo"]
    assert file_of(ann, "duo") == {"name": "duo", "game": "basic", "rules": {"packs": 2}}
    ann.post("own-games/duo/delete")
    assert names(ann) == []


def test_editing_loses_nothing_of_an_uploaded_file(app):
    ann = Visitor(app)
    upload(
        ann,
        'name = "crowd"\ngame = "basic"\nplayers = "8-9"\n'
        "[rules]\njokers = true\npacks = 2\n[rules-for.9]\npacks = 3",
    )
    answers = ann.get("own-games/crowd/answers")
    assert answers["rules"] == {"jokers-per-pack": 2, "packs": 2}
    edit = {"game": "crowd", "editing": True, "rules": answers["rules"]}
    assert ann.post("form", **edit)["seats"] == [8, 9]
    ann.post("own-games", name="crowd", seats=[8, 9], rules_for=answers["rules_for"], **edit)
    kept = file_of(ann, "crowd")
    assert (kept["players"], kept["rules-for"]) == ([8, 9], {"9": {"packs": 3}})


def test_an_upload_is_refused_with_its_line_or_its_limit(app, monkeypatch):
    ann = Visitor(app)
    for text, status, reason in [
        (SUNDAY + "paks = 2", 400, "sunday.toml, line 8: unknown option 'paks'"),
        (SUNDAY + "packs = = 2", 400, "line 8"),
        (SUNDAY + "#" * quotas.FILE_BYTES, 413, "a game's file may have 8,000 bytes"),
        ("#" * quotas.UPLOAD_BYTES, 413, "a request may have 50,000 bytes"),
    ]:
        assert reason in upload(ann, text, status)["error"]
    assert not ann.cookie
    upload(ann)
    upload(ann, status=409)
    monkeypatch.setattr(own_games, "OWN_GAMES", 1)
    assert "delete one" in upload(ann, SUNDAY.replace("sunday", "monday"), 403)["error"]
    upload(ann, SUNDAY.replace('"2"', '"3"'), replace=True)
    assert file_of(ann, "sunday")["rules"]["wild"] == "3"


def test_changes_are_throttled(monkeypatch):
    monkeypatch.setitem(quotas.RATES, "changes to your own games", "1/hour")
    with App() as app:
        ann = Visitor(app, "Ann")
        upload(ann)
        upload(ann, status=429)
        ann.post("own-games", 429, game="gin", name="mine")
        ann.post("own-games/sunday/delete", 429)


def test_no_route_reads_a_visitors_text_as_a_path(app):
    path = Path("sunday.toml").resolve()
    path.write_text(SUNDAY)
    ann = Visitor(app)
    for game in (path.name, str(path)):
        refusals = [
            ann.get(f"form?game={game}", 400),
            ann.post("form", 400, game=game),
            ann.post("tables", 400, game=game, others=["easy"]),
            ann.post("own-games", 400, game=game, name="mine"),
            upload(ann, f'name = "mine"\ngame = "{game}"', 400),
            upload(ann, f'name = "mine"\ngame = "a"\n[base]\nname = "a"\ngame = "{game}"', 400),
        ]
        assert all("unknown game" in each["error"] for each in refusals), refusals
        ann.post("form", 404, game=game, editing=True)
        ann.post("tables", 404, game=game, own=True, others=["easy"])
    ann.post("tables", 400, game="gin", others=["easy"], file={"name": "gin", "game": "basic"})


def test_a_guests_games_follow_them_to_a_player(app):
    first, second = Visitor(app), Visitor(app)
    upload(first)
    first.post("players", username="Ann", password="1234")
    upload(second, SUNDAY.replace('"2"', '"3"'))
    second.post("login", username="Ann", password="1234")
    assert names(first) == ["sunday", "sunday-2"]
    assert [file_of(first, name)["rules"]["wild"] for name in names(first)] == ["2", "3"]


def test_a_library_from_before_takes_games():
    shutil.copy(ROOT / "tests/frozen/web-library-1.db", "library.db")
    with App() as app:
        zoe = Visitor(app)
        zoe.post("login", username="Zoë", password="1234")
        upload(zoe)
        assert names(zoe) == ["sunday"]
        assert zoe.get(f"tables/{zoe.get('home')['tables'][-1]['id']}/rules")["about"]["rules"]


@pytest.mark.slow
def test_a_table_keeps_its_own_copy_to_the_end_and_beyond():
    with App() as app:
        ann = Visitor(app, "Ann")
        upload(ann)
        table = host_own(ann, None)
        ann.post("own-games/sunday/delete")
    with App() as app:
        ann = Visitor(app)
        ann.post("login", username="Ann", password="1234")
        assert "normal" in [bot["value"] for bot in ann.get(f"{table}/bots")["bots"]]
        ann.post(f"{table}/bot", seat=2, bot="normal")
        scene = play(table, ann, until=my_move)
        assert ann.post(f"{table}/hint", seq=scene["seq"])["text"]
        assert play(table, ann)["title"] == "sunday"
        assert {each["status"] for each in ann.get(f"{table}/audit")["checks"].values()} == {
            "passed"
        }
        assert ann.get(f"{table}/replay/1")
        grades = ann.get(f"{table}/review")["grades"]
        own = next(each["decision"] for each in grades if each["decision"]["seat"] == 1)
        practice = ann.post(f"{table}/retry", hand=own["hand"], move=own["move"])
        assert "progress" in ann.get("progress")
        Path("game.jsonl").write_bytes(ann.http.get(f"{table}/download/log").content)
        assert audit("game.jsonl").problem is None
        for made in (practice, ann.post(f"{table}/rematch")):
            about = ann.get(f"tables/{made['id']}/rules")["about"]
            assert about["differences"] == [SUNDAYS_CHANGES]


def test_a_guest_reads_how_a_table_differs_and_takes_its_file(app):
    ann, guest = Visitor(app, "Ann"), Visitor(app)
    upload(ann)
    table = host_own(ann, None, wild="3", packs=2)
    about = guest.post("invite", code=ann.get(table)["invite"])["about"]
    assert about["summary"] == "Twos are wild, <b>and</b> it is short."
    assert [(each["starts_from"], each["sentences"]) for each in about["differences"]] == [
        ("sunday", ["The game is played with 2 packs.", "Threes are wild."]),
        ("basic", ["The game is played to 1 point."]),
    ]
    assert "Aces are wild." not in str(about["rules"])
    assert "Threes are wild." in str(about["rules"])
    assert about["file"]["name"] == "sunday-house-rules.toml"
    kept = upload(guest, about["file"]["text"])["name"]
    again = guest.get(f"{host_own(guest, 'easy', game=kept)}/rules")["about"]
    assert sorted(map(str, again["rules"])) == sorted(map(str, about["rules"]))


def test_an_invite_to_an_installed_game_has_a_file_only_if_it_differs(app):
    ann = Visitor(app, "Ann")
    plain, changed = (
        ann.post("invite", code=ann.get(table)["invite"])["about"]
        for table in (ann.host(None), ann.host(None, variants=["straight"], target=50))
    )
    assert (plain["differences"], plain["file"]) == ([], None)
    assert changed["differences"][0]["sentences"] == [
        "Straight: Only gin ends a hand.",
        "The first to reach 50 hand points wins the game.",
    ]
    assert installed().parse_game(changed["file"]["text"]).variants == ("straight",)


def test_the_operators_games_are_offered_and_their_tables_outlive_them(app):
    Path("sunday.toml").write_text(SUNDAY)
    kept = installed().keep_game("sunday.toml")
    ann = Visitor(app, "Ann")
    assert "sunday" in [game["value"] for game in ann.get("form")["games"]]
    table = ann.host(None, game="sunday")
    ann.post("own-games", game="sunday", name="monday", rules={"packs": 2})
    kept.unlink()
    bob = Visitor(app, "Bob")
    assert bob.post("invite", code=ann.get(table)["invite"])["about"]["differences"] == [
        SUNDAYS_CHANGES
    ]
    bob.post("join", code=ann.get(table)["invite"])
    assert bob.get(table)["stage"] == "phrase"
    assert file_of(ann, "monday")["base"]["rules"]["wild"] == "2"
