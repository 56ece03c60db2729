"""A game in play. It does no input or output: it says what it waits for, and takes the answers."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Literal, Self

from msgspec.structs import replace

from rummy.coaching.choices import choice_at
from rummy.coaching.hints import Hint, find_hint
from rummy.errors import IllegalMoveError, SetupError
from rummy.model import chance
from rummy.model.bots import Bot
from rummy.model.events import Absence
from rummy.model.header_parts import Component
from rummy.model.move import Move
from rummy.play.leaving import absence_step, resignation
from rummy.play.lineup import BOT_TIMEOUT, Lineup
from rummy.plugins.registry import installed
from rummy.records.record import Record
from rummy.sessions.forks import forked, last_move_of
from rummy.sessions.seat_views import SeatViews
from rummy.sessions.settings import SessionSettings

# A stand-in should neither throw the game away nor win it for its player.
_STAND_IN = "normal"


class Session(SeatViews):
    """A game in play, which says whom it waits for and takes their moves.

    `rummy.start` and `rummy.resume` make one. Use it from one thread at a time. Seats count from 1,
    and seat None is an onlooker. `people` are the seats that no bot plays. Replace `voice` to
    change how cards and players are named.
    """

    def __init__(
        self, record: Record, secret: bytes, lineup: Lineup, venue: SessionSettings
    ) -> None:
        super().__init__(record, secret, venue)
        self._lineup = lineup
        self._resources = ExitStack()
        self._taught: set[str] = set()

    def play(self, seat: int, move: Move | str, *, draft: bool = False) -> None:
        """Make a move, or one as it would be typed. If it is refused, nothing has changed.

        With `draft`, a meld or a layoff is held back until the turn's next other move, or a hint.
        Meanwhile only this seat's table shows it, and offers `undo`.
        """
        self._require_awaited(seat, "play")
        if not isinstance(move, Move | str):
            raise IllegalMoveError(f"a move is a Move or its text, not {move!r:.60}")
        if self._draft.takes_back(str(move)):
            return
        with self._voicing_refusals():
            match = self._match_for(seat)
            if isinstance(move, str):
                move = match.read_typed_move(move)
            if seat == self.turn:
                with self._last_moves.noting(self._match):
                    self._draft.play(move, draft)
            else:
                match.next_live_move(move)
                self._early_answers.keep(seat, move)
        self._take_due_steps()

    def resign(self, seat: int) -> None:
        """Give the game up, on turn or not. The best placed of the seat's opponents wins it."""
        if self._checked_seat(seat) not in self.people:
            raise IllegalMoveError("only a person can resign")
        if seat in self._match.retired:
            raise IllegalMoveError("you have resigned this game")
        self._match.apply(resignation(self._match, seat))
        self._draft.clear()
        self._take_due_steps()

    def retire(self, seat: int) -> None:
        """Resign. If other people can play on, a bot takes the seat; if not, the game ends."""
        if self._checked_seat(seat) not in self.people or not self.goes_on_without(seat):
            self.resign(seat)
            return
        if seat in self._match.out:
            raise IllegalMoveError("you are out already, and the others play on without you")
        self._change_seats(Absence("retire", seat, (seat,), self._stand_in()))

    def time_out(self, seat: int, choice: Literal["claim", "call-off", "stand-in"]) -> None:
        """Do without the people who are awaited, once the host has found that their time is up.

        `seat` claims the game for the best placed of their opponents, or calls it off, or seats a
        bot until each of them comes back.
        """
        if choice not in ("claim", "call-off", "stand-in"):
            raise SetupError(f"the choice is claim, call-off or stand-in, not {choice!r:.40}")
        if not self.awaited:
            raise IllegalMoveError("the game is not waiting for anyone")
        bot = self._stand_in() if choice == "stand-in" else None
        self._change_seats(Absence(choice, seat, tuple(self.awaited), bot))

    def come_back(self, seat: int) -> None:
        """Take a seat back from the bot that stands in."""
        self._change_seats(Absence("return", seat, (seat,)))

    def _change_seats(self, absence: Absence) -> None:
        self._match.apply(absence_step(self._match, absence, self.people))
        if self.turn in self._match.stand_ins or self.finished:
            self._draft.clear()
        self._take_due_steps()

    def _stand_in(self) -> Component:
        able = installed().bot_names(self.game)
        if not able:
            raise IllegalMoveError("no bot that is installed can play these rules")
        name = _STAND_IN if _STAND_IN in able else able[0]
        return installed().component(installed().find("bot", name, self.game))

    def skip_hand(self, seat: int) -> None:
        """Let the bots play to the end of a hand at once, if no person is left in the game."""
        if not self.may_skip(seat):
            raise IllegalMoveError("a hand is skipped only once every person is out")
        self._take_one_step()
        while self.turn:
            self._take_one_step()
        self._take_due_steps()

    def hint(self, seat: int, *, teach: bool = False) -> Hint:
        """The coach's move, or with no coach the strongest bot's.

        The log records that it was asked for, so a draft is final.

        With `teach`, its `lesson` has any rules for that move that this session has not yet told.
        """
        self._require_awaited(seat, "play")
        if seat != self.turn:
            raise IllegalMoveError("a hint must wait until those before you have answered")
        with self._last_moves.noting(self._match):
            self._draft.make_held_moves()
        hint = self._settings.in_time("the coach", partial(find_hint, self._match, self.voice))
        if not self._match.was_hinted:
            self._match.apply(self._match.next_hint(hint.bot))
        untold = [rule for rule in hint.lesson if teach and rule not in self._taught]
        self._taught.update(untold)
        return replace(hint, lesson=tuple(untold))

    def add_phrase(self, text: str) -> None:
        """Mix a player's own words into every deal. Only a paced game has time for this."""
        self._match.add_phrase(text)
        if self._settings.hosted and not self.awaited:
            self._deal()

    def ready(self, *seats: int) -> None:
        """Agree to go on from a showdown. Once everyone has, the next hand is dealt."""
        for seat in seats:
            self._require_awaited(seat, "showdown")
        if set(self.awaited) - set(seats):
            if self._settings.store:
                self._settings.store.set_ready(self.id, self.hand, seats)
            self._ready.update(seats)
        else:
            self._deal()

    def advance(self) -> bool:
        """Take a step that needs nobody, if one is due: a deal, or a bot's move.

        A game that is not paced takes all such steps by itself, unless a bot has failed.
        """
        if self.finished or self.awaited:
            return False
        self._take_one_step()
        self._take_due_steps()
        return True

    def rematch(self) -> "Session":
        """Leave this game for a new one with the same rules and players."""
        lineup = self._leave()
        settings = self._settings
        rules = self.game.rules
        variants = [variant.name for variant in rules.variants]
        game = installed().new_game(self.game.reference, variants, rules.in_force(), rules.seats)
        return open_session(
            lineup, settings, partial(settings.new_game, game, lineup, chance.new_secret(None), ())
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
        if self._settings.store:
            self._settings.store.mark_as_seen(self.id, "take-back")
        session = open_session(self._leave(), self._settings, partial(self._settings.keep, *fork))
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
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take_one_step(self) -> None:
        match = self._match
        if match.turn is None:
            self._deal()
        elif match.turn in self._present and (answer := self._early_answers.of(match.turn)):
            match.play(answer)
        elif (forced := match.automatic_move) is not None:
            match.play(forced)
        else:
            bot = self._bot_at(match.turn)
            move = self._settings.in_time(f"the bot {bot.title!r}", partial(match.ask, bot))
            match.play_answer(bot, move)

    def _bot_at(self, seat: int) -> Bot:
        if stand_in := self._match.stand_ins.get(seat):
            return installed().new_bot(stand_in.name, self.game)
        return self._lineup.bots[seat]

    def _deal(self) -> None:
        self._match.deal()
        self._ready.clear()

    def _take_due_steps(self) -> None:
        while True:
            if self.hand and not self.turn:
                self._lineup.tell_result(self._match)
            # Even a paced game settles an offer as far as it can, so that nobody waits on a pass.
            waits_to_advance = self._settings.paced and not self._match.claimants
            if self.finished or self.awaited or waits_to_advance:
                break
            self._take_one_step()
        if self.finished:
            self.close()


def open_session(
    lineup: Lineup, settings: SessionSettings, find_game: Callable[[], tuple[Record, bytes]]
) -> Session:
    """Programs start first, so that one which cannot start leaves no game behind."""
    with ExitStack() as resources:
        resources.callback(settings.leave)
        resources.enter_context(lineup)
        session = Session(*find_game(), lineup, settings)
        session._resources = resources.pop_all()
    try:
        session._take_due_steps()
    except BaseException:
        session.close()
        raise
    return session
