"""The reflexes of an open table, and of concealed hands."""

from collections.abc import Iterator
from functools import cached_property

from rummy import Card, Move
from rummy_plugins.melding.bots.distance.glance import Glance, company_for, glance, pairs_for
from rummy_plugins.melding.bots.distance.starts import Need
from rummy_plugins.melding.bots.reflexes.base import Reflexes
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.offers import fitting
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.parts.ending import Declare
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import Board, View

# So few cards in hand make a wild card worth laying.
_SMALL_HAND = 4
# Players who each want what the other throws would pass cards to and fro for ever.
_PATIENCE = 4
_LARGEST_HAND_THAT_BUYS = 15


class OpenReflexes(Reflexes):
    """Take what melds, lay it all, and throw the loneliest card."""

    def __init__(self, game: RulebookGame, rules: MeldRules) -> None:
        super().__init__(game, rules)
        self._going_down = game._parts.going_down
        self._pairs = pairs_for(rules)
        self._needs: dict[int, tuple[Need, ...]] = {}

    def moves(self, view: View) -> Iterator[Move]:
        """A take or a draw, then lays and a discard; or a buy or a pass, out of turn."""
        board = view.board
        if board.phase == "play":
            return self._playing(view)
        if board.claimants and board.turn != board.resumes:
            return self._out_of_turn(view)
        return self._starting(view)

    def _is_down(self, board: Board) -> bool:
        return not self._going_down.is_due(board, board.turn)

    def _needs_at(self, board: Board) -> tuple[Need, ...]:
        if board.turn not in self._needs:
            due = self._going_down.contract(board).needs if self.book.contracts else ()
            longest_first = sorted(due, key=lambda need: -need.size)
            self._needs[board.turn] = tuple(Need(*need) for need in longest_first)
        return self._needs[board.turn]

    def _is_whole(self, board: Board) -> bool:
        return bool(self.book.contracts) and self._going_down.contract(board).is_whole

    def _glance(self, view: View) -> Glance:
        """At a hand that is not down."""
        return glance(self.rules, self._needs_at(view.board), not self.book.contracts, view.hand)

    # Before the draw.

    def _starting(self, view: View) -> Iterator[Move]:
        board = view.board
        if board.pile and board.idle < _PATIENCE:
            if self.book.pile == "any-card" and self._is_down(board):
                yield from self._digs(view)
            if self._wants(view, board.pile[-1]):
                yield Take()
        if not board.claimants:
            yield Draw()
        yield Pass()

    def _out_of_turn(self, view: View) -> Iterator[Move]:
        if self.book.has_buying:
            if len(view.hand) < _LARGEST_HAND_THAT_BUYS and self._wants(view, view.board.pile[-1]):
                yield Buy()
            yield Pass()

    def _digs(self, view: View) -> Iterator[Take]:
        """The deepest first."""
        pile = view.board.pile
        for count in range(len(pile), 1, -1):
            if self._makes_a_meld(pile[-count], {*view.hand, *pile[1 - count :]}):
                yield Take(None, count)

    def _wants(self, view: View, card: Card) -> bool:
        if card in self.rules.wild:
            return True
        if not self._is_down(view.board):
            seen = self._glance(view)
            is_free = not self.book.contracts
            return card in seen.outs or (is_free and self._makes_a_meld(card, set(seen.loose)))
        for meld in view.board.melds:
            if card in fitting(self.rules, meld):
                return True
        return self.book.more_melds and self._makes_a_meld(card, set(view.hand))

    def _makes_a_meld(self, card: Card, held: set[Card]) -> bool:
        return card in self.rules.wild or any(map(held.issuperset, self._pairs[card]))

    # After it.

    def _playing(self, view: View) -> Iterator[Move]:
        board, hand = view.board, view.hand
        if board.owed:
            yield from self.game.lays(view)
        elif not self._is_down(board):
            seen = self._glance(view)
            has_too_many_loose = len(seen.loose) > seen.wilds + 1
            if seen.missing <= seen.wilds and not (has_too_many_loose and self._is_whole(board)):
                yield from self.game.lays(view)
            yield from self._discards(board, seen.loose or seen.in_use, self._company_at(board))
        else:
            naturals = tuple([card for card in hand if card not in self.rules.wild])
            yield from self._layoffs(board, naturals)
            spends_wilds = len(naturals) < len(hand) and len(naturals) <= _SMALL_HAND
            if spends_wilds or self._has_a_meld(naturals):
                yield from self.game.lays(view)
            yield from self._discards(board, naturals, self._company)

    def _layoffs(self, board: Board, cards: Cards) -> Iterator[Lay]:
        for number, meld in enumerate(board.melds, 1):
            if fits := fitting(self.rules, meld).intersection(cards):
                yield Lay((Play((min(fits),), str(number)),))

    def _has_a_meld(self, cards: Cards) -> bool:
        if not self.book.more_melds:
            return False
        held, company = set(cards), self._company
        crowded = [card for card in held if len(company[card] & held) > 1]
        return len(held) < len(cards) or any(self._makes_a_meld(card, held) for card in crowded)

    @cached_property
    def _company(self) -> list[frozenset[Card]]:
        return company_for(self.rules, True, True)

    def _company_at(self, board: Board) -> list[frozenset[Card]]:
        if not self.book.contracts:
            return self._company
        kinds = {need.kind for need in self._needs_at(board)}
        return company_for(self.rules, "set" in kinds, "run" in kinds)

    def _discards(
        self, board: Board, cards: Cards, company: list[frozenset[Card]]
    ) -> Iterator[Discard]:
        held, values = set(cards), self.game._parts.cards.values_at(board)
        # A card that goes with one in a spread pile may let the next player dig.
        near = held.union(board.pile) if self.book.pile == "any-card" else held
        keeps_points = 1 if self.book.scoring == "melds" else -1
        ranked = sorted(
            [(len(company[card] & near), keeps_points * values[card], card) for card in held]
        )
        return (Discard(card) for _, _, card in ranked)


class ConcealedReflexes(OpenReflexes):
    """A hand that is never down, and declares when the solver agrees."""

    def _is_down(self, board: Board) -> bool:
        return False

    def _glance(self, view: View) -> Glance:
        runs = max(self.book.sequences, self.book.pure_sequences)
        return glance(self.rules, (Need("run", self.book.shortest_run),) * runs, True, view.hand)

    def _playing(self, view: View) -> Iterator[Move]:
        seen = self._glance(view)
        # A wild card finishes a meld of two loose cards at most, and one is thrown.
        if seen.missing <= seen.wilds and len(seen.loose) <= 2 * (seen.wilds - seen.missing) + 2:
            yield from Declare.offers(self.game, view)
        yield from self._discards(view.board, seen.loose or seen.in_use, self._company)
