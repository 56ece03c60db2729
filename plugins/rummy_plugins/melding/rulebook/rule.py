"""How an option of the rulebook is declared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Any, NamedTuple, TypeVar

from rummy import NotationError, Option, SetupError

Value = bool | int | str
T = TypeVar("T")


class Rule(Option, frozen=True):
    """An option that the rulebook follows.

    One with a notation has a `parse` function, an `example`, and perhaps `words` for a value that
    has no sentence of its own.
    """

    parse: Callable[[str], Any] | None = None
    example: str = ""
    words: Callable[[Any], str] | None = None

    @property
    def is_text(self) -> bool:
        """Whether its values are written in a notation, with none that has a name."""
        return self.parse is not None and isinstance(self.says, str)

    @property
    def allowed(self) -> str:
        """The values that it takes, in words. A notation is shown by its example."""
        if self.parse is None:
            return super().allowed
        named = [] if isinstance(self.says, str) else [*self.says, "or"]
        return f"{', '.join(named)} as in '{self.example}'".strip()

    def read(self, given: object) -> Value:
        """The value that was given, once its notation has been checked, or a `SetupError`."""
        if self.parse is None:
            return super().read(given)
        text = str(Option(self.name, "", "{}").read(given))
        try:
            self.parse(text)
        except NotationError as error:
            raise SetupError(f"in {self.name}, {error}; write it as in '{self.example}'") from None
        if not isinstance(self.says, str) and text.lower() in self.says:
            return text.lower()
        return int(text) if isinstance(self.default, int) and text.isdecimal() else text

    def sentence(self, value: Value) -> str:
        """What a value means at the table, in a player's words."""
        is_named = not isinstance(self.says, str) and value in self.says
        if self.parse is None or self.words is None or is_named:
            return super().sentence(value)
        return self.words(self.parse(str(value)))


class Need(NamedTuple):
    """What must hold if an option is to decide anything, and the `options` that settle it.

    Setting an option whose need is not met is refused. But if the need `is_soft`, it is let pass
    where the player has also set one of those `options`, as in a file that lists every rule.
    """

    is_met: Callable[[Any], object]
    options: tuple[str, ...]
    reason: str
    is_soft: bool = False


# Each of these gives a field of the `Rulebook`. The field's name becomes the option's.


def number(default: int, says: str, limits: tuple[int, int], *needs: Need, zero: str = "") -> int:
    """A whole number. `zero` is the sentence for 0, where that means something else."""
    return _field(default, Rule("", default, says, limits, zero), needs)


def switch(default: bool, if_false: str, if_true: str, *needs: Need) -> bool:
    """True or false."""
    return _field(default, Rule("", default, {False: if_false, True: if_true}), needs)


def choice(says: Mapping[T, str], *needs: Need) -> T:
    """One of the values that have a sentence. The first is the default."""
    default: Any = next(iter(says))
    return _field(next(iter(says)), Rule("", default, says), needs)


def notation(
    default: Value,
    says: str | Mapping[str, str],
    *needs: Need,
    parse: Callable[[str], T],
    example: str,
    words: Callable[[T], str] | None = None,
) -> T:
    """A text that `parse` reads, or refuses with a `NotationError`."""
    rule = Rule("", default, says, parse=parse, example=example, words=words)
    return _field(parse(str(default)), rule, needs)


def _field(default: T, rule: Rule, needs: Sequence[Need]) -> T:
    return field(default=default, metadata={"rule": rule, "needs": needs})
