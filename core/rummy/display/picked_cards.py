"""Tries moves with the cards that a player has picked, without making them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from rummy.cards import Card, by_rank, format_cards
from rummy.display.buttons import LAY_OFF
from rummy.display.own_groups import require_held
from rummy.display.places import PILES, Place, first_place, meld_at
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.abilities.presenter import Presenter
from rummy.model.move import Move
from rummy.model.table import Action, Group, Table, Voice
from rummy.play.match import Match

MAX_READINGS = 40
_MAX_TRIED = 1000


class PickedCards:
    """Some `cards` of the seat on turn, and the legal moves that can be made with them.

    `refusals` gathers the reason for each move that was tried and refused.
    """

    def __init__(self, match: Match, voice: Voice, cards: Sequence[Card]) -> None:
        self._match = match
        self._voice = voice
        self.cards = by_rank(cards)
        self.view = match.view(match.turn)
        self.table = describe(match.game, match.state, match.turn, voice)
        self.refusals: list[str] = []
        hand = self.table.hand_of(match.turn)
        self.held = hand.cards if hand else ()
        require_held(self.cards, self.held, voice)

    def among(self, actions: Iterable[Action]) -> list[Action]:
        """Those of some moves that use just these cards, and are legal."""
        fitting = [each for each in actions if not each.zone and by_rank(each.cards) == self.cards]
        return [legal for legal in map(self._if_legal, fitting) if legal]

    def in_forms(self, forms: Iterable[Action]) -> list[Action]:
        """The legal moves that come of filling each form with these cards."""
        found: list[Action] = []
        for form in forms:
            found += islice(self._legal_readings(form), MAX_READINGS)
        return found

    def laid_off(self, at: Place) -> list[Action]:
        """The ways to add these cards to the meld at a place."""
        meld = meld_at(self.table, at)
        if not (meld and meld.form and self.table.forms):
            return []
        form = Action(meld.form, "Lay off", LAY_OFF)
        return [replace(action, at=at) for action in self.in_forms([form])]

    def discarded(self) -> list[Action]:
        """The discard of the picked card. If only other cards have one, the game is asked why."""
        discards = [action for action in self.table.actions if action.zone == "hand"]
        own = [action for action in discards if by_rank(action.cards) == self.cards]
        if discards and not own and len(self.cards) == 1:
            usual = MoveReader.of(self._match.game).usual_move_at("hand", self.cards[0])
            if usual:
                self._if_legal(Action(usual, ""))
        return [replace(action, at=first_place(self.table, *PILES)) for action in own]

    def _if_legal(self, action: Action) -> Action | None:
        """The action with its layout, or else None, with the refusal noted."""
        try:
            layout = self._layout(self._match.read_typed_move(action.move), action.final)
        except (IllegalMoveError, NotationError) as error:
            self.refusals.append(str(error))
            return None
        return replace(action, layout=layout or action.layout)

    def _legal_readings(self, form: Action) -> Iterator[Action]:
        text = form.move.replace("{}", format_cards(self.cards))
        try:
            meanings = MoveReader.of(self._match.game).read_picked(self.view, text)
            moves = list(islice(meanings, _MAX_TRIED))
        except (IllegalMoveError, NotationError) as error:
            self.refusals.append(str(error))
            return
        for move in moves:
            try:
                layout = self._layout(move)
            except IllegalMoveError as error:
                self.refusals.append(str(error))
                continue
            yield self._as_an_action(form, move, layout)

    def _as_an_action(self, form: Action, move: Move, layout: tuple[Group, ...]) -> Action:
        shown = self._voice.melds([group.cards for group in layout] or [self.cards])
        action = replace(form, move=str(move), label=f"{form.label} {shown}", cards=self.cards)
        if told := Presenter.of(self._match.game).action_for(self.view, move, self._voice):
            action = replace(action, label=told.label, cost=told.cost, final=told.final)
        return replace(action, layout=layout, at=first_place(self.table, form.zone))

    def _layout(self, move: Move, is_final: bool = False) -> tuple[Group, ...]:
        """The melds that the picked cards would be in, or the hand that a final move would show."""
        match = self._match
        state = match.state_after(match.state, match.next_live_move(move))
        after = describe(match.game, state, None, self._voice)
        shown = after.hand_of(match.turn)
        if is_final and shown and shown.cards and Counter(shown.cards) <= Counter(self.held):
            return shown.groups
        before = Counter(group.cards for group in _melds(self.table))
        changed = []
        for group in _melds(after):
            before[group.cards] -= 1
            if before[group.cards] < 0 and not set(self.cards).isdisjoint(group.cards):
                changed.append(replace(group, form=""))
        return tuple(changed)


def _melds(table: Table) -> list[Group]:
    return [group for zone in table.zones if zone.kind == "melds" for group in zone.groups]
