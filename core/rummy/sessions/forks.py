"""A new game that starts where a saved one stood."""

from collections.abc import Sequence

from rummy.auditing.history_audit import audit_history
from rummy.cards import HIDDEN
from rummy.coaching.choices import Choice, choices
from rummy.errors import FileError, IllegalMoveError
from rummy.model import chance
from rummy.model.events import Dealt
from rummy.model.header_parts import Fork, Player
from rummy.model.notes import Seen, time_after, was_seen
from rummy.play.match import Match
from rummy.records.history import history_of
from rummy.records.record import Record


def continued(
    record: Record, players: Sequence[Player], fork: Fork | None = None
) -> tuple[Record, bytes]:
    """A new game at the same position, under the same rules, and its new secret."""
    secret = chance.new_secret()
    history = history_of(record)
    match = record.restore()
    for each in history.hands:
        each.absences = []  # The new game has its own players.
    if fork:
        history.fork = fork
        history.date = None
        history.notes = []
    elif shows_hidden_cards(match) and not was_seen(history.notes):
        history.notes.append(Seen(time_after(history.notes), "file"))
    if match.turn:
        # Cards shown at the end of the hand may not have been drawn yet.
        hidden = record.game.places(match.state).hands
        hand = history.hands[-1]
        hand.shown = [
            "" if held else cards for cards, held in zip(hand.shown, hidden, strict=False)
        ]
    verdict = audit_history(history, record.registry, secret, record.game, players)
    if verdict.problem or verdict.record is None:
        raise FileError(f"game {record.id} cannot go on: {verdict.problem}")
    return verdict.record, secret


def shows_hidden_cards(match: Match) -> bool:
    """Whether a record stops in a hand of which it names more than one player's cards."""
    if not match.turn:
        return False
    dealt = match.events[match.hand_start]
    assert isinstance(dealt, Dealt)
    return sum(bool(cards) and HIDDEN not in cards for cards in dealt.as_known().hands) > 1


def forked(record: Record, choice: Choice, players: Sequence[Player]) -> tuple[Record, bytes]:
    """A practice game that starts at one of a record's choices, and its secret."""
    return continued(record.prefix(choice.lines), players, Fork(record.id, *choice.place))


def last_move_of(record: Record, seat: int) -> int:
    """The number of the last move that a seat chose in the latest hand."""
    hand = record.hands
    moves = [
        choice.place.move
        for choice in choices(record)
        if choice.played
        and choice.seat == seat
        and choice.place.hand == hand
        and choice.match.automatic_move is None
    ]
    if not moves:
        raise IllegalMoveError("there is no move to take back in this hand")
    return moves[-1]
