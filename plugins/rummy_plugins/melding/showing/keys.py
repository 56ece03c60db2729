"""The letters that play moves."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rummy import Action, Move
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.own_moves import OwnMove

USUAL_KEYS: dict[type[Move], str] = {Draw: "d", Take: "t", Lay: "m", Pass: "p"}
# Those that neither the kit nor the screens use.
_FREE_KEYS = "kgbefijouvwyz"


def keys_for(kinds: Sequence[type[Move]], verbs: Sequence[str]) -> dict[type[Move], str]:
    """For each kind of move its own key, or else the first free letter of its verb."""
    keys = {kind: key for kind in kinds if (key := getattr(kind, "key", ""))}
    for kind, verb in zip(kinds, verbs, strict=True):
        free = [key for key in verb + _FREE_KEYS if key in _FREE_KEYS and key not in keys.values()]
        keys.setdefault(kind, free[0] if free else "")
    return keys


def keyed(
    moves: Sequence[Move], actions: Sequence[Action], own: Mapping[type[Move], str]
) -> tuple[Action, ...]:
    """The first move of each kind gets that kind's key. `own` has the keys of the game's own."""
    usual = Draw | Take | Lay | Pass | Discard | OwnMove
    others = {type(move): str(move) for move in moves if not isinstance(move, usual)}
    spare = keys_for([*own, *others], [*own.values(), *others.values()])
    unused = {**spare, **USUAL_KEYS, **own}
    found = []
    for move, action in zip(moves, actions, strict=True):
        key = unused.pop(type(move), "")
        if isinstance(move, OwnMove) and move.picks == 0:
            key = own[type(move)]
        found.append(replace(action, key=key))
    return tuple(found)
