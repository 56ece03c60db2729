"""Makes the manual's reference from the docstrings of the public names."""

import inspect
from functools import cached_property
from importlib import import_module

import msgspec

MODULES = [
    "rummy",
    "rummy.testing",
    "rummy_plugins.gin",
    "rummy_plugins.melding",
    *(
        f"rummy_plugins.games.{name}"
        for name in ("basic", "rummy500", "canasta", "indian", "contract", "manipulation")
    ),
]
MADE_BY_THE_ENGINE = {"Exercise", "Session"}


def reference():
    modules = [import_module(path) for path in MODULES]
    public = [getattr(module, name) for module in modules for name in module.__all__]
    public_classes = {each for each in public if inspect.isclass(each)}
    sections = []
    for module in modules:
        sections.append(f"## {module.__name__}")
        constants = []
        for name in sorted(module.__all__, key=str.lower):
            value = getattr(module, name)
            if inspect.isclass(value):
                sections.append(class_entry(name, value, public_classes))
            elif inspect.isfunction(value):
                sections.append(f"### {name}\n\n`{call(name, value)}`\n\n{prose(value)}")
            else:
                constants.append(f"`{name}`")
        if constants:
            sections.append(f"### Other names in {module.__name__}\n\n{', '.join(constants)}")
    return "\n\n".join(sections)


def prose(documented):
    return inspect.cleandoc(documented.__doc__ or "")


def call(name, function):
    """The parameters' names, with `=...` after each that may be left out."""
    words, has_star = [], False
    for each in inspect.signature(function).parameters.values():
        if each.name in ("self", "cls"):
            continue
        if each.kind == each.KEYWORD_ONLY and not has_star:
            words.append("*")
        has_star = has_star or each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(f"{stars}{each.name}{'' if each.default is each.empty else '=...'}")
    return f"{name}({', '.join(words)})"


def class_entry(name, kind, public_classes):
    parts = [f"### {name}", prose(kind)]
    parent = next((base for base in kind.__mro__[1:] if base in public_classes), None)
    if parent:
        parts.append(f"It is a kind of `{parent.__name__}`.")
    if fields := field_names(kind):
        parts.append(f"Fields: {', '.join(f'`{field}`' for field in fields)}.")
    elif inspect.isfunction(vars(kind).get("__init__")) and name not in MADE_BY_THE_ENGINE:
        parts.append(f"`{call(name, kind.__init__)}`")
    parts.append("\n".join(member_lines(kind, parent)))
    return "\n\n".join(filter(None, parts))


def field_names(kind):
    names = kind.__struct_fields__ if issubclass(kind, msgspec.Struct) else ()
    return [name for name in names or getattr(kind, "_fields", ()) if not name.startswith("_")]


def member_lines(kind, parent):
    """Those that its public parent lacks, each as it was first declared."""
    lines = {}
    for base in reversed(kind.__mro__):
        if not base.__module__.startswith("rummy") or "released" in base.__module__:
            continue
        for name, member in vars(base).items():
            is_new = not name.startswith("_") and not hasattr(parent, name) and name not in lines
            if is_new and (line := member_line(name, member)):
                lines[name] = line
    return lines.values()


def member_line(name, member):
    function = getattr(member, "__func__", member)
    if isinstance(member, property | cached_property):
        shown = name
    elif inspect.isfunction(function) and function.__name__ == name:
        shown = call(name, function)
    else:
        return None
    duty = " (required)" if getattr(member, "__isabstractmethod__", False) else ""
    return f"- `{shown}`{duty}: {' '.join(prose(function).split())}"
