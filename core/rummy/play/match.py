"""One game in progress. Live play, resuming, replay, audit and simulation all go through it."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from rummy.errors import IllegalMoveError, PluginError, blame, plugin_failure
from rummy.model.bots import Bot, Turn
from rummy.model.chance import Random
from rummy.model.events import (
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    PublicEvent,
)
from rummy.model.move import Move
from rummy.play.referee import CLOSING_EVENTS, MAX_HANDS, NO_CHOICE_OF_CARD, Referee
from rummy.play.steps import Step

_SEEN_WHOLE = PublicEvent.seen_by
_IS_IN_PLAY_AFTER: dict[type[Event], bool] = {Dealt: True, HandEnded: False, GameEnded: False}


class Match(Referee):
    """A game in progress, with every card known. It carries out the steps that `Referee` decides.

    `journal` is called with each move's steps before they take effect, so nobody sees a move
    that was not saved.
    """

    def apply(self, step: Step, *, and_automatic: bool = False) -> None:
        """Carry out a step, and if asked the automatic moves after it: all of them or none."""
        state = self.state
        in_play = self.turn is not None
        steps = [step]
        with blame(self.culprit):
            while True:
                state = self.state_after(state, steps[-1])
                for event in steps[-1].events:
                    in_play = _IS_IN_PLAY_AFTER.get(type(event), in_play)
                turn = self.game.turn(state) if in_play else None
                if not (turn and and_automatic):
                    break
                forced = self.game.automatic(state)
                if forced is None:
                    break
                steps.append(self._decide(state, turn, forced))
            claimants = self.game.claimants(state) if turn else ()
        self._commit(steps, state, turn)
        if claimants and not self.claimants:
            self.offered_at = len(self.step_starts)
        self.claimants = claimants

    def add_phrase(self, text: str) -> None:
        """Mix a player's own words into every deal, after the commitment and before the first."""
        self.apply(self.next_phrase(text))

    def deal(self, step: Step | None = None) -> None:
        """Open the next hand, or the one in `step`, and make any automatic moves.

        Without a `step`, all who may rejoin do so first.
        """
        if step is None and (seats := self.may_rejoin):
            self.apply(self.next_rejoining(seats))
        self.apply(step or self.next_deal(), and_automatic=True)

    def play(self, move: Move) -> None:
        """Make a move for the seat on turn, and any automatic moves after it."""
        self.apply(self.next_live_move(move), and_automatic=True)

    def restore(self, event: Event, starts_move: bool) -> None:
        """Fold a recorded event without deciding it again."""
        if starts_move:
            self.step_starts.append(len(self.events))
        self.apply(Step([event]))
        if starts_move:
            self.moves_made += 1

    def stand_at(self, state: Any) -> None:
        """Go straight to a state in the middle of a hand, of which nobody recalls a move."""
        self._commit([Step([Dealt(0, (), (), ())])], state, self.game.turn(state))

    # Copies.

    def supposing(self, state: Any) -> "Match":
        """A copy in another state, to try moves in and not to play."""
        other = copy(self)
        other.state = state
        other.is_a_copy = True
        return other

    def branch(self, secret: bytes | None = None) -> "Match":
        """Between hands, a match that goes on from here unsaved, and recalls no earlier event."""
        other = Match(self.game, secret)
        other.state = self.state
        other.hand = self.hand
        other.ending = self.ending
        return other

    def going_on_from(self, state: Any, secret: bytes) -> "Match":
        """An unsaved match in a state that the seat on turn cannot tell from this one.

        That seat recalls its own hand so far, and the others only what an onlooker saw of it.
        """
        other = Match(self.game, secret)
        other.state = state
        other.turn = self.turn
        other.claimants = self.claimants
        other.hand = self.hand
        other.moves_made = self.moves_made
        other.events = self.public_events(self.hand_start)
        for seat, seen in other._seen.items():
            seen += self.question().this_hand() if seat == self.turn else other.events
        return other

    def as_if_asked(self, seat: int) -> "Match":
        """A copy in which the claimants before `seat` have declined."""
        ahead = self.supposing(self.state)
        while ahead.turn != seat:
            with blame(self.culprit):
                declining = ahead.next_move(ahead.turn or 0, ahead.declining())
                ahead.state = self.state_after(ahead.state, declining)
                ahead.turn = self.game.turn(ahead.state)
        return ahead

    # Play by bots.

    def ask(self, bot: Bot) -> Move:
        """What `bot` would play for the seat on turn."""
        question = self.question()
        try:
            move = bot.choose(question)
        except PluginError:
            raise
        except Exception as error:
            raise plugin_failure(f"the bot {bot.title!r}", error) from error
        if not isinstance(move, Move):
            raise PluginError(f"the bot {bot.title!r} returned {move!r}, which is not a Move")
        return move

    def play_bot(self, bot: Bot) -> None:
        """Ask a bot for its move, and make it."""
        self.play_answer(bot, self.ask(bot))

    def play_answer(self, bot: Bot, move: Move) -> None:
        """Make a move that a bot has chosen. An illegal one is that bot's fault."""
        try:
            self.play(move)
        except IllegalMoveError as error:
            raise self._illegal(bot, move, error) from error

    def play_out(self, bots: Mapping[int, Bot], max_hands: int = MAX_HANDS) -> None:
        """Let bots play every seat until the game ends or `max_hands` hands have."""
        while not self.ending:
            if self.turn is None:
                if self.hand >= max_hands:
                    return
                self.deal()
            elif self.journal or self.game.reshuffles:
                self.play_bot(bots[self.turn])
            else:
                self._play_hand_unsaved(self.turn, bots)

    def _play_hand_unsaved(self, seat: int, bots: Mapping[int, Bot]) -> None:
        """What `play_bot` does until the hand ends, without the steps that only a journal needs.

        The simulator needs its speed: docs/analysis/performance.md compares it with `apply`.
        A fault leaves the match unusable.
        """
        # The loop reads only local names, which are quicker than attributes.
        game, state, hand, count = self.game, self.state, self.hand, self.moves_made
        decide, evolve, view = game.decide, game.evolve, game.view
        turn, automatic = game.turn, game.automatic
        seen, keys, tell = self._seen, self._bot_keys, self._tell
        everyone = (self.events, *seen.values())
        choosing = False
        move = None
        try:
            while True:
                count += 1
                if (move := automatic(state)) is None:
                    given = Turn(
                        game, seat, view(state, seat), seen[seat], Random(keys[seat], hand, count)
                    )
                    choosing = True
                    move = bots[seat].choose(given)
                    if move.drawn:
                        raise IllegalMoveError(NO_CHOICE_OF_CARD)
                    choosing = False
                events = decide(state, move)
                for event in events:
                    state = evolve(state, event)
                if type(event) in CLOSING_EVENTS:
                    break
                # Most moves give one public event, which needs no version for each seat.
                if len(events) == 1 and type(event).seen_by is _SEEN_WHOLE:
                    for told in everyone:
                        told.append(event)
                else:
                    tell(events)
                seat = turn(state)
        except PluginError:
            raise
        except Exception as error:
            raise self._failure(error, bots, seat, move, choosing) from error
        self.moves_made = count
        self._commit([Step(self.with_secret(events))], state, None)

    def _failure(
        self,
        error: Exception,
        bots: Mapping[int, Bot],
        seat: int,
        move: Move | None,
        choosing: bool,
    ) -> PluginError:
        """Blame the seat's bot for an illegal move or a crash while `choosing`, else the game."""
        if isinstance(error, IllegalMoveError) and move is not None:
            return self._illegal(bots[seat], move, error)
        culprit = f"the bot {bots[seat].title!r}" if choosing else self.culprit
        return plugin_failure(culprit, error)

    def _illegal(self, bot: Bot, move: Move, error: IllegalMoveError) -> PluginError:
        return PluginError(
            f"the bot {bot.title!r} chose the illegal move '{move}' in hand {self.hand}: {error}"
        )
