"""The command line. Nothing of the `web` extra is imported until a command runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rummy import Library, SetupError, printable

Db = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The library; by default RUMMY_DB, or one in your data folder."
    ),
]


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 for your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address that visitors use, if behind a proxy."),
    ] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=5, metavar="SECONDS", help="The pause before a bot's move.")
    ] = 0.5,
    db: Db = None,
) -> None:
    """Play in a browser, against bots or with friends."""
    with _web_extra():
        from rummy_plugins.web.server import run
    run(host, port, public_url, pace, db)


def reset_pin(
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="Their username.")], db: Db = None
) -> None:
    """Give a browser player a new PIN, and log them out everywhere."""
    with _web_extra():
        from rummy_plugins.web.schema import migrate
        from rummy_plugins.web.visitors import Visitors
    with Library(db) as library:
        if not library.path.exists():
            raise SetupError(f"there is no library at {library.path}; give the server's --db")
        migrate(library)
        name, pin = Visitors(library).reset_password(player)
    print(f"The new PIN of {printable(name)} is {pin}. They can change it once they log in.")


@contextmanager
def _web_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(
            f"the browser table needs {error.name}, from the web extra: "
            "pip install 'rummy-engine[web]', or in a clone pip install '.[web]'"
        ) from error
