"""Handling cards, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from rummy import Library
from tests.browsing import DESKTOP, PHONE, offers, press, settled, staged
from tests.gestures import Drags, Person, Taps, unpicked
from tests.serving import friends, my_move, own_hand, play

pytestmark = pytest.mark.slow

GROUPS = (
    "all => all.map((it) => [...it.querySelectorAll('.card')].map((card) => card.dataset.card))"
)
WATCH_FLIGHTS = """() => {
    window.flights = [];
    const moves = (node) => node.getAnimations()[0].effect.getKeyframes().length;
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        flights.push(...added.filter(moves).map((node) => node.dataset.card));
    }).observe(document.getElementById("flights"), { childList: true });
}"""
COUNT_TONES = """() => {
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        tones += 1;
        start.call(this, when);
    };
}"""
NOTIFICATIONS = """async () => {
    const worker = await navigator.serviceWorker.ready;
    return (await worker.getNotifications()).map((it) => it.title);
}"""


def groups(page):
    page.locator(".own .card").first.wait_for()
    settled(page)
    return page.locator(".own .group").evaluate_all(GROUPS)


def held(page):
    return [card for group in groups(page) for card in group]


def moves_logged():
    return [entry.move for entry in Library().load("last").entries if entry.move]


def test_a_hand_is_arranged_three_ways_and_stays_so(open_page, ann):
    table = staged(ann, "gin", "normal", until=offers("draw"))
    page = open_page(PHONE, table, ann)
    drags, (first, second, third, *rest) = Drags(page), held(page)
    drags.drag(unpicked(first), unpicked(rest[1]))
    assert held(page)[:2] == [second, third]
    assert abs(held(page).index(first) - held(page).index(rest[1])) == 1

    press(page, "Arrange")
    for card in rest[-2:]:
        drags.pick(card)
    press(page, "Group")
    assert sorted(groups(page)[0]) == sorted(rest[-2:])
    drags.pick(second)
    press(page, "Move left")
    assert groups(page)[0][-1] == second
    press(page, "Done")
    page.locator(unpicked(second)).focus()
    page.keyboard.press("Shift+ArrowLeft")
    arranged = groups(page)
    assert arranged[0][1] == second
    press(page, "Clear the picks")

    page.reload()
    assert groups(page) == arranged
    drags.take_from("1 0", "d")
    expect(page.locator(".own .card")).to_have_count(11)
    drags.bring(held(page)[-1:], "2 0", "x")
    expect(page.locator(".own .card")).to_have_count(10)
    assert groups(page) == arranged
    press(page, "Sort by melds")
    assert groups(page) == [group["cards"] for group in own_hand(ann.get(table))["groups"]]
    press(page, "Sort by suit")
    assert all(len({card[1] for card in group}) == 1 for group in groups(page))


def test_a_card_is_dragged_to_a_new_group_and_the_hand_stays_one_row(open_page, ann):
    page = open_page(PHONE, staged(ann, "gin", "normal", until=offers("draw")), ann)
    drags, cards = Drags(page), held(page)[-2:]
    for card in cards:
        drags.drag(unpicked(card), ".new-group")
    assert groups(page)[:2] == [cards[1:], cards[:1]]
    drags.press("d")
    expect(page.locator(".own .card")).to_have_count(11)
    settled(page)
    assert len({card.bounding_box()["y"] for card in page.locator(".own .card").all()}) == 1


def test_cards_dragged_one_by_one_go_down_once_they_are_a_meld(open_page, ann):
    table = staged(ann, "basic", "normal", seed=23, until=offers("meld"))
    page, meld = open_page(PHONE, table, ann), ann.get(table)["table"]["actions"][0]
    drags, before = Drags(page), len(held(page))
    for card in meld["cards"][:3]:
        drags.drag(unpicked(card), ".new-meld")
    expect(page.locator(".own .card")).to_have_count(before - 3)


def test_a_tap_deep_in_the_pile_shows_the_cards_before_it_takes_them(open_page, ann):
    def is_deep(session):
        return any(each.place == 0 for each in session.table(1).actions[3:])

    table = staged(ann, "rummy500", "normal", seed=22, until=is_deep)
    page, zones = open_page(PHONE, table, ann), ann.get(table)["table"]["zones"]
    [pile] = [zone["groups"][0]["cards"] for zone in zones if zone["kind"] == "spread"]
    taps, before = Taps(page), len(held(page))
    taps.tap(f".spread [data-card='{pile[0]}']")
    expect(page.locator("dialog .card")).to_have_count(len(pile))
    taps.agree()
    expect(page.locator(".own .card")).to_have_count(before + len(pile))


def test_a_tap_straight_after_a_flick_counts(open_page, ann):
    table = staged(ann, "gin", "normal", until=offers("draw"))
    page = open_page(PHONE, table, ann, reduced_motion="reduce")
    drags = Drags(page)
    drags.flick(unpicked(held(page)[0]))
    drags.press("d")
    expect(page.locator(".own .card")).to_have_count(11)


def test_a_picked_card_is_not_offered_the_moves_of_other_cards(open_page, ann):
    table = staged(ann, "basic", "normal", seed=23, until=offers("layoff"))
    page, actions = open_page(PHONE, table, ann), ann.get(table)["table"]["actions"]
    laid = {card for each in actions if each["zone"] != "hand" for card in each["cards"]}
    expect(page.locator("[data-key=m], [data-key=l]").first).to_be_visible()
    Taps(page).pick(next(card for card in held(page) if card not in laid))
    expect(page.locator("[data-key=x]")).to_be_visible()
    expect(page.locator("[data-key=m], [data-key=l]")).to_have_count(0)


def test_a_knock_shows_the_players_own_layout(open_page, ann):
    table = staged(ann, "gin", "normal", until=offers("knock"), seed=7)
    page = open_page(DESKTOP, table, ann)
    taps, (meld, *_) = Taps(page), groups(page)
    press(page, "Arrange")
    taps.pick(meld[0])
    press(page, "Group")
    press(page, "Done")
    for key in ("k", "k", "Enter"):
        page.keyboard.press(key)
        page.wait_for_timeout(200)
    assert ann.get(table)["stage"] == "play"
    page.keyboard.press("k")
    page.get_by_role("button", name="as arranged").click()
    expect(page.locator(".sides")).to_be_visible()
    assert meld[0] not in moves_logged()[-2].partition("melds")[2]


def test_places_light_up_and_the_result_is_shown_before_the_drop(open_page, ann):
    table = staged(ann, "basic", "normal", seed=23, until=offers("layoff"))
    page, scene = open_page(DESKTOP, table, ann), ann.get(table)
    drags, before = Drags(page), moves_logged()
    layoff = next(each for each in scene["table"]["actions"] if each["move"].startswith("layoff"))
    drags.lift(unpicked(layoff["cards"][0]))
    meld = page.locator(".melds .lit").first
    meld.wait_for()
    size = meld.locator(".card").count()
    expect(page.locator(".pile .lit")).to_be_visible()
    drags.carry_to(".melds .lit")
    expect(page.locator(".preview .card")).to_have_count(size + 1)
    drags.drop()
    expect(page.get_by_text("A draft")).to_be_visible()
    assert moves_logged() == before
    press(page, "Undo")
    expect(page.locator(unpicked(layoff["cards"][0]))).to_be_visible()
    assert ann.get(table)["table"] == scene["table"]


def test_a_card_that_cannot_go_says_why_and_comes_back(open_page, ann):
    page = open_page(PHONE, staged(ann, "gin", "normal", until=offers("draw", "take")), ann)
    drags = Drags(page)
    drags.take_from("2 0", "t")
    drags.drag(".own .fresh", "[data-at='2 0']")
    expect(page.locator(".remark")).to_contain_text("was just taken from the pile")
    expect(page.locator(".own .card")).to_have_count(11)
    press(page, "Clear the picks")
    drags.tap(".own .card.fresh")
    expect(page.locator(".remark")).to_contain_text("was just taken from the pile")
    press(page, "All moves")
    page.get_by_text("Type a move").click()
    page.get_by_label("Move", exact=True).fill("draw")
    press(page, "Play it")
    expect(page.locator("dialog .problem")).not_to_be_empty()


def test_a_second_tab_cannot_use_an_old_list(open_page, ann):
    page = open_page(DESKTOP, staged(ann, "gin", "normal", until=offers("draw")), ann)
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "All moves")
    press(page, "Draw")
    expect(other.get_by_role("dialog")).to_have_count(0)


def test_canasta_marks_both_cards_drawn_and_keeps_draw_in_its_place(open_page, ann):
    page = open_page(PHONE, staged(ann, "canasta", "normal", until=offers("draw")), ann)
    draw = page.locator("[data-key=d]")
    # In one step, since a redraw may replace the button between finding and measuring it.
    measure = "document.querySelector('[data-key=d]').getBoundingClientRect().toJSON()"
    cards, place = held(page)[-2:], page.evaluate(measure)
    for card in cards:
        Taps(page).pick(card)
    settled(page)
    assert page.evaluate(measure) == place
    draw.click()
    expect(page.locator(".own .fresh")).to_have_count(2)
    press(page, "Help")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("frozen.*Red threes.*jokers 50"))


def test_partners_the_dealer_and_who_sits_out_are_marked(open_page, ann):
    page = open_page(
        PHONE, staged(ann, "canasta", "easy", "hard", "normal", until=offers("draw")), ann
    )
    expect(page.locator(".player", has_text="partner")).to_contain_text("hard")
    expect(page.locator(".player:has(.dealer)")).to_contain_text("normal")
    expect(page.locator(".on-turn")).to_contain_text("Ann")
    table = staged(ann, "gin", "easy", "hard", variants=["winner-stays"], until=offers("draw"))
    expect(open_page(PHONE, table, ann).locator(".sits-out")).to_contain_text("hard")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_opponents_cards_travel_unless_motion_is_reduced(open_page, server, motion):
    table, ann, bob = friends(server)
    scene = play(
        table, ann, bob, until=lambda at: my_move(at) and at["table"]["actions"][0]["key"] == "d"
    )
    mover, watcher = (ann, bob) if scene["seat"] == 1 else (bob, ann)
    page = open_page(PHONE, table, watcher, reduced_motion=motion)
    held(page)
    page.evaluate(WATCH_FLIGHTS)
    scene = mover.answer(table, scene)
    expect(page.locator(".player [data-hidden='11']")).to_be_attached()
    thrown = scene["table"]["actions"][-1]
    mover.post(f"{table}/move", seq=scene["seq"], text=thrown["move"])
    expect(page).to_have_title(re.compile("^Your turn"))
    settled(page)
    assert page.evaluate("flights") == ([] if motion == "reduce" else ["??", *thrown["cards"]])


def test_colours_and_sounds_are_off_until_asked_for(open_page, ann):
    table = staged(ann, "gin", "normal", until=offers("draw"))
    page = open_page(DESKTOP, table, ann)
    page.evaluate(COUNT_TONES)
    inks = "all => new Set(all.map((it) => getComputedStyle(it).color)).size"
    person = Person(Taps(page), ann, table)
    person.answer()
    assert (page.locator(".own .card").evaluate_all(inks), page.evaluate("tones")) == (2, 0)
    press(page, "Menu")
    for name in ("Four colours", "Sounds"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Back")
    person.answer()
    page.wait_for_function("() => tones > 1")
    page.reload()
    held(page)
    assert page.locator(".own .card").evaluate_all(inks) == 4


def test_a_player_who_asked_is_notified_of_their_turn(open_page, server):
    table, ann, bob = friends(server)
    scene = play(table, ann, bob, until=my_move)
    mover, watcher = (ann, bob) if scene["seat"] == 1 else (bob, ann)
    page = open_page(DESKTOP, table, watcher, permissions=["notifications"])
    press(page, "Menu")
    page.get_by_role("checkbox", name="Notifications").click()
    page.wait_for_function("() => localStorage['rummy.notifications'] === 'true'")
    # Under test a page always has the focus.
    page.evaluate("() => { document.hasFocus = () => false; }")
    mover.post(f"{table}/move", seq=scene["seq"], text="pass")
    for _ in range(100):
        if titles := page.evaluate(NOTIFICATIONS):
            break
        page.wait_for_timeout(100)
    assert titles == ["Your turn"]
