"""A hand that has yet to be scored: who is in it, what the pad asks, and what an entry comes to."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from rummy.auditing.history_audit import play_hand
from rummy.auditing.verdict import FaultError
from rummy.auditing.written_moves import dealt_by
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.events import Stated
from rummy.model.scorekeeping import PadEntry, Question
from rummy.model.table import Voice
from rummy.pads.entries import REJOIN, EntryReader
from rummy.pads.tokens import Token
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records.history import Hand


class PadSide(Struct, frozen=True):
    """Some `seats` that score together. One that is not `dealt_in` `may_rejoin`, or may not."""

    seats: tuple[int, ...]
    name: str
    dealt_in: bool
    may_rejoin: bool


class PadPrompt(Struct, frozen=True):
    """What the pad asks about a `hand`. `title` has its number, its dealer and who sits out.

    `due` is what the players need to know, and `examples` are entries, each with its meaning.
    """

    hand: int
    title: str
    due: Sequence[str]
    sides: Sequence[PadSide]
    score_label: str
    questions: Sequence[Question]
    examples: Sequence[tuple[str, str]]


class NextHand:
    """The one after those of a `match`, once the seats in `rejoin` have come back."""

    def __init__(
        self, match: Match, names: Sequence[str], rejoin: Collection[int] = (), dealer: int = 0
    ) -> None:
        self._match = match
        self._names = names
        self._voice = Voice(names)
        self.rejoin = sorted(rejoin)
        self._lot = dealer or len(names)
        trial = match.branch()
        if rejoin:
            trial.apply(trial.next_rejoining(rejoin))
        deal = trial.next_deal(match.game.pack, self._lot)
        trial.apply(deal)
        self._dealt = dealt_by(deal)
        with blame(match.culprit):
            self._keeper = match.game.scorekeeper(match.game, trial.state, self._voice)

    def prompt(self) -> PadPrompt:
        """All that a screen needs to ask for it."""
        keeper = self._keeper
        sides = self._sides()
        idle = [side.name for side in sides if not side.dealt_in]
        without = f", without {' and '.join(idle)}" if idle else ""
        number = self._match.hand + 1
        title = f"Hand {number}, dealt by {self._voice.name(self._dealt.dealer)}{without}"
        with blame(self._match.culprit):
            due, examples = list(keeper.due()), list(keeper.examples())
            for side in sides:
                if side.may_rejoin:
                    due.append(f"{side.name} may rejoin")
                    examples.append((f"{side.name} rejoins", "Before the hand's result, or in it."))
            return PadPrompt(
                number, title, due, sides, keeper.score_label, keeper.questions(), examples
            )

    def _sides(self) -> list[PadSide]:
        """Partners stand apart if only one of them plays this hand."""
        waiting = self._match.may_rejoin.keys() - self.rejoin
        named: dict[tuple[int, ...], str] = {}
        for seats, name in sides_of(self._match, self._voice).items():
            if len(set(map(self._is_dealt_in, seats))) == 1:
                named[seats] = name
            else:
                named |= {(seat,): self._voice.name(seat) for seat in seats}
        return [
            PadSide(seats, name, self._is_dealt_in(seats[0]), seats[0] in waiting)
            for seats, name in sorted(named.items())
        ]

    def _is_dealt_in(self, seat: int) -> bool:
        return bool(self._dealt.hands[seat - 1])

    def with_rejoining(self, text: str) -> "NextHand":
        """The same, with anyone who rejoins by an entry."""
        seats = self._read(text).entry.ticks.get(REJOIN.word, set())
        if seats <= set(self.rejoin):
            return self
        return NextHand(self._match, self._names, {*seats, *self.rejoin}, self._lot)

    def _read(self, text: str) -> EntryReader:
        with blame(self._match.culprit):
            return EntryReader(text, self._names, self._keeper)

    def written(self, text: str, before: Sequence[int] = ()) -> tuple[Hand | None, Sequence[str]]:
        """An entry as a history's hand, with its working. It is None if it only lets someone in."""
        reader = self._read(text)
        entry = reader.entry
        rejoining = reader.entry.ticks.pop(REJOIN.word, None)
        if entry == PadEntry() and not reader.row:
            if rejoining:
                return None, ()
            raise NotationError(f"write the hand's result, as in '{self._keeper.examples()[0][0]}'")
        if reader.row:
            self._spread(reader.row, entry)
        entry.before = tuple(before)
        with blame(self._match.culprit):
            result, working = self._keeper.result(entry)
        return self._as_a_hand(result), working

    def _spread(self, row: Sequence[Token], entry: PadEntry) -> None:
        """A row has a score for each seat, or for each side, or for each that was dealt in."""
        sides = self._sides()
        playing = [side.seats[0] for side in sides if side.dealt_in]
        for seats in (range(1, len(self._names) + 1), [side.seats[0] for side in sides], playing):
            if len(seats) == len(row) and not entry.scores:
                entry.scores = {seat: each.number for seat, each in zip(seats, row, strict=True)}
                entry.is_whole = True
                return
        if entry.scores:
            raise NotationError("give the scores in a row or by name, but not both")
        names = ", ".join(side.name for side in sides if side.dealt_in)
        fault = f"write {len(playing)} scores, not {len(row)}, in this order: {names}"
        if grouped := [each.text for each in row if "," in each.text]:
            fault += f" ({grouped[0]} is one number; put spaces between the scores)"
        raise NotationError(fault)

    def _as_a_hand(self, result: Stated) -> Hand:
        return Hand(
            dealer=self._dealt.dealer,
            points=list(result.points),
            outcome=result.outcome,
            down=list(result.down) if isinstance(result.down, tuple) else None,
            out=result.out or None,
            rejoin=self.rejoin,
        )


def sides_of(match: Match, voice: Voice) -> dict[tuple[int, ...], str]:
    """The seats that score together, with their name."""
    with blame(match.culprit):
        seats = range(1, match.game.rules.seats + 1)
        sides = [tuple(sorted({seat, *match.game.partners_of(seat)})) for seat in seats]
    return {side: " and ".join(map(voice.name, side)) for side in sides}


def steps_of(hands: Sequence[Hand], match: Match, names: Sequence[str]) -> list[Step]:
    """What some hands would add to a match, which is left as it is."""
    steps: list[Step] = []
    trial = match.branch()
    trial.journal = steps.extend
    for at, hand in enumerate(hands):
        try:
            play_hand(trial, hand, names, is_over=True)
        except FaultError as fault:
            message = _with_names(fault.problem.message, Voice(names))
            if at:
                message = f"hand {fault.problem.hand} could then not stand: {message}"
            raise IllegalMoveError(message) from None
    return steps


def _with_names(message: str, voice: Voice) -> str:
    return re.sub(r"\bp([1-9])\b", lambda seat: voice.name(int(seat[1])), message)
