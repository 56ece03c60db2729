"""Writes the project that `rummy plugins new` starts an author with."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from rummy import FileError, SetupError, installed

KINDS = ("variant", "bot", "game", "file")
MAX_NAME = 40

_TO_PLAY = {
    "variant": "rummy play ${game} --variant ${name}",
    "bot": "rummy play ${game} --vs ${name}",
    "game": "rummy play ${name}",
    "file": "rummy play ${name}",
}


def write_project(parent: Path, given: str, kind: str, game: str | None) -> tuple[Path, str]:
    """Write a project in `parent`, and give its folder and the command that plays it."""
    if kind not in KINDS:
        raise SetupError.unknown("kind", kind, KINDS)
    if kind == "game" and game:
        raise SetupError("a game in Python has no --game; --kind file starts from another game")
    host = installed().find("game", game or ("basic" if kind == "file" else "gin"))
    what = "game" if kind == "file" else kind
    name = _checked_name(given, what, host.name)
    module = f"rummy_{what}_{name.replace('-', '_')}"
    folder = parent / name
    if folder.exists():
        raise FileError(f"{folder} exists; choose another name, or move it away")
    values = {
        "name": name,
        "what": what,
        "game": host.name,
        "module": module,
        "source": module if kind == "file" else f"{module}.py",
        "to_change": f"{module}/{name}.toml" if kind == "file" else f"{module}.py",
        "class_name": re.sub(r"\W", "", name.title()) + kind.title(),
    }
    values["play"] = Template(_TO_PLAY[kind]).substitute(values)
    family = next((each for each in ("gin", "melding") if each in host.lineage()), "other")
    for source, target in _templates(kind, family, module, values["to_change"]).items():
        text = (files("rummy_cli") / "template" / f"{source}.txt").read_text(encoding="utf-8")
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        (folder / target).write_text(Template(text).substitute(values), encoding="utf-8")
    return folder, values["play"]


def _templates(kind: str, family: str, module: str, to_change: str) -> dict[str, str]:
    """Each template that the project needs, with the path that it is written to."""
    code = f"{family}_variant" if kind == "variant" else kind
    test = "test_gin_variant" if code == "gin_variant" else f"test_{kind}"
    targets = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{code}.py": f"{module}.py",
        f"{test}.py": f"tests/test_{module}.py",
    }
    if kind == "file":
        targets |= {"file.py": f"{module}/__init__.py", "game.toml": to_change}
    return targets


def _checked_name(given: str, kind: str, game: str) -> str:
    name = "-".join(given.lower().replace("_", " ").split())
    if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > MAX_NAME:
        raise SetupError(
            f"a {kind}'s name is up to {MAX_NAME} letters, digits and hyphens, and starts with "
            f"a letter, as in lucky-sevens; not {given!r:.60}"
        )
    if name in installed().of_kind(kind, game):
        what = kind if kind == "game" else f"{game} {kind}"
        raise SetupError(f"a {what} called {name} is installed already; choose another name")
    return name
