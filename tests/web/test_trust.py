"""Who may do what, and the stated limits."""

import mimetypes
import os
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rummy import PluginError, start
from rummy_plugins.web import quotas
from rummy_plugins.web.refusals import refusal_for
from tests.serving import App, Server, Visitor, my_move, plain_choice, play, pushed
from tests.support import install_plugin, rummy

ODD_BOTS = """
import time
from pathlib import Path
from rummy import Bot, hookimpl
from rummy_plugins.games.basic import Basic

def think():
    enough = Path("enough").resolve()
    Path("thinking").touch()
    while not enough.exists():
        sum(range(1000))

class Ponderous(Basic):
    name = "ponderous"
    def decide(self, state, move):
        if Path("ponder").exists():
            think()
        return super().decide(state, move)

class Slow(Bot):
    name = "slow"
    def choose(self, turn):
        think()
        return turn.moves()[0]

class Broken(Bot):
    name = "broken"
    def choose(self, turn):
        if not Path("mended").exists():
            raise ValueError(f"holding {turn.view}")
        return turn.moves()[0]

@hookimpl
def register_bots():
    return [Slow, Broken]

@hookimpl
def register_games():
    return [Ponderous]
"""


@pytest.fixture
def odd_server(site):
    install_plugin(site, "odd-bots", ODD_BOTS)
    with Server() as server:
        yield server


def test_nobody_reads_or_moves_in_another_seat(server):
    ann, bob, eve = (Visitor(server, name) for name in ("Ann", "Bob", "Eve"))
    table = ann.host(None, target=1)
    bob.post("join", code=ann.get(table)["invite"])
    scene = play(table, ann, bob, until=my_move)
    body = {"seq": scene["seq"], "text": plain_choice(scene)["move"]}
    other = (bob, ann)[scene["seat"] - 1]
    other.post(f"{table}/move", 409, **body, seat=scene["seat"])
    assert other.get(f"{table}?seat={scene['seat']}")["seat"] != scene["seat"]
    for stranger in (eve, Visitor(server)):
        for path in ("move", "phrase", "ready", "hint", "close"):
            stranger.post(f"{table}/{path}", 404, **body)
        with stranger.listen(table) as listening, pytest.raises(ConnectionClosed, match="no seat"):
            listening.recv(timeout=30)
    play(table, ann, bob)
    for path in ("", "rules", "replay/1", "review", "audit", "download/log"):
        assert eve.get(f"{table}/{path}", 404) == eve.get(f"tables/nowhere/{path}", 404)


def test_an_invite_is_forgiving_to_type_and_stops_when_the_seats_fill(app):
    ann, bob, cy, guest = *(Visitor(app, name) for name in ("Ann", "Bob", "Cy")), Visitor(app)
    guest.post("tables", 401, game="gin", others=[None])
    table = ann.host(None, "easy", None, game="canasta")
    code = ann.get(table)["invite"]
    guest.post("join", 401, code=code)
    ann.post("join", code=code)
    bob.post("join", code=f" {code[:5].lower()}-{code[5:]}\n")
    assert guest.post("invite", code=code)["players"] == ["Ann", "Bob", "easy", None]
    cy.post("join", code=f"{app.url}/#/join/{code}")
    assert (cy.get(table)["seat"], cy.get(table)["invite"]) == (4, None)
    Visitor(app, "Di").post("join", 404, code=code)
    guest.post("invite", 404, code=code)
    assert table.endswith(bob.post("invite", code=code)["id"])

    abandoned = ann.host(None)
    code = ann.get(abandoned)["invite"]
    ann.post(f"{abandoned}/close")
    bob.post("join", 404, code=code)


def test_guessing_is_rate_limited(app):
    Visitor(app, "Ann", "4321")
    guesser = Visitor(app)
    for pin in range(5):
        guesser.post("login", 401, username="Ann", password=f"000{pin}")
    refused = guesser.http.post("login", json={"username": " ANN", "password": "4321"})
    assert (refused.status_code, int(refused.headers["retry-after"]) > 600) == (429, True)
    for number in range(14):
        guesser.post("login", 401, username=f"nobody {number}", password="0000")
    assert "this address" in guesser.post("login", 429, username="x", password="0000")["error"]
    for _ in range(20):
        guesser.post("invite", 404, code="2222222222")
    guesser.post("join", 429, code="2222222222")


def test_a_guests_games_follow_them_and_old_cookies_stop_working(server):
    phone, desk = Visitor(server), Visitor(server)
    first, second = phone.host("easy"), desk.host("easy")
    thief = Visitor(server)
    thief.http.cookies = dict(phone.http.cookies)
    phone.post("players", username="  Zoe\u0308 ", password="pa\u0308ss")
    thief.get(first, 404)
    assert desk.post("login", username="ZOË", password="päss") == {"name": "Zoë"}
    assert {f"tables/{each['id']}" for each in phone.get("home")["tables"]} == {first, second}
    with desk.listen(first) as listening:
        pushed(listening)
        thief.http.cookies = dict(desk.http.cookies)
        desk.post("logout")
        with pytest.raises(ConnectionClosed):
            listening.recv(timeout=30)
    thief.get(first, 404)
    stored = "\n".join(sqlite3.connect(server.db).iterdump())
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in ("päss", *phone.http.cookies.values()))


def test_names_and_setups_are_checked(app):
    ann = Visitor(app, "Ann")
    for name in ("ann", "A\u200bnn", "Guest", "expert", "\u200b"):
        assert "is taken" in ann.post("players", 409, username=name, password="1234")["error"]
    for name, password in (("", "1234"), ("x" * 41, "1234"), ("a\x1b[2J", "1234"), ("Bo", "123")):
        ann.post("players", 400, username=name, password=password)
    for setup, reason in (
        ({"others": ["exec:touch ran"]}, "unknown gin bot"),
        ({"others": ["human:Bob"]}, "unknown gin bot"),
        ({"others": []}, "takes 2 players"),
        ({"variants": ["oklahoma", "straight"]}, "contradicts"),
        ({"rules": {"target": -1}}, "target must be"),
        ({"others": "easy"}, "others"),
    ):
        refusal = ann.post("tables", 400, **{"game": "gin", "others": ["easy"], **setup})
        assert reason in refusal["error"]
    assert ann.get("home")["tables"] == []


def test_the_form_comes_from_the_declarations(app):
    guest = Visitor(app)
    form = guest.get("form")
    assert (form["game"], form["targets"], form["seats"]) == ("gin", [100, 150, 250], [2])
    assert [bot["value"] for bot in form["bots"]][:4] == ["easy", "normal", "hard", "expert"]
    form = guest.get("form?game=gin&variant=oklahoma&variant=winner-stays")
    names = {option["name"] for option in form["options"]}
    assert ("spades-double" in names, "knock-limit" in names, form["seats"]) == (True, False, [3])


def test_other_sites_are_refused(server):
    ann = Visitor(server, "Ann")
    table = ann.host("easy")
    for headers in (
        {"origin": "http://elsewhere.invalid"},
        {"origin": "null"},
        {"origin": f"http://127.0.0.1:{server.port + 1}"},
        {"sec-fetch-site": "same-site"},
        {"host": "elsewhere.invalid"},
        {"content-type": "text/plain"},
    ):
        assert ann.http.post(f"{table}/close", json={}, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus), ann.listen(table, origin="http://elsewhere.invalid"):
        pass
    assert ann.http.get(table, headers={"origin": server.url}).json()["stage"] == "phrase"
    page = ann.http.get(server.url)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert ann.http.get(f"{server.url}/%2e%2e/app.py").status_code == 404
    cookie = ann.http.post("logout", json={}).headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=strict" in cookie, "secure" in cookie) == (
        True,
        True,
        False,
    )


@pytest.mark.slow
def test_behind_a_proxy_the_cookie_is_secure_and_each_visitor_has_their_own_address():
    with Server("--public-url", "HTTPS://Rummy.invalid:443/") as server:
        proxy = Visitor(server)
        proxy.http.headers.update({"host": "rummy.invalid", "origin": "https://rummy.invalid"})
        made = proxy.http.post("tables", json={"game": "gin", "others": ["easy"]})
        assert "secure" in made.headers["set-cookie"].lower()
        assert proxy.get("home")["url"] == "https://rummy.invalid"
        for number in range(21):
            proxy.http.headers["x-forwarded-for"] = f"192.0.2.{number}"
            proxy.post("invite", 404, code="2222222222")


def test_sizes_have_limits(app):
    guest = Visitor(app)
    refusal = guest.post("login", 413, username="x" * quotas.BODY_BYTES, password="1234")
    assert "8,192 bytes" in refusal["error"]
    json_type = {"content-type": "application/json"}
    for body in (b"", b"{", b"[" * 4000, b'{"username": "\xff", "password": ""}'):
        assert guest.http.post("login", content=body, headers=json_type).status_code == 400
    tables = [guest.host("easy") for _ in range(quotas.OPEN_GAMES)]
    assert "20 open games" in guest.post("tables", 409, game="gin", others=["easy"])["error"]
    guest.post(f"{tables[0]}/close")
    assert guest.get(tables[0])["stage"] == "closed"
    guest.host("easy")


def test_a_thinking_bot_stalls_no_other_table(odd_server):
    guest = Visitor(odd_server)
    slow, quick = guest.host("slow"), guest.host("easy")
    seq = play(slow, guest, until=lambda scene: scene["awaited"] == [2])["seq"]
    while not Path("thinking").exists():
        time.sleep(0.01)
    play(quick, guest, until=lambda scene: scene["seq"] > 4)
    assert guest.get(slow)["seq"] == seq
    Path("enough").touch()
    assert play(slow, guest, until=my_move)["seq"] > seq
    assert not odd_server.log.read_text()


def test_slow_rules_stall_no_other_table(site, app):
    install_plugin(site, "odd-bots", ODD_BOTS)
    guest = Visitor(app)
    slow, quick = guest.host("random", game="ponderous"), guest.host("easy")
    scene = play(slow, guest, until=my_move)
    Path("ponder").touch()
    with ThreadPoolExecutor(1) as pool:
        move = pool.submit(guest.answer, slow, scene)
        try:
            while not Path("thinking").exists():
                time.sleep(0.01)
            play(quick, guest, until=lambda scene: scene["seq"] > 4)
            assert not move.done()
        finally:
            Path("enough").touch()
    assert move.result()["seq"] > scene["seq"]


def test_a_bot_that_thinks_too_long_is_given_up(site):
    install_plugin(site, "odd-bots", ODD_BOTS)
    with pytest.raises(PluginError, match=r"'slow' gave no answer within 0\.2 seconds") as late:
        start("gin", ["slow", "slow"], bot_timeout=0.2)
    Path("enough").touch()
    refusal = refusal_for(late.value)
    assert (refusal.status, "a bot took more" in str(refusal)) == (503, True)


@pytest.mark.slow
def test_a_faulty_bot_is_named_only_to_the_operator_and_the_game_goes_on(odd_server):
    guest = Visitor(odd_server)
    table = guest.host("broken")
    with guest.listen(table) as listening:
        play(table, guest, until=lambda scene: scene["awaited"] == [2])
        assert "holding" not in pushed(listening, lambda scene: scene["fault"])["fault"]
    assert "the bot 'broken' failed" in odd_server.log.read_text()
    Path("mended").touch()
    assert play(table, guest, until=my_move)["fault"] == ""


@pytest.mark.slow
def test_a_game_whose_plugin_is_gone_is_listed_and_can_be_abandoned(odd_server):
    guest = Visitor(odd_server)
    table = guest.host("broken")
    with Server(env=os.environ | {"PYTHONPATH": ""}) as plain:
        guest.http.base_url = f"{plain.url}/api/"
        assert guest.get("home")["tables"][0]["stage"] == "unreadable"
        assert "odd-bots" in guest.get(table, 400)["error"]
        guest.post(f"{table}/close")
        assert guest.get("home")["tables"] == []


def test_the_command_explains_what_stops_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "already in use" in rummy("serve", "--port", port, status=2).stderr
    assert "no path" in rummy("serve", "--public-url", "https://a.invalid/b", status=2).stderr
    (tmp_path / "uvicorn.py").write_text("raise ModuleNotFoundError(name='uvicorn')")
    assert "rummy-engine[web]" in rummy("serve", status=2, cwd=tmp_path).stderr


def test_scripts_have_their_type_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    with App() as app, httpx.Client(transport=app) as client:
        assert "javascript" in client.get(f"{app.url}/main.js").headers["content-type"]
