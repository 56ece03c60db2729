"""What a seat can work out from its view: the rules, and the cards that it may yet get."""

from collections import Counter
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from rummy import JOKER, PACK, Card, Turn
from rummy_plugins.melding.bots.skill import Skill
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.offers import fitting
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import Board, View

_EVERY_CARD = (*PACK, JOKER)
# Once the stock has fewer cards than this for each player, the pile will soon be drawn from.
_SHORT_STOCK = 3


class Pack(NamedTuple):
    """The `copies` and the `values` of the cards in one hand. Both go by card."""

    copies: tuple[int, ...]
    values: tuple[int, ...]
    average_value: float


class Knowledge:
    """The rules and the count of the cards, for one decision.

    `live` has, by card, how many copies the seat cannot place. There are `unseen` in all.
    """

    def __init__(self, turn: Turn, skill: Skill) -> None:
        self.game: MeldingGame = turn.game
        self.view: View = turn.view
        self.turn, self.seat, self.skill = turn, turn.seat, skill
        self.board: Board = self.view.board
        self.book: Rulebook = rulebook_of(self.game)
        self.rules: MeldRules = self.game.meld_rules_at(self.board)
        self.pack = _pack_of(self.game, self.rules, self._values())
        self.live = self._count_live_cards()
        self.unseen: int = max(1, sum(self.live))

    def _values(self) -> tuple[int, ...] | None:
        if isinstance(self.game, RulebookGame):
            return self.game._parts.cards.values_at(self.board)
        return None

    def _count_live_cards(self) -> list[int]:
        live = list(self.pack.copies)
        for card in self._placed() if self.skill.counts_cards else self.view.hand:
            if live[card]:
                live[card] -= 1
        return live

    def _placed(self) -> Cards:
        board = self.board
        others = [cards for seat, cards in enumerate(board.known, 1) if seat != self.seat]
        melded = [meld.cards for meld in board.melds]
        cut = () if board.cut is None else (board.cut,)
        pile = board.pile[-1:] if self._pile_comes_round else board.pile
        return tuple(chain(self.view.hand, pile, cut, *others, *melded, *board.aside))

    @property
    def _pile_comes_round(self) -> bool:
        is_refilled = self.book.empty_stock != "ends" and self.board.turnovers < self.book.refills
        return is_refilled and self.board.stock_size < _SHORT_STOCK * len(self.board.sizes)

    def points(self, cards: Cards) -> int:
        """What some cards count."""
        return sum([self.pack.values[card] for card in cards])

    def count_live(self, cards: Cards) -> int:
        """How many copies of some cards may yet come."""
        return sum([self.live[card] for card in cards])

    @cached_property
    def live_wilds(self) -> int:
        """How many wild cards may yet come."""
        return sum([self.live[card] for card in self.rules.wild])

    @cached_property
    def opponents(self) -> list[int]:
        """The opponents who are in the hand, the next to play first."""
        partners = self.game.partners_of(self.seat)
        return [seat for seat in self.board.seats_after(self.seat) if seat not in partners]

    @cached_property
    def turns_played(self) -> float:
        """About how many turns each player has had in this hand."""
        board = self.board
        thrown = len(board.pile) + sum(map(len, board.known)) + board.turnovers * self.unseen
        return thrown / (len(board.sizes) - len(board.absent))

    def layoffs(self, melds: tuple[Meld, ...]) -> frozenset[Card]:
        """The natural cards that fit any of some melds."""
        return frozenset(chain(*(fitting(self.rules, meld) for meld in melds)))


def rulebook_of(game: MeldingGame) -> Rulebook:
    """A game's rulebook. One whose rules are all in its methods passes for plain rummy."""
    return game._rulebook if isinstance(game, RulebookGame) else _plainest(game.lowest_wins)


@lru_cache(maxsize=2)
def _plainest(lowest_wins: bool) -> Rulebook:
    return Rulebook(scoring="penalty" if lowest_wins else "winner")


@lru_cache(maxsize=64)
def _pack_of(game: MeldingGame, rules: MeldRules, values: tuple[int, ...] | None) -> Pack:
    counts = Counter(game.pack)
    values = values or tuple(game.value(card) if counts[card] else 0 for card in _EVERY_CARD)
    naturals = [abs(values[card]) for card in game.pack if card not in rules.wild]
    average = max(1, sum(naturals) / max(1, len(naturals)))
    return Pack(tuple(counts[card] for card in _EVERY_CARD), values, average)
