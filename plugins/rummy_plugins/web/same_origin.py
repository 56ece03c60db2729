"""Refuses requests that come from, or are meant for, another site, and sets the page's policy."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from rummy import SetupError
from rummy_plugins.web.encoding import encode

_POLICY = {
    "content-security-policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Address:
    """The names by which this server may be reached."""

    def __init__(self, host: str, public_url: str | None) -> None:
        self._host = host
        self._machine = socket.gethostname().lower()
        self.public = None if public_url is None else _origin(public_url)
        self._names = {"localhost", host.lower(), self._machine, f"{self._machine}.local"}
        self._names.add(urlsplit(self.public or "").hostname or "localhost")

    @property
    def is_secure(self) -> bool:
        """Whether visitors come by HTTPS, so that their cookie can be kept to it."""
        return (self.public or "").startswith("https:")

    def url(self, port: int) -> str:
        """Where to find the server, in words for whoever started it."""
        name = self._machine if self._host in ("0.0.0.0", "::", "") else self._host
        if ":" in name:
            name = f"[{name}]"  # An IPv6 address.
        local = f"http://{name}:{port}"
        return f"{local}, for visitors {self.public}" if self.public else local

    def is_ours(self, host_header: str) -> bool:
        """Whether a Host header has one of these names, or an IP address.

        Any other name may be a stranger's, pointed at this machine to read it from a page.
        """
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        usual_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            host = parts.netloc.rpartition(":")[0] if usual_port else parts.netloc
            return f"{parts.scheme}://{host}"
    except (KeyError, ValueError):
        pass
    raise SetupError(
        f"--public-url must be like https://rummy.example.org, with no path, not {url!r:.80}"
    )


class SameOrigin:
    """ASGI middleware that checks each request's host and origin, and adds the policy's headers."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request or a socket on to the app, or refuse it."""

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders.from_message(message).update(_POLICY)
            await send(message)

        reason = self._objection(scope) if "headers" in scope else ""
        if not reason:
            await self._app(scope, receive, send_with_policy)
        elif "method" in scope:
            body = encode({"error": reason})
            refusal = ASGIResponse(body=body, status_code=403, media_type="application/json")
            await refusal(scope, receive, send_with_policy)
        else:
            await send({"type": "websocket.close", "code": 1008, "reason": None})

    def _objection(self, scope: Scope) -> str:
        headers = Headers.from_scope(scope)
        host = headers.get("host", "")
        if not self._address.is_ours(host):
            return "this server does not go by that name; start it with --public-url to add one"
        if "/api/" not in f"/{scope['path']}/":
            return ""
        origins = (None, f"http://{host}", f"https://{host}", self._address.public)
        is_foreign = headers.get("sec-fetch-site") not in (None, "same-origin", "none")
        if is_foreign or headers.get("origin") not in origins:
            return "requests from other sites are refused"
        is_json = headers.get("content-type", "").partition(";")[0] == "application/json"
        if scope.get("method") == "POST" and not is_json:
            return "send application/json"
        return ""
