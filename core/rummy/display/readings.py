"""The legal moves that picked cards, or a place pointed at, could mean."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from rummy.cards import Card, by_rank, format_cards
from rummy.display.buttons import LAY_OFF
from rummy.display.own_groups import require_held
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.abilities.presenter import Presenter
from rummy.model.move import Move
from rummy.model.table import Action, Group, Table, Voice, Zone
from rummy.play.match import Match

MAX_READINGS = 40
_MAX_TRIED = 1000
_PILES = ("pile", "spread")
_NOTHING = "that does nothing just now"

# A zone's place in a table, and a group's or a spread card's place in that zone.
Place = tuple[int, int]


def readings(
    match: Match,
    voice: Voice,
    cards: Sequence[Card],
    at: Place | None,
    groups: Sequence[Sequence[Card]] = (),
) -> list[Action]:
    """For the seat on turn. If there is none, the error gives the likeliest reason."""
    with blame(match.culprit):
        reader = _Reader(match, voice, by_rank(cards), groups)
        found = _distinct(match, reader.anywhere() if at is None else reader.pointing_at(at))
        if not found:
            raise IllegalMoveError(reader.why_not(at))
    found = _told_apart(found, lambda melds: f", making {', '.join(map(voice.group, melds))}")
    return _told_apart(found, lambda melds: f" ({'; '.join(meld.title for meld in melds)})")


def shifting(match: Match, voice: Voice, card: Card, source: Place, at: Place | None) -> Action:
    """The move that carries a card from one meld to another, to the hand, or else to a new meld."""
    table = describe(match.game, match.state, match.turn, voice)
    origin = _group_at(table, source)
    if origin is None or not origin.move_form:
        raise IllegalMoveError("cards cannot be moved from there just now")
    to_hand = at is not None and _zone_at(table, at) is table.hand_of(match.turn)
    target = _group_at(table, at) if at else None
    if at and not to_hand and not (target and target.form):
        raise IllegalMoveError("a card of a meld can go only to another meld, or to your hand")
    text = MoveReader.of(match.game).move_from_meld(card, origin, target, to_hand)
    match.next_live_move(match.interpret(text))
    return Action(text, f"Move {voice.card(card)}", cards=(card,), at=at)


def _zone_at(table: Table, at: Place) -> Zone | None:
    return table.zones[at[0]] if 0 <= at[0] < len(table.zones) else None


def _group_at(table: Table, at: Place) -> Group | None:
    zone = _zone_at(table, at)
    is_a_meld = zone and zone.kind == "melds" and 0 <= at[1] < len(zone.groups)
    return zone.groups[at[1]] if zone and is_a_meld else None


def _distinct(match: Match, actions: Iterable[Action]) -> list[Action]:
    """Of moves that do the same, the first, with any place that a later one goes to."""
    found, effects = list[Action](), list[object]()
    for action in actions:
        effect = match.effect(match.interpret(action.move))
        if effect not in effects:
            found.append(action)
            effects.append(effect)
        elif found[same := effects.index(effect)].at is None:
            found[same] = replace(found[same], at=action.at)
    return found


def _told_apart(actions: list[Action], more: Callable[[Sequence[Group]], str]) -> list[Action]:
    """Those with the same label get `more` words, about the melds that they make."""
    labels = Counter(action.label for action in actions)
    return [
        each if labels[each.label] == 1 else replace(each, label=each.label + more(each.layout))
        for each in actions
    ]


class _Reader:
    def __init__(
        self, match: Match, voice: Voice, cards: tuple[Card, ...], groups: Sequence[Sequence[Card]]
    ) -> None:
        self._match, self._voice, self._cards, self._groups = match, voice, cards, groups
        self._view = match.view(match.turn)
        self._table = describe(match.game, match.state, match.turn, voice)
        self._refusals: list[str] = []
        own = self._table.hand_of(match.turn)
        self._held = own.cards if own else ()
        require_held(cards, self._held, voice)
        require_held(chain(*groups), self._held, voice)

    def anywhere(self) -> Iterator[Action]:
        """Of two moves that do the same, the first is kept, so the order here matters."""
        if not self._cards:
            return
        laid_off = [
            action
            for number, zone in enumerate(self._table.zones)
            for place in range(len(zone.groups))
            for action in self._laid_on((number, place))
        ]
        self._refusals.clear()
        thrown = self._thrown()
        formed = [each for form in self._table.forms for each in self._filled(form)]
        game = self._match.game
        arranged = (
            MoveReader.of(game).read_groups(self._view, self._groups, self._voice)
            if self._groups
            else ()
        )
        own_ways, listed = self._with_the_picks(arranged), self._with_the_picks(self._table.actions)
        if len(self._cards) < 3:
            yield from laid_off + formed + listed + own_ways + thrown
        else:
            yield from own_ways + formed + laid_off + listed + thrown

    def pointing_at(self, at: Place) -> list[Action]:
        zone = _zone_at(self._table, at)
        if zone is None or zone.kind == "hand":
            return []
        return self._bringing_the_picks(zone, at) if self._cards else self._listed_at(zone, at)

    def _listed_at(self, zone: Zone, at: Place) -> list[Action]:
        offered = [action for action in self._table.actions if action.zone == zone.kind]
        if zone.kind in ("melds", "spread"):
            return [action for action in offered if action.place == at[1]]
        return offered[:1]

    def _bringing_the_picks(self, zone: Zone, at: Place) -> list[Action]:
        """Cards that are brought to the pile never take it, unless they are melded to do so."""
        if zone.kind == "melds":
            aimed = [action for action in self._table.actions if action.at == at]
            return self._laid_on(at) + self._with_the_picks(aimed)
        if forms := [form for form in self._table.forms if form.zone == zone.kind]:
            return [action for form in forms for action in self._filled(form)]
        return self._thrown() if zone.kind in _PILES else self._listed_at(zone, at)

    def why_not(self, at: Place | None) -> str:
        """Where nothing was refused, the game is asked about what pointing there usually means."""
        if not self._refusals and at and (usual := self._usual_move_at(at)):
            try:
                self._match.next_live_move(self._match.interpret(usual))
            except IllegalMoveError as error:
                return str(error)
            except NotationError:
                pass
        meld = at and _group_at(self._table, at)
        if meld and meld.form and not self._cards:
            return "first pick the cards to lay off"
        return next(iter(self._refusals), _NOTHING)

    def _usual_move_at(self, at: Place) -> str | None:
        zone = _zone_at(self._table, at)
        if zone is None or zone.kind == "hand":
            return None
        reader = MoveReader.of(self._match.game)
        if self._cards and zone.kind in _PILES:
            return reader.usual_move_at("hand", self._cards[0])
        is_at_a_card = zone.kind == "spread" and 0 <= at[1] < len(zone.cards)
        return reader.usual_move_at(zone.kind, zone.cards[at[1]] if is_at_a_card else None)

    def _thrown(self) -> list[Action]:
        """The discard of the picked card. If only other cards have one, the game is asked why."""
        throws = [action for action in self._table.actions if action.zone == "hand"]
        own = [action for action in throws if by_rank(action.cards) == self._cards]
        if not own and throws and len(self._cards) == 1:
            throw = MoveReader.of(self._match.game).usual_move_at("hand", self._cards[0])
            if throw:
                self._if_legal(Action(throw, ""))
        return [replace(each, at=self._first(*_PILES)) for each in own]

    def _first(self, *kinds: str) -> Place | None:
        zones = enumerate(self._table.zones)
        return next(((number, 0) for number, zone in zones if zone.kind in kinds), None)

    def _with_the_picks(self, actions: Iterable[Action]) -> list[Action]:
        """Those of some moves that use just the picked cards, and are legal."""
        fitting = [each for each in actions if not each.zone and by_rank(each.cards) == self._cards]
        return [legal for action in fitting for legal in self._if_legal(action)]

    def _if_legal(self, action: Action) -> list[Action]:
        try:
            layout = self._layout(self._match.interpret(action.move), action.final)
        except (IllegalMoveError, NotationError) as error:
            self._refusals.append(str(error))
            return []
        return [replace(action, layout=layout or action.layout)]

    def _laid_on(self, at: Place) -> list[Action]:
        group = _group_at(self._table, at)
        if not (group and group.form and self._table.forms):
            return []
        return [
            replace(each, at=at) for each in self._filled(Action(group.form, "Lay off", LAY_OFF))
        ]

    def _filled(self, form: Action) -> list[Action]:
        return list(islice(self._legal_readings(form), MAX_READINGS))

    def _legal_readings(self, form: Action) -> Iterator[Action]:
        text = form.move.replace("{}", format_cards(self._cards))
        try:
            moves = list(
                islice(MoveReader.of(self._match.game).read_picked(self._view, text), _MAX_TRIED)
            )
        except (IllegalMoveError, NotationError) as error:
            self._refusals.append(str(error))
            return
        for move in moves:
            try:
                layout = self._layout(move)
            except IllegalMoveError as error:
                self._refusals.append(str(error))
                continue
            yield self._as_an_action(form, move, layout)

    def _as_an_action(self, form: Action, move: Move, layout: tuple[Group, ...]) -> Action:
        shown = self._voice.melds([group.cards for group in layout] or [self._cards])
        action = replace(form, move=str(move), label=f"{form.label} {shown}", cards=self._cards)
        if told := Presenter.of(self._match.game).action_for(self._view, move, self._voice):
            action = replace(action, label=told.label, cost=told.cost, final=told.final)
        return replace(action, layout=layout, at=self._first(form.zone))

    def _layout(self, move: Move, is_final: bool = False) -> tuple[Group, ...]:
        """The melds that the picked cards would be in, or the hand that a final move would show."""
        match = self._match
        state = match.state_after(match.state, match.next_live_move(move))
        then = describe(match.game, state, None, self._voice)
        shown = then.hand_of(match.turn)
        if is_final and shown and shown.cards and Counter(shown.cards) <= Counter(self._held):
            return shown.groups
        before = Counter(group.cards for group in _melds(self._table))
        changed = []
        for group in _melds(then):
            before[group.cards] -= 1
            if before[group.cards] < 0 and not set(self._cards).isdisjoint(group.cards):
                changed.append(replace(group, form=""))
        return tuple(changed)


def _melds(table: Table) -> list[Group]:
    return [group for zone in table.zones if zone.kind == "melds" for group in zone.groups]
