"""Routes for the games that a visitor has made or uploaded."""

from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from rummy import GameFile, printable
from rummy_plugins.web.game_files import (
    NamedAnswers,
    editable,
    file_from_answers,
    file_from_text,
    text_of,
)
from rummy_plugins.web.quotas import FILE_BYTES, UPLOAD_BYTES
from rummy_plugins.web.site import Call, address_of, reply, site_of


class Upload(Struct, frozen=True, forbid_unknown_fields=True):
    """The text of a game's file.

    `label` is what to call the file in a refusal. `replace` is as for `NamedAnswers`.
    """

    text: str
    label: Annotated[str, Meta(max_length=255)] = "the file"
    replace: bool = False


@get("/own-games")
async def own_games(request: Call) -> Response[bytes]:
    """The visitor's games, and how large a file they may add."""
    site = site_of(request)
    visitor = site.visitor(request)
    files = await run_sync(site.own_games.of, visitor.id) if visitor else []
    games = [
        {"name": each.name, "starts_from": each.game, "summary": each.summary} for each in files
    ]
    return reply({"games": games, "most_bytes": FILE_BYTES})


@post("/own-games")
async def keep_own_game(request: Call, data: JSONBody[NamedAnswers]) -> Response[bytes]:
    """Keep the answers of a form as a game."""
    site = site_of(request)
    _count_change(request)
    own = site.own_game(request, data.game) if data.is_own else None
    file = await run_sync(file_from_answers, data, own, limiter=site.checking_rules)
    return await _keep(request, file, data.game if data.editing else None, data.replace)


@post("/own-games/upload", request_max_body_size=UPLOAD_BYTES)
async def upload_own_game(request: Call, data: JSONBody[Upload]) -> Response[bytes]:
    """Keep the text of a game's file."""
    _count_change(request)
    given = data.text, printable(data.label)
    file = await run_sync(file_from_text, *given, limiter=site_of(request).checking_rules)
    return await _keep(request, file, None, data.replace)


@get("/own-games/{name:str}/answers")
async def answers_of_own_game(request: Call, name: FromPath[str]) -> Response[bytes]:
    """What the form starts with, to edit a game."""
    return reply(await run_sync(editable, site_of(request).own_game(request, name)))


@get("/own-games/{name:str}/file")
async def download_own_game(request: Call, name: FromPath[str]) -> Response[str]:
    """The game's file, as NAME.toml."""
    file = site_of(request).own_game(request, name)
    headers = {"content-disposition": f'attachment; filename="{file.name}.toml"'}
    return Response(await run_sync(text_of, file), headers=headers, media_type="text/plain")


@post("/own-games/{name:str}/delete")
async def delete_own_game(request: Call, name: FromPath[str]) -> Response[bytes]:
    """Forget a game. Its tables go on."""
    site = site_of(request)
    _count_change(request)
    file = site.own_game(request, name)
    visitor = await site.visitor_or_guest(request)
    await run_sync(site.own_games.delete, visitor.id, file.name, limiter=site.writing)
    return reply({})


def _count_change(request: Call) -> None:
    """Before any work, and by address for a stranger, who becomes a guest only on success."""
    site = site_of(request)
    visitor = site.visitor(request)
    site.throttle.count("changes to your own games", visitor.id if visitor else address_of(request))


async def _keep(
    request: Call, file: GameFile, edited: str | None, may_replace: bool
) -> Response[bytes]:
    site = site_of(request)
    visitor = await site.visitor_or_guest(request)
    await run_sync(site.own_games.keep, visitor.id, file, edited, may_replace, limiter=site.writing)
    return site.welcome(request, visitor, {"name": file.name})


ROUTES = [
    own_games,
    keep_own_game,
    upload_own_game,
    answers_of_own_game,
    download_own_game,
    delete_own_game,
]
