"""Reads what a player types or picks, in any game on the kit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from rummy import Event, IllegalMoveError, Move, MoveReader, parse_card
from rummy_plugins.melding import own_moves
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.melds.meld import in_order
from rummy_plugins.melding.moves import VERBS, Discard, split_verb
from rummy_plugins.melding.notation import NotatedGame
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.state import State, View

AnyGame = TypeVar("AnyGame", bound=NotatedGame)

_SHORT_VERBS = {"t": "take", "m": "meld", "l": "layoff", "p": "pass", "throw": "discard"}
_MOST_TRIED = 1000
_MOST_LISTED = 6


class KitMoveReader(MoveReader[AnyGame]):
    """Takes short verbs, bare cards, and melds that leave a wild card's rank unsaid."""

    def read_typed(self, view: View, text: str) -> Move:
        """The one legal thing that the text can mean. If there are several, the player must say."""
        meanings = list(islice(self._all_that_it_could_mean(view, text), _MOST_TRIED))
        if len(meanings) == 1:
            return meanings[0]
        legal = [move for move in meanings if self.game.is_legal(view, move)]
        if len(legal) > 1:
            listed = " or ".join(f"'{move}'" for move in legal[:_MOST_LISTED])
            more = ", or another such" if len(legal) > _MOST_LISTED else ""
            raise IllegalMoveError(f"that can be played in several ways; say which: {listed}{more}")
        return (legal or meanings)[0]

    def read_picked(self, view: View, text: str) -> Iterable[Move]:
        """Every meaning of the text, legal or not."""
        return self._all_that_it_could_mean(view, text)

    def _all_that_it_could_mean(self, view: View, text: str) -> Iterable[Move]:
        move = self._as_typed(view, text)
        if not isinstance(move, OwnMove):
            return self.game.full_moves_for(view, move)
        lacks_its_cards = move.picks != 0 and not move.cards
        if move.drew or lacks_its_cards:
            return [move]
        offered = move.offers(self.game, view)
        fitting = (each for each in offered if own_moves.completes(each, move))
        return list(dict.fromkeys(fitting)) or [move]

    def _as_typed(self, view: View, text: str) -> Move:
        verb, rest = split_verb(text)
        verb = {"d": "discard" if rest else "draw", **_SHORT_VERBS}.get(verb, verb)
        if verb in self.game._own_moves:
            return self.game.parse_move(text)
        if verb not in VERBS and _is_a_card(verb):
            if rest:
                return self.game.expand_short_form(view, "meld", text)
            card = parse_card(verb)
            if view.board.phase == "draw":
                return self.game.expand_short_form(view, "take", verb)
            return Discard(card)
        return self.game.expand_short_form(view, verb, rest)

    def effect_of(self, state: State, events: Sequence[Event]) -> object:
        """Neither the order of a set's cards nor that of a move's new melds counts."""
        before = len(state.board.melds)
        laid = {event.number: event.meld for event in events if isinstance(event, Laid)}
        melds = Counter((n if n <= before else 0, in_order(meld)) for n, meld in laid.items())
        return melds, [event for event in events if not isinstance(event, Laid)]


def _is_a_card(word: str) -> bool:
    """Whether a word was meant for one, even if it is misspelt."""
    return len(word) <= 2 or word == "joker" or not word.replace("-", "").isalpha()
