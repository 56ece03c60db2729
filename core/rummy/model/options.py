"""Typed rule options. One declaration drives parsing, `rummy rules` and the manual's tables."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

import msgspec

from rummy.errors import SetupError, unknown

Value = bool | int | str

MAX_TEXT = 400
_COUNTED = re.compile(r"\{\} ((?:natural |pure |wild )?(?:card|hand|joker|pack|point|run|time))s\b")
_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def normal_name(name: str) -> str:
    """The name of a game, variant, bot or option, whatever its case and spacing."""
    return "-".join(name.lower().replace("_", " ").split())


def format_value(value: Value) -> str:
    """An option's value as it is typed, with `true` and `false` in lower case."""
    return str(value).lower() if isinstance(value, bool) else str(value)


# Words from rule sheets, each with the word that options have for it.
_SYNONYMS = {
    "round": "hand",
    "deal": "hand",
    "deck": "pack",
    "book": "canasta",
    "clean": "natural",
    "dirty": "mixed",
    "sequence": "run",
}
_SYNONYM = re.compile(rf"\b({'|'.join(_SYNONYMS)})(?=s?\b)")


def unknown_option(name: str, options: Collection[str]) -> SetupError:
    """The error for a name that no option has. It may be a player's own word for one."""
    meant = _SYNONYM.sub(lambda word: _SYNONYMS[word[1]], name[:60])
    if meant in options:
        return SetupError(f"unknown option {name!r}; did you mean {meant!r}?")
    return SetupError.unknown("option", name, options)


class Option(msgspec.Struct, frozen=True):
    """A rule that a table may set. It has the type of its default.

    `says` is the rule in plain words. For a whole number or a text it is a sentence with `{}` for
    the value. A number must lie within `limits`, and a text is for the game to check. For a switch
    or a choice, `says` maps each allowed value to a sentence. `zero` is the sentence for a number
    at which 0 means something else. Options with a `subject` are listed under it, after the rest.
    An older spelling of other options has `means`, which gives their values for one of its own.
    """

    name: str
    default: Value
    says: str | Mapping[Any, str]
    limits: tuple[int, int] = (0, 10_000)
    zero: str = ""
    subject: str = ""
    means: Callable[[Any], Mapping[str, Value]] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.says, str) and type(self.default) is bool:
            raise TypeError(f"option {self.name!r} must map each of its values to a sentence")
        self.read(self.default)

    @property
    def is_text(self) -> bool:
        """Whether it takes free text, and not a number, a switch or a choice."""
        return isinstance(self.says, str) and isinstance(self.default, str)

    @property
    def allowed(self) -> str:
        """The values that it takes, in words, as in `0 to 10` or `true, false`."""
        if self.is_text:
            return "text"
        if isinstance(self.says, str):
            return "{} to {}".format(*self.limits)
        return ", ".join(map(format_value, self.says))

    def read(self, given: object) -> Value:
        """Check a value from a file or the command line, and give it the option's type."""
        if self.is_text:
            text = " ".join(str(given).split())
            if isinstance(given, str | int) and len(text) <= MAX_TEXT and text.isprintable():
                return text
            raise SetupError(
                f"{self.name} is a text of up to {MAX_TEXT} characters, not {given!r:.40}"
            )
        kind = type(self.default)
        spelt = normal_name(given) if isinstance(given, str) else given
        if kind is bool and isinstance(spelt, str):
            spelt = _SWITCH_WORDS.get(spelt, spelt)
        try:
            value: Value | None = msgspec.convert(spelt, kind, strict=False)
        except msgspec.ValidationError:
            value = None
        if isinstance(self.says, str):
            if isinstance(value, int) and self.limits[0] <= value <= self.limits[1]:
                return value
            raise SetupError(
                f"{self.name} must be a whole number from {self.allowed}, not {given!r:.40}"
            )
        if value is not None and value in self.says:
            return value
        raise SetupError(unknown(f"{self.name} value", str(given), map(format_value, self.says)))

    def sentence(self, value: Value) -> str:
        """The rule in plain words, as it stands with this value."""
        if isinstance(self.says, str):
            if value == 0 and self.zero:
                return self.zero
            says = _COUNTED.sub(r"{} \1", self.says) if value == 1 else self.says
            return says.replace("{}", str(value))
        return self.says[value]
