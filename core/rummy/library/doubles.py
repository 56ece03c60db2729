"""Games that earlier releases let into a library twice."""

from itertools import combinations

from rummy.errors import LibraryError, RummyError
from rummy.library.copies import Copy
from rummy.library.importing import replace_copy
from rummy.library.store import Store

# Two games that the engine dealt are never one, so a group needs a game that was written down.
_ALIKE = """
    SELECT group_concat(found) FROM (
      SELECT id AS found, * FROM games WHERE {key} NOT NULL ORDER BY last_event
    )
    GROUP BY game, {key} HAVING count(*) > 1 AND max((
      SELECT NOT instr(line, '"origin":null') FROM events WHERE game_id = found AND seq = 1
    ))
"""


def find_doubles(store: Store) -> list[list[str]]:
    """The ids of each game's copies, with the one that is best kept first."""
    groups: dict[str, list[Copy]] = {}
    apart = store.told_apart()
    for key in ("first_deal", "started"):
        for (ids,) in store.rows(_ALIKE.format(key=key)):
            for one, other in combinations(_copies(store, ids.split(",")), 2):
                if {one.record.id, other.record.id} not in apart and _are_one(one, other):
                    _join(groups, one, other)
    distinct = {id(group): group for group in groups.values()}
    return [_best_first(group) for group in distinct.values()]


def mend(store: Store, keep: str) -> list[str]:
    """Let a game stand for its other copies, and say which those are."""
    with store.writing():
        group = next((ids for ids in find_doubles(store) if keep in ids), None)
        if group is None:
            raise LibraryError(f"game {keep} is in the library only once")
        others = [game_id for game_id in group if game_id != keep]
        for game_id in others:
            replace_copy(store, Copy(store.load(game_id)), Copy(store.load(keep)))
    return others


def _copies(store: Store, ids: list[str]) -> list[Copy]:
    return [Copy(record) for record in map(store.load, ids) if not record.is_void]


def _are_one(one: Copy, other: Copy) -> bool:
    """Sheets that merely look alike may be two games of one evening."""
    try:
        if not one.is_of_the_same_game(other):
            return False
        is_certain = one.began_with(other) or not one.record.is_a_sheet
        return is_certain or one.is_within(other) or other.is_within(one)
    except RummyError:
        return False  # Its plugin is not installed, or it is damaged.


def _join(groups: dict[str, list[Copy]], one: Copy, other: Copy) -> None:
    members = [*groups.get(one.record.id, [one]), *groups.get(other.record.id, [other])]
    joined = list({copy.record.id: copy for copy in members}.values())
    groups.update(dict.fromkeys([copy.record.id for copy in joined], joined))


def _best_first(copies: list[Copy]) -> list[str]:
    """The fullest, the finished and the proven come first, and then the latest."""

    def merit(copy: Copy) -> tuple[object, ...]:
        held = sum(other.is_within(copy) for other in copies)
        return held, copy.record.finished, copy.weight, copies.index(copy)

    return [copy.record.id for copy in sorted(copies, key=merit, reverse=True)]
