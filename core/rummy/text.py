"""Text that users choose, kept as text wherever it is shown."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from rummy.errors import SetupError

MAX_NAME = 40
MAX_PHRASE = 200

# Controls, line separators, direction overrides, and the surrogates of undecodable arguments.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey rather than show."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def clean_name(text: str) -> str:
    """A player's name as it is stored, or a `SetupError` if it cannot be one."""
    return _clean(text, "a player's name", MAX_NAME)


def clean_phrase(text: str) -> str:
    """A player's phrase for the deals as it is stored, or a `SetupError` if it cannot be one."""
    return _clean(text, "a phrase", MAX_PHRASE)


def _clean(text: str, what: str, limit: int) -> str:
    cleaned = " ".join(text.split())
    # Composing can shorten text fourfold at most; longer text is refused without that work.
    cleaned = unicodedata.normalize("NFC", cleaned[: 4 * limit + 1])
    if not 0 < len(cleaned) <= limit:
        raise SetupError(f"{what} must have 1 to {limit} characters: {cleaned[:limit]!r}")
    if _UNSAFE.search(cleaned):
        raise SetupError(f"{what} may not hold control characters: {cleaned!r}")
    return cleaned


def name_key(name: str) -> str:
    """A key that is the same for names that differ only in case, spacing or accents' encoding."""
    return unicodedata.normalize("NFC", "".join(name.split())).casefold()


def same_name(one: str, other: str) -> bool:
    """Whether two names are one person's."""
    return name_key(one) == name_key(other)


def in_ranges(numbers: Sequence[int]) -> str:
    """Rising numbers, as in `1, 2, 5 to 9`."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in `1 point` and `1,200 points`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}."
