"""`rummy import`, which adds files to the library. Python reserves the module's plain name."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import rummy
from rummy import FileError, SetupError
from rummy_cli.options import Db, Json
from rummy_cli.output import discard_output, say, say_json, tracked, warn
from rummy_cli.saved_games import exit_status, warn_of_doubles

Choice = Literal["replace", "keep-both"] | None

_ANSWERS: dict[str, Choice] = {"r": "replace", "k": "keep-both"}
_SUFFIXES = (".jsonl", ".toml")
_SAID = {
    "imported": "imported as",
    "extended": "extends a stored game, now",
    "replaced": "corrects a stored game, now",
    "skipped": "skipped, already in the library as",
}


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Logs, histories, or folders of them.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="If a stored game differs, this corrects it.")
    ] = False,
    keep_both: Annotated[
        bool, typer.Option("--keep-both", help="If a stored game differs, this is another game.")
    ] = False,
    json: Json = False,
    db: Db = None,
) -> None:
    """Audit logs or histories and add them to the library."""

    choice = _choice_of_flags(replace, keep_both)
    paths = [each for path in files for each in _files_in(path)]
    status = 0
    with rummy.Library(db) as library:
        for path in tracked(paths, "Importing", not sys.stdout.isatty()):
            result = library.add(path, if_different=choice)
            if result.differs and not json and sys.stdin.isatty() and sys.stdout.isatty():
                result = _as_the_user_chooses(library, path, result)
            status = max(status, exit_status(result.problem))
            try:
                _report(path, result, json)
                sys.stdout.flush()
            except BrokenPipeError:
                discard_output()
        warn_of_doubles(library)
    raise typer.Exit(status)


def _choice_of_flags(replace: bool, keep_both: bool) -> Choice:
    if replace and keep_both:
        raise SetupError("give --replace or --keep-both, but not both")
    if replace:
        return "replace"
    return "keep-both" if keep_both else None


def _as_the_user_chooses(
    library: "rummy.Library", path: Path, refusal: "rummy.Imported"
) -> "rummy.Imported":
    warn(f"{path}: {str(refusal.problem).partition(';')[0]}.")
    answer = typer.prompt(
        "Replace that game (r), keep both (k), or leave it (Enter)", "", show_default=False
    )
    choice = _ANSWERS.get(answer.strip().lower()[:1])
    return library.add(path, if_different=choice) if choice else refusal


def _report(path: Path, result: "rummy.Imported", json: bool) -> None:
    if json:
        problem = result.problem.as_json() if result.problem else None
        say_json(
            {
                "ok": not problem,
                "file": str(path),
                "status": result.status,
                "id": result.id,
                "differs": result.differs,
                "problem": problem,
            }
        )
    elif result.problem is None:
        say(f"{path}: {_SAID[result.status]} {result.id}")
    else:
        warn(f"{path}: not imported: {result.problem}")
        if result.problem.torn:
            warn("`rummy export FILE --format log --reveal -o NEW` saves the whole part.")


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(each for each in path.iterdir() if each.suffix.lower() in _SUFFIXES):
        return found
    raise FileError(f"the folder {path} has no {' or '.join(_SUFFIXES)} files")
