"""In Chromium: a gesture does what it looks like, or nothing."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from time_machine import travel

from tests.browsing import PHONE, offers, press, settled, staged, staged_with
from tests.gestures import Drags, Taps, unpicked

pytestmark = pytest.mark.slow


def held(page):
    return page.locator(".own .card")


def test_a_card_dragged_to_the_pile_or_the_stock_before_the_draw_takes_nothing(open_page, ann):
    table = staged(ann, "gin", "normal", until=offers("draw", "take"))
    page, before = open_page(PHONE, table, ann), ann.get(table)["seq"]
    for place, words in (("2 0", "A turn starts with a card"), ("1 0", "You have not drawn yet")):
        Drags(page).drag(".own .card", f"[data-at='{place}']")
        expect(page.locator(".message .remark")).to_contain_text(words)
    assert ann.get(table)["seq"] == before


def test_a_tap_too_many_on_undo_does_not_draw(open_page, ann):
    hand = "5h 6h 7h 8c 8d 8s 9h 2c 4d Qs Kc Ad 3s Jd"
    table = staged_with(ann, "manipulation", hand, rules={"opening": 0})
    page, seq = open_page(PHONE, table, ann), ann.get(table)["seq"]
    taps = Taps(page)
    taps.bring(["5h", "6h", "7h"], "new", "m")
    expect(page.locator("[data-key=z]:not([aria-disabled])")).to_be_visible()
    taps.press("z")
    # It is tapped in the very instant that it takes the place of the button pressed.
    page.wait_for_function("""() => document.querySelector("[data-key=d]")
        ?.dispatchEvent(new MouseEvent("click", { detail: 1 }))""")
    expect(page.locator("[data-key=d]:not([aria-disabled])")).to_be_visible()
    assert ann.get(table)["seq"] == seq
    taps.press("d")
    expect(held(page)).to_have_count(15)


def test_a_tap_on_the_pile_shows_the_wild_card_that_it_would_spend(open_page, ann):
    table = staged_with(ann, "canasta", "Ac Ad 2c Kh Ks 5c 6d 7h 8s 9c Td", turned="Kd")
    page = open_page(PHONE, table, ann)
    expect(page.locator(".own .wild")).to_have_attribute("data-card", "2c")
    Taps(page).tap(".pile .lit")
    expect(page.locator("dialog .cost")).to_contain_text("It spends a wild card: 2♣.")
    press(page, "Back")
    expect(held(page)).to_have_count(11)


def test_a_meld_that_goes_out_is_shown_first(open_page, ann):
    table = staged_with(ann, "manipulation", "2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Kc Kd")
    page = open_page(PHONE, table, ann)
    press(page, "Play 14 cards")
    expect(page.locator("dialog .card")).to_have_count(14)
    expect(page.locator("dialog .cost")).to_have_text("You go out.")
    Taps(page).agree()
    expect(page.get_by_role("heading", name="You won the hand")).to_be_visible()


def test_own_groups_are_judged_and_come_back_after_sorting(open_page, ann):
    hand = "4h 5h 6h 9s Ts Jk Kc Kd Kh 2c 7d 8c Qd"
    page = open_page(PHONE, staged_with(ann, "indian", hand, turned="3c 3d"), ann)
    expect(page.locator(".set-aside .wild")).to_have_attribute("data-card", "3c")
    press(page, "Arrange")
    for card in ("Ts", "Kc", "2c"):
        Taps(page).pick(card)
    press(page, "Group")
    expect(page.locator(".own .broken .card")).to_have_count(3 + 3)
    expect(page.locator(".message .remark")).to_contain_text("No meld: a meld is one rank")
    expect(page.locator(".own .meld .caption").first).to_have_text("Pure")
    expect(page.locator(".own .note")).to_contain_text("no second sequence")
    press(page, "Done")
    for order in ("melds", "suit", "rank", "my groups"):
        press(page, f"Sort by {order}")
    expect(page.locator(".own .group").first.locator(".card")).to_have_count(3)
    Taps(page).press("d")
    expect(page.locator(".own .group:last-child .card:only-child")).to_contain_class("fresh")


def test_a_card_that_is_held_before_it_is_dragged_still_lifts(open_page, ann):
    page = open_page(PHONE, staged(ann, "gin", "normal", until=offers("discard")), ann)
    drags = Drags(page)
    drags.hold(".own .group:last-child .card")
    drags.slide_held_card_to("[data-at='2 0']")
    expect(held(page)).to_have_count(10)


def test_a_card_is_dragged_from_one_meld_to_another(open_page, ann):
    hand = "5h 6h 7h 8h 8c 8d 8s 2c 4d Qs Kc Ad 3s Jd"
    rules = {"opening": 0, "after-opening": "play-on"}
    page = open_page(PHONE, staged_with(ann, "manipulation", hand, rules=rules), ann)
    drags, melds = Drags(page), page.locator(".melds .group")
    for count, cards in enumerate((["5h", "6h", "7h", "8h"], ["8c", "8d", "8s"]), 1):
        drags.bring(cards, "new", "m")
        expect(melds).to_have_count(count)
    drags.drag(".melds [data-card='8h']", ".melds [data-card='8d']")
    expect(melds.last.locator(".card")).to_have_count(4)
    drags.drag(".melds [data-card='7h']", ".own h2")
    expect(page.locator(unpicked("7h"))).to_be_visible()
    expect(page.locator(".melds .broken")).to_be_visible()


def test_a_double_tap_answers_a_drill_once_and_it_comes_back_days_later(open_page, ann):
    staged(ann, "gin", "hard", plays=lambda at: at.moves(1)[0], until=lambda at: False)
    page = open_page(PHONE, "drill", ann)
    answer, due = page.locator(".study .panel button").first, ann.get("drill")["due"]
    answer.wait_for()
    settled(page)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    answer.evaluate("(it) => { it.click(); it.click(); }")
    expect(page.get_by_role("button", name="Next problem")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(sent) == 1
    was_missed = page.get_by_role("heading", name="Missed").count()
    with travel(datetime.now(UTC) + timedelta(days=40)):
        page.reload()
        expect(page.get_by_text(f"{due if was_missed else due - 1} problems due")).to_be_visible()
