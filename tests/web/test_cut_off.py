"""In Chromium, at 360 by 640: no word of a whole game is cut off."""

import json
import re

import pytest
from msgspec.structs import asdict, replace

from rummy_plugins.web.encoding import encode
from rummy_plugins.web.frames import face_up
from tests.browsing import offers, phone, staged
from tests.walking import NAMES, SHORT, walk

pytestmark = pytest.mark.slow

# The words that overflow their own box, or lie outside the screen or a box that hides them.
CUT_OFF = """() => [...document.querySelectorAll(
        "#page :is(button:not(.card, .group), h1, h2, p, .words, .facts span, .role, .player bdi)"
    )].filter((node) => {
        const range = document.createRange();
        range.selectNodeContents(node.querySelector("[aria-hidden]") ?? node);
        const text = range.getBoundingClientRect();
        if (!node.checkVisibility() || !text.width || node.closest(".scrolls")) return false;
        const boxes = [{ left: 0, right: innerWidth, top: -Infinity, bottom: Infinity }];
        for (let box = node; box; box = box.parentElement)
            if (box.matches("button") || getComputedStyle(box).overflow !== "visible")
                boxes.push(box.getBoundingClientRect());
        return boxes.some((box) => text.left < box.left - 1 || text.right > box.right + 1
            || text.top < box.top - 2 || text.bottom > box.bottom + 2);
    }).map((node) => node.textContent)"""


def worth_drawing(game):
    """For each form of words, the moment at which it is longest."""
    longest = {}
    for sight in walk(game):
        words = [*sight.words(), " ".join(button.label for button in sight.buttons)]
        for said in words:
            form = re.sub(rf"[\dAJQK♣♦♥♠ ,]|oker|{'|'.join(NAMES)}", "", said)[:24]
            if len(said) > len(longest.get(form, ("",))[0]):
                longest[form] = said, sight
    return {id(sight): sight for _, sight in longest.values()}.values()


def as_sent(sight, usual, seq):
    """A hint or a refusal is drawn where the news is, and judged groups where the hand is."""
    scene, table = sight.scene, face_up(sight.scene.table)
    if sight.hand:
        zones = [sight.hand if zone == table.hand_of(1) else zone for zone in table.zones]
        table = replace(table, zones=tuple(zones))
    seats = range(1, len(table.scores[0].points) + 1)
    changes = {
        "seq": seq,
        "stage": "showdown" if scene.result else "play",
        "players": NAMES[: len(seats)],
        "sides": [[seat] for seat in seats],
        "table": table,
        "news": [sight.remark] if sight.remark else scene.news,
        "buttons": sight.buttons,
        "columns": scene.sheet,
    }
    return encode(usual | asdict(scene) | changes).decode()


@pytest.mark.parametrize("game", SHORT)
def test_no_text_is_cut_off_on_a_small_phone(open_page, server, ann, game):
    table = staged(ann, "gin", "easy", until=offers("draw"))
    page, sockets, faults = open_page(phone(360, 640), reduced_motion="reduce"), [], set()
    page.context.add_cookies(
        [{"name": k, "value": v, "url": server.url} for k, v in ann.http.cookies.items()]
    )
    page.route_web_socket("**/live", lambda socket: sockets.append(socket))
    page.goto("about:blank")
    page.goto(f"{server.url}/#/{table.replace('tables', 'table')}")
    while not sockets:
        page.wait_for_timeout(20)
    usual, sights = ann.get(table) | {"title": game}, worth_drawing(game)
    for seq, sight in enumerate(sights, 1000):
        sockets[0].send(as_sent(sight, usual, seq))
        page.wait_for_function(f"() => document.querySelector('[data-seq=\"{seq}\"]')")
        faults.update(page.evaluate(CUT_OFF))
    assert len(sights) > 10
    assert not faults, json.dumps(sorted(faults), ensure_ascii=False)


def test_cut_off_text_is_noticed(open_page, ann):
    page = open_page(phone(360, 640), staged(ann, "gin", "easy", until=offers("draw")), ann)
    page.locator("[data-key=d]").evaluate("""(it) => {
        it.textContent = "Draw ".repeat(9);
        it.style.whiteSpace = "nowrap";
    }""")
    assert page.evaluate(CUT_OFF) == ["Draw " * 9]
