"""A whole hand in Firefox and in WebKit, on a phone that lies on its side."""

import pytest

from tests.browsing import staged
from tests.other_browsers import FIREFOX, WEBKIT_DRIVER, firefox, webkit
from tests.serving import Server, Visitor
from tests.web.test_screens import OUT_OF_VIEW

pytestmark = pytest.mark.slow

BROWSERS = {"Firefox": (FIREFOX, firefox), "WebKit": (WEBKIT_DRIVER, webkit)}
LOG_IN = """() => { fetch("api/login", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ username: "Ann", password: "1234" }),
}).then(() => location.reload()); }"""
# A hint stays on the table until the server has answered the move.
HAS_MOVED = "!document.querySelector('.hinted')"
IS_ASKED = "() => !!document.querySelector('[data-key=h]:enabled, .sides')"
PROMPT_IN_VIEW = """() => {
    const [prompt, room] = [".prompt", ".message"].map(
        (it) => document.querySelector(it).getBoundingClientRect());
    return prompt.top >= room.top - 1 && prompt.bottom <= room.bottom + 1;
}"""
ROWS_OF_THE_PILE = """() => new Set([...document.querySelectorAll(".spread .card")]
    .map((it) => Math.round(it.getBoundingClientRect().top))).size"""
# One script both waits and looks, so that no card can start to move in between.
AT_REST = f"""() => !document.getAnimations().length && {{
    outOfView: ({OUT_OF_VIEW})(),
    rowsOfThePile: ({ROWS_OF_THE_PILE})(),
}}"""


def log_in(window, url):
    window.visit(url)
    window.run(LOG_IN)
    window.wait_until("() => document.querySelector('.bar .button')?.textContent == 'Ann'")


def play_as_hinted(window):
    """To the end of the hand. At each turn, all that matters is in view."""
    while window.wait_until(IS_ASKED) and not window.run(
        "() => !!document.querySelector('.sides')"
    ):
        at_rest = window.wait_until(AT_REST)
        assert at_rest["outOfView"] == []
        assert at_rest["rowsOfThePile"] <= 1
        window.click("[data-key=h]")
        window.wait_until("() => !!document.querySelector('.hinted')")
        assert window.run(PROMPT_IN_VIEW)
        window.click(".hinted:not([aria-disabled])")
        window.wait_until(f"() => {HAS_MOVED} || !!document.querySelector('dialog')")
        if window.run("() => !!document.querySelector('dialog')"):
            window.click("dialog .reading")
            window.wait_until(f"() => {HAS_MOVED}")


@pytest.mark.parametrize("browser", BROWSERS)
def test_a_whole_hand_of_gin_and_of_rummy_500(need, browser):
    program, launch = BROWSERS[browser]
    need(program, browser)
    # The address that is printed for the operator is not the public one, and is not secure.
    with Server("--public-url", "https://rummy.invalid") as server, launch() as window:
        ann = Visitor(server)
        ann.http.headers["origin"] = server.url
        ann.post("players", username="Ann", password="1234")
        window.set_viewport(740, 360)
        log_in(window, server.url)
        for game, seed in (("gin", 3), ("rummy500", 21)):
            table = staged(ann, game, "easy", seed=seed)
            window.visit("about:blank")
            window.visit(f"{server.url}/#/{table.replace('tables', 'table')}")
            play_as_hinted(window)
            assert ann.get(table)["stage"] == "showdown"
