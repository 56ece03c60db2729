"""Lets variants refuse a move that the game itself allows."""

from collections.abc import Callable, Sequence
from functools import partial

from rummy import Card, Event, IllegalMoveError, Move, Rules
from rummy_plugins.melding.events import Discarded, Laid, Rearranged, Took
from rummy_plugins.melding.state import View

HOOKS = ("take_objection", "meld_objection", "discard_objection", "going_out_objection")


def objection_of(rules: Rules, hook: str, view: View, **arguments: object) -> str:
    """What the variants have against something. It is empty if they allow it."""
    return str(rules.hooks.apply(hook, {"objection": "", "view": view, **arguments}))


def hear_objections(
    rules: Rules,
    view: View,
    move: Move,
    events: Sequence[Event],
    then: View,
    may_throw: Callable[[Card], bool],
) -> None:
    """Raise an `IllegalMoveError` if a variant objects to any of a move's events.

    `then` is the view after the move. `may_throw` is the game's own ruling on a discard.
    """
    objection = partial(objection_of, rules, view=view)

    def has_another_discard(card: Card) -> bool:
        return any(
            may_throw(other) and not objection("discard_objection", card=other)
            for other in set(view.hand) - {card}
        )

    for event in events:
        match event:
            case Took(_, cards):
                reason = objection("take_objection", cards=cards, move=move)
            case Laid(meld=meld):
                reason = objection("meld_objection", meld=meld)
            case Rearranged(melds=melds):
                reasons = (objection("meld_objection", meld=meld) for meld in melds)
                reason = next(filter(None, reasons), "")
            case Discarded(_, card) if has_another_discard(card):
                reason = objection("discard_objection", card=card)
            case _:
                reason = ""
        if reason:
            raise IllegalMoveError(reason)
    is_out = not then.hand and not then.board.has_foot(view.board.turn)
    if is_out and (reason := objection("going_out_objection", view=then)):
        raise IllegalMoveError(reason)
