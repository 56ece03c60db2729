"""A legal move in a player's words, with what it costs. All of it comes from the seat's view."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Action, Card, Event, Group, Move, Voice
from rummy_plugins.melding.events import Discarded, Laid, Rearranged, Took
from rummy_plugins.melding.melds.meld import Meld, kind_of
from rummy_plugins.melding.moves import Discard, Draw, Lay, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.referee import Referee
from rummy_plugins.melding.rulebook.phrases import listed
from rummy_plugins.melding.showing.groups import as_group, called
from rummy_plugins.melding.state import View


class Wording:
    """Words the moves of one view. `pile_kind` is the kind of zone that the discards lie in."""

    def __init__(self, game: Referee, view: View, voice: Voice, pile_kind: str) -> None:
        self._game, self._view, self._voice, self._pile_kind = game, view, voice, pile_kind
        self._board, self._wild = view.board, game.meld_rules_at(view.board).wild

    def action(self, move: Move) -> Action:
        """A legal move with its label and its cost, but no key."""
        if self._game.is_draft(move):
            return self._draft_step(move)
        events = self._game.events_of(self._view, move)
        action = self._labelled(move, events)
        if isinstance(move, OwnMove):
            action = move.shown_as(self._game, self._view, self._voice, action)
        if isinstance(move, Draw):
            return action
        then = self._game.foresee(self._view, events)
        goes_out = not then.hand and not self._board.has_foot(self._board.turn)
        costs = [action.cost, self._spending(events), self._taking(events, then)]
        if goes_out:
            costs.append("You go out.")
        return replace(action, cost=" ".join(filter(None, costs)), final=action.final or goes_out)

    def _draft_step(self, move: Move) -> Action:
        """It can be undone, so it costs nothing yet."""
        if not isinstance(move, Lay):
            return self._as_written(move)
        deed = "Lay off" if all(play.on for play in move.plays) else "Meld"
        return Action(str(move), f"{deed} {self._voice.cards(move.cards)}", cards=move.cards)

    def _as_written(self, move: Move) -> Action:
        verb, _, rest = str(move).partition(" ")
        label = f"{verb.replace('-', ' ').capitalize()} {self._voice.move(rest)}"
        return Action(str(move), label.strip())

    def _labelled(self, move: Move, events: Sequence[Event]) -> Action:
        action = replace(self._as_written(move), layout=_melds_made(events))
        match move, events:
            case Discard(card), _:
                return replace(action, zone="hand", cards=(card,))
            case Draw(), _:
                return replace(action, zone="stock")
            case Lay(), _:
                return replace(action, label=self._laying(events), cards=move.cards)
            case Take(), [Took() as took, *_]:
                return self._take(action, move, took)
            case OwnMove(), _:
                return self._own(action, move)
            case _, [Rearranged(cards=cards), *_]:
                return replace(action, label=f"Play {self._voice.cards(cards)}", cards=cards)
        return action

    def _laying(self, events: Sequence[Event]) -> str:
        laid = [each for each in events if isinstance(each, Laid)]
        before = self._board.melds
        new = {each.number: each.meld for each in laid if each.number > len(before)}
        deeds = [f"meld {', '.join(map(self._spelt_out, new.values()))}"] if new else []
        added = [self._adding(each) for each in laid if each.number not in new]
        if added:
            deeds.append(f"lay off {listed(added)}")
        words = ", and ".join(deeds)
        return words[:1].upper() + words[1:]

    def _spelt_out(self, meld: Meld) -> str:
        """In a set, what a wild card stands for is plain to see."""
        return self._voice.group(as_group(meld)) if meld.start else self._voice.cards(meld.cards)

    def _adding(self, laid: Laid) -> str:
        before = self._board.melds[laid.number - 1]
        cards = self._voice.cards(laid.cards)
        if laid.meld.start and not self._wild.isdisjoint(laid.cards):
            return f"{cards}, making {called(laid.meld, self._wild)}"
        return f"{cards} on {called(before, self._wild)}"

    def _take(self, action: Action, move: Take, took: Took) -> Action:
        pile, voice = self._board.pile, self._voice
        named = move.card or pile[-max(move.count, 1)]
        action = replace(action, label=f"Take {voice.card(named)}", zone=self._pile_kind)
        action = replace(action, cards=(named,))
        if self._pile_kind == "spread" and len(took.cards) > 1:
            label = f"Take {voice.card(took.cards[0])} and {len(took.cards) - 1} more"
            place = len(pile) - len(took.cards)
            return replace(action, label=label, place=place, layout=(Group(took.cards),))
        if action.layout:
            own = [card for play in move.plays for card in play.cards]
            helpers = f" with {voice.cards(own)}" if own else ""
            return replace(action, label=f"Take the pile{helpers}")
        return action

    def _own(self, action: Action, move: OwnMove) -> Action:
        label = move.verb.replace("-", " ").capitalize()
        if move.cards:
            label += f" {self._voice.cards(move.cards)}"
        if meld := self._meld_numbered(move.on):
            label += f" on {called(meld, self._wild)}"
        elif move.on:
            label += f" on {move.on}"
        cards = () if move.picks == 0 else move.cards
        return replace(action, label=label, cards=cards, final=move.final)

    def _meld_numbered(self, name: str) -> Meld | None:
        melds = {str(number): meld for number, meld in enumerate(self._board.melds, 1)}
        return melds[name] if name in melds and kind_of(melds[name]) else None

    def _spending(self, events: Sequence[Event]) -> str:
        spent = list[Card]()
        for event in events:
            if isinstance(event, Laid | Rearranged):
                spent += event.cards
            elif isinstance(event, Discarded):
                spent.append(event.card)
        wild = [card for card in spent if card in self._wild]
        if not wild:
            return ""
        kind = "a wild card" if len(wild) == 1 else f"{len(wild)} wild cards"
        return f"It spends {kind}: {self._voice.cards(wild)}."

    def _taking(self, events: Sequence[Event], then: View) -> str:
        taken = sum(len(event.cards) for event in events if isinstance(event, Took))
        if taken < 2:
            return ""
        points = sum(map(self._game.value, then.hand))
        return f"You take {taken} cards, and will hold {len(then.hand)}, which count {points}."


def _melds_made(events: Sequence[Event]) -> tuple[Group, ...]:
    melds = list({each.number: each.meld for each in events if isinstance(each, Laid)}.values())
    melds += [meld for each in events if isinstance(each, Rearranged) for meld in each.melds]
    return tuple(map(as_group, melds))
