"""The hash-chained log, a line of JSON for each event. docs/checking/log-format.md specifies it."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache, reduce
from hashlib import sha256
from operator import or_
from typing import Any

import msgspec

from rummy.cards import BY_NAME, Card
from rummy.errors import FileError, RummyError
from rummy.model.events import CORE_EVENTS, LOG_FORMAT, Event, Started, Struck, to_json
from rummy.text import clean_name

ID_LENGTH = 12
RECEIPT_LENGTH = 32
# Stands for the rest of a game, where a damaged library has lost it.
LOST = b"(lost)"

_HASH_OPENS = b',"hash":"'
_HASH_CLOSES = b'"}'
_TAIL = len(_HASH_OPENS) + 64 + len(_HASH_CLOSES)


class Entry(msgspec.Struct, frozen=True):
    """An event. The first that a move causes carries the move, as in `p1 draw 7h`."""

    event: Event
    move: str | None = None


def _decode_card(kind: type, value: object) -> Card:
    if kind is Card and isinstance(value, str) and value in BY_NAME:
        return BY_NAME[value]
    raise ValueError(f"{value!r:.20} is not a card")


def hash_of(line: bytes) -> str:
    """The hash that a line states for itself."""
    return line[-64 - len(_HASH_CLOSES) : -len(_HASH_CLOSES)].decode("ascii", "replace")


def _seal(body: bytes, previous: str) -> bytes:
    digest = sha256(previous.encode() + body).hexdigest()
    return body + _HASH_OPENS + digest.encode() + _HASH_CLOSES


def _body(seq: int, entry: Entry) -> bytes:
    move = b',"move":' + to_json(entry.move) if entry.move else b""
    return b'{"seq":%d%b,"event":%b' % (seq, move, to_json(entry.event))


def refuse_repeated_keys(line: bytes, seq: int, entry: Entry) -> None:
    """Readers disagree on which of two equal keys counts, so such a line could say two things."""

    def check(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            raise FileError(f"line {seq} gives a key twice")

    if line[:-_TAIL] != _body(seq, entry):
        json.loads(line, object_pairs_hook=check, parse_int=str)


def continue_chain(lines: Sequence[bytes], entries: Iterable[Entry]) -> list[bytes]:
    """The lines that put `entries` after `lines`."""
    previous = hash_of(lines[-1]) if lines else ""
    added = []
    for seq, entry in enumerate(entries, len(lines) + 1):
        line = _seal(_body(seq, entry), previous)
        added.append(line)
        previous = hash_of(line)
    return added


def _is_sealed(line: bytes, seq: int, previous: str) -> bool:
    return line == _seal(line[:-_TAIL], previous) and line.startswith(b'{"seq":%d,' % seq)


def follows(lines: Sequence[bytes], line: bytes) -> bool:
    """Whether a line has the number and the hash that must come after `lines`."""
    return _is_sealed(line, len(lines) + 1, hash_of(lines[-1]) if lines else "")


def whole_lines(lines: Sequence[bytes]) -> int:
    """How many lines, from the first, form an unbroken chain."""
    previous = ""
    for count, line in enumerate(lines):
        if not _is_sealed(line, count + 1, previous):
            return count
        previous = hash_of(line)
    return len(lines)


def is_torn(line: bytes) -> bool:
    """Whether a line stops short of its hash, as when a write was cut off."""
    has_hash = line[-_TAIL:].startswith(_HASH_OPENS) and line.endswith(_HASH_CLOSES)
    return line != LOST and not has_hash


@cache
def _decoder(events: tuple[type[Event], ...]) -> msgspec.json.Decoder[Any]:
    union: Any = reduce(or_, (*CORE_EVENTS, *events))
    fields: list[Any] = [("seq", int), ("event", union), ("hash", str), ("move", str | None, None)]
    line = msgspec.defstruct("Line", fields, forbid_unknown_fields=True)
    return msgspec.json.Decoder(line, dec_hook=_decode_card)


def decode(line: bytes, events: tuple[type[Event], ...] = ()) -> Entry:
    """Read a line that holds a core event or one of a game's `events`."""
    read = _read(_decoder(events), line)
    return Entry(read.event, read.move)


class _Kind(msgspec.Struct):
    type: str
    format: int | None = None


class _Outline(msgspec.Struct):
    event: _Kind


_OUTLINE = msgspec.json.Decoder(_Outline)
_CORE_TAGS = {event.__struct_config__.tag for event in CORE_EVENTS}


def core_events(lines: Iterable[bytes]) -> list[Event]:
    """The events that every game shares, which need no plugin to read."""
    return [decode(line).event for line in lines if _read(_OUTLINE, line).event.type in _CORE_TAGS]


def standing(lines: Sequence[bytes]) -> list[int]:
    """The numbers of the lines that count: all but those of hands that were struck out."""
    kept = list[int]()
    hand_starts = list[int]()
    previous = ""
    for number, line in enumerate(lines, 1):
        kind = _read(_OUTLINE, line).event.type
        if kind in ("rejoined", "dealt") and previous != "rejoined":
            hand_starts.append(len(kept))
        previous = kind
        if kind != "struck":
            kept.append(number)
            continue
        event = decode(line).event
        if isinstance(event, Struck) and 0 < event.hand <= len(hand_starts):
            del kept[hand_starts[event.hand - 1] :]
            del hand_starts[event.hand - 1 :]
    return kept


@lru_cache(maxsize=1024)
def decode_header(line: bytes) -> Started:
    """The `Started` event on a log's first line, or a `FileError`."""
    try:
        version = _read(_OUTLINE, line).event.format
        if version is not None and version > LOG_FORMAT:
            raise FileError(
                f"this log has format {version}, and this version of rummy-engine reads up to "
                f"format {LOG_FORMAT}; upgrade rummy-engine"
            )
        header = decode(line).event
        if not isinstance(header, Started) or version != LOG_FORMAT:
            raise FileError(f"a log opens with a 'started' event of format {LOG_FORMAT}")
        _check_header(header)
        for name in header.names:
            if clean_name(name) != name:
                raise FileError(f"the name {name!r:.60} is not in its stored form")
    except RummyError as error:
        raise FileError(f"line 1: {error}") from error
    return header


def _check_header(header: Started) -> None:
    for digest in (header.commitment, header.origin):
        if digest is not None and not re.fullmatch("[0-9a-f]{64}", digest):
            raise FileError("commitment and origin are each null or 64 hexadecimal digits")
    from_history = header.supplied_hands != 0 or header.commitment is None
    if header.supplied_hands < 0 or (from_history and header.origin is None):
        raise FileError("a game has a commitment, or else the origin of the hands supplied to it")
    try:
        if header.time is not None:
            datetime.strptime(header.time, "%Y-%m-%dT%H:%M:%S.%fZ")
    except ValueError as error:
        raise FileError(f"{header.time!r:.40} is not a time in UTC, to the microsecond") from error


def _read(decoder: msgspec.json.Decoder[Any], line: bytes) -> Any:
    try:
        return decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileError(f"not a log event ({error!s:.200})") from error
    except RecursionError as error:
        raise FileError("not a log event (it is nested too deeply)") from error
