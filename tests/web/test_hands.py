"""Whole hands of every game, in Chromium."""

import pytest
from playwright.sync_api import expect

from rummy import Library, audit, installed
from tests.browsing import DEVICES, PHONE, staged
from tests.gestures import Drags, Keys, Person, Taps
from tests.rulebooks import FILE_GAMES

pytestmark = pytest.mark.slow

# For each game: the bots, a seed, and moves that its first hand then calls for.
TABLES = {
    "gin": (["easy"], 3, "draw take discard knock"),
    "basic": (["normal"], 23, "draw take discard meld layoff"),
    "rummy500": (["normal"], 21, "draw take discard meld layoff"),
    "canasta": (["normal"] * 3, 17, "draw take discard meld layoff"),
    "indian": (["hard"], 23, "draw take discard declare"),
    "contract": (["normal"] * 2, 7, "pass no-buys take discard meld layoff"),
    "manipulation": (["hard"], 34, "draw play"),
}
# The server gives 60 a minute.
MOST_HINTS = 50


def pairwise():
    """Each game by each way and on each device, and each way on each device."""
    for turn, game in enumerate(TABLES):
        for step, way in enumerate([Drags, Taps, Keys]):
            yield game, way, list(DEVICES)[(turn + step) % 2]


@pytest.mark.parametrize(("game", "way", "device"), list(pairwise()))
def test_a_whole_hand(open_page, ann, game, way, device):
    bots, seed, verbs = TABLES[game]
    table = staged(ann, game, *bots, seed=seed)
    page = open_page(DEVICES[device], table, ann)
    person = Person(way(page), ann, table)
    scene = person.play_hand()
    assert person.verbs >= set(verbs.split())
    points = scene["result"]["points"][0]
    own_side = page.locator(".side > h2", has_text="Ann").locator("b")
    expect(own_side).to_have_text(f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0")
    verdict = audit(Library().load("last"))
    assert (verdict.problem, len(verdict.hands)) == (None, 1)
    person.way.press("n")
    expect(page.locator(".table")).to_be_visible()


@pytest.mark.parametrize("game", TABLES)
def test_the_button_after_a_hint_plays_that_move(open_page, ann, game):
    bots, seed, _ = TABLES[game]
    table = staged(ann, game, *bots, seed=seed)
    page = open_page(PHONE, table, ann, reduced_motion="reduce")
    person, hints = Person(Taps(page), ann, table), 0
    while hints < MOST_HINTS and person.scene_on_show()["stage"] == "play":
        with page.expect_response("**/hint") as asked:
            page.keyboard.press("h")
        hint, hints = asked.value.json(), hints + 1
        expect(page.locator(".hinted")).to_be_focused()
        with page.expect_response("**/move") as played:
            page.keyboard.press("Enter")
            if any(each["asks"] for each in hint["buttons"] if hint["action"] in each["actions"]):
                person.way.agree()
        assert (played.value.status, played.value.request.post_data_json["text"]) == (
            200,
            hint["move"],
        )
    assert hints > 0


@pytest.mark.thorough
@pytest.mark.parametrize("size", [min, max])
@pytest.mark.parametrize("game", FILE_GAMES)
def test_a_hand_of_a_game_in_a_file_by_tap_on_a_phone(open_page, ann, game, size):
    bots = ["normal"] * (size(installed().game_class(game).seats) - 1)
    table = staged(ann, game, *bots)
    page = open_page(PHONE, table, ann, reduced_motion="reduce")
    scene = Person(Taps(page), ann, table).play_hand()
    verdict = audit(Library().load("last"))
    assert verdict.problem is None
    assert [list(hand.points) for hand in verdict.hands] == [scene["result"]["points"]]
