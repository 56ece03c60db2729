"""Real Chromium at a real server."""

import shutil
from contextlib import ExitStack, closing, contextmanager

from playwright.sync_api import expect, sync_playwright

import rummy
from tests.positions import seated_with
from tests.screens import advice

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE = phone(390, 664)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
DEVICES = {"phone": PHONE, "desktop": DESKTOP}

expect.set_options(timeout=30_000)


class Shared:
    """What is slow to start is started once, and kept until `close`."""

    def __init__(self):
        self._stack, self._kept = ExitStack(), {}

    def __call__(self, start):
        if start not in self._kept:
            self._kept[start] = self._stack.enter_context(start())
        return self._kept[start]

    def close(self):
        self._kept.clear()
        self._stack.close()


shared = Shared()


@contextmanager
def chromium(*flags, path=CHROMIUM):
    launcher = shared(sync_playwright).chromium
    with closing(launcher.launch(executable_path=path, args=[*QUIET, *flags])) as browser:
        yield browser


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("PIN or password").fill("2468")
    page.get_by_label("The same again").fill("2468")
    page.keyboard.press("Enter")


def visit_as(page, visitor, address=""):
    url, cookies = visitor.server.url, visitor.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
    page.goto("about:blank")
    page.goto(f"{url}/#/{address.replace('tables/', 'table/')}")


def staged(visitor, game, *bots, until=None, plays=advice, seed=1, **setup):
    """A table with known deals, at which `plays` has moved for the visitor `until` it suits."""
    variants, rules = setup.get("variants", ()), setup.get("rules", {})
    table = visitor.host(*bots, game=game, variants=variants, **rules)
    with rummy.Library(visitor.server.db) as library:
        session = rummy.start(
            game, ["human:Ann", *bots], **setup, seed=seed, db=library, hosted=True
        )
        session.add_phrase("staged")
        while until and not (session.finished or (session.awaited and until(session))):
            if session.turn == 1 and session.awaited:
                session.play(1, plays(session))
            elif not session.advance():
                session.ready(1)
        query = "UPDATE web_tables SET game_id = ? WHERE id = ?"
        library.rows(query, [session.id, table.removeprefix("tables/")])
    return table


def offers(*words):
    """For `until`: whether a move on offer starts with each of these words."""

    def test(session):
        verbs = {action.move.split()[0] for action in session.table(1).actions}
        return verbs.issuperset(words)

    return test


def settled(page):
    """Waits for the drawing that follows a press, and for every card to land."""
    page.evaluate("new Promise((done) => setTimeout(done))")
    page.wait_for_function("() => !document.getAnimations().length")


def staged_with(visitor, game, hand, **deal):
    """A table against bots at which the visitor holds this hand, and is to play."""
    bots = ["easy"] * (rummy.installed().game_class(game).seats[0] - 1)
    table = visitor.host(*bots, game=game, **deal.get("rules", {}))
    with rummy.Library(visitor.server.db) as library:
        players = ["human:Ann", *bots]
        session = seated_with(game, hand, players=players, db=library, hosted=True, **deal)
        query = "UPDATE web_tables SET game_id = ? WHERE id = ?"
        library.rows(query, [session.id, table.removeprefix("tables/")])
    return table
