"""Which moves get a button. Every front end draws these, so a key means the same in all."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from rummy.model.table import Action, Table

DRAW = "d"
TAKE = "t"
DISCARD = "x"
LAY_OFF = "l"
FINISH = "k"
# Buttons keep this order, so that a move is always found in the same place.
_ORDER = (DRAW, TAKE, "p", DISCARD, "m", LAY_OFF)
# The letters that fit a phone's row of buttons, each on two lines.
_ROOM = 60
_MOST_WAYS = 6
# The words of a label before it comes to any card or number, as in `Take the pile`.
_DEED = re.compile(r"\S*\w(?: (?!(?:with|on|for|as|and)\b)[a-z]+\b)*")


class Button(Struct, frozen=True):
    """A button under a player's hand, as `buttons_for` gives it.

    A `key` and its `actions`. One with none only holds its place, and cannot be pressed. If it
    `asks`, the actions are shown before one is played: there are several, or the one needs a second
    look, or the `label` had no room for its cards. `left_out` counts further ways to play the
    picked cards, which are too many to show.
    """

    key: str
    label: str
    actions: tuple[Action, ...] = ()
    asks: bool = False
    left_out: int = 0


def buttons_for(
    table: Table, readings: Sequence[Action] = (), picks: int = 0, hinted: Action | None = None
) -> list[Button]:
    """The buttons under a hand of which `picks` cards are picked, with these `readings`.

    A `hinted` move, or else the picked cards, takes a key from the game's own suggestion.
    """
    listed = _by_key([each for each in table.actions if _keeps_its_button(each, table, picks)])
    if TAKE in listed and listed[TAKE][0].zone == "spread":
        listed[TAKE] = [action for action in table.actions if action.zone == "spread"]
    chosen = _by_key([hinted] if hinted else readings)
    left_out = {key: max(0, len(ways) - _MOST_WAYS) for key, ways in chosen.items()}
    chosen = {key: ways[:_MOST_WAYS] for key, ways in chosen.items()}
    by_key = listed | chosen if picks or hinted else chosen | listed
    idle = _idle_buttons(table, by_key)
    room = _ROOM // max(1, len(by_key) + len(idle))
    buttons = [_button(key, ways, room, left_out.get(key, 0)) for key, ways in by_key.items()]
    return sorted(buttons + idle, key=_place)


def _keeps_its_button(action: Action, table: Table, picks: int) -> bool:
    """Once cards are picked, no button lays others, and a form's key waits for the picks."""
    awaits_picks = picks > 1 and any(form.key == action.key for form in table.forms)
    lays_cards = bool(action.cards) and action.zone in ("", "melds")
    is_own_ending = action.final and action.key == FINISH
    lays_others = picks > 0 and lays_cards and not is_own_ending
    return bool(action.key) and not awaits_picks and not lays_others


def _by_key(actions: Sequence[Action]) -> dict[str, list[Action]]:
    found: dict[str, list[Action]] = {}
    for action in actions:
        found.setdefault(_key_of(action), []).append(action)
    return found


def _key_of(action: Action) -> str:
    if action.key:
        return action.key
    if action.zone == "hand":
        return DISCARD
    if action.zone in ("pile", "spread"):
        return TAKE
    return FINISH if action.final else LAY_OFF


def _idle_buttons(table: Table, by_key: dict[str, list[Action]]) -> list[Button]:
    """Draw and Take each hold their place when only the other can be played."""
    has_pile = any(zone.kind in ("pile", "spread") for zone in table.zones)
    if not has_pile or (DRAW in by_key) == (TAKE in by_key):
        return []
    return [Button(TAKE, "Take") if DRAW in by_key else Button(DRAW, "Draw")]


def _button(key: str, actions: Sequence[Action], room: int, left_out: int) -> Button:
    first, *others = actions
    if others:
        return Button(key, f"{_shared_deed(actions)} …", tuple(actions), True, left_out)
    if len(first.label) <= room:
        return Button(key, first.label, (first,), first.needs_a_look)
    if len(first.cards) > 1:
        return Button(key, f"{_deed(first)} {len(first.cards)} cards", (first,), True)
    return Button(key, f"{_deed(first)} …", (first,), True)


def _deed(action: Action) -> str:
    found = _DEED.match(action.label)
    return found[0] if found else "Play"


def _shared_deed(actions: Sequence[Action]) -> str:
    columns = zip(*(_deed(action).split() for action in actions), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return " ".join(words[0] for words in shared) or "Play"


def _place(button: Button) -> tuple[bool, int]:
    is_minor = bool(button.actions) and button.actions[0].minor
    return is_minor, _ORDER.index(button.key) if button.key in _ORDER else len(_ORDER)
