"""The score pad in a browser, the standings, and a game as one HTML file."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rummy import Library, ScorePad, audit
from tests.browsing import DESKTOP, PHONE, follow, press
from tests.serving import Visitor, play
from tests.support import played, rummy, stored

HOSTILE = ["</script><img src=x onerror=alert(1)>", "<!--{styles}&amp;\"'"]


def a_pad(visitor, game="canasta", players=("Ann", "Bob", "Cy", "Di"), **setup):
    return f"pads/{visitor.post('pads', game=game, players=players, **setup)['id']}"


def enter(visitor, pad, entry, status=200, **more):
    version = visitor.get(pad)["version"]
    return visitor.post(f"{pad}/hands", status, version=version, entry=entry, **more)


def test_only_its_keeper_writes_on_a_sheet_and_anyone_with_the_link_watches(app):
    keeper, other = Visitor(app), Visitor(app, "Eve")
    pad = a_pad(keeper)
    first = keeper.get(pad)
    scene = enter(keeper, pad, "1,250 430")
    keeper.post(f"{pad}/hands", 409, version=first["version"], entry="1,250 430")
    assert "multiple of 5" in enter(keeper, pad, "13 7", 400)["error"]
    watched = Visitor(app).get(f"watch/{scene['watch']}")
    assert (watched["columns"][0]["totals"], watched["watch"]) == ([1250, 430] * 2, "")
    other.get(pad, 404)
    other.post(f"{pad}/hands", 404, version=scene["version"], entry="5 5")
    other.post(f"pads/{scene['watch']}/undo", 404, version=scene["version"])
    keeper.post("players", username="Ann", password="2468")
    assert [each["game"]["hands"] for each in keeper.get("pads")["pads"]] == [1]


def test_a_sheet_follows_what_is_done_to_it_in_a_terminal(app):
    ann = Visitor(app, "Ann")
    pad = a_pad(ann, "gin", ["Ann", "Bob"], day="2025-03-01", running=True)
    enter(ann, pad, "Ann 90")
    rummy("amend", "last", "--hand", 1, "Ann 95")
    scene = enter(ann, pad, "Ann 90")
    assert (scene["columns"][0]["totals"], scene["day"]) == ([185, 0], "2025-03-01")
    assert ann.post(f"{pad}/void", version=scene["version"])["void"]
    assert "no unfinished game" in rummy("resume", status=2).stderr


def test_the_servers_standings_have_its_players_tables_and_no_sheet(app):
    ann, guest = Visitor(app, "Ann"), Visitor(app)
    for visitor in (ann, guest):
        play(visitor.host("easy", target=1), visitor)
    enter(guest, a_pad(guest, "gin", ["Ann", "Bob"]), "Bob gin 80")
    guest.get("standings/tables", 401)
    found = ann.get("standings/tables?game=/etc/passwd")["standings"]
    assert {(each["player"], each["games"]) for each in found} == {("Ann", 1), ("easy", 1)}
    assert [each["player"] for each in guest.get("standings/sheets")["standings"]] == ["Bob", "Ann"]
    assert ann.get("standings/sheets")["standings"] == []
    Visitor(app).post("players", 409, username="A n n", password="2468")


def test_no_name_can_leave_its_place_in_a_page():
    pad = ScorePad("gin", HOSTILE)
    pad.add("p1 12")
    page = pad.record.export("html")
    assert not any(name in page for name in HOSTILE)
    assert (page.count("</script>"), page.count("<!--")) == (3, 0)
    assert not re.search(r"""(src|href)=["']?http""", page)


@pytest.mark.slow
def test_an_evening_of_hand_and_foot_on_a_phone(open_page, tmp_path):
    page = open_page(PHONE)
    page.get_by_label("Score pad").select_option("Hand and foot")
    press(page, "Keep score")
    for seat, name in enumerate(["Ann", "Bob", "Cy", "Di"], 1):
        page.get_by_label(f"Player {seat}").fill(name)
    page.screenshot(path=tmp_path / "names.png", full_page=True)
    press(page, "Start the sheet")
    expect(page.get_by_text("First melds must total 50")).to_be_visible()
    press(page, "Share")
    watcher = open_page(DESKTOP, page.get_by_label("Link for watching").first.input_value())
    press(page, "Back")

    def fill(within, side, **fields):
        for label, value in fields.items():
            within.get_by_role("group", name=side).get_by_label(label).fill(value)

    page.get_by_label("Count the table").check()
    fill(page, "Ann and Cy", Clean="1", Dirty="2", melded="600", left="K 5")
    fill(page, "Bob and Di", Dirty="1", Red="1", melded="250", left="120")
    page.get_by_label("How it ended").select_option("Ann and Cy: went out")
    press(page, "Add the hand")
    expect(page.get_by_role("alert").last).to_contain_text("cannot have gone out")
    page.screenshot(path=tmp_path / "counting.png", full_page=True)
    fill(page, "Ann and Cy", Clean="2", Wild="1")
    press(page, "Add the hand")
    expect(page.get_by_text("Hand 2, dealt by Ann")).to_be_visible()
    page.get_by_label("Count the table").uncheck()
    for number, (ours, theirs) in enumerate([("1,250", "3400"), ("900", "-85"), ("20", "25")], 2):
        expect(page.get_by_text(f"Hand {number}, dealt")).to_be_visible()
        fill(page, "Ann and Cy", Score=ours)
        fill(page, "Bob and Di", Score=theirs)
        press(page, "Add the hand")
    expect(page.locator(".printed")).to_contain_text("won the game")
    press(page, "Correct a hand")
    page.get_by_label("The hand to correct").select_option("Hand 2")
    expect(page.get_by_role("button", name="Correct hand 2")).to_be_visible()
    fill(page.get_by_role("dialog"), "Bob and Di", Score="340")
    press(page, "Correct hand 2")
    expect(watcher.locator(".printed")).to_contain_text("hand 2 was corrected")
    expect(watcher.get_by_role("button")).to_have_count(0)
    page.screenshot(path=tmp_path / "sheet.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [each.points[:2] for each in audit(Library().load("last")).hands[1:]] == [
        (1250, 340),
        (900, -85),
        (20, 25),
    ]
    follow(page, "Standings")
    expect(page.get_by_role("row", name="1. Ann")).to_be_visible()
    page.screenshot(path=tmp_path / "standings.png", full_page=True)


@pytest.mark.slow
def test_a_saved_page_replays_and_prints_with_no_server(browser, tmp_path):
    stored(played(("easy", "normal"), game="canasta", rules={"target": 300}))
    rummy("export", "last", "--format", "html", "--coach", "-o", "game.html")
    ScorePad("gin", HOSTILE, db="library.db").add("p1 12")
    rummy("export", "last", "--format", "html", "-o", "sheet.html")
    page, faults = browser.new_context(**DESKTOP, offline=True).new_page(), []
    for kind in ("pageerror", "dialog", "console", "requestfailed"):
        page.on(kind, lambda fault: faults.append(fault))
    page.goto(Path("game.html").resolve().as_uri())
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Hand 1, move 5")).to_be_visible()
    expect(page.locator(".steps .quiet, .steps .remark")).not_to_be_empty()
    assert page.locator(".felt .card").count() > 20
    page.screenshot(path=tmp_path / "saved.png", full_page=True)
    page.emulate_media(media="print")
    expect(page.locator(".felt")).to_be_hidden()
    expect(page.get_by_role("row", name="Total")).to_be_visible()
    page.screenshot(path=tmp_path / "printed.png", full_page=True)
    page.goto(Path("sheet.html").resolve().as_uri())
    expect(page.get_by_role("columnheader")).to_have_text(["Hand", *HOSTILE])
    assert not faults
