"""Whether two records are copies of one game, and which of them holds more of it.

An id is the hash of one log's first line, so it cannot say. A game is known by its play, and by
the moment at which it began.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import zip_longest

from rummy.cards import HIDDEN
from rummy.model.notes import Corrected, Renamed, time_after
from rummy.records.history import Hand, History, history_of
from rummy.records.record import Record
from rummy.text import name_key


class Copy:
    """What one record holds of a game."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.header = record.header
        self.corrections = {note for note in record.notes if isinstance(note, Corrected)}

    @cached_property
    def history(self) -> History:
        """The form that all copies share, whichever release wrote them."""
        return history_of(self.record)

    @property
    def is_dealt_here(self) -> bool:
        """Whether the engine dealt every hand, so that the log proves them."""
        return self.header.origin is None

    @property
    def weight(self) -> tuple[bool, bool]:
        """Of two copies with the same play, the weightier is kept."""
        return self.is_dealt_here, bool(self.header.commitment)

    def is_of_the_same_game(self, other: "Copy") -> bool:
        """Whether they are one game, even if they disagree about some of it."""
        if (self.is_dealt_here and other.is_dealt_here) or self.header.fork != other.header.fork:
            return False
        if self.began_with(other):
            return True
        if not (self._may_have_begun_with(other) and self._has_the_table_of(other)):
            return False
        if self.is_within(other) or other.is_within(self):
            return True
        pairs = list(zip(self.history.hands, other.history.hands, strict=False))
        if any(ours.dealt and ours.dealt == theirs.dealt for ours, theirs in pairs):
            return True
        agreed = sum(ours.points == theirs.points for ours, theirs in pairs)
        return len(pairs) > 1 and 2 * agreed >= len(pairs) and self.record.is_a_sheet

    def began_with(self, other: "Copy") -> bool:
        """Whether both began in the same microsecond. Bots' games may, on several cores."""
        time = self.header.time or ".000000Z"
        is_exact = not time.endswith(".000000Z")
        return is_exact and time == other.header.time and bool(self.header.people)

    def _may_have_begun_with(self, other: "Copy") -> bool:
        times = {self.header.time, other.header.time} - {None}
        return len(times) < 2 or self.was_played_on or other.was_played_on

    @property
    def was_played_on(self) -> bool:
        """Whether it went on from written cards. Release 0.2 gave such a game a new time."""
        is_resumed = self.header.commitment and self.header.supplied_hands
        return bool(is_resumed and not self.header.is_practice and self.history.hands[0].dealt)

    def _has_the_table_of(self, other: "Copy") -> bool:
        if len(self._names) != len(other._names):
            return False
        if any(map(set.isdisjoint, self._names, other._names)):
            return False
        ours = self.history
        theirs = other.history
        return (ours.variants, ours.rules) == (theirs.variants, theirs.rules)

    @cached_property
    def _names(self) -> list[set[str]]:
        """Each seat's, past and present."""
        names = [{name_key(name)} for name in self.header.names]
        for note in self.record.notes:
            if isinstance(note, Renamed) and 0 < note.seat <= len(names):
                names[note.seat - 1].add(name_key(note.was))
        return names

    @property
    def _has_absences(self) -> bool:
        return any(hand.absences for hand in self.history.hands)

    def is_within(self, other: "Copy") -> bool:
        """Whether the other has all that this one does, or has corrected it."""
        if not self.corrections <= other.corrections:
            return False
        corrected = {(note.hand, note.was) for note in other.corrections - self.corrections}
        # A correction of hand 0 is one of the players, the date or the rules.
        is_table_corrected = (0, ()) in corrected
        if not (is_table_corrected or self._has_the_table_of(other)):
            return False
        theirs = dict(enumerate(other.history.hands, 1))
        for number, hand in enumerate(self.history.hands, 1):
            is_kept = number in theirs and _is_within(hand, theirs[number])
            if not (is_kept or (number, tuple(hand.points or ())) in corrected):
                return False
        if self.record.finished and self._has_absences and not other.record.finished:
            return False
        return is_table_corrected or self.history.resigned in (None, other.history.resigned)

    def corrections_to_make(self, other: "Copy") -> list[Corrected]:
        """The notes that tell how the other differs from this one. There is at least one."""
        time = time_after(self.record.with_notes(other.record.notes).notes)
        changes = list(self._corrections_of_hands(other, time))
        if not changes or not self._has_the_table_of(other):
            changes.append(Corrected(time, 0))
        return changes

    def _corrections_of_hands(self, other: "Copy", time: str) -> Iterator[Corrected]:
        pairs = zip_longest(self.history.hands, other.history.hands[: len(self.history.hands)])
        for number, (ours, theirs) in enumerate(pairs, 1):
            if not (theirs and _is_within(ours, theirs)):
                now = theirs.points if theirs else ()
                yield Corrected(time, number, tuple(ours.points or ()), tuple(now or ()))


def _is_within(hand: Hand, other: Hand) -> bool:
    if hand.points is not None and (hand.points, hand.rejoin) != (other.points, other.rejoin):
        return False
    for said, also in ((hand.outcome, other.outcome), (hand.out, other.out)):
        if said and also and said != also:
            return False
    if hand.dealt is None:
        return other.dealt is not None or hand.down == other.down
    if other.dealt is None or (hand.dealer, hand.upcard) != (other.dealer, other.upcard):
        return False
    if hand.dealt != other.dealt:
        pairs = zip(hand.dealt, other.dealt, strict=False)
        return all(ours in (theirs, str(HIDDEN)) for ours, theirs in pairs)
    if _cards_shown(hand) != _cards_shown(other):
        return _cards_shown(hand) < _cards_shown(other)
    return hand.moves == other.moves[: len(hand.moves)]


def _cards_shown(hand: Hand) -> int:
    return sum(len(cards.split()) for cards in hand.shown)
