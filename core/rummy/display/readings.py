"""The legal moves that picked cards, or a place pointed at, could mean."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from rummy.cards import Card
from rummy.display.own_groups import require_held
from rummy.display.picked_cards import PickedCards
from rummy.display.places import PILES, Place, meld_at, zone_at
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.table import Action, Group, Voice, Zone
from rummy.play.match import Match

_SMALLEST_MELD = 3


def readings(
    match: Match,
    voice: Voice,
    cards: Sequence[Card],
    at: Place | None,
    groups: Sequence[Sequence[Card]] = (),
) -> list[Action]:
    """The legal moves of the seat on turn with these `cards`, or `at` a place, or both.

    `groups` is the hand as its player has arranged it. If there is no such move, the
    `IllegalMoveError` gives the likeliest reason.
    """
    with blame(match.culprit):
        finder = _MoveFinder(match, voice, cards, groups)
        found = _distinct(match, finder.anywhere() if at is None else finder.pointing_at(at))
        if not found:
            raise IllegalMoveError(finder.why_not(at))
    found = _told_apart(found, lambda melds: f", making {', '.join(map(voice.group, melds))}")
    return _told_apart(found, lambda melds: f" ({'; '.join(meld.title for meld in melds)})")


def move_between_melds(
    match: Match, voice: Voice, card: Card, source: Place, at: Place | None
) -> Action:
    """The move that carries a card from one meld to another, to the hand, or else to a new meld."""
    table = describe(match.game, match.state, match.turn, voice)
    origin = meld_at(table, source)
    if origin is None or not origin.move_form:
        raise IllegalMoveError("cards cannot be moved from there just now")
    to_hand = at is not None and zone_at(table, at) is table.hand_of(match.turn)
    target = meld_at(table, at) if at else None
    if at and not to_hand and not (target and target.form):
        raise IllegalMoveError("a card of a meld can go only to another meld, or to your hand")
    text = MoveReader.of(match.game).move_from_meld(card, origin, target, to_hand)
    match.next_live_move(match.read_typed_move(text))
    return Action(text, f"Move {voice.card(card)}", cards=(card,), at=at)


def _distinct(match: Match, actions: Iterable[Action]) -> list[Action]:
    """Of moves that do the same, the first, with any place that a later one goes to."""
    found = list[Action]()
    effects = list[object]()
    for action in actions:
        effect = match.effect_of(match.read_typed_move(action.move))
        if effect not in effects:
            found.append(action)
            effects.append(effect)
            continue
        same = effects.index(effect)
        if found[same].at is None:
            found[same] = replace(found[same], at=action.at)
    return found


def _told_apart(actions: list[Action], more: Callable[[Sequence[Group]], str]) -> list[Action]:
    """Those with the same label get `more` words, about the melds that they make."""
    labels = Counter(action.label for action in actions)
    return [
        each if labels[each.label] == 1 else replace(each, label=each.label + more(each.layout))
        for each in actions
    ]


class _MoveFinder:
    """Chooses which moves to try for what a player has picked and pointed at, and in what order."""

    def __init__(
        self, match: Match, voice: Voice, cards: Sequence[Card], groups: Sequence[Sequence[Card]]
    ) -> None:
        self._match = match
        self._voice = voice
        self._groups = groups
        self._picked = PickedCards(match, voice, cards)
        self._table = self._picked.table
        require_held(chain(*groups), self._picked.held, voice)

    def anywhere(self) -> list[Action]:
        """Every move with the picked cards. Of two that do the same, the earlier will be kept."""
        picked = self._picked
        if not picked.cards:
            return []
        layoffs = self._layoffs()
        # Most melds refuse any cards, which is seldom the reason that the player needs.
        picked.refusals.clear()
        discards = picked.discarded()
        from_forms = picked.in_forms(self._table.forms)
        as_grouped = picked.among(self._moves_as_grouped())
        listed = picked.among(self._table.actions)
        if len(picked.cards) < _SMALLEST_MELD:
            return layoffs + from_forms + listed + as_grouped + discards
        return as_grouped + from_forms + layoffs + listed + discards

    def pointing_at(self, at: Place) -> list[Action]:
        """The moves that bring the picked cards to a place. With none, those listed there."""
        zone = zone_at(self._table, at)
        if zone is None or zone.kind == "hand":
            return []
        if self._picked.cards:
            return self._bringing_the_cards(zone, at)
        return self._listed_at(zone, at)

    def why_not(self, at: Place | None) -> str:
        """The likeliest reason that no move was found."""
        refusals = self._picked.refusals
        if at is not None:
            if not refusals:
                usual_refusal = self._refusal_of_the_usual_move(at)
                if usual_refusal is not None:
                    return usual_refusal
            meld = meld_at(self._table, at)
            if meld and meld.form and not self._picked.cards:
                return "first pick the cards to lay off"
        return refusals[0] if refusals else "that does nothing just now"

    def _layoffs(self) -> list[Action]:
        found = []
        for number, zone in enumerate(self._table.zones):
            for place in range(len(zone.groups)):
                found += self._picked.laid_off((number, place))
        return found

    def _moves_as_grouped(self) -> Iterable[Action]:
        if not self._groups:
            return ()
        reader = MoveReader.of(self._match.game)
        return reader.read_groups(self._picked.view, self._groups, self._voice)

    def _listed_at(self, zone: Zone, at: Place) -> list[Action]:
        _, place = at
        offered = [action for action in self._table.actions if action.zone == zone.kind]
        if zone.kind in ("melds", "spread"):
            return [action for action in offered if action.place == place]
        return offered[:1]

    def _bringing_the_cards(self, zone: Zone, at: Place) -> list[Action]:
        """Cards that are brought to the pile never take it, unless they are melded to do so."""
        if zone.kind == "melds":
            aimed = [action for action in self._table.actions if action.at == at]
            return self._picked.laid_off(at) + self._picked.among(aimed)
        if forms := [form for form in self._table.forms if form.zone == zone.kind]:
            return self._picked.in_forms(forms)
        if zone.kind in PILES:
            return self._picked.discarded()
        return self._listed_at(zone, at)

    def _refusal_of_the_usual_move(self, at: Place) -> str | None:
        """What the game says against the move that pointing there usually means."""
        usual = self._usual_move_at(at)
        if not usual:
            return None
        try:
            self._match.next_live_move(self._match.read_typed_move(usual))
        except IllegalMoveError as error:
            return str(error)
        except NotationError:
            pass
        return None

    def _usual_move_at(self, at: Place) -> str | None:
        zone = zone_at(self._table, at)
        if zone is None or zone.kind == "hand":
            return None
        reader = MoveReader.of(self._match.game)
        if self._picked.cards and zone.kind in PILES:
            return reader.usual_move_at("hand", self._picked.cards[0])
        _, place = at
        is_at_a_card = zone.kind == "spread" and 0 <= place < len(zone.cards)
        return reader.usual_move_at(zone.kind, zone.cards[place] if is_at_a_card else None)
