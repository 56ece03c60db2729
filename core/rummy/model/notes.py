"""What is said of a game beside its log. A note is never changed, and goes with every copy."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy.model.events import Started
from rummy.model.table import Voice

Time = Annotated[str, Meta(pattern=r"\A[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}\.[0-9]{6}Z\Z")]
Number = Annotated[int, Meta(ge=0, lt=10**6)]
HowSeen = Literal["take-back", "retry", "file", "analysis", "reveal"]

_WAYS: dict[HowSeen, str] = {
    "take-back": "a move was taken back",
    "retry": "a hand in progress was tried again",
    "file": "it went on from a file that shows hidden cards",
    "analysis": "a hand in progress was analysed",
    "reveal": "its hidden cards were revealed",
}


class _Note(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    time: Time


class Corrected(_Note, frozen=True, tag="corrected"):
    """A hand's points `was` one thing and is `now` another, or nothing if it was taken off.

    Hand 0 stands for the players, the date and the rules.
    """

    hand: Number
    was: tuple[int, ...] = ()
    now: tuple[int, ...] = ()


class Voided(_Note, frozen=True, tag="voided"):
    """The game counts nowhere."""


class Restored(_Note, frozen=True, tag="restored"):
    """It counts again."""


class Renamed(_Note, frozen=True, tag="renamed"):
    """The player in a seat has another name."""

    seat: Number
    was: str
    now: str


class Seen(_Note, frozen=True, tag="seen"):
    """A player could have seen hidden cards before the game was over."""

    way: HowSeen


Note = Corrected | Voided | Restored | Renamed | Seen


def as_time(moment: datetime) -> str:
    """A moment in UTC, as logs and notes state it."""
    return moment.replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


def now() -> str:
    """The present moment, as logs and notes state it."""
    return as_time(datetime.now(UTC))


def time_after(notes: Sequence[Note]) -> str:
    """Now, unless a note comes from a machine whose clock was ahead. The next must follow it."""
    if not notes or notes[-1].time < now():
        return now()
    return as_time(datetime.fromisoformat(notes[-1].time) + timedelta(microseconds=1))


def in_order(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The notes without repeats, the earliest first."""
    return tuple(sorted(set(notes), key=lambda note: (note.time, repr(note))))


def is_void(notes: Sequence[Note]) -> bool:
    """Whether the latest word on it is that the game counts nowhere."""
    said = [note for note in notes if isinstance(note, Voided | Restored)]
    return bool(said) and isinstance(said[-1], Voided)


def was_seen(notes: Sequence[Note]) -> bool:
    """Whether a player could have seen hidden cards."""
    return any(isinstance(note, Seen) for note in notes)


def renamed(header: Started, notes: Sequence[Note]) -> Started:
    """A log's header with each player under their latest name."""
    players = dict(enumerate(header.players, 1))
    for note in notes:
        if isinstance(note, Renamed) and note.seat in players:
            player = players[note.seat]
            if player.name == note.was:
                players[note.seat] = replace(player, name=note.now)
    return replace(header, players=tuple(players.values())) if notes else header


def in_words(notes: Sequence[Note], names: Sequence[str]) -> Iterator[str]:
    """A dated clause for each note."""
    for note in notes:
        yield f"on {note.time[:10]}, {_told(note, names)}"


def _told(note: Note, names: Sequence[str]) -> str:
    def scores(points: Sequence[int]) -> str:
        return Voice(names).scores(points) if len(points) == len(names) else "no score"

    match note:
        case Corrected(hand=0):
            return "the players, the date or the rules were corrected"
        case Corrected(now=()):
            return f"hand {note.hand} was taken off ({scores(note.was)})"
        case Corrected() if note.was == note.now:
            return f"hand {note.hand} was corrected, with no change to its score"
        case Corrected():
            return f"hand {note.hand} was corrected from {scores(note.was)} to {scores(note.now)}"
        case Voided():
            return "the game was made void, so that it counts nowhere"
        case Restored():
            return "the game was restored, so that it counts again"
        case Renamed():
            return f"{note.was} was renamed {note.now}"
    return f"{_WAYS[note.way]}, so the game is unrated"
