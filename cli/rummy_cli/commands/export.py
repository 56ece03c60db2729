"""`rummy export`, which writes games in any format to a file, a folder or standard output."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct

import rummy
from rummy import FileError, Format, RummyError, SetupError, counted, printable
from rummy_cli.options import All, Costs, Db, Force, Logs, Reveal, Workers, completer
from rummy_cli.output import tracked, warn
from rummy_cli.saved_games import NamedGame, SavedGames, is_path
from rummy_cli.writing import refuse_overwrite, write_whole


def command(
    logs: Logs = None,
    every: All = False,
    format_name: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="NAME",
            help="log, history, text, html, csv, moves, parquet, or a plugin's.",
            autocompletion=completer("format"),
        ),
    ] = "history",
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder for a file per game."
        ),
    ] = None,
    force: Force = False,
    bom: Annotated[
        bool,
        typer.Option("--bom", help="Start with a byte-order mark, which Excel needs in a CSV."),
    ] = False,
    costs: Costs = False,
    reveal: Reveal = False,
    workers: Workers = None,
    db: Db = None,
) -> None:
    """Write games as logs, histories, text or web pages, or as tables of hands or of moves."""

    kind: type[Format] = rummy.installed().find("format", format_name)
    if costs and not kind.has_costs:
        raise SetupError(f"a {kind.name} has no costs; use --format moves, parquet or html")
    if kind.binary and (output is None or bom):
        raise SetupError(f"{kind.name} is not text: name a file with -o, and leave out any --bom")
    heading = f"\ufeff{kind.heading}" if bom else kind.heading
    with SavedGames(db) as saved:
        references = saved.references(logs, every)
        many = not kind.joins and (every or len(references) != 1)
        shown = output is not None or not sys.stdout.isatty()
        exported = saved.each(
            partial(_export, kind.name, reveal, costs), references, workers, reveal
        )
        progress = zip(tracked(references, "Exporting", shown), exported, strict=True)
        games = _exportable(saved, (game for _, game in progress), every or many)
        if output is None:
            if not kind.joins and len(references) > 1:
                raise SetupError(f"a {kind.name} holds one game; name a folder for them with -o")
            _print(heading, games)
        elif many or output.endswith(("/", os.sep)) or Path(output).is_dir():
            ids = [each for each in references if not is_path(each)]
            _write_folder(Path(output), kind, heading, games, force, ids)
        elif Path(output).resolve() == saved.library.path.resolve():
            raise FileError(f"{output} is the library itself; name another file")
        else:
            texts = chain([heading], (text for _, text in games))
            write_whole(Path(output), partial(kind.save, texts), force)
            _warn_of_wrong_suffix(Path(output), kind)


class _Exported(Struct):
    """One game's text, as a worker hands it back.

    It `is_cut` if a hand in progress was left out. With a `refusal`, there is no text.
    """

    id: str = ""
    text: str = ""
    is_cut: bool = False
    warning: str = ""
    status: int = 0
    refusal: str = ""


def _export(format_name: str, reveal: bool, costs: bool, game: NamedGame) -> _Exported:
    done = _Exported()
    try:
        whole, done.warning, done.status = game.read(exact=format_name == "log")
        record = whole if reveal else whole.concealed()
        played = whole.without_secret()
        if record.is_void and rummy.installed().find("format", format_name).counts:
            done.warning = f"Left out game {record.id}, which is void."
            return done
        done.text = record.export(format_name, heading=False, costs=costs)
        done.id = record.id
        if len(record.lines) < len(played.lines):
            done.is_cut = done.text != played.export(format_name, heading=False, costs=costs)
    except RummyError as error:
        done.refusal = str(error) if game.reference in str(error) else f"{game.reference}: {error}"
    return done


def _exportable(
    saved: SavedGames, games: Iterator[_Exported], go_on: bool
) -> Iterator[tuple[str, str]]:
    """Each game's id and text. With `go_on`, one that cannot be written stops no other."""
    cut = 0
    for game in games:
        saved.worsen(game.status, game.warning)
        if game.refusal and not go_on:
            raise RummyError(game.refusal)
        if game.refusal:
            saved.worsen(2, f"Not exported: {game.refusal}.")
        elif game.id:
            if game.is_cut:
                cut += 1
            yield game.id, game.text
    if cut:
        warn(f"Left out the hand in progress of {counted(cut, 'game')}; --reveal includes it.")


def _warn_of_wrong_suffix(path: Path, kind: type[Format]) -> None:
    for other in rummy.installed().of_kind("format").values():
        if path.suffix.lower() == other.suffix != kind.suffix:
            warn(f"Note: {path} is a {kind.name}; did you mean --format {other.name}?")
            return


def _print(heading: str, games: Iterator[tuple[str, str]]) -> None:
    """The heading waits for the first game, so that a refusal prints nothing."""
    for _, text in games:
        output = heading + text
        if sys.stdout.isatty():
            output = printable(output)
        sys.stdout.buffer.write(output.encode())
        heading = ""
    sys.stdout.buffer.write(heading.encode())
    sys.stdout.buffer.flush()


def _write_folder(
    folder: Path,
    kind: type[Format],
    heading: str,
    games: Iterator[tuple[str, str]],
    force: bool,
    ids: Sequence[str],
) -> None:
    if folder.is_file() or (folder.suffix == kind.suffix and not folder.is_dir()):
        raise FileError(f"each {kind.name} needs a file of its own, so -o must name a folder")
    for game_id in ids:
        refuse_overwrite(folder / f"{game_id}{kind.suffix}", force)
    folder.mkdir(parents=True, exist_ok=True)
    count = 0
    for game_id, text in games:
        write_whole(folder / f"{game_id}{kind.suffix}", partial(kind.save, [heading, text]), force)
        count += 1
    warn(f"Wrote {counted(count, 'file')} in {folder}.")
