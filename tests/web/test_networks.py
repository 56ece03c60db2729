"""The page across real networks: a TLS proxy, a connection that dies, and another host."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import trustme
from playwright.sync_api import expect

from tests.browsing import CHROMIUM, DESKTOP, PHONE, chromium, follow, press, sign_up, visit_as
from tests.serving import Server, friends, my_move, play
from tests.support import ROOT

pytestmark = pytest.mark.slow

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
NGINX_CONF = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off; client_body_temp_path tmp; proxy_temp_path tmp;
  fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem;
    {location}
  }}
}}
"""
SERVER_ADDRESS, PHONE_ADDRESS = "10.99.0.1", "10.99.0.2"


def invite_and_move(browser, url, **options):
    """Two friends meet at `url`, and one sees the other's move. The result is the host's page."""
    host, friend = (
        browser.new_context(**device, **options).new_page() for device in (DESKTOP, PHONE)
    )
    host.goto(f"{url}/#/new/gin/friend")
    press(host, "Start the game")
    sign_up(host, "Ann")
    link = host.get_by_label("Invite link").input_value()
    assert link.startswith(f"{url}/#/join/")
    press(host, "Copy")
    expect(host.get_by_text("Copied")).to_be_visible()
    host.wait_for_function("() => document.querySelector('.invitation img').naturalWidth")
    friend.goto(link)
    sign_up(friend, "Bob")
    for page in (host, friend):
        expect(page.locator(".own .card")).to_have_count(10)
    mover, other = (host, friend) if host.title().startswith("Your turn") else (friend, host)
    press(mover, "Pass")
    expect(other).to_have_title(re.compile("^Your turn"))
    return host


@contextmanager
def nginx_as_in_the_manual(port, behind):
    manual = (ROOT / "docs/playing/serving.md").read_text(encoding="utf-8")
    location = re.search(r"location / \{.*?\}", manual, re.DOTALL)[0].replace(":8000", f":{behind}")
    trustme.CA().issue_cert("rummy.test").private_key_and_cert_chain_pem.write_to_path("site.pem")
    Path("nginx.conf").write_text(NGINX_CONF.format(port=port, location=location))
    with subprocess.Popen([NGINX, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not Path("nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.05)
            yield
        finally:
            nginx.terminate()


def test_behind_nginx_with_tls(need):
    need(CHROMIUM and NGINX, "Chromium or nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://rummy.test:{port}"
    with (
        Server("--public-url", url) as server,
        nginx_as_in_the_manual(port, server.port),
        chromium("--host-resolver-rules=MAP rummy.test 127.0.0.1") as browser,
    ):
        page = invite_and_move(browser, url, ignore_https_errors=True)
        assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
        with page.expect_websocket() as opened:
            page.reload()
        assert opened.value.url.startswith(f"wss://rummy.test:{port}/")


@contextmanager
def two_hosts():
    """Two new network namespaces with a wire between them, as the commands that enter each."""
    names = [f"rummy-{os.getpid()}-{role}" for role in ("server", "phone")]

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True, capture_output=True, text=True)

    with ExitStack() as made:
        try:
            for name in names:
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
            ip(f"-n {names[0]} link add wire type veth peer name wire netns {names[1]}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"no network namespace can be made here: {getattr(error, 'stderr', error)}")
        for name, address in zip(names, (SERVER_ADDRESS, PHONE_ADDRESS), strict=True):
            for step in (
                f"address add {address}/24 dev wire",
                "link set wire up",
                "link set lo up",
            ):
                ip(f"-n {name} {step}")
        yield [["ip", "netns", "exec", name] for name in names]


def test_from_another_host_only_with_the_host_option(need):
    need(CHROMIUM, "Chromium")
    with two_hosts() as (at_server, at_phone):
        launcher = Path("chromium-on-the-phone").resolve()
        launcher.write_text(f'#!/bin/sh\nexec {" ".join(at_phone)} {CHROMIUM} "$@"\n')
        launcher.chmod(0o755)
        with chromium(path=launcher) as browser:
            with Server(within=at_server) as private, pytest.raises(Exception, match="REFUSED"):
                browser.new_page().goto(f"http://{SERVER_ADDRESS}:{private.port}")
            with Server("--host", "0.0.0.0", within=at_server) as shared:
                page = invite_and_move(browser, f"http://{SERVER_ADDRESS}:{shared.port}")
                press(page, "Menu")
                page.get_by_role("checkbox", name="Notifications").click()
                expect(page.get_by_text("Notifications need an https address")).to_be_visible()


def mover_and_watcher(server):
    table, ann, bob = friends(server)
    scene = play(table, ann, bob, until=my_move)
    return table, scene["seq"], *((ann, bob) if scene["seat"] == 1 else (bob, ann))


def test_a_page_that_goes_offline_says_so_and_catches_up(open_page, server):
    table, _, mover, watcher = mover_and_watcher(server)
    page = open_page(PHONE, table, mover)
    page.locator(".own .card").first.wait_for()
    page.context.set_offline(True)
    banner = page.get_by_text("Reconnecting")
    expect(banner).to_be_visible()
    header = page.locator("header").bounding_box()
    assert banner.bounding_box()["y"] >= header["y"] + header["height"]
    press(page, "Pass")
    expect(page.locator(".remark")).to_have_text("The server cannot be reached.")
    page.context.set_offline(False)
    expect(page.locator(".banner, .remark")).to_have_count(0)
    press(page, "Pass")
    assert play(table, watcher, until=my_move)["news"][-1].count("passed") == 1

    follow(page, "Rummy")
    page.get_by_text("Choose a game").wait_for()
    page.context.set_offline(True)
    expect(page.get_by_text("My games may be out of date")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".banner")).to_have_count(0)
    page.locator(".bar .button").click()
    page.get_by_text("Log out").wait_for()
    page.context.set_offline(True)
    press(page, "Log out")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()


def test_a_phone_that_wakes_with_a_dead_connection_catches_up(open_page, server):
    table, seq, mover, watcher = mover_and_watcher(server)
    page, connections, lost = open_page(PHONE), [], []

    def relay(connection):
        """The first connection stays open, and delivers nothing."""
        connections.append(connection)
        deliver = lost.append if len(connections) == 1 else connection.send
        connection.connect_to_server().on_message(lambda message: deliver(message))

    page.route_web_socket("**/live", relay)
    visit_as(page, watcher, table)
    page.locator(".own .card").first.wait_for()
    mover.post(f"{table}/move", seq=seq, text="pass")
    while not any("passed" in message for message in lost):
        page.wait_for_timeout(20)
    assert not page.title().startswith("Your turn")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title(re.compile("^Your turn"))
