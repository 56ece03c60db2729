"""Builds the command line. Only the command that is asked for is imported, to start quickly."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from rummy import RummyError
from rummy_cli.front_ends import has_screen
from rummy_cli.options import Db
from rummy_cli.output import discard_output, fail, say

COMMANDS = (
    "play", "resume", "games", "stats", "replay", "review", "analyse", "analyze", "retry",
    "progress", "drill", "score", "amend", "void", "players", "standings", "audit", "export",
    "import", "doubles", "solve", "simulate", "tournament", "rules", "check", "keep", "plugins",
    "backup", "rebuild",
)  # fmt: skip
_MODULES = {"import": "import_", "analyze": "analyse"}
_CRASHED = 70
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_READER_LEFT = 141


class _Commands(TyperGroup):
    """Ends quietly, with a status of its own, when the reader of its output leaves."""

    def invoke(self, ctx: Any) -> Any:
        # Typer would exit with 1, which here means a failed audit.
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            discard_output()
            raise typer.Exit(_READER_LEFT) from None


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"rummy-engine {version('rummy-engine')}")
        raise typer.Exit


def _root(
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, replay, audit and export gin rummy and its family.

    Start with: rummy play gin
    """
    if db:
        os.environ["RUMMY_DB"] = str(db)


def build(arguments: Sequence[str] = ()) -> typer.Typer:
    """The Typer app, with only the built-in command that `arguments` name, or else with all."""
    app = typer.Typer(
        name="rummy",
        cls=_Commands,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    is_built_in = bool(arguments) and arguments[0] in COMMANDS
    for name in [arguments[0]] if is_built_in else COMMANDS:
        command = import_module(f"rummy_cli.commands.{_MODULES.get(name, name)}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, hidden=name == "analyze")(command)
    if not is_built_in:
        from rummy_cli.plugin_commands import add_plugin_commands

        add_plugin_commands(app, COMMANDS)
    return app


def _exit_on_signals() -> None:
    """Exiting closes the library and ends any outside bots, as dying of the signal would not."""
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


def main() -> None:
    """Run the command line, or the opening menu, and turn any error into an exit status."""
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    _exit_on_signals()
    # Play makes many small objects and few cycles, so Python's frequent search for those is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        if not sys.argv[1:] and has_screen() and "_RUMMY_COMPLETE" not in os.environ:
            from rummy_cli.screen.opening_menu import choose_command

            sys.argv += choose_command()
            if not sys.argv[1:]:
                return
        # Typer expands wildcards on Windows only in arguments that it reads for itself.
        build(sys.argv[1:])(prog_name="rummy")
    except RummyError as error:
        fail(str(error))
        sys.exit(2)
    except OSError as error:
        fail(f"{error.filename or 'cannot write the output'}: {error.strerror}")
        os._exit(2)  # A normal exit would try to flush the same output, and fail aloud.
    except Exception:
        from traceback import print_exc

        print_exc()
        fail("that is a fault in rummy-engine or a plugin, and not in your input")
        sys.exit(_CRASHED)
