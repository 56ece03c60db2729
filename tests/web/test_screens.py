"""Every screen, in Chromium. Each leaves a picture in the test's folder, under --basetemp."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from time_machine import travel

from tests import serving
from tests.browsing import DEVICES, follow, offers, phone, press, settled, staged, visit_as
from tests.screens import advice
from tests.support import ROOT

pytestmark = pytest.mark.slow

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`))"""
# The cards, players and buttons whose corner is off the screen, or under something else.
# A finished book is squared up, so only its top card must show.
OUT_OF_VIEW = """() => {
    const wanted = document.querySelectorAll(
        ".board .card:not(.squared .card:not(:last-child)), .table button, .player");
    return [...wanted].filter((node) => {
        const { x, y, width, height, bottom } = node.getBoundingClientRect();
        const at = (down) => document.elementFromPoint(x + width / 5, y + down * height);
        const isSeen = node.contains(at(0.2)) && node.contains(at(0.6)) && bottom <= innerHeight;
        return width && !isSeen;
    }).map((node) => node.ariaLabel ?? node.textContent);
}"""
LONG_NAME = "Wilhelmina Featherstonehaugh IV"


def hoarding(session):
    """Gathers cards, where `normal` would meld them."""
    table = session.table(1)
    if len(table.hand_of(1).cards) < 30 and "First melds" not in " ".join(table.facts):
        deep = [action for action in table.actions if action.zone == "spread"][-1:]
        for action in deep or [each for each in table.actions if each.zone in ("stock", "hand")]:
            return action.move
    return advice(session)


def holding(cards, melds):
    def test(session):
        table = session.table(1)
        laid = sum(len(zone.groups) for zone in table.zones if zone.kind == "melds")
        may_meld = any(form.key == "m" for form in table.forms)
        return len(table.hand_of(1).cards) >= cards and laid >= melds and may_meld

    return test


def at_showdown(session):
    return session.stage == "showdown"


def crowded(visitor):
    greedy = {"plays": hoarding, "until": holding(30, 12)}
    long_hand = {"cards-drawn": 3, "canastas-to-go-out": 5}
    return {
        "canasta": staged(visitor, "canasta", "normal", seed=10, rules=long_hand, **greedy),
        "manipulation": staged(visitor, "manipulation", *["normal"] * 3, seed=7, **greedy),
        "rummy500": staged(
            visitor, "rummy500", *["easy"] * 7, seed=24, plays=hoarding, until=holding(30, 9)
        ),
    }


def lobby_screens(page, server):
    yield "home", ".gallery"
    follow(page, "Canasta")
    yield "setup", ".primer"
    page.goto(f"{server.url}/#/new/gin/friend")
    page.get_by_text("Variants").click()
    page.get_by_role("checkbox", name="Oklahoma").click()
    page.get_by_text("Variants: oklahoma").wait_for()
    page.get_by_role("checkbox", name="Straight").click()
    yield "variants", ".refusal"
    page.get_by_text("Variants: oklahoma").click()
    page.get_by_text("House rules").click()
    yield "house-rules", "input[type=number]"
    press(page, "Start the game")
    yield "sign-up", "dialog"
    page.goto(f"{server.url}/#/account")
    yield "log-in", ".tabs"
    page.goto(f"{server.url}/#/join/2222222222")
    yield "bad-invite", ".problem"
    host = serving.Visitor(server, LONG_NAME)
    table = host.host(None, None, "hard", game="canasta", target=3000)
    page.goto(f"{server.url}/#/join/{host.get(table)['invite']}")
    yield "invite", ".seats"
    visit_as(page, host, table)
    yield "waiting", ".invitation img"
    press(page, "Give to a bot")
    yield "choose-bot", "dialog"
    staged(host, "gin", "normal", until=offers("draw"))
    host.post(f"{staged(host, 'indian', 'hard', 'easy', until=offers('draw'))}/resign")
    visit_as(page, host)
    yield "my-games", ".games"
    host.post("own-games", game="basic", name="sunday", rules={"wild": "2 3", "sets": "none"})
    page.goto(f"{server.url}/#/edit/sunday")
    for fold in ("Melds", "Wild cards"):
        page.locator("summary", has_text=fold).click()
    page.get_by_label("There are no runs.").check()
    yield "edit", ".faulty"
    press(page, "Reset Runs")
    press(page, "Save")
    yield "keep", "dialog"
    visit_as(page, host)
    follow(page, LONG_NAME)
    yield "account", "text=Present PIN"


def table_screens(page, server):
    ann = serving.Visitor(server, "Ann")
    visit_as(page, ann, staged(ann, "gin", "normal", until=offers("draw", "take")))
    yield "gin", ".own .card"
    press(page, "Hint")
    yield "hint", ".hinted"
    for name in ("Help", "Menu", "All moves"):
        press(page, name)
        yield name.lower().replace(" ", "-"), "dialog"
        press(page, "Back")
    press(page, "Arrange")
    yield "arranging", "text=Group"
    visit_as(page, ann, staged(ann, "gin", "normal", until=offers("knock")))
    press(page, "Knock")
    yield "knock", "dialog"
    page.locator(".reading").click()
    yield "gin-showdown", ".sides"
    three = {"variants": ["winner-stays", "hollywood"], "until": offers("discard")}
    visit_as(page, ann, staged(ann, "gin", "normal", "hard", **three))
    yield "three-players", ".sits-out"
    for game, bots in [("basic", 2), ("rummy500", 2), ("canasta", 3), ("contract", 3)]:
        table = staged(ann, game, *["normal"] * bots, seed=3, until=holding(4, 4))
        visit_as(page, ann, table)
        page.locator(".own .card").first.click(position={"x": 6, "y": 20})
        yield game, ".own [aria-pressed=true]"
    visit_as(page, ann, staged(ann, "indian", *["normal"] * 5, until=offers("draw")))
    yield "indian", ".own .card"
    for game, bots in [("canasta", 3), ("contract", 3), ("indian", 2)]:
        visit_as(page, ann, staged(ann, game, *["normal"] * bots, until=at_showdown))
        yield f"{game}-showdown", ".sides"


def company_screens(page, server):
    table, ann, bob = serving.friends(server, "normal", game="basic")
    mover = serving.play(table, ann, bob, until=serving.my_move)["seat"]
    away, waiting = (ann, bob) if mover == 1 else (bob, ann)
    with travel(datetime.now(UTC) + timedelta(days=4)):
        # The server's clock reaches the page with its answers, and is set once a second.
        page.goto(server.url)
        page.wait_for_timeout(1100)
        visit_as(page, waiting, table)
        yield "time-is-up", "text=Stop waiting"
        press(page, "Stop waiting")
        yield "stop-waiting", "dialog"
        press(page, "Seat a bot")
        page.locator(".player", has_text="bot plays").wait_for()
        visit_as(page, away, table)
        yield "stood-in-for", "text=Take my seat back"
    visit_as(page, ann, staged(ann, "kalooki", "easy", "easy", seed=2))
    press(page, "Help")
    press(page, "Walk me through this hand")
    yield "lesson", ".lesson"


def study_screens(page, server):
    ann = serving.Visitor(server, "Ann")

    def plainly(session):
        return session.moves(1)[-1 if session.seq % 7 == 0 else 0]

    visit_as(page, ann, staged(ann, "gin", "hard", plays=plainly, until=lambda session: False))
    yield "game-over", ".standings"
    follow(page, "Audit")
    yield "audit", ".checks"
    page.go_back()
    follow(page, "Review")
    yield "review", ".positions"
    follow(page, "Analyse")
    yield "analysis", ".card-map"
    follow(page, "Replay")
    yield "replay", "a:text('Analyse')"
    page.goto(f"{server.url}/#/progress")
    yield "progress", ".chart"
    follow(page, "Drill")
    yield "drill", ".study"


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("screens", [lobby_screens, table_screens, company_screens, study_screens])
def test_no_screen_is_too_wide_or_has_a_serious_violation(open_page, server, need, screens, device):
    axe = need(AXE.exists() and AXE.read_text(), "axe-core (run `npm install` in .ci)")
    page, faults = open_page(DEVICES[device]), []
    for name, landmark in screens(page, server):
        page.locator(landmark).first.wait_for()
        settled(page)
        page.screenshot(path=f"{name}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        faults += [f"{name}: {each}" for each in page.evaluate(SERIOUS)]
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            faults.append(f"{name} is too wide")
    assert not faults, "\n".join(faults)


def test_thirty_cards_and_a_dozen_melds_are_in_view_together(open_page, ann):
    sizes = [(360, 640), (640, 360), (390, 664), (844, 390), (768, 1024), (1280, 800)]
    page, faults = open_page(phone(*sizes[0])), []
    for game, table in crowded(ann).items():
        visit_as(page, ann, table)
        press(page, "Hint")
        expect(page.locator(".hinted")).to_be_visible()
        assert page.locator(".own .card").count() >= 30
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(
                "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
            )
            settled(page)
            page.screenshot(path=f"{game}-{width}.png")
            faults += [f"{game} at {width}: {each}" for each in page.evaluate(OUT_OF_VIEW)[:2]]
    assert not faults, "\n".join(faults)
