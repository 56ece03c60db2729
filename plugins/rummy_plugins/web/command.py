"""The command line. Nothing of the `web` extra is imported until the command runs."""

from pathlib import Path
from typing import Annotated

import typer

from rummy import SetupError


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
    db: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The library; by default RUMMY_DB, or one in your data folder."
        ),
    ] = None,
) -> None:
    """Play in a browser, against bots or with friends."""
    try:
        from rummy_plugins.web.server import run
    except ModuleNotFoundError as error:
        raise SetupError(
            f"the browser table needs {error.name}, from the web extra: "
            "pip install 'rummy-engine[web]', or in a clone pip install '.[web]'"
        ) from error
    run(host, port, public_url, pace, db)
