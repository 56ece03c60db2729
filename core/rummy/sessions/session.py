"""A game in play. It does no input or output: it says what it waits for, and takes the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, Self

from msgspec.structs import replace

from rummy.cards import Card, parse_cards
from rummy.coaching.choices import choice_at
from rummy.coaching.hints import Hint, find_hint
from rummy.display.readings import readings
from rummy.display.scenes import Scene, Stage, describe, scene_of, score_sheet, told
from rummy.errors import IllegalMoveError, SetupError, blame
from rummy.model import chance
from rummy.model.events import Event
from rummy.model.game import Game, Move
from rummy.model.table import Action, ScoreColumn, Table, Voice
from rummy.play.lineup import BOT_TIMEOUT, Lineup
from rummy.play.match import MAX_HANDS, Match
from rummy.plugins.registry import installed
from rummy.records.record import Record
from rummy.records.scribe import Scribe
from rummy.sessions.drafts import Draft
from rummy.sessions.early_answers import EarlyAnswers
from rummy.sessions.forks import forked, last_move_of
from rummy.sessions.venue import Venue


class Session:
    """`rummy.start` and `rummy.resume` make one. Use it from one thread at a time.

    Seats count from 1, and seat None is an onlooker. `people` are the seats that no bot plays.
    Replace `voice` to change how cards and players are named.
    """

    def __init__(self, record: Record, secret: bytes, lineup: Lineup, venue: Venue) -> None:
        self.id = record.id
        self.game: Game[Any, Any] = record.game
        self.names = record.header.names
        self._notes = record.notes
        self.people = record.header.people
        self.voice = Voice(self.names)
        self._lineup, self._venue, self._held = lineup, venue, ExitStack()
        self._match = record.restore(secret)
        store = venue.store
        self._scribe = store.scribe(record) if store else Scribe(record.game, record.lines)
        self._match.journal = self._scribe
        self._ready = store.ready_seats(self.id, self.hand) if store else set()
        self._early = EarlyAnswers(self._match, store, self.id)
        self._draft = Draft(self._match)
        # The latest score sheet, by the number of hands on it.
        self._sheets: dict[int, Sequence[ScoreColumn]] = {}

    # Where the game stands.

    @property
    def record(self) -> Record:
        """The log so far. It holds every card, so it is not for a player's eyes until the end."""
        return Record(list(self._scribe.lines), notes=self._notes)

    @property
    def hand(self) -> int:
        return self._match.hand

    @property
    def seq(self) -> int:
        """Counts the start, the phrases, the deals, the moves and a resignation."""
        return 1 + len(self._match.step_starts)

    @property
    def asked_at(self) -> int:
        """The `seq` since which the awaited have faced this choice: earlier only in an offer."""
        return 1 + self._match.offered_at if self._match.claimants else self.seq

    @property
    def stage(self) -> Stage:
        """`phrase` before the first deal, then `play` and `showdown` by turns, and `over`."""
        if self._match.turn:
            return "play"
        if self._match.ending or self.hand >= MAX_HANDS:
            return "over"
        return "showdown" if self.hand else "phrase"

    @property
    def finished(self) -> bool:
        return self.stage == "over"

    @property
    def turn(self) -> int | None:
        """The seat to move, a bot's too, or None between hands."""
        return self._match.turn

    @property
    def awaited(self) -> list[int]:
        """The people whom the game waits for. `stage` says for what.

        In play there are several only while a card is on offer out of turn. They may answer in
        any order, and the nearest to the turn who claims it gets it.
        """
        match self.stage:
            case "phrase" if self._venue.hosted:
                # The host is first. They may run the server, and the last could pick the deals.
                return list(self.people[len(self._match.phrases) :][:1])
            case "play" if self._match.automatic_move is None:
                asked = self._match.claimants or [self.turn or 0]
                waiting = [
                    seat for seat in asked if seat in self.people and not self._early.of(seat)
                ]
                return waiting if self.turn in waiting else []
            case "showdown" if self._venue.paced:
                return [seat for seat in self.people if seat not in self._ready]
        return []

    @property
    def totals(self) -> tuple[int, ...]:
        """For each seat: the final total, or the points of the hands so far."""
        return self._match.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the end, and for a game that stopped at the limit of hands."""
        return self._match.ending.winners if self._match.ending else ()

    # What a seat may know.

    def view(self, seat: int | None) -> Any:
        """The seat's knowledge in the game's own terms, as a bot gets it."""
        return self._facing(self._dealt_to(seat)).view(seat)

    def events(self, seat: int) -> Sequence[Event]:
        """The whole game so far as the seat saw it, as a bot gets it."""
        self._dealt_to(seat)
        return tuple(self._match.as_seen_by(seat).events)

    def table(self, seat: int | None) -> Table:
        match = self._facing(self._dealt_to(seat))
        table = describe(self.game, match.state, seat, self.voice)
        if match.resigned:
            return replace(table, prompt="", actions=(), forms=())
        return self._draft.offering_undo(table)

    def scene(self, seat: int | None) -> Scene:
        match = self._facing(self._seat(seat))
        if (hands := len(match.results)) not in self._sheets:
            self._sheets = {hands: score_sheet(match)}
        if not self.hand:
            return Scene(None, [], [], self._sheets[hands])
        return scene_of(match, seat, self.voice, self.table(seat), self._sheets[hands])

    def story(self, seat: int | None, since: int | None = None) -> list[str]:
        """The hand so far in words, or all that has happened since `seq` had that value."""
        match = self._match
        if since is None:
            return told(match, self._seat(seat), self.voice, match.hand_start)
        later = match.step_starts[max(since, 1) - 1 :]
        return told(match, self._seat(seat), self.voice, later[0] if later else len(match.events))

    def moves(self, seat: int) -> Sequence[Move]:
        """The moves on offer, or none if the seat is not to move. Others may be legal too."""
        if self._facing(self._seat(seat)).turn != seat:
            return []
        with blame(self._match.culprit):
            return self.game.moves(self.view(seat))

    def readings(
        self,
        seat: int,
        cards: Iterable[Card] | str = (),
        at: tuple[int, int] | None = None,
        groups: Iterable[Iterable[Card] | str] = (),
    ) -> list[Action]:
        """The legal moves that cards picked from the hand could mean, in any order.

        `at` points at the seat's table: a zone's place, and a group's or a spread card's place in
        it, both from 0. `groups` is the hand as its player has arranged it, which may be a layout
        to knock with. If no move fits, an `IllegalMoveError` gives the reason.
        """
        self._expect(seat, "play")
        if at is not None and not (isinstance(at, Sequence) and list(map(type, at)) == [int, int]):
            raise SetupError(f"at is two numbers, a zone's index and a place in it, not {at!r:.60}")
        picked, arranged = _as_cards(cards), list(map(_as_cards, groups))
        with self._voiced():
            return readings(self._facing(seat), self.voice, picked, at, arranged)

    # The answers.

    def play(self, seat: int, move: Move | str, *, draft: bool = False) -> None:
        """Make a move, or one as it would be typed. If it is refused, nothing has changed.

        With `draft`, a meld or a layoff is held back until the turn's next other move, or a hint.
        Meanwhile only this seat's table shows it, and offers `undo`.
        """
        self._expect(seat, "play")
        if not isinstance(move, Move | str):
            raise IllegalMoveError(f"a move is a Move or its text, not {move!r:.60}")
        if self._draft.takes_back(str(move)):
            return None
        with self._voiced():
            match = self._facing(seat)
            move = match.interpret(move) if isinstance(move, str) else move
            if seat == self.turn:
                self._draft.play(move, draft)
            else:
                match.next_live_move(move)
                self._early.keep(seat, move)
        return self._go_on()

    def resign(self, seat: int) -> None:
        """Give the game up, on turn or not. The best placed of the seat's opponents wins it."""
        if self._seat(seat) not in self.people:
            raise IllegalMoveError("only a person can resign")
        self._match.apply(self._match.next_resignation(seat))
        self._draft.clear()
        self._go_on()

    def hint(self, seat: int) -> Hint:
        """The strongest bot's move. The log records that it was asked for, so a draft is final."""
        self._expect(seat, "play")
        if seat != self.turn:
            raise IllegalMoveError("a hint must wait until those before you have answered")
        self._draft.make_held_moves()
        hint = self._venue.in_time("the coach", partial(find_hint, self._match, self.voice))
        if not self._match.was_hinted:
            self._match.apply(self._match.next_hint(hint.bot))
        return hint

    def add_phrase(self, text: str) -> None:
        """Mix a player's own words into every deal. Only a paced game has time for this."""
        self._match.add_phrase(text)
        if self._venue.hosted and not self.awaited:
            self._deal()

    def ready(self, *seats: int) -> None:
        """Agree to go on from a showdown. Once everyone has, the next hand is dealt."""
        for seat in seats:
            self._expect(seat, "showdown")
        if set(self.awaited) - set(seats):
            if self._venue.store:
                self._venue.store.set_ready(self.id, self.hand, seats)
            self._ready.update(seats)
        else:
            self._deal()

    def advance(self) -> bool:
        """Take a step that needs nobody, if one is due: a deal, or a bot's move.

        A game that is not paced takes all such steps by itself, unless a bot has failed.
        """
        if self.finished or self.awaited:
            return False
        self._step()
        self._go_on()
        return True

    def rematch(self) -> "Session":
        """Leave this game for a new one with the same rules and players."""
        lineup, venue = self._leave(), self._venue
        rules = self.game.rules
        variants = [variant.name for variant in rules.variants]
        game = installed().new_game(self.game.reference, variants, rules.in_force(), rules.seats)
        return open_session(
            lineup, venue, partial(venue.new_game, game, lineup, chance.new_secret(None), ())
        )

    def take_back(self) -> "Session":
        """Leave this game for a practice game, from before the one person's last move.

        That may show hidden cards, so the game that is left is no longer rated.
        """
        if len(self.people) != 1:
            raise IllegalMoveError("a move can be taken back only against bots")
        record = self.record
        choice = choice_at(record, None, last_move_of(record, self.people[0]))
        fork = forked(record, choice, record.header.players)
        if self._venue.store:
            self._venue.store.mark_as_seen(self.id, "take-back")
        session = open_session(self._leave(), self._venue, partial(self._venue.keep, *fork))
        session.voice = self.voice
        return session

    def _leave(self) -> Lineup:
        """The players, for another game."""
        self.close()
        if self._lineup.players:
            return self._lineup
        return Lineup.resumed(installed(), self.game, self.record.header, (), BOT_TIMEOUT)

    def close(self) -> None:
        """End any outside bots, and let go of the library. A finished game has done so already."""
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _voiced(self) -> Iterator[None]:
        """A refusal names cards as the rest of the table does."""
        try:
            yield
        except IllegalMoveError as error:
            raise IllegalMoveError(self.voice.move(str(error))) from None

    def _facing(self, seat: int | None) -> Match:
        """The match as a seat must answer it."""
        if seat is None or seat not in self.awaited:
            return self._match
        if seat == self.turn:
            return self._draft.position
        return self._match.as_if_asked(seat) if self._match.claimants else self._match

    def _step(self) -> None:
        match = self._match
        if match.turn is None:
            self._deal()
        elif answer := self._early.of(match.turn):
            match.play(answer)
        elif (forced := match.automatic_move) is not None:
            match.play(forced)
        else:
            bot = self._lineup.bots[match.turn]
            move = self._venue.in_time(f"the bot {bot.title!r}", partial(match.ask, bot))
            match.play_answer(bot, move)

    def _deal(self) -> None:
        self._match.deal()
        self._ready.clear()

    def _go_on(self) -> None:
        while True:
            if self.hand and not self.turn:
                self._lineup.tell_result(self._match)
            # Even a paced game settles an offer as far as it can, so that nobody waits on a pass.
            if self.finished or self.awaited or (self._venue.paced and not self._match.claimants):
                break
            self._step()
        if self.finished:
            self.close()

    def _seat(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(1, len(self.names) + 1):
            raise SetupError(f"the seats are 1 to {len(self.names)}, not {seat!r:.40}")
        return seat

    def _dealt_to(self, seat: int | None) -> int | None:
        if not self.hand:
            raise IllegalMoveError("no hand has been dealt")
        return self._seat(seat)

    def _expect(self, seat: int, stage: Stage) -> None:
        self._seat(seat)
        if self.finished:
            raise IllegalMoveError("the game is already over")
        if stage != self.stage or seat not in self.awaited:
            awaited = self.awaited or [self.turn or 0]
            who = " and ".join(self.voice.name(each) for each in awaited if each)
            due = {"play": "to move", "showdown": "to be ready for the next hand"}
            waiting = f"{who} {due.get(self.stage, 'to add a phrase')}" if who else "the deal"
            raise IllegalMoveError(f"the game is waiting for {waiting}")


def _as_cards(cards: Iterable[Card] | str) -> Sequence[Card]:
    return parse_cards(cards if isinstance(cards, str) else " ".join(map(str, cards)))


def open_session(
    lineup: Lineup, venue: Venue, find_game: Callable[[], tuple[Record, bytes]]
) -> Session:
    """Programs start first, so that one which cannot start leaves no game behind."""
    with ExitStack() as held:
        held.callback(venue.leave)
        held.enter_context(lineup)
        session = Session(*find_game(), lineup, venue)
        session._held = held.pop_all()
    try:
        session._go_on()
    except BaseException:
        session.close()
        raise
    return session
