"""The site, in this process or as `rummy serve`, and visitors who speak as the page does."""

import json
import logging
import random
import re
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import uvicorn
from anyio.from_thread import start_blocking_portal
from websockets.sync.client import connect

from rummy import Library
from rummy_plugins.web.app import build_app
from rummy_plugins.web.same_origin import Address
from rummy_plugins.web.site import Site
from tests.support import RUMMY


class App(httpx.BaseTransport):
    """The ASGI app on an event loop of its own, with no socket. It has no live connections."""

    url, port = "http://127.0.0.1:8000", 8000

    def __init__(self, db="library.db"):
        self.db, self.transport, self._stack = Path(db).resolve(), self, ExitStack()

    def __enter__(self):
        library = self._stack.enter_context(Library(self.db))
        self._loop = self._stack.enter_context(start_blocking_portal())
        site = self._loop.call(Site, library, Address("127.0.0.1", None), 0)
        self._asgi = httpx.ASGITransport(build_app(site))
        return self

    def __exit__(self, *_):
        self._stack.close()

    def handle_request(self, request):
        async def answer():
            response = await self._asgi.handle_async_request(request)
            body = await response.aread()
            return httpx.Response(response.status_code, headers=response.headers, content=body)

        return self._loop.call(answer)


class Host:
    """One listening server for many tests. Each has a new site on it, with a library of its own."""

    transport = None

    def __enter__(self):
        self._stack = ExitStack()
        listener = self._stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._loop = self._stack.enter_context(start_blocking_portal())
        options = {"interface": "asgi3", "lifespan": "off", "timeout_graceful_shutdown": 1}
        self._server = uvicorn.Server(uvicorn.Config(self._answer, log_config=None, **options))
        self._loop.start_task_soon(self._server.serve, [listener])
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._stack.close()

    async def _answer(self, scope, receive, send):
        await self._app(scope, receive, send)

    @contextmanager
    def new_site(self, db="library.db"):
        self.db, faults = Path(db).resolve(), Faults()
        with Library(self.db) as library, faults.watching("uvicorn.error"):
            site = self._loop.call(Site, library, Address("127.0.0.1", None), 0)
            self._app = build_app(site)
            yield self
            self._loop.call(site.tables.close)
        assert not faults.seen


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        if record.exc_info:
            self.seen.append(self.format(record))

    @contextmanager
    def watching(self, name):
        logging.getLogger(name).addHandler(self)
        try:
            yield
        finally:
            logging.getLogger(name).removeHandler(self)


class Server:
    transport = None

    def __init__(self, *arguments, db="library.db", pace=0, within=(), **options):
        self.db, self.log = Path(db).resolve(), Path(db).resolve().with_suffix(".log")
        self._command = [*within, *RUMMY, "serve", "--db", self.db, "--pace", str(pace), *arguments]
        self._options, self.port = options, 0

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **self._options,
            )
        found = re.search(r"http://[\w.-]+:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


class Visitor:
    """`heard` has the body of every response."""

    def __init__(self, server, name=None, password="1234"):
        self.server, self.heard = server, []
        self.http = httpx.Client(
            base_url=f"{server.url}/api/",
            headers={"connection": "close"},
            timeout=60,
            verify=False,
            transport=server.transport,
        )
        if name:
            self.post("players", username=name, password=password)

    def _read(self, response, status):
        assert response.status_code == status, response.text
        self.heard.append(response.text)
        return response.json()

    def get(self, path, status=200):
        return self._read(self.http.get(path), status)

    def post(self, path, status=200, **body):
        return self._read(self.http.post(path, json=body), status)

    def host(self, *others, game="gin", variants=(), **rules):
        made = self.post("tables", game=game, others=others, variants=variants, rules=rules)
        return f"tables/{made['id']}"

    @property
    def cookie(self):
        return "; ".join(map("=".join, self.http.cookies.items()))

    def listen(self, table, **options):
        cookie = {"cookie": self.cookie}
        address = f"{self.server.url.replace('http', 'ws')}/api/{table}/live"
        return connect(address, additional_headers=cookie, proxy=None, max_queue=None, **options)

    def answer(self, table, scene, chance=random):
        kind, body = answer_to(scene, chance)
        return self.post(f"{table}/{kind}", **body)


def answer_to(scene, chance):
    """The route and body of a plain player's answer: melds, knocks and throws the last card."""
    text = f"phrase {chance.random()}" if scene["stage"] == "phrase" else ""
    if scene["stage"] == "play":
        text = plain_choice(scene)["move"]
    kind = {"phrase": "phrase", "play": "move", "showdown": "ready"}[scene["stage"]]
    return kind, {"seq": scene["seq"], "text": text}


def plain_choice(scene):
    actions = scene["table"]["actions"]
    held = [card for group in own_hand(scene)["groups"] for card in group["cards"]]
    discards = {action["cards"][0]: action for action in actions if action["zone"] == "hand"}
    keyed = [action for action in actions if action["key"]]
    return (keyed or [discards[card] for card in reversed(held) if card in discards] or actions)[0]


def own_hand(scene):
    zones = scene["table"]["zones"]
    return next(zone for zone in zones if (zone["kind"], zone["seat"]) == ("hand", scene["seat"]))


def play(table, *visitors, until=lambda scene: scene["stage"] == "over"):
    """Answer for every visitor until one's scene passes `until`, and return that scene."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for visitor in visitors:
            scene = visitor.get(table)
            assert not scene["fault"]
            while not until(scene) and scene["seat"] in scene["awaited"]:
                scene = visitor.answer(table, scene)
            if until(scene):
                return scene
    raise TimeoutError(scene)


def friends(server, *bots, **setup):
    ann, bob = Visitor(server, "Ann"), Visitor(server, "Bob")
    table = ann.host(None, *bots, **setup)
    bob.post("join", code=ann.get(table)["invite"])
    return table, ann, bob


def my_move(scene):
    return scene["stage"] == "play" and scene["awaited"] == [scene["seat"]]


def pushed(socket, until=lambda scene: True):
    while not until(scene := json.loads(socket.recv(timeout=30))):
        pass
    return scene
