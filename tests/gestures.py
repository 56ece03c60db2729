"""Three ways for a person to make a move on the page: by tapping, by dragging, and by keys."""

import re
import time

from playwright.sync_api import expect

from tests.browsing import settled
from tests.serving import own_hand

CARD = re.compile(r"\b(?:[2-9TAJQK][cdhs]|Jk)\b")
ON_SHOW = """([seq, cards]) => document.querySelector("[data-seq]")?.dataset.seq == seq
    && document.querySelectorAll(".own .card").length == cards"""
SCROLL_TO_A_MELD = """(it) => document.querySelector(it)
    ?.closest(".scrolls .laid .group")?.scrollIntoView({block: "nearest"})"""


class Taps:
    def __init__(self, page):
        self.page = page
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._last = None

    def spot_on(self, selector):
        """In the corner of a card, as the rest of it may be covered."""
        box = self.page.evaluate(
            "(it) => document.querySelector(it)?.getBoundingClientRect().toJSON()", selector
        )
        if box is None:
            self.page.locator(selector).first.wait_for()
            return self.spot_on(selector)
        share = 0.25 if "card" in selector or "data-at" in selector else 0.5
        return box["x"] + share * box["width"], box["y"] + 0.5 * box["height"]

    def tap(self, selector):
        self.page.locator(selector).first.wait_for()
        settled(self.page)
        self.page.evaluate(SCROLL_TO_A_MELD, selector)
        x, y = self.spot_on(selector)
        if self.has_touch:
            # The page ignores the second tap of a double tap.
            near = self._last and abs(x - self._last[0]) + abs(y - self._last[1]) < 60
            time.sleep(max(0, self._last[2] + 0.45 - time.monotonic()) if near else 0)
            self.page.touchscreen.tap(x, y)
            self._last = x, y, time.monotonic()
        else:
            self.page.mouse.click(x, y)

    def press(self, key):
        self.tap(f".moves [data-key={key}]:enabled:not([aria-disabled]), .onward [data-key={key}]")

    def agree(self):
        self.tap("dialog .reading")

    def pick(self, card):
        picks = self.page.locator(".own [aria-pressed=true]")
        before = picks.count()
        self.tap(unpicked(card))
        expect(picks).to_have_count(before + 1)

    def take_from(self, at, key):
        self.tap(f"[data-at='{at}'].lit")

    def bring(self, cards, at, key):
        for card in cards:
            self.pick(card)
        self.tap(f"[data-at='{at}'].lit")


class Drags(Taps):
    def __init__(self, page):
        super().__init__(page)
        self._chromium = page.context.new_cdp_session(page)

    def _point(self, phase, x, y, **timing):
        if self.has_touch:
            points = [] if phase == "End" else [{"x": x, "y": y}]
            event = {"type": f"touch{phase}", "touchPoints": points, **timing}
            self._chromium.send("Input.dispatchTouchEvent", event)
        else:
            self.page.mouse.move(x, y)
            if phase != "Move":
                (self.page.mouse.down if phase == "Start" else self.page.mouse.up)()

    def lift(self, source):
        self.page.locator(source).first.wait_for()
        settled(self.page)
        x, y = self.spot_on(source)
        self._point("Start", x, y)
        self._point("Move", x, y - 20)
        expect(self.page.locator(".carried").first).to_be_attached()

    def carry_to(self, target):
        self._at = self.spot_on(target)
        self._point("Move", *self._at)

    def drop(self):
        self._point("End", *self._at)
        expect(self.page.locator(".carried")).to_have_count(0)

    def drag(self, source, target):
        self.lift(source)
        self.carry_to(target)
        self.drop()

    def flick(self, source):
        """Quickly to the right, letting go in mid-stroke."""
        (x, y), start = self.spot_on(source), time.time()
        for step, phase in enumerate(["Start", *["Move"] * 6, "End"]):
            self._point(phase, x + 35 * step, y, timestamp=start + step / 60)

    def take_from(self, at, key):
        self.drag(f"[data-at='{at}'].lit", ".own h2")

    def hold(self, source):
        """Rests a finger on a card until the browser takes that for a long press."""
        self.page.locator(source).first.wait_for()
        settled(self.page)
        self.page.evaluate("addEventListener('contextmenu', () => (window.wasHeld = true))")
        self._chromium.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
        self._emulate("mousePressed", *self.spot_on(source))
        self.page.wait_for_function("() => window.wasHeld")

    def slide_held_card_to(self, target):
        x, y = self.spot_on(target)
        for step in (30, 10, 0):
            self._emulate("mouseMoved", x, y + step)
        expect(self.page.locator(".carried")).to_be_attached()
        self._emulate("mouseReleased", x, y)

    def _emulate(self, kind, x, y):
        """Chromium makes no long press of the touches that `_point` sends."""
        event = {"type": kind, "x": round(x), "y": round(y), "button": "left", "clickCount": 1}
        self._chromium.send("Input.emulateTouchFromMouseEvent", event)

    def bring(self, cards, at, key):
        if len(cards) == 1:
            return self.drag(unpicked(cards[0]), f"[data-at='{at}'].lit")
        for card in cards:
            self.pick(card)
        return self.drag(".own .card[aria-pressed=true]", f"[data-at='{at}'].lit")


class Keys:
    def __init__(self, page):
        self.page = page

    def press(self, key):
        self.page.locator(f"[data-key={key}]:enabled").wait_for()
        self.page.keyboard.press(key)

    def agree(self):
        self.page.locator("dialog .reading").first.wait_for()
        self.page.keyboard.press("Tab")
        self.page.keyboard.press("Enter")

    def take_from(self, at, key):
        self.press(key)

    def bring(self, cards, at, key):
        for card in cards:
            wanted = f"{unpicked(card)}:focus, .own [data-card='{card}'][aria-pressed=true]:focus"
            many = self.page.locator(".new-meld").count()
            while not self.page.locator(f"{unpicked(card)}:focus" if many else wanted).count():
                self.page.keyboard.press("ArrowLeft")
            if many:
                self.page.keyboard.press("Enter")
        self.page.locator(f"[data-at='{at}'].lit").wait_for()
        self.page.keyboard.press(key)


def unpicked(card):
    return f".own .card[data-card='{card}'][aria-pressed=false]"


class Person:
    """Plays plainly, by one of the three ways. `verbs` has those of the moves that were made."""

    def __init__(self, way, visitor, table):
        self.way, self.page, self.visitor, self.table = way, way.page, visitor, table
        self.verbs, self._turns = set(), 0

    def scene_on_show(self):
        """The next scene that asks something, or the last, once the page has drawn it."""
        while True:
            scene = self.visitor.get(self.table)
            is_asked = scene["seat"] in scene["awaited"] and scene["stage"] in ("play", "showdown")
            if is_asked or scene["stage"] == "over":
                held = (
                    sum(len(group["cards"]) for group in own_hand(scene)["groups"])
                    if scene["stage"] == "play"
                    else 0
                )
                self.page.wait_for_function(ON_SHOW, arg=[scene["seq"], held])
                return scene
            time.sleep(0.02)

    def play_hand(self):
        while (scene := self.scene_on_show())["stage"] == "play":
            self.move(scene)
        return scene

    def answer(self):
        scene = self.scene_on_show()
        if scene["stage"] == "play":
            self.move(scene)
        elif scene["stage"] == "showdown":
            with self.page.expect_response("**/ready"):
                self.way.press("n")

    def move(self, scene):
        assert self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        keys = self.page.locator("[data-key]").evaluate_all(
            "all => all.map((it) => it.dataset.key)"
        )
        assert len(keys) == len(set(keys)), keys
        action = self._choice(scene)
        verb, cards = action["move"].split()[0], CARD.findall(action["move"])
        self.verbs.add(verb)
        if verb == "play":
            for meld in action["move"].split(","):
                self._answer(self._bring, self.scene_on_show(), CARD.findall(meld), action)
            self.scene_on_show()
            self._answer(self.way.press, "k")
        elif verb in ("meld", "layoff", "discard"):
            self._answer(self._bring, scene, action["cards"], action)
        elif action["zone"] and (verb != "take" or len(cards) < 2):
            zones = scene["table"]["zones"]
            number = next(at for at, zone in enumerate(zones) if zone["kind"] == action["zone"])
            self._answer(self.way.take_from, f"{number} {action['place'] or 0}", action["key"])
        else:
            self._answer(self.way.press, action["key"])

    def _choice(self, scene):
        actions = [
            each for each in scene["table"]["actions"] if each["move"] not in ("drop", "undo")
        ]
        keyed = {each["key"]: each for each in actions if each["key"]}
        self._turns += "d" in keyed
        for key in "kmt" if self._turns % 3 == 0 else "km":
            if key in keyed:
                return keyed[key]
        held = [card for group in own_hand(scene)["groups"] for card in group["cards"]]
        throws = {each["cards"][0]: each for each in actions if each["zone"] == "hand"}
        others = [keyed[key] for key in "dzpt" if key in keyed]
        return (others or [throws[card] for card in reversed(held) if card in throws])[0]

    def _bring(self, scene, cards, action):
        found = self.visitor.post(f"{self.table}/readings", seq=scene["seq"], cards=cards)[
            "actions"
        ]
        is_discard = action["zone"] == "hand"
        reading = next(each for each in found if (each["zone"] == "hand") == is_discard)
        number, place = reading["at"] or (None, None)
        if is_discard and (pile := scene["table"]["zones"][number])["kind"] == "spread":
            place = len(pile["groups"][0]["cards"])
        at = "new" if number is None else f"{number} {place}"
        self.way.bring(cards, at, reading["key"] or ("x" if is_discard else "l"))

    def _answer(self, gesture, *arguments):
        """Makes the gesture, and agrees to the first choice if the page then asks."""
        answers = []

        def note(response):
            if response.url.endswith("/move"):
                answers.append(response)

        self.page.on("response", note)
        gesture(*arguments)
        deadline = time.monotonic() + 30
        while not answers:
            assert time.monotonic() < deadline, (arguments, self.page.inner_text("body"))
            if self.page.locator("dialog[open]").count():
                self.way.agree()
        self.page.remove_listener("response", note)
        assert [answer.status for answer in answers] == [200], answers[0].text()
