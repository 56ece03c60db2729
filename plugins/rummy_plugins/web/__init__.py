"""`rummy serve`, the browser table. docs/playing/browser.md describes it."""

from collections.abc import Callable

from rummy import hookimpl

__all__: list[str] = []


@hookimpl
def register_commands() -> list[Callable[..., None]]:
    from rummy_plugins.web.command import reset_pin, serve

    return [serve, reset_pin]
