"""Notes as lines of JSON, which follow a log's own. Each proves by its hash that it is whole."""

import re
from datetime import datetime
from hashlib import sha256
from typing import Any

import msgspec

from rummy.errors import FileError, SetupError
from rummy.model.events import to_json
from rummy.model.notes import Note, Renamed, as_time
from rummy.text import clean_name

OPENING = b'{"note":'
LINE = re.compile(
    rb'(\{"note":(\{[^\x00-\x1f]{1,600}?\}),"game":"([0-9a-f]{12})"),"hash":"(\w{64})"\}'
)
_LONGEST = 600


def line_of(game_id: str, note: Note) -> bytes:
    """The line that stores a note on a game, with its hash."""
    body = b'%b%b,"game":"%b"' % (OPENING, to_json(note), game_id.encode())
    return b'%b,"hash":"%b"}' % (body, sha256(body).hexdigest().encode())


def read_line(line: bytes, game_id: str) -> Note:
    """The note on a line, which must be whole, and be for this game."""
    found = LINE.fullmatch(line)
    if not found or sha256(found[1]).hexdigest().encode() != found[4]:
        raise FileError("a note was changed, or cut short")
    if found[3].decode() != game_id:
        raise FileError(f"a note is for another game, {found[3].decode()}")
    try:
        return read_table(msgspec.json.decode(found[2]))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileError("a note is not JSON") from error


def read_table(table: Any) -> Note:
    """A note from its keys and values."""
    try:
        note: Note = msgspec.convert(table, Note)
        if not "2000" < as_time(datetime.fromisoformat(note.time)) < "3000":
            raise ValueError("its year is out of range")
        if isinstance(note, Renamed):
            names = [note.was, note.now]
            if list(map(clean_name, names)) != names:
                raise ValueError("a name is not in its stored form")
        if len(to_json(note)) > _LONGEST:
            raise ValueError("it is too long")
    except (ValueError, SetupError) as error:
        raise FileError(f"a note cannot be read: {error!s:.200}") from error
    return note
