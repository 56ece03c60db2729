"""Puts the routes, the page and the check of origins together."""

import mimetypes
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.static_files import create_static_files_router

from rummy_plugins.web.quotas import BODY_BYTES
from rummy_plugins.web.refusals import refusal_for
from rummy_plugins.web.routes import (
    absences,
    accounts,
    finished,
    home,
    own_games,
    pads,
    seating,
    study,
    tables,
)
from rummy_plugins.web.same_origin import SameOrigin
from rummy_plugins.web.site import Site, reply

_PAGE_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def build_app(site: Site) -> SameOrigin:
    """The whole site as an ASGI app, behind the check of origins."""
    # Windows takes these from its registry, where a wrong one leaves the page blank.
    for suffix, kind in _PAGE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Litestar(
        [
            Router(
                "/api",
                route_handlers=[
                    *accounts.ROUTES,
                    *home.ROUTES,
                    *own_games.ROUTES,
                    *pads.ROUTES,
                    *study.ROUTES,
                ],
            ),
            Router(
                "/api/tables/{table_id:str}",
                route_handlers=[
                    *absences.ROUTES,
                    *seating.ROUTES,
                    *tables.ROUTES,
                    *finished.ROUTES,
                ],
            ),
            create_static_files_router("/", [Path(__file__).with_name("static")], html_mode=True),
        ],
        state=State({"site": site}),
        exception_handlers={Exception: _error_response},
        request_max_body_size=BODY_BYTES,
        openapi_config=None,
        logging_config=None,
    )
    return SameOrigin(app, site.address)


def _error_response(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    if isinstance(error, RecursionError):
        return reply({"error": "the request is nested too deeply"}, 400)
    if isinstance(error, HTTPException):
        faults = error.extra if isinstance(error.extra, list) else []
        detail = "; ".join(f"{each.get('key')}: {each.get('message')}" for each in faults)
        if error.status_code == 413:
            most = request.route_handler.resolve_request_max_body_size()
            detail = f"a request may have {most:,} bytes"
        elif error.status_code == 404:
            detail = "there is no such page"
        return reply({"error": detail or error.detail}, error.status_code)
    refusal = refusal_for(error)
    response = reply({"error": str(refusal), "login_helps": refusal.login_helps}, refusal.status)
    if refusal.retry_after:
        response.set_header("retry-after", str(refusal.retry_after))
    return response
