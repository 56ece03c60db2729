"""Each check of the conformance kit can fail."""

from itertools import count

import pytest
from msgspec.structs import replace

from rummy import (
    Bot,
    Dealt,
    GameEnded,
    HandEnded,
    PublicEvent,
    Rules,
    SetupError,
    Variant,
    hookimpl,
)
from rummy.model.events import Revealed
from rummy.play.match import Match
from rummy.testing import ConformanceError, check_conformance, position, secrecy
from rummy_plugins.gin import Discard, Drew, Gin, Sheet
from tests.support import DEFENDER, KNOCKER


class LosesACard(Gin):
    def evolve(self, state, event):
        state = super().evolve(state, event)
        return replace(state, board=replace(state.board, pile=state.board.pile[-3:]))


class Shrugged(PublicEvent, frozen=True, tag="shrugged"):
    pass


class NeverEndsAHand(Gin):
    events = (*Gin.events, Shrugged)

    def decide(self, state, move):
        return [Shrugged()]

    def evolve(self, state, event):
        return state if isinstance(event, Shrugged) else super().evolve(state, event)


class KeepsStateOfItsOwn(Gin):
    deals = count()

    def evolve(self, state, event):
        state = super().evolve(state, event)
        if isinstance(event, Dealt):
            return replace(state, board=replace(state.board, turns=2 * next(self.deals)))
        return state


class ForgetsToListAnEvent(Gin):
    events = tuple(event for event in Gin.events if event is not Drew)


class OmitsTheCardDrawn(Gin):
    def notate(self, move, events):
        return "draw" if isinstance(events[0], Drew) else super().notate(move, events)

    def parse_move(self, text):
        return super().parse_move("draw" if text.startswith("draw") else text)


class ShowsTheStock(Gin):
    def view(self, state, seat):
        return replace(super().view(state, seat), drawn=state.stock[-1])


class Peeked(PublicEvent, frozen=True, tag="peeked"):
    hands: tuple[int, ...]


class AnnouncesTheHands(Gin):
    events = (*Gin.events, Peeked)

    def decide(self, state, move):
        events = super().decide(state, move)
        return [*events, Peeked(state.hands)] if isinstance(events[0], Drew) else events

    def evolve(self, state, event):
        return state if isinstance(event, Peeked) else super().evolve(state, event)


class OffersAnIllegalMove(Gin):
    def moves(self, view):
        return [*super().moves(view), Discard(view.board.upcard)]


class MisreadsItsNotation(Gin):
    def parse_move(self, text):
        return super().parse_move(text.replace("pass", "take"))


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("game", "check"),
    [
        (LosesACard, "conservation"),
        (NeverEndsAHand, "termination"),
        (KeepsStateOfItsOwn, "replay"),
        (ForgetsToListAnEvent, "log round trip"),
        (OmitsTheCardDrawn, "history round trip"),
        (ShowsTheStock, "no leak"),
        (AnnouncesTheHands, "no leak"),
        (OffersAnIllegalMove, "legal moves"),
        (MisreadsItsNotation, "notation"),
    ],
)
def test_a_planted_fault_in_a_game(game, check):
    with pytest.raises(ConformanceError) as failure:
        check_conformance(game)
    assert failure.value.check == check


class Endless(Variant):
    name = "endless"
    game = "gin"

    @hookimpl
    def settlement(self, sheet):
        return Sheet(sheet.columns)


def test_a_variant_whose_game_never_ends():
    with pytest.raises(ConformanceError, match="termination"):
        check_conformance("gin", variants=[Endless], max_hands=20)


class Cheat(Bot):
    name = "cheat"

    def choose(self, turn):
        return Discard(turn.view.board.upcard)


class Fickle(Bot):
    name = "fickle"
    calls = count()

    def choose(self, turn):
        moves = turn.moves()
        return moves[next(self.calls) // 7 % len(moves)]


@pytest.mark.parametrize(("bot", "check"), [(Cheat, "legal moves"), (Fickle, "bot repeats itself")])
def test_a_planted_fault_in_a_bot(bot, check):
    with pytest.raises(ConformanceError) as failure:
        check_conformance("gin", bots=[bot, "normal"])
    assert failure.value.check == check


def test_a_position_says_what_its_deal_needs():
    with pytest.raises(SetupError, match=r"\[10, 10\] cards and 1 upcard"):
        position("gin", [KNOCKER, DEFENDER])


class WonOnTheDeal(Gin):
    def deal(self, state, deck, lot):
        ending = [HandEnded("dealt", (1, 0), (1,)), GameEnded((1, 0), (1,))]
        return [*super().deal(state, deck, lot), *ending]


def test_a_game_won_on_the_deal_reveals_its_secret_and_conforms():
    check_conformance(WonOnTheDeal)
    match = Match(WonOnTheDeal(Rules(WonOnTheDeal)), b"secret")
    match.deal()
    assert match.events[-1] == Revealed(b"secret".hex())


def test_a_leak_check_that_never_gets_to_compare_says_so(monkeypatch):
    monkeypatch.setattr(secrecy, "_same_cards_seen", lambda *_: False)
    with pytest.warns(UserWarning, match="leaks to an onlooker, p1, p2 were not checked"):
        check_conformance("gin", games=0)


class CannotBeTyped(Gin):
    def interpret(self, view, text):
        return super().interpret(view, text.replace("take", "grab"))


class HasNoButton(Gin):
    def describe(self, view, voice):
        table = super().describe(view, voice)
        return replace(table, actions=tuple(a for a in table.actions if a.move != "take"))


class ForgetsAnEvent(NeverEndsAHand):
    events = Gin.events


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (CannotBeTyped, "typing: 'take' is offered, but `read_typed` does not let it be typed"),
        (HasNoButton, "screens: 'take' is offered, but `describe` has no action or form"),
        (ForgetsAnEvent, "Shrugged is missing from the game's `events`"),
    ],
)
def test_a_failure_names_what_the_author_must_change(game, message):
    with pytest.raises(ConformanceError, match=message):
        check_conformance(game)
