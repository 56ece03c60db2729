import os
from functools import partial

import pytest
from argon2 import PasswordHasher, profiles

from tests.browsing import CHROMIUM, chromium, shared, visit_as
from tests.serving import App, Host, Server, Visitor


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """Playwright keeps an event loop running, which other tests could not live with."""
    if nextitem is None or nextitem.path.parent != item.path.parent:
        shared.close()


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    """A real hash is slow on purpose. `rummy serve`, in its own process, still makes one."""
    cheap = partial(PasswordHasher.from_parameters, profiles.CHEAPEST)
    monkeypatch.setattr("rummy_plugins.web.visitors.PasswordHasher", cheap)


@pytest.fixture
def app():
    with App() as running:
        yield running


@pytest.fixture
def server(request):
    """A test that is marked `own_process` gets `rummy serve`, which it may kill."""
    is_apart = request.node.get_closest_marker("own_process")
    with Server() if is_apart else shared(Host).new_site() as running:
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
    running = shared(chromium)
    yield running
    for context in running.contexts:
        context.close()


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
