"""`rummy plugins`, which lists what is installed, and `rummy plugins new`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import rummy
from rummy_cli.options import Json, completer
from rummy_cli.output import say, say_json, say_table

command = typer.Typer(rich_markup_mode=None)


@command.callback(invoke_without_command=True)
def list_plugins(context: typer.Context, json: Json = False) -> None:
    """List what is installed and any faults, or start a new plugin."""
    if context.invoked_subcommand:
        return
    from rummy_cli.app import COMMANDS
    from rummy_cli.plugin_commands import add_plugin_commands

    registry = rummy.installed()
    faults = registry.inspect() + add_plugin_commands(typer.Typer(), COMMANDS)
    if json:
        _say_as_json(registry.parts, faults)
    else:
        _say_by_package(registry.parts, faults)


def _say_as_json(
    parts: Iterable["rummy.PluginPart"], faults: Iterable["rummy.PluginFault"]
) -> None:
    for entry in parts:
        say_json(
            {
                "kind": entry.kind,
                "name": entry.name,
                "game": entry.game or None,
                "version": entry.version,
                "summary": entry.summary,
                "plugin": entry.plugin.name,
                "package": entry.plugin.package,
            }
        )
    for fault in faults:
        say_json(
            {
                "kind": "fault",
                "plugin": fault.plugin.name,
                "package": fault.plugin.package,
                "message": fault.message,
            }
        )


def _say_by_package(
    parts: Iterable["rummy.PluginPart"], faults: Iterable["rummy.PluginFault"]
) -> None:
    packages: dict[tuple[str, str], list[rummy.PluginPart]] = {}
    for entry in parts:
        packages.setdefault((entry.plugin.package, entry.plugin.version), []).append(entry)
    for (package, version), entries in packages.items():
        say(f"{package} {version}".strip())
        ordered = sorted(entries, key=_games_then_variants)
        rows = [(f"  {each.kind}", each.game, each.name, each.summary) for each in ordered]
        say_table(("  Kind", "For", "Name", "Summary"), rows)
        say()
    for fault in faults:
        where = f"{fault.plugin.package} {fault.plugin.version}".strip()
        say(f"Fault in {where}: {fault.message}")


def _games_then_variants(entry: "rummy.PluginPart") -> tuple[int, str]:
    return {"game": 0, "variant": 1}.get(entry.kind, 2), entry.kind


@command.command()
def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="What to call it, such as lucky-sevens.")
    ],
    kind: Annotated[
        str,
        typer.Option(
            "--kind", metavar="KIND", help="variant, bot, game, or file for a game in a file."
        ),
    ] = "variant",
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="The game of a variant or a bot (gin by default), or that a file starts from.",
            autocompletion=completer("game"),
        ),
    ] = None,
) -> None:
    """Write an installable project with a working variant, bot or game, in ./NAME."""
    from rummy_cli.scaffold import write_project

    folder, play = write_project(Path(), name, kind.lower(), game)
    say(f"Wrote {folder}/. To install it, test it and play it:")
    say(f"  python -m pip install -e './{folder}[test]'")
    say(f"  python -m pytest {folder}")
    say(f"  {play}")
