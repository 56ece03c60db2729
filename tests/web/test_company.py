"""In Chromium: friends who wander off, a player who is out, and a newcomer's first hand."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from time_machine import travel

from tests.browsing import DESKTOP, PHONE, follow, press, staged, visit_as
from tests.gestures import Taps
from tests.serving import friends, my_move, play

pytestmark = pytest.mark.slow


def test_a_friend_who_wanders_off_is_waited_for_then_replaced_and_comes_back(open_page, server):
    table, ann, bob = friends(server)
    away, waiting = (ann, bob) if play(table, ann, bob, until=my_move)["seat"] == 1 else (bob, ann)
    page = open_page(PHONE, table, waiting)
    expect(page.locator(".clock")).to_contain_text("under a minute")
    expect(page.locator(".clock")).to_contain_text("3 days allowed")
    expect(page.get_by_role("button", name="Stop waiting")).to_have_count(0)
    with travel(datetime.now(UTC) + timedelta(days=3, hours=1)):
        # The server's clock reaches the page with its answers, and is set once a second.
        page.wait_for_timeout(1100)
        visit_as(page, waiting)
        follow(page, "Their time is up")
        expect(page.locator(".clock")).to_contain_text("Waited 3 days")
        press(page, "Stop waiting")
        press(page, "Seat a bot")
        expect(page.locator(".player", has_text="bot plays")).to_be_visible()
        returning = open_page(DESKTOP, table, away)
        expect(returning.get_by_text("a bot is playing for you")).to_be_visible()
        press(returning, "Take my seat back")
        expect(page.locator(".player", has_text="bot plays")).to_have_count(0)


def test_the_host_chooses_the_time_and_an_old_game_is_put_away(open_page, server, ann):
    page = open_page(PHONE, "new/gin/friend", ann)
    page.get_by_label("Time for a move").select_option("5 minutes")
    press(page, "Start the game")
    expect(page.get_by_text("Each move may take 5 minutes.")).to_be_visible()
    ann.host("easy", game="basic")
    follow(page, "Rummy")
    expect(page.get_by_role("button", name="Put away")).to_have_count(1)
    press(page, "Put away Basic")
    expect(page.locator(".games li")).to_have_count(1)
    press(page, "Put away (1)")
    press(page, "Bring back")
    expect(page.locator(".games li")).to_have_count(2)


def test_a_player_who_is_out_is_told_so_and_skips_to_the_end(open_page, ann):
    bots, plainly = ["normal"] * 3, lambda session: session.moves(1)[0]
    table = staged(ann, "indian", *bots, seed=4, plays=plainly, until=lambda at: at.may_skip(1))
    page = open_page(PHONE, table, ann)
    expect(page.get_by_text("You are out of the game.")).to_be_visible()
    press(page, "Skip to the end")
    expect(page.get_by_role("heading", name="won the game")).to_be_visible()


@pytest.mark.parametrize("game", ["gin", "kalooki"])
def test_a_newcomer_who_presses_only_the_lit_buttons_finishes_a_hand(open_page, ann, game):
    table = staged(ann, game, *["easy"] * (1 if game == "gin" else 2), seed=2)
    page, rules = open_page(PHONE, table, ann, reduced_motion="reduce"), []
    press(page, "Help")
    press(page, "Walk me through this hand")
    onward = page.locator("dialog .primary, dialog .reading, .hinted:not([aria-disabled]), .sides")
    while not page.locator(".sides").count():
        onward.first.wait_for()
        if page.locator(".lesson").count():
            rules.append(page.locator(".lesson").inner_text())
            press(page, "Got it")
        elif page.locator("dialog .reading").count():
            with page.expect_response("**/move"):
                Taps(page).agree()
        elif page.locator(".hinted").count():
            expect(page.locator(".message .remark")).to_contain_text("Hint from expert")
            seq = page.locator("[data-seq]").get_attribute("data-seq")
            page.keyboard.press("Enter")
            page.locator(f"dialog, [data-seq]:not([data-seq='{seq}'])").first.wait_for()
    assert len(set(rules)) == len(rules) >= 4
    expect(page.get_by_text("That was a whole hand.")).to_be_visible()


def test_the_page_can_be_installed(open_page, server):
    page = open_page(PHONE)
    chromium = page.context.new_cdp_session(page)
    assert chromium.send("Page.getAppManifest")["errors"] == []
    faults = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for size in (192, 512):
        assert (
            page.request.get(f"{server.url}/icon-{size}.png").headers["content-type"] == "image/png"
        )
