import os

import pytest

from tests.browsing import CHROMIUM, chromium, visit_as
from tests.serving import App, Server, Visitor


@pytest.fixture
def app():
    with App() as running:
        yield running


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def ann(server):
    return Visitor(server, "Ann")


@pytest.fixture
def need():
    """Skips a test that lacks a program. With RUMMY_NEEDS_BROWSER set, that is a failure."""

    def require(found, what):
        if not found:
            give_up = pytest.fail if os.environ.get("RUMMY_NEEDS_BROWSER") else pytest.skip
            give_up(f"{what} is not installed")
        return found

    return require


@pytest.fixture
def browser(need):
    need(CHROMIUM, "Chromium")
    with chromium() as running:
        yield running


@pytest.fixture
def open_page(server, browser):
    """Opens an address, as a visitor or a stranger. No page may fault, or ask another host."""
    faults = []

    def watch_request(request):
        if not request.url.startswith(server.url):
            faults.append(request.url)

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def opened(device, address="", visitor=None, **options):
        page = browser.new_context(**device, **options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("request", watch_request)
        page.on("console", watch_console)
        if visitor:
            visit_as(page, visitor, address)
        else:
            page.goto(address or server.url)
        return page

    yield opened
    assert not faults
