"""What the seat on turn is asked. It names only moves that are on offer."""

from collections.abc import Sequence

from rummy import Action, Move, Voice, sentence
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.rulebook.phrases import listed
from rummy_plugins.melding.state import Board

_STARTS = {Draw: "draw from the stock", Take: "take from the pile", Pass: "pass, ending the hand"}


def prompt(board: Board, moves: Sequence[Move], actions: Sequence[Action], voice: Voice) -> str:
    """The sentence that asks for a move. `actions` has one for each of the `moves`."""
    kinds = {type(move) for move in moves}
    own = _own_choices(moves, actions)
    if board.phase == "claim":
        answers = ["take it", *own, "pass"] if Take in kinds else [*own, "pass"]
        return f"{voice.card(board.pile[-1])} is on offer: {listed(answers, 'or')}."
    if board.phase == "draw":
        starts = [words for kind, words in _STARTS.items() if kind in kinds]
        return sentence(", or ".join(starts + own) or "make a move")
    lays = [move for move in moves if isinstance(move, Lay)]
    choices = []
    if any(not play.on for lay in lays for play in lay.plays):
        choices.append("meld")
    if any(all(play.on for play in lay.plays) for lay in lays):
        choices.append("lay off")
    if board.owed:
        return f"Now {' or '.join(choices) or 'play'} {voice.card(board.owed)}."
    choices += own
    if Discard in kinds:
        choices.append("discard a card")
    *others, last = choices or ["make a move"]
    return sentence(f"{', '.join(others)}, or {last}" if others else last)


def _own_choices(moves: Sequence[Move], actions: Sequence[Action]) -> list[str]:
    """A move that names no card is given in full, as in `drop for 20`."""
    choices = []
    for move, action in zip(moves, actions, strict=True):
        if isinstance(move, OwnMove):
            words = move.verb.replace("-", " ") if move.picks != 0 or move.on else action.label
            choices.append(words[:1].lower() + words[1:])
    return list(dict.fromkeys(choices))
