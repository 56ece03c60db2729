"""Takes the README's screenshots from real games, and draws the icons: python -m tests.pictures"""

import asyncio
import os
import re
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from rummy import Library
from rummy_plugins.gin import Knock
from tests.browsing import DESKTOP, PHONE, chromium, offers, settled, shared, staged, visit_as
from tests.screens import new_game, play_until, seated
from tests.serving import Server, Visitor
from tests.support import ROOT

PICTURES = ROOT / "docs/pictures"
STATIC = ROOT / "plugins/rummy_plugins/web/static"


def about_to_knock():
    session = new_game(players=("human:Ann", "normal"), variants=["oklahoma"], seed=2)
    play_until(session, lambda move: session.hand > 1 and isinstance(move, Knock))
    return session


async def terminal_svg(session):
    async with seated(session, size=(130, 30)) as player:
        svg = player.app.export_screenshot(title="rummy play gin --variant oklahoma")
    # The web font that it names is left out, so that nothing is fetched.
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace("Fira Code, ", "")


def take_pictures(db):
    session = about_to_knock()
    svg = asyncio.run(terminal_svg(session))
    with Server(db=db) as server, chromium() as browser:
        draw_icons(browser)
        page = browser.new_context(**DESKTOP).new_page()
        page.set_content(f'<body style="margin: 0; width: 1000px">{svg}')
        page.locator("svg").screenshot(path=PICTURES / "terminal.png", omit_background=True)

        ann = Visitor(server, "Ann")
        table = ann.host("normal", variants=["oklahoma"])
        with Library() as library:
            library.rows("UPDATE web_tables SET game_id = ?", [session.id])
        visit_as(page, ann, table)
        page.locator(".final").wait_for()
        page.screenshot(path=PICTURES / "browser.png")

        shots = phone_shots(browser.new_context(**PHONE).new_page(), ann)
        images = "".join(
            f'<img src="data:image/png;base64,{b64encode(each).decode()}">' for each in shots
        )
        page.goto("about:blank")
        page.set_content(f'<div style="display: inline-flex; gap: 24px">{images}</div>')
        page.locator("div").screenshot(path=PICTURES / "phone.png", omit_background=True)


def draw_icons(browser):
    """For a phone's home screen, which may crop them to a circle."""
    svg = (STATIC / "icon.svg").read_text()
    for size in (192, 512):
        page = browser.new_context(viewport={"width": size, "height": size}).new_page()
        page.set_content(f'<body style="margin: 0; padding: 22vw; background: #17603d">{svg}')
        page.add_style_tag(content="svg { display: block }")
        page.screenshot(path=STATIC / f"icon-{size}.png")


def phone_shots(page, ann):
    visit_as(page, ann)
    page.locator(".gallery").wait_for()
    yield page.screenshot()
    bots = "easy", "hard", "normal"
    visit_as(page, ann, staged(ann, "canasta", *bots, seed=3, until=offers("layoff")))
    page.locator(".own .card").first.tap(position={"x": 6, "y": 20})
    page.locator(".melds .lit").first.wait_for()
    settled(page)
    yield page.screenshot()
    visit_as(page, ann, staged(ann, "gin", "hard", until=lambda at: at.stage == "showdown"))
    page.locator(".sides").wait_for()
    yield page.screenshot()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["RUMMY_DB"] = f"{scratch}/library.db"
        take_pictures(Path(os.environ["RUMMY_DB"]))
        shared.close()
