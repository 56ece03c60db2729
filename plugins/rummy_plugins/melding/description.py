"""A seat's table, and the moves on it, for front ends."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rummy import HIDDEN, Action, Group, Move, Voice, Zone
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.state import Board, View

_KEYS: dict[type[Move], str] = {Draw: "d", Take: "t", Lay: "m", Pass: "p"}
# Those that neither the kit nor the screens use.
_FREE_KEYS = "kgbefijouvwyz"


def keys_for(kinds: Sequence[type[Move]], verbs: Sequence[str]) -> dict[type[Move], str]:
    """For each kind of move its own key, or else the first free letter of its verb."""
    keys = {kind: key for kind in kinds if (key := getattr(kind, "key", ""))}
    for kind, verb in zip(kinds, verbs, strict=True):
        free = [key for key in verb + _FREE_KEYS if key in _FREE_KEYS and key not in keys.values()]
        keys.setdefault(kind, free[0] if free else "")
    return keys


def other_hands(
    view: View, voice: Voice, arrange: Callable[[View], tuple[Group, ...]]
) -> list[Zone]:
    def groups(seat: int, size: int) -> tuple[Group, ...]:
        if view.shown:
            return arrange(View(seat, view.board, view.shown[seat - 1]))
        if (out := view.board.went_out) and out.seat == seat and out.cards:
            return arrange(View(seat, view.board, out.cards))
        return (Group((HIDDEN,) * size),)

    return [
        Zone("hand", voice.name(seat), groups(seat, size), seat)
        for seat, size in enumerate(view.board.sizes, 1)
        if seat != view.seat and seat not in view.board.absent
    ]


def actions(
    board: Board, moves: Sequence[Move], voice: Voice, pile_kind: str, own: Mapping[type[Move], str]
) -> tuple[Action, ...]:
    """The first move of each kind gets that kind's key. `own` has the keys of the game's own."""
    usual = Draw | Take | Lay | Pass | Discard | OwnMove
    others = {type(move): str(move) for move in moves if not isinstance(move, usual)}
    spare = keys_for([*own, *others], [*own.values(), *others.values()])
    keys, found = {**spare, **_KEYS, **own}, []
    for move in moves:
        text, key = str(move), keys.pop(type(move), "")
        label = text[0].upper() + voice.move(text)[1:]
        action = Action(text, label.replace("Layoff", "Lay off"), key)
        match move:
            case Discard(card):
                action = replace(action, zone="hand", cards=(card,))
            case Lay():
                action = replace(action, cards=move.cards)
            case Draw():
                action = replace(action, zone="stock")
            case Take(card, count):
                deepest = card or board.pile[-max(count, 1)]
                label = f"Take {voice.card(deepest)}" if text == "take" else action.label
                action = replace(action, label=label, zone=pile_kind, cards=(deepest,))
                if count:
                    action = replace(action, place=len(board.pile) - count)
            case OwnMove(picks=0):
                action = replace(action, key=own[type(move)], final=move.final)
            case OwnMove():
                action = replace(action, cards=move.cards, final=move.final)
        found.append(action)
    return tuple(found)


def prompt(view: View, moves: Sequence[Move], voice: Voice) -> str:
    board, kinds = view.board, {type(move) for move in moves}
    own = list(dict.fromkeys(move.verb for move in moves if isinstance(move, OwnMove)))
    if board.phase == "claim":
        answers = ["take", *own, "pass"] if Take in kinds else [*own, "pass"]
        return f"{voice.card(board.pile[-1])} is on offer: {' or '.join(answers)}."
    if board.phase == "draw":
        usual = {
            Draw: "draw from the stock",
            Take: "take from the pile",
            Pass: "pass, ending the hand",
        }
        choices = [text for kind, text in usual.items() if kind in kinds] + own
        return f"{', or '.join(choices).capitalize()}."
    if board.owed:
        return f"Now meld or lay off {voice.card(board.owed)}."
    plain = "Meld, lay off, or discard a card." if Lay in kinds else "Discard a card."
    return f"{plain} Also on offer: {', '.join(own)}." if own else plain
