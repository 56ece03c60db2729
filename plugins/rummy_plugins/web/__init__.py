"""`rummy serve`, the browser table. docs/playing/browser.md describes it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rummy import Format, hookimpl

if TYPE_CHECKING:
    from rummy import Record

__all__: list[str] = []


class Html(Format):
    """A game as one web page. It needs neither the server nor its extra."""

    name = "html"
    summary = "One web page, with the score sheet and a replay, that opens anywhere and prints."
    suffix = ".html"
    has_costs = True

    def write(self, record: "Record") -> str:
        """The page, with the coach's grades if `costs` are wanted."""
        from rummy_plugins.web.one_file import page_of

        return page_of(record, self.costs)


@hookimpl
def register_formats() -> list[type[Format]]:
    """The one that draws with the page's code."""
    return [Html]


@hookimpl
def register_commands() -> list[Callable[..., None]]:
    """`rummy serve` and `rummy reset-pin`."""
    from rummy_plugins.web.command import reset_pin, serve

    return [serve, reset_pin]
