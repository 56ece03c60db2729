"""Reading and writing the TOML files that users keep."""

import json
import re
import tomllib
from importlib.resources.abc import Traversable
from typing import TypeVar

import msgspec

from rummy.errors import FileError, unknown
from rummy.model.options import normal_name

MAX_BYTES = 32 * 2**20

T = TypeVar("T", bound=msgspec.Struct)

# tomllib's time and memory grow with the number of values, and faster with the depth of keys.
_MAX_MARKS = 2_000_000
_MAX_COMMAS = 400_000
_MAX_STRUCTURE = 50_000
_TEXT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_DEEP_KEY_OR_HUGE_NUMBER = re.compile(r"(?:\.[^.,\n]*+){8}|\b\w{100}")

_HOW_TO_WRITE = {
    "format": "format = 1",
    "game": 'game = "gin"',
    "players": 'players = ["Ann", "Bob"]',
    "variants": 'variants = ["oklahoma"]',
    "rules": "[rules] above the options",
    "hands": "[[hands]] above each hand",
    "dealer": "the dealer's seat as a number, as in dealer = 2",
    "dealt": 'a string for each seat, as in dealt = ["As 2s ...", "Kd 7h ..."]',
    "feet": 'a string for each seat, as in feet = ["As 2s ...", "??"]',
    "down": "the seats that made their contract, as in down = [1, 3]",
    "out": "the seat that went out, as in out = 2",
    "rejoin": "the seats that come back before this hand, as in rejoin = [2]",
    "upcard": 'upcard = "7h"',
    "moves": 'a list, as in moves = ["p1 take 7h", "p1 discard Kd"]',
    "points": "a number for each seat, as in points = [37, 0]",
    "outcome": 'outcome = "knock"',
    "shown": 'a string for each seat, as in shown = ["", "Kd 7h ..."]',
}


def read_text(path: Traversable) -> str:
    """A UTF-8 file's text, or a `FileError` if it is unreadable or too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise FileError(f"the file is larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is not UTF-8 text; save the file as UTF-8") from error


def parse_toml(text: str) -> dict[str, object]:
    """The table in a TOML text, or a `FileError` with advice on the likely mistake."""
    try:
        if _is_absurd(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError as error:
        raise FileError("the file is nested too deeply, or holds far more than any game") from error
    except ValueError as error:
        raise FileError(f"not valid TOML: {error!s:.200}{_advice(text, str(error))}") from error


def _advice(text: str, fault: str) -> str:
    """What the writer of a file that is not TOML most likely did."""
    if "\xa0" in _TEXT.sub("", text):
        return "; it has a no-break space"
    if re.search("[=,[]\\s*[\u2018\u201c]", text):
        return '; use straight quotes ("), not curly ones'
    place = re.search(r"at line ([0-9]+)", fault)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    pair = re.fullmatch(r"\s*([\w-]+)\s*=\s*(\w[\w ,=.-]*)", line[:200].partition("#")[0].rstrip())
    if not pair or "overwrite" in fault:
        return ""
    if re.fullmatch("(?i:true|false)|[0-9]{1,3}(,[0-9]{3})+", pair[2]):
        return f"; write {pair[1]} = {pair[2].lower().replace(',', '')}"
    return f"; put it in quotes, as in {toml_pair(pair[1], pair[2])}"


def _is_absurd(text: str) -> bool:
    if sum(map(text.count, "\n,\"'#\\")) > _MAX_MARKS:
        return True
    bare = _TEXT.sub("", text)
    if sum(map(bare.count, "=[{.")) > _MAX_STRUCTURE or bare.count(",") > _MAX_COMMAS:
        return True
    return bool(_DEEP_KEY_OR_HUGE_NUMBER.search(bare))


def convert(table: object, kind: type[T], place: str = "") -> T:
    """Check a TOML table against a struct, whatever the letter case of its keys."""
    prefix = f"{place}: " if place else ""
    if isinstance(table, dict):
        known = [field.encode_name for field in msgspec.structs.fields(kind)]
        lowered = {key.strip().lower(): value for key, value in table.items()}
        if strange := [key for key in lowered if key not in known]:
            raise FileError(prefix + unknown("key", strange[0], known))
        if len(lowered) < len(table):
            raise FileError(f"{prefix}a key is given twice, in different letter cases")
        table = lowered
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        key = re.findall(r"`(?:\$\.)?(\w+)", str(error))[-1]
        fault = "is missing" if "missing" in str(error) else "has the wrong form"
        if key not in _HOW_TO_WRITE:
            raise FileError(f"{prefix}{error}") from error
        raise fault_of_key(place, key, fault) from error


def fault_of_key(place: str, key: str, fault: str) -> FileError:
    """The error for a history's key that is missing or misshapen, with how to write it."""
    prefix = f"{place}: " if place else ""
    return FileError(f"{prefix}{key} {fault}; write {_HOW_TO_WRITE[key]}")


def normal_keys(rules: dict[str, object]) -> dict[str, object]:
    """A `[rules]` table with each option's name in its usual spelling."""
    normal = {normal_name(key): as_one_value(value) for key, value in rules.items()}
    if len(normal) < len(rules):
        raise FileError("an option is given twice under [rules], in different spellings")
    return normal


def as_one_value(value: object) -> object:
    """A list or a table as the text that an option takes, as in `50, 90` or `A=15 Jk=50`."""
    if isinstance(value, dict):
        return " ".join(f"{key}={each}" for key, each in value.items())
    if isinstance(value, list):
        words = (" ".join(map(str, each)) if isinstance(each, list) else each for each in value)
        return ", ".join(map(str, words))
    return value


def toml_pair(key: str, value: object) -> str:
    """One line of TOML."""
    return f"{key} = {toml_value(value)}"


def toml_value(value: object) -> str:
    """JSON's strings, numbers, booleans and arrays are TOML's too, and stay on one line."""
    return json.dumps(value, ensure_ascii=False)
