"""Taking a wild card from the table, for the card that it stands for."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from rummy import JOKER, Action, Card, Event, IllegalMoveError, Voice
from rummy_plugins.melding.events import Retrieved
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.showing.groups import as_group
from rummy_plugins.melding.state import Board, View


class Swap(OwnMove, frozen=True):
    """Give a card for the wild one that stands for it, which the rules may then make you play."""

    verb = "swap"
    usage = "swap 7h on 2"
    help = "Give a card for the wild one that stands for it."
    says = "{player} swapped {cards} for a wild card."
    picks = 1

    @classmethod
    def offers(cls, game: Host, view: View) -> Iterable[Self]:
        """One for each card in the hand and each meld in which it could be swapped."""
        swaps = _swaps(game, view.board, dict.fromkeys(view.hand))
        return [cls((swap.given,), str(swap.number)) for swap in swaps if swap.given is not None]

    def check(self, game: Host, view: View) -> list[Event]:
        """The swap is made in the meld that is named, or else in the first that allows it."""
        board = view.board
        going_down = GoingDown.of(game)
        going_down.require_being_down(board)
        if board.owed:
            raise IllegalMoveError(f"{board.owed} must be played first")
        for swap in _swaps(game, board, self.cards):
            if self.on in ("", str(swap.number)):
                return [swap]
        is_any = going_down.book.swap_wilds == "anywhere"
        wild, meld = ("wild card", "a meld") if is_any else ("joker", "a run")
        place = "that meld" if self.on else meld
        raise IllegalMoveError(f"no {wild} in {place} stands for {self.cards[0]}")

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """The label names both cards, and the layout is the meld after the swap."""
        swaps = _swaps(game, view.board, self.cards)
        swap = next((each for each in swaps if self.on in ("", str(each.number))), None)
        if swap is None:
            return action
        label = f"{self.verb.capitalize()} {voice.cards(self.cards)} for {voice.card(swap.card)}"
        cost = f"{voice.card(swap.card)} must then be played." if swap.must_lay else ""
        return replace(action, label=label, cost=cost, layout=(as_group(swap.meld),))


def _swaps(game: Host, board: Board, cards: Iterable[Card]) -> Iterator[Retrieved]:
    rules = game.meld_rules_at(board)
    book = GoingDown.of(game).book
    is_any = book.swap_wilds == "anywhere"
    must_lay = book.swapped_wild == "play"
    for number, meld in enumerate(board.melds, 1):
        if is_any or (meld.start and JOKER in meld.cards):
            for card in cards:
                for wild, then in rules.swaps(meld, card):
                    if is_any or wild == JOKER:
                        yield Retrieved(board.turn, wild, number, then, card, must_lay)
