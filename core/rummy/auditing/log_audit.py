"""Audits a log by deciding every step again and stopping at the first difference."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from rummy.auditing.bot_check import BotCheck
from rummy.auditing.chain_faults import chain_fault, ends_torn
from rummy.auditing.verdict import Check, FaultError, Problem, Verdict, conclude
from rummy.auditing.written_moves import dealt_by, stated_step
from rummy.cards import Card, check_in_pack
from rummy.errors import FileError, IllegalMoveError, NotationError, SetupError
from rummy.model.events import (
    Absence,
    Dealt,
    Event,
    GameEnded,
    Hinted,
    PhraseAdded,
    Rejoined,
    Resigned,
    Revealed,
    Shuffled,
    Stated,
    Struck,
    to_json,
)
from rummy.model.notes import Corrected
from rummy.play.leaving import absence_step, resignation
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records import log
from rummy.records.log import Entry
from rummy.records.log_writer import entries_of
from rummy.records.record import Record
from rummy.records.recorded_moves import parse_recorded
from rummy.text import counted


class LogAudit:
    """One pass through a log. With `check_bots`, each bot is asked for its moves again."""

    def __init__(self, record: Record, check_bots: bool) -> None:
        self.record = record
        self.header = record.header
        self.match = Match(record.game, record.secret)
        self.match.reorder = self._reorder
        # How many lines, from the first, are chained, and how many have passed the audit.
        self.whole = log.whole_lines(record.lines)
        self.valid = 1
        # The hand and the move to which a fault would be put down.
        self.place: tuple[int | None, int | None] = (None, None)
        # On a score sheet: the state before each hand, and how many times some were struck out.
        self._before_hands: list[object] = [self.match.state]
        self._strikes = 0
        self._bot_check = BotCheck(record, check_bots)

    def run(self) -> Verdict:
        """Check every line, as far as the first fault."""
        problem = None
        try:
            self._entry(1)
            while self.valid < len(self.record.lines):
                self._audit_step()
            lacks_hands = self.header.supplied_hands > self.match.hand and not self._strikes
            if self.match.ending and lacks_hands:
                raise self._fault(
                    "deals", "line 1 claims more hands from a history than were dealt"
                )
        except FaultError as fault:
            problem = fault.problem
        checks = {
            "chain": self._chain_check(),
            "rules": Check("passed", "every move is legal, and every event follows from the rules"),
            "deals": self._deals_check(),
            "bots": self._bot_check.result(self.match),
        }
        valid = self.record.prefix(self.valid)
        verdict = conclude(valid.restore() if self._strikes else self.match, valid, problem, checks)
        self._add_notes(verdict, valid)
        verdict.receipt = self.record.receipt if verdict.ok else None
        return verdict

    def _add_notes(self, verdict: Verdict, valid: Record) -> None:
        if self._strikes > sum(isinstance(note, Corrected) for note in valid.notes):
            verdict.notes.append("hands were struck out, and this copy lacks the notes on them")
        verdict.notes += self.record.version_notes()
        if self.header.seeded:
            verdict.notes.append(
                "the secret came from a seed; whoever knew it could foresee the deals"
            )
        hints = Counter(event.seat for event in self.match.events if isinstance(event, Hinted))
        verdict.notes += [
            f"p{seat} took {counted(count, 'hint')}" for seat, count in sorted(hints.items())
        ]

    def _fault(self, check: str, message: str) -> FaultError:
        return FaultError(Problem(check, message, *self.place))

    def _entry(self, number: int) -> Entry:
        if number > len(self.record.lines):
            raise self._fault(
                "chain", f"the log is cut short: it ends at line {number - 1}, within a step"
            )
        if number > self.whole:
            message, torn = chain_fault(self.record, self.whole), ends_torn(self.record, self.whole)
            raise FaultError(Problem("chain", message, *self.place, torn=torn))
        try:
            entry = self.record.decode(number)
            log.refuse_repeated_keys(self.record.lines[number - 1], number, entry)
            return entry
        except FileError as error:
            raise self._fault("rules", str(error)) from error

    def _audit_step(self) -> None:
        match = self.match
        between_hands = (None, None) if match.ending else (match.hand + 1, None)
        self.place = (match.hand, match.moves_made + 1) if match.turn else between_hands
        entry = self._entry(self.valid + 1)
        if isinstance(entry.event, Struck):
            self._go_back(entry.event, entry.move)
            return
        try:
            step = self._decide_again(entry)
        except (IllegalMoveError, NotationError, SetupError) as error:
            prefix = f"{entry.move[:80]!r}: " if entry.move else ""
            raise self._fault("rules", f"{prefix}{error}") from error
        due = entries_of(match.game, step)
        is_chosen = step.move or isinstance(entry.event, Resigned | Absence)
        if is_chosen and self.header.commitment and not match.secret:
            self._require_secret(step, self.valid + len(due) + 1)
        for number, expected in enumerate(due, self.valid + 1):
            self._require_line(number, expected)
        match.apply(step)
        self.valid += len(due)
        if isinstance(entry.event, Absence):
            for seat in entry.event.seats:
                self._bot_check.seat(seat, entry.event.bot)
        if not match.turn and match.hand == len(self._before_hands):
            self._before_hands.append(match.state)

    def _require_line(self, number: int, expected: Entry) -> None:
        found = self._entry(number)
        if found == expected:
            return
        if isinstance(found.event, Shuffled) and isinstance(expected.event, Shuffled):
            check = "deals" if self.match.secret else "rules"
            raise self._fault(check, f"line {number} is not the shuffle that was due")
        raise self._fault("rules", f"line {number} {_difference(found, expected)}")

    def _go_back(self, struck: Struck, move: str | None) -> None:
        match = self.match
        if self.header.commitment or match.turn or move or not 0 < struck.hand <= match.hand:
            raise self._fault("rules", "only a finished hand of a score sheet can be struck out")
        del self._before_hands[struck.hand :]
        self.match = Match(match.game)
        self.match.state = self._before_hands[-1]
        self.match.hand = struck.hand - 1
        self._strikes += 1
        self.valid += 1

    def _is_supplied(self, hand: int) -> bool:
        """Whether people dealt the hand of this number, as they do all in a game with no secret."""
        return self.header.commitment is None or hand <= self.header.supplied_hands

    def _decide_again(self, entry: Entry) -> Step:
        match = self.match
        event = entry.event
        if entry.move is not None:
            return self._move(entry.move)
        if isinstance(event, Dealt):
            return self._deal(event)
        if isinstance(event, PhraseAdded):
            return match.next_phrase(event.text)
        if isinstance(event, Hinted):
            return match.next_hint(event.bot)
        if isinstance(event, Resigned):
            return self._resignation(event.seat)
        if isinstance(event, Absence):
            return absence_step(match, event, self.header.people)
        if isinstance(event, Rejoined):
            return match.next_rejoining(event.seats)
        if isinstance(event, Stated):
            return stated_step(match, event)
        if isinstance(event, Revealed) and self.valid + 1 == len(self.record.lines):
            return self._early_secret(event)
        raise IllegalMoveError(f"no move causes the {_tag(event)!r} event on line {self.valid + 1}")

    def _resignation(self, seat: int) -> Step:
        bot = self._bot_check.bots.get(seat)
        if bot is not None and seat not in self.header.people:
            raise self._fault("bots", f"{bot.name} never resigns")
        return resignation(self.match, seat)

    def _early_secret(self, event: Revealed) -> Step:
        """The last line of an unfinished game may reveal its secret."""
        if self.match.ending is None and self.match.secret:
            return Step([event])
        raise self._fault("deals", "the secret revealed is not the one committed to")

    def _deal(self, event: Dealt) -> Step:
        match = self.match
        self.place = (match.hand + 1, None)
        if check_in_pack(event.deck, match.game.pack).total():
            raise IllegalMoveError("the deal does not hold the whole pack")
        if not 1 <= event.dealer <= match.game.rules.seats:
            raise IllegalMoveError(f"there is no seat {event.dealer} to deal")
        step = match.next_deal(event.deck, event.dealer)
        if self._is_supplied(match.hand + 1):
            dealt = msgspec.structs.replace(dealt_by(step), unseen=event.unseen)
            return Step([dealt, *step.events[1:]])
        if match.secret:
            if list(event.deck) != match.shuffled(match.game.pack):
                raise self._fault("deals", "the deck is not the one that the secret gives")
            if step != match.next_deal(event.deck):
                raise self._fault("deals", "the dealer is not the one that the secret's lot gives")
        return step

    def _move(self, text: str) -> Step:
        match, game = self.match, self.match.game
        if not match.turn:
            self.place = (match.hand or None, match.moves_made + 1)
        seat, move = parse_recorded(game, text)
        step = match.next_move(seat, move)
        if self._is_supplied(match.hand):
            return step
        if forced := match.automatic_move:
            return match.next_move(seat, forced)
        if seat in self._bot_check.bots:
            own = self._bot_check.other_move(match, seat, step)
            if own is not None:
                name = self._bot_check.bots[seat].name
                raise self._fault("bots", f"from its own view {name} plays '{own}', not {text!r}")
        return step

    def _reorder(self, cards: Sequence[Card]) -> Sequence[Card]:
        """The log's own order for a shuffle, if it holds those cards and the secret agrees."""
        match = self.match
        number = self.valid + 2
        while number <= self.whole and self._entry(number).move is None:
            if isinstance(event := self._entry(number).event, Shuffled):
                if match.secret and match.hand > self.header.supplied_hands:
                    return match.reshuffled(cards)
                return event.cards if sorted(event.cards) == sorted(cards) else cards
            number += 1
        return cards

    def _require_secret(self, step: Step, line: int) -> None:
        """A game that committed to a secret must reveal it on the line after its end."""
        if not isinstance(step.events[-1], GameEnded):
            return
        for number in range(self.valid + 1, line + 1):
            self._entry(number)
        self.place = (None, None)
        raise self._fault("deals", "the log does not end with the secret that it committed to")

    def _chain_check(self) -> Check:
        if self.whole < len(self.record.lines):
            return Check("failed", chain_fault(self.record, self.whole))
        return Check("passed", f"all {self.whole} lines are linked")

    def _deals_check(self) -> Check:
        supplied = self.header.supplied_hands
        if self.header.commitment is None:
            return Check("unchecked", "the game came from a history, which has no secret")
        if self.match.ending and not self.match.secret:
            return Check("unchecked", "the game was won on a deal, and did not reveal its secret")
        if not self.match.secret:
            return Check("unchecked", "the secret is revealed only when the game ends")
        if supplied:
            return Check(
                "unchecked",
                f"the deals up to hand {supplied} came from a history; the rest match the secret",
            )
        phrases = "".join(f" and the phrase {phrase!r}" for phrase in self.match.phrases)
        return Check("passed", f"every deal matches the committed secret{phrases}")


def _tag(event: Event) -> str:
    return str(event.__struct_config__.tag)


def _difference(found: Entry, due: Entry) -> str:
    if type(found.event) is not type(due.event):
        return f"has a {_tag(found.event)!r} event where the rules give {_tag(due.event)!r}"
    for name, value in msgspec.structs.asdict(due.event).items():
        if (stated := getattr(found.event, name)) != value:
            return (
                f"states {name} {to_json(stated).decode():.200} in {_tag(due.event)!r}, "
                f"but the rules give {to_json(value).decode()}"
            )
    return f"records the move {found.move!r:.200}, but the rules give {due.move!r}"
