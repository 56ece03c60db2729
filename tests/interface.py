"""Lists all that this version offers: python -m tests.interface > tests/frozen/interface-N.json"""

import inspect
import json
from importlib import import_module

import typer
from litestar import Litestar

from rummy_cli.app import build
from rummy_plugins.web.app import build_app

MODULES = ["rummy", "rummy.testing"]
MODULES += [
    f"rummy_plugins.{name}"
    for name in (
        *("gin", "melding", "canasta"),
        *("basic", "rummy500", "indian", "contract", "manipulation"),
    )
]


def parameters(function):
    """Each one's name and kind, and whether it may be left out."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return ", ".join(
        f"{'*' * (each.kind == each.KEYWORD_ONLY)}{each.name}{'?' * is_optional(each)}"
        for each in found
    )


def is_optional(parameter):
    gathers = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return gathers or parameter.default is not parameter.empty


def python_names():
    for path in MODULES:
        module = import_module(path)
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{path}.{name}", parameters(value)
            own = [each for each in getattr(value, "__mro__", ()) if "rummy" in each.__module__]
            for member in {member for each in own for member in vars(each) if member[0] != "_"}:
                yield f"{path}.{name}.{member}", parameters(getattr(value, member))


def flags(command, path):
    yield path, None
    for parameter in command.params:
        for spelling in parameter.opts:
            yield f"{path} {spelling}", None
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def routes():
    app = build_app(type("Site", (), {"address": None}))._app
    assert isinstance(app, Litestar)
    for route in app.routes:
        for method in set(route.methods or ["SOCKET"]) - {"OPTIONS"}:
            yield f"{method} {route.path}", None


def interface():
    commands = flags(typer.main.get_command(build()), "rummy")
    return dict(sorted([*python_names(), *commands, *routes()], key=lambda pair: pair[0]))


if __name__ == "__main__":
    print(json.dumps(interface(), indent=0))
