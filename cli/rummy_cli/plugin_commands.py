"""Commands that plugins add. A faulty one is left out and stops no other."""

from collections.abc import Sequence

import typer

from rummy import PluginError, PluginFault, installed


def add_plugin_commands(app: typer.Typer, built_in: Sequence[str]) -> list[PluginFault]:
    """Add each plugin's command that Typer accepts, and give the faults of the others."""
    faults = []
    for entry in installed().parts:
        if entry.kind != "command":
            continue
        culprit = f"the command {entry.name!r}"
        if entry.name in built_in:
            faults.append(
                PluginFault(entry.plugin, f"{culprit} is ignored, because it is built in")
            )
            continue
        trial = typer.Typer()
        trial.command()(entry.part)
        try:
            with PluginError.blaming(culprit):
                typer.main.get_command(trial)
        except PluginError as error:
            faults.append(PluginFault(entry.plugin, str(error)))
        else:
            app.command(entry.name)(entry.part)
    return faults
