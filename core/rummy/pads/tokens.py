"""What is typed on a score pad, cut into names, words, numbers and cards."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rummy.errors import NotationError, unknown
from rummy.model.scorekeeping import Question
from rummy.records.recorded_moves import MAX_MOVE_LENGTH

Kind = Literal["name", "word", "number", "card", "times", "whole", "and", "stop"]

_THIN_SPACE_IN_A_NUMBER = re.compile(r"(?<=[0-9])[\u2009\u202f](?=[0-9]{3}\b)")
_MARKS = str.maketrans(
    "\u2212\u2013\u2010\u2011\u00d7\u2019♣♦♥♠♧♢♡♤", "----x'cdhscdhs", "\ufe0f\ufeff\u200b"
)
_PATTERNS: dict[Kind, re.Pattern[str]] = {
    "times": re.compile(r"[x*] ?([1-9])\b|(doubled?)\b"),
    "card": re.compile(r"(?:10|[2-9tjqka])[cdhs]\b|(?:[tjqka]|jk|joker|wild)\b"),
    "number": re.compile(r"[-+]?(?:[1-9][0-9]{0,2}([,.'])[0-9]{3}(?:\1[0-9]{3})*|[0-9]+)(?![0-9])"),
    "whole": re.compile("="),
    "and": re.compile(r"and\b|&"),
    "stop": re.compile(r"[,;/]"),
}
_FILLER = re.compile(
    r"(?:[\s:]|\.(?![0-9])|(?:ha[sd]|went|scored|points?|pts|with|won|wins|by)\b)*"
)
_SEAT = re.compile(r"p ?([0-9]{1,3})\b")
_MOST_POINTS = 999_999


class Token(NamedTuple):
    """`number` is a name's seat, or what a number comes to. A word has its `question`."""

    kind: Kind
    text: str
    number: int = 0
    question: Question | None = None


def tokens(typed: str, names: Sequence[str], questions: Sequence[Question]) -> list[Token]:
    """A name that is also a word or a card is a name only where a new part of the entry starts."""
    if len(typed) > MAX_MOVE_LENGTH:
        raise NotationError(f"an entry may have {MAX_MOVE_LENGTH} characters at most")
    text = _plain(typed)
    found = list[Token]()
    at = _after_filler(text, 0, names)
    while at < len(text):
        name = _name_at(text, at, names)
        other = next(_others_at(text, at, questions), None)
        is_a_start = not found or found[-1].kind in ("stop", "and")
        token = name if name and (is_a_start or not other) else other
        if token is None:
            words = [*map(_plain, names), *(question.word for question in questions)]
            raise NotationError(unknown("name or word", text[at:].split()[0], words))
        found.append(token)
        at = _after_filler(text, at + len(token.text), names)
    return found


def _plain(text: str) -> str:
    joined = _THIN_SPACE_IN_A_NUMBER.sub("", text)
    return " ".join(unicodedata.normalize("NFKC", joined).translate(_MARKS).casefold().split())


def _after_filler(text: str, at: int, names: Sequence[str]) -> int:
    """Words that only join the others are passed over, unless somebody is called that."""
    at += len(text[at:]) - len(text[at:].lstrip())
    filler = None if _name_at(text, at, names) else _FILLER.match(text, at)
    return filler.end() if filler else at


def _name_at(text: str, at: int, names: Sequence[str]) -> Token | None:
    if seat := _SEAT.match(text, at):
        if not 1 <= int(seat[1]) <= len(names):
            raise NotationError(f"there is no {seat[0]}: the seats are p1 to p{len(names)}")
        return Token("name", seat[0], int(seat[1]))
    found = []
    for number, name in enumerate(map(_plain, names), 1):
        letters = " ?".join(map(re.escape, name.replace(" ", "")))
        is_a_number = not name.strip("0123456789 +-,.'=")
        if not is_a_number and (match := re.compile(rf"{letters}(?!\w)").match(text, at)):
            found.append(Token("name", match[0], number))
    # The longest, since `Ann Lee` may play against `Ann`.
    found.sort(key=lambda token: -len(token.text))
    if len(found) > 1 and found[0].text == found[1].text:
        one, other = found[0].number, found[1].number
        raise NotationError(f"several players have that name; write p{one} or p{other}")
    return found[0] if found else None


def _others_at(text: str, at: int, questions: Sequence[Question]) -> Iterator[Token]:
    spellings = [(word, each) for each in questions for word in (each.word, *each.others)]
    for word, question in sorted(spellings, key=lambda pair: -len(pair[0])):
        pattern = "[ _-]?".join(map(re.escape, word.split()))
        if match := re.compile(rf"{pattern}s?(?![^\W\d])").match(text, at):
            yield Token("word", match[0], question=question)
    for kind, compiled in _PATTERNS.items():
        if match := compiled.match(text, at):
            if kind == "number":
                yield Token(kind, match[0], _number(text, match))
            elif kind == "times":
                yield Token(kind, match[0], int(match[1] or 2))
            else:
                yield Token(kind, match[0])


def _number(text: str, match: re.Match[str]) -> int:
    """`1,250` is one number, so a comma that parts two scores needs a space after it."""
    before = text[: match.start()]
    after = text[match.end() :]
    if re.match(r"[.'][0-9]", after):
        raise NotationError(f"{match[0]}{after.split()[0]:.10} is not a whole number")
    if re.match(r"-[0-9]", after):
        raise NotationError("put a space between scores, and a minus sign only before its number")
    has_thousands = bool(match[1])
    is_crowded = re.match(r",[0-9]", after) or re.search(r"[0-9],\Z", before)
    number = int(re.sub("[,.']", "", match[0]))
    if has_thousands and (is_crowded or abs(number) > _MOST_POINTS):
        raise NotationError(
            "those commas could mark thousands or part the scores; put spaces between the scores"
        )
    if abs(number) > _MOST_POINTS:
        raise NotationError(f"{match[0]:.20} is too large: a score is under a million")
    return number
