"""Keeps the score of a game that is played with real cards."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rummy.auditing.history_audit import audit_history
from rummy.auditing.written_moves import dealt_by
from rummy.display.scenes import score_sheet
from rummy.errors import IllegalMoveError, NotationError, SetupError
from rummy.library.library import LibraryOrPath, as_library
from rummy.library.store import Store
from rummy.model.events import HandEnded
from rummy.model.game_file import GameRef
from rummy.model.options import normal_name
from rummy.model.table import ScoreColumn, Voice
from rummy.plugins.registry import installed
from rummy.records.history import HISTORY_FORMAT, Hand, History, history_of
from rummy.records.playback import Playback
from rummy.records.record import Record
from rummy.records.recorded_moves import MAX_MOVE_LENGTH, after_a_name
from rummy.records.scribe import now

_RESULT = re.compile(
    r"(?P<outcome>[a-z][a-z _-]*?)?[ :]*(?P<whole>=)? *(?P<points>(?:[-+]?[0-9]{1,6}\b[ ,]*)*)"
    r"(?:[x*] ?(?P<times>[1-9]))?"
)
_DOWN = re.compile(r"(?<=[0-9])[ ,;]+down\b:?", re.IGNORECASE)
_AND = re.compile(r",|&|\band\b")
_HOW = "write the winner, how they won and the count, as in '{} {} 12'; or a number for each player"


class ScorePad:
    """`game` is a game's name or file, or a record to go on with. The last player deals first.

    With `db`, each hand is saved as it is added.
    """

    def __init__(
        self,
        game: GameRef | Record,
        players: Sequence[str] = (),
        *,
        variants: Sequence[str] = (),
        rules: Mapping[str, object] | None = None,
        db: LibraryOrPath | None = None,
    ) -> None:
        self._store = Store(as_library(db)) if db else None
        if isinstance(game, Record):
            if game.header.commitment or game.restore().turn:
                raise SetupError(
                    f"game {game.id} is not a score pad's: it has a secret or a hand in play"
                )
            self._history, self.record = history_of(game), game
        else:
            kind = installed().game_class(game)
            self._history = History(
                HISTORY_FORMAT,
                kind.name,
                list(players),
                list(variants),
                date=now(),
                rules=dict(rules or {}),
                file=kind.game_file,
            )
            self.record = _played(self._history)
        self.names = self.record.header.names

    @property
    def sheet(self) -> Sequence[ScoreColumn]:
        return score_sheet(self.record.restore())

    @property
    def next_hand(self) -> str:
        """Its number, its dealer and who sits out, in words."""
        match, voice = self.record.restore(), Voice(self.names)
        dealt = dealt_by(match.next_deal(match.game.pack, len(self.names)))
        idle = [voice.name(seat) for seat, cards in enumerate(dealt.hands, 1) if not cards]
        without = f", without {' and '.join(idle)}" if idle else ""
        return f"Hand {match.hand + 1}, dealt by {voice.name(dealt.dealer)}{without}"

    def add(self, result: str) -> list[str]:
        """Enter a result, such as `Ann gin 14`, and tell it in words."""
        scores, *down = _DOWN.split(result[:MAX_MOVE_LENGTH], maxsplit=1)
        hand = self._read(scores)
        if down:
            hand.down = self._seats_named(down[0])
        self._write([*self._history.hands, hand])
        playback = Playback(self.record)
        return playback.lines(len(playback.moments) - 1)[1:]

    def undo(self) -> None:
        if not self._history.hands:
            raise IllegalMoveError("no hand has been entered")
        self._write(self._history.hands[:-1])

    def _read(self, text: str) -> Hand:
        game = self.record.game
        usual = (*game.outcomes, "")[0]
        seat, rest = after_a_name(text[:MAX_MOVE_LENGTH], self.names)
        found = _RESULT.fullmatch(" ".join(rest.lower().split()))
        numbers = list(map(int, re.findall(r"[-+]?[0-9]+", found["points"]))) if found else []
        outcome = normal_name(found["outcome"] or "") if found else ""
        if found and seat and seat in range(1, len(self.names) + 1) and len(numbers) == 1:
            bonus = 0 if found["whole"] else game.rules.get(f"{outcome}-bonus", 0)
            won = (numbers[0] + bonus) * int(found["times"] or 1)
            points = [won * (each == seat) for each in range(1, len(self.names) + 1)]
            if game.lead(HandEnded(usual, tuple(points), (seat,)), seat) < 0:
                raise NotationError("low scores win here, so write a number for each player")
            return Hand(points=points, outcome=outcome or usual)
        if found and not (seat or found["times"]):
            if len(numbers) == len(self.names):
                return Hand(points=numbers, outcome=outcome)
            if outcome == "dead" and not numbers:
                return Hand(points=[0] * len(self.names), outcome=outcome)
        raise NotationError(_HOW.format(self.names[0], usual))

    def _seats_named(self, text: str) -> list[int]:
        try:
            return [self.record.seat(name.strip()) for name in _AND.split(text) if name.strip()]
        except SetupError as error:
            raise NotationError(f"{error}, with commas between them") from error

    def _write(self, hands: list[Hand]) -> None:
        history = replace(self._history, hands=hands)
        record = _played(history)
        if store := self._store:
            with store.writing():
                if store.lines(record.id):
                    store.reinstate(record.id)
                else:
                    store.add(record)
                if store.lines(self.record.id):
                    store.supersede(self.record, record.id)
        self._history, self.record = history, record


def _played(history: History) -> Record:
    verdict = audit_history(history, installed())
    if verdict.problem:
        raise IllegalMoveError(verdict.problem.message)
    assert verdict.record is not None
    return verdict.record
