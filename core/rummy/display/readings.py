"""The legal moves that picked cards, or a place pointed at, could mean."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from rummy.cards import Card, by_rank, format_cards
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.game import Move
from rummy.model.table import Action, Group, Table, Voice
from rummy.play.match import Match

MAX_READINGS = 40
LAY_OFF_KEY = "l"
_MAX_TRIED = 1000
_PILES = ("pile", "spread")


def readings(
    match: Match,
    voice: Voice,
    cards: Sequence[Card],
    at: tuple[int, int] | None,
    groups: Sequence[Sequence[Card]] = (),
) -> list[Action]:
    """For the seat on turn. If there is none, the error gives the likeliest reason."""
    with blame(match.culprit):
        reader = _Reader(match, voice, by_rank(cards), groups)
        found, effects = list[Action](), list[object]()
        for action in reader.anywhere() if at is None else reader.pointing_at(*at):
            if (effect := match.effect(match.interpret(action.move))) not in effects:
                found.append(action)
                effects.append(effect)
            elif found[same := effects.index(effect)].at is None:
                found[same] = replace(found[same], at=action.at)
    if not found:
        raise IllegalMoveError(reader.why_not(at))
    labels = Counter(action.label for action in found)
    return [each if labels[each.label] == 1 else _told_apart(each) for each in found]


def _told_apart(action: Action) -> Action:
    return replace(action, label=f"{action.label}: {'; '.join(g.label for g in action.layout)}")


class _Reader:
    def __init__(
        self, match: Match, voice: Voice, cards: tuple[Card, ...], groups: Sequence[Sequence[Card]]
    ) -> None:
        self._match, self._voice, self._cards, self._groups = match, voice, cards, groups
        self._view = match.view(match.turn)
        self._table = describe(match.game, match.state, match.turn, voice)
        self._refusals: list[str] = []
        own = self._table.hand_of(match.turn)
        self._held = Counter(own.cards if own else ())
        for named in (cards, chain(*groups)):
            if not_held := Counter(named) - self._held:
                raise IllegalMoveError(f"the hand does not hold {voice.cards(not_held.elements())}")

    def anywhere(self) -> Iterator[Action]:
        if not self._cards:
            return
        laid_off = [
            action
            for number, zone in enumerate(self._table.zones)
            for place in range(len(zone.groups) if zone.kind == "melds" else 0)
            for action in self._laid_on(number, place)
        ]
        self._refusals.clear()
        thrown = self._thrown()
        formed = [each for form in self._table.forms for each in self._filled(form)]
        # Of two moves that do the same, the first is kept: a few cards are laid off, more melded.
        yield from laid_off + formed if len(self._cards) < 3 else formed + laid_off
        arranged = self._match.game.as_arranged(self._view, self._groups, self._voice)
        for action in chain(self._table.actions, arranged if self._groups else ()):
            if not action.zone and by_rank(action.cards) == self._cards:
                yield from self._if_legal(action)
        yield from thrown

    def pointing_at(self, number: int, place: int) -> Iterator[Action]:
        if not 0 <= number < len(self._table.zones):
            return
        zone = self._table.zones[number]
        forms = [form for form in self._table.forms if form.zone == zone.kind and self._cards]
        offered = [action for action in self._table.actions if action.zone == zone.kind]
        if zone.kind == "melds" and self._cards:
            if 0 <= place < len(zone.groups):
                yield from self._laid_on(number, place)
        elif zone.kind in _PILES and not (offered or forms):
            yield from self._thrown()
        elif zone.kind in ("melds", "spread"):
            yield from (each for each in offered if each.place == place)
        elif forms:
            yield from (each for form in forms for each in self._filled(form))
        elif zone.kind != "hand":
            yield from offered[:1]

    def why_not(self, at: tuple[int, int] | None) -> str:
        """Where nothing was refused, the game is asked about what pointing there usually means."""
        if not self._refusals and at and (usual := self._usual_move_at(*at)):
            try:
                self._match.next_live_move(self._match.interpret(usual))
            except IllegalMoveError as error:
                return str(error)
            except NotationError:
                pass
        return next(iter(self._refusals), "no move uses that now")

    def _usual_move_at(self, number: int, place: int) -> str | None:
        zones = self._table.zones
        kind = zones[number].kind if 0 <= number < len(zones) else None
        if kind == "spread" and any(action.zone == kind for action in self._table.actions):
            return f"take {format_cards(zones[number].cards[place : place + 1])}"
        if kind in _PILES:
            return f"discard {self._cards[0]}" if len(self._cards) == 1 else "take"
        return "draw" if kind == "stock" else None

    def _thrown(self) -> list[Action]:
        """The discard of the picked card. If only other cards have one, the game is asked why."""
        throws = [action for action in self._table.actions if action.zone == "hand"]
        own = [action for action in throws if by_rank(action.cards) == self._cards]
        if not own and throws and len(self._cards) == 1:
            other = format_cards(throws[0].cards)
            self._if_legal(Action(throws[0].move.replace(other, str(self._cards[0])), ""))
        return [replace(each, at=self._first(*_PILES)) for each in own]

    def _first(self, *kinds: str) -> tuple[int, int] | None:
        zones = enumerate(self._table.zones)
        return next(((number, 0) for number, zone in zones if zone.kind in kinds), None)

    def _if_legal(self, action: Action) -> list[Action]:
        try:
            layout = self._layout(self._match.interpret(action.move), action.final)
        except (IllegalMoveError, NotationError) as error:
            self._refusals.append(str(error))
            return []
        return [replace(action, layout=layout)]

    def _laid_on(self, number: int, place: int) -> Iterator[Action]:
        group = self._table.zones[number].groups[place]
        label = f"Lay off {self._voice.cards(self._cards)} on {group.label}"
        if group.form and self._table.forms:
            for action in self._filled(Action(group.form, "", LAY_OFF_KEY)):
                yield replace(action, label=label, at=(number, place))

    def _filled(self, form: Action) -> list[Action]:
        return list(islice(self._legal_readings(form), MAX_READINGS))

    def _legal_readings(self, form: Action) -> Iterator[Action]:
        text = form.move.replace("{}", format_cards(self._cards))
        try:
            moves = list(islice(self._match.game.readings(self._view, text), _MAX_TRIED))
        except (IllegalMoveError, NotationError) as error:
            self._refusals.append(str(error))
            return
        for move in moves:
            try:
                layout = self._layout(move)
            except IllegalMoveError as error:
                self._refusals.append(str(error))
                continue
            shown = self._voice.melds([group.cards for group in layout] or [self._cards])
            label = f"{form.label} {shown}"
            filled = replace(form, move=str(move), label=label, cards=self._cards, layout=layout)
            yield replace(filled, at=self._first(form.zone))

    def _layout(self, move: Move, is_final: bool = False) -> tuple[Group, ...]:
        """The melds that the picked cards would be in, or the hand that a final move would show."""
        match = self._match
        state = match.state_after(match.state, match.next_live_move(move))
        then = describe(match.game, state, None, self._voice)
        shown = then.hand_of(match.turn)
        if is_final and shown and shown.cards and Counter(shown.cards) <= self._held:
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
