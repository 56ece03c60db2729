"""Who has played, and giving them other names."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from rummy.errors import SetupError
from rummy.library.seatings import usual_spellings
from rummy.library.store import Store
from rummy.model.notes import Renamed, time_after
from rummy.text import clean_name, name_key


class Person(Struct, frozen=True):
    """Someone who sat in so many `games`, the `latest` on that day, under these `spellings`."""

    player: str
    games: int
    latest: str | None
    spellings: list[str]


def people(store: Store) -> list[Person]:
    """Everyone who has played, in order of name. Bots are left out."""
    query = "SELECT player, game_id, date(started) FROM seats JOIN games ON id = game_id"
    usual = usual_spellings(store)
    seats = defaultdict(list)
    for spelling, game_id, day in store.rows(f"{query} WHERE bot IS NULL"):
        seats[usual[spelling]].append((spelling, game_id, day))
    found = []
    for name in sorted(seats, key=name_key):
        spellings, games, days = map(set, zip(*seats[name], strict=True))
        found.append(Person(name, len(games), max(days - {None}, default=None), sorted(spellings)))
    return found


def rename(store: Store, name: str, new: str, is_a_merge: bool) -> int:
    """Give a person another name in every game so far, and say in how many."""
    new = clean_name(new)
    with store.writing():
        known = {name_key(person.player): person for person in people(store)}
        must_have_played = [name, new] if is_a_merge else [name]
        for wanted in must_have_played:
            if name_key(wanted) not in known:
                raise SetupError.unknown("player", wanted, [each.player for each in known.values()])
        person = known[name_key(name)]
        other = known.get(name_key(new))
        if other and other is not person:
            _require_two_names_of_one_person(store, person, other, is_a_merge)
            new = other.player
        seats = [seat for seat in _seats_of(store, person) if seat.name != new]
        for game_id, seat, was in seats:
            store.note(game_id, [Renamed(time_after(store.notebook.of(game_id)), seat, was, new)])
    return len({seat.game_id for seat in seats})


def _require_two_names_of_one_person(
    store: Store, person: Person, other: Person, is_a_merge: bool
) -> None:
    if not is_a_merge:
        raise SetupError(f"{other.player} has played too; if they are one person, merge the two")
    ours, theirs = ({seat.game_id for seat in _seats_of(store, each)} for each in (person, other))
    if shared := ours & theirs:
        raise SetupError(
            f"{person.player} and {other.player} both sat in game {min(shared)}, "
            "so they are not one person"
        )


class _Seat(NamedTuple):
    game_id: str
    number: int
    name: str


def _seats_of(store: Store, person: Person) -> list[_Seat]:
    query = "SELECT game_id, seat, player FROM seats WHERE bot IS NULL AND player = ?"
    return [_Seat(*row) for spelling in person.spellings for row in store.rows(query, [spelling])]
