"""The checks on one position and on one finished record."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import chain
from typing import Any

from rummy.auditing.history_audit import audit_history
from rummy.auditing.log_audit import LogAudit
from rummy.cards import BY_NAME, format_cards
from rummy.display.readings import readings
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError, RummyError
from rummy.model.events import CORE_EVENTS, Event, HandEnded
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.records.history import parse_history
from rummy.records.record import Record

MOVES_TRIED = 6


class ConformanceError(AssertionError):
    """A game, variant or bot broke a guarantee. `check` names the check that failed."""

    def __init__(self, check: str, message: str) -> None:
        super().__init__(f"{check}: {message}")
        self.check = check


def require(holds: object, check: str, message: str) -> None:
    """Fail the named check unless a condition holds."""
    if not holds:
        raise ConformanceError(check, message)


@contextmanager
def checking(check: str) -> Iterator[None]:
    """A context in which any of the engine's errors fails the named check."""
    try:
        yield
    except RummyError as error:
        raise ConformanceError(check, str(error)) from error


def check_cards(game: Game[Any, Any], state: Any) -> None:
    """Every card of the pack lies in exactly one place."""
    places = game.places(state)
    found = Counter(chain(places.stock, *places.hands, *places.feet, places.exposed))
    pack = Counter(game.pack)
    if found != pack:
        lost = format_cards((pack - found).elements()) or "none"
        extra = format_cards((found - pack).elements()) or "none"
        raise ConformanceError("conservation", f"cards lost: {lost}; cards too many: {extra}")


def check_offered_moves(match: Match, earlier: Sequence[Move]) -> None:
    """Offered moves are legal and can be written down, and deciding changes nothing."""
    game, seat = match.game, match.turn
    assert seat is not None
    view = match.view(seat)
    before = deepcopy(match.state)
    match = match.supposing(match.state)
    offered = game.moves(view)
    require(offered, "legal moves", f"p{seat} is on turn and is offered no move")
    voice = Voice([f"p{number}" for number in range(1, game.rules.seats + 1)])
    with checking("notation"):
        actions = [game.parse_move(action.move) for action in game.describe(view, voice).actions]
    for move in (*_some(offered, match.moves_made), *_some(actions, match.moves_made)):
        with checking("notation"):
            require(
                game.parse_move(str(move)) == move,
                "notation",
                f"'{move}' reads back as another move",
            )
        try:
            match.next_move(seat, move)
        except IllegalMoveError as error:
            raise ConformanceError(
                "legal moves", f"'{move}' is offered, but refused: {error}"
            ) from error
    for move in _some(offered, match.moves_made):
        _check_typing(match, move)
        _check_screens(match, move, voice)
    for move in earlier:
        try:
            match.next_move(seat, move)
        except IllegalMoveError as error:
            require(str(error), "legal moves", f"'{move}' is refused without a reason")
    require(match.state == before, "replay", "deciding a move changed the state")


def _check_typing(match: Match, move: Move) -> None:
    try:
        typed = match.read_typed_move(str(move))
        is_the_same = match.effect_of(typed) == match.effect_of(move)
    except (NotationError, IllegalMoveError) as error:
        message = f"'{move}' is offered, but `read_typed` does not let it be typed: {error}"
        raise ConformanceError("typing", message) from error
    require(is_the_same, "typing", f"'{move}' is offered, but `read_typed` reads it as '{typed}'")


def _check_screens(match: Match, move: Move, voice: Voice) -> None:
    """It is one of the table's actions, or picking its cards leads to it."""
    table = describe(match.game, match.state, match.turn, voice)
    actions = list(table.actions)
    if str(move) in [action.move for action in actions]:
        return
    own = table.hand_of(match.turn)
    words = re.findall(r"\w+", str(move))
    named = Counter(BY_NAME[word] for word in words if word in BY_NAME)
    picked = list((named & Counter(own.cards if own else ())).elements())
    with suppress(IllegalMoveError):
        actions += readings(match, voice, picked, None)
    with checking("screens"):
        effects = [match.effect_of(match.read_typed_move(action.move)) for action in actions]
    message = f"'{move}' is offered, but `describe` has no action or form that leads to it"
    require(match.effect_of(move) in effects, "screens", message)


def check_declared(game: Game[Any, Any], events: Sequence[Event]) -> None:
    """Every event is of a kind that the game lists, so that a log can be read back."""
    if undeclared := set(map(type, events)) - {*CORE_EVENTS, *game.events}:
        kind = next(iter(undeclared))
        raise ConformanceError(
            "log round trip", f"{kind.__name__} is missing from the game's `events`"
        )


def _some(moves: Sequence[Move], turn: int) -> Sequence[Move]:
    stride = len(moves) // MOVES_TRIED + 1
    return moves[turn % stride :: stride]


def check_replay(record: Record, live: dict[int, Any]) -> None:
    """The log folds to the states of live play. `live` has those, by the number of events."""
    with checking("log round trip"):
        entries = record.entries
    match = Match(record.game)
    with checking("replay"):
        for count, _ in enumerate(record.fold(match), 1):
            same = count not in live or match.state == live[count]
            require(same, "replay", f"folding up to {entries[count].event} gives another state")
        for seat in (None, *range(1, record.game.rules.seats + 1)):
            require(record.as_text(seat=seat), "replay", "the game cannot be told")


def check_log(record: Record) -> None:
    """The log passes its audit, and each bot makes the same moves again."""
    with checking("log round trip"):
        verdict = LogAudit(record, check_bots=True).run()
    if problem := verdict.problem:
        check = "bot repeats itself" if problem.check == "bots" else "log round trip"
        raise ConformanceError(check, str(problem))


def check_history(record: Record, results: Sequence[HandEnded]) -> None:
    """The game's history plays to the same results, and is then written the same again."""
    check = "history round trip"
    with checking(check):
        text = record.as_history()
        verdict = audit_history(parse_history(text), record.registry)
        require(verdict.ok, check, str(verdict.problem))
        assert verdict.record is not None
        require(verdict.hands == list(results), check, "the hands end differently")
        require(verdict.record.as_history() == text, check, "it is written differently again")
