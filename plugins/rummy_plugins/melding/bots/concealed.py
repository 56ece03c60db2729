"""The levels for concealed hands. Each judges a hand by how far it is from a declaration."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from msgspec.structs import replace

from rummy import Card, Move, Turn, by_rank
from rummy_plugins.melding.bots.outlook import NO_PURE_DRAW, SINGLE, Outlook, outs_of
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Discard, Draw, Pass, Take
from rummy_plugins.melding.parts.ending import Declare, Drop
from rummy_plugins.melding.parts.tables.concealed import ConcealedTable
from rummy_plugins.melding.parts.winning import Winning
from rummy_plugins.melding.state import View

# A hand that is further off than this cannot be declared, so the referee is not asked.
_NEARLY_THERE = NO_PURE_DRAW + SINGLE
_DRAWS_TRIED = 12


class Level(Strategy):
    """What the three levels share."""

    # How far from a declaration a hand of 13 must be to drop it, and how much a take must gain.
    hopeless = 1100
    worth_taking = 70

    def outlook(self, turn: Turn, hand: Cards) -> Outlook:
        """Of a hand, as this level sees it."""
        book, rules = Winning.of(turn.game).book, _rules(turn)
        return Outlook(book, rules, hand, self.pair_cost(turn), self.burden(turn))

    def pair_cost(self, turn: Turn) -> Callable[[Cards], int]:
        """What two cards cost, given those that would make them a meld."""
        return lambda outs: 130

    def burden(self, turn: Turn) -> Callable[[Card], int]:
        """What more a card costs while it is in no meld."""
        return lambda card: 0

    def throw(self, turn: Turn, costs: dict[Card, int]) -> Card:
        """The discard, given the distance that each would leave."""
        return min(costs, key=lambda card: (costs[card], -turn.game.value(card)))

    def last_turn(self, turn: Turn) -> Move | None:
        """Once someone is out, only points matter. With None, it plays as on any other turn."""
        view: View = turn.view
        cards = [
            card for card in by_rank(set(view.hand)) if turn.game.is_legal(view, Discard(card))
        ]
        hand = ConcealedTable.of(turn.game).hand(view)
        return Discard(min(cards, key=lambda card: hand.best(card).points)) if cards else None

    def choose(self, turn: Turn) -> Move:
        view: View = turn.view
        if own := worthwhile_own_move(turn, self.level, known=(Declare, Drop)):
            return own
        if view.board.claimants:
            return Pass()
        if view.board.went_out and (last := self.last_turn(turn)):
            return last
        if view.board.phase == "draw":
            return self._start(turn)
        return self._finish(turn)

    def _finish(self, turn: Turn) -> Move:
        game, view, wild = turn.game, turn.view, _rules(turn).wild
        cards = [card for card in by_rank(set(view.hand)) if game.is_legal(view, Discard(card))]
        outlook = self.outlook(turn, view.hand)
        natural = [card for card in cards if card not in wild] or cards
        costs = {card: outlook.distance(card) for card in natural}
        if min(costs.values()) <= _NEARLY_THERE:
            declarations = (move for move in game.own_offers(view) if isinstance(move, Declare))
            if declared := next(declarations, None):
                return declared
        return Discard(self.throw(turn, costs))

    def _start(self, turn: Turn) -> Move:
        view: View = turn.view
        move: Move = Draw() if turn.game.is_legal(view, Draw()) else Pass()
        if not view.board.pile:
            return move
        outlook = self.outlook(turn, (*view.hand, top := view.board.pile[-1]))
        distance = outlook.distance(top)
        if turn.game.is_legal(view, Take()):
            after = min(outlook.distance(card) for card in set(view.hand))
            if top in _rules(turn).wild or distance - after >= self.worth_taking:
                move, distance = Take(), after
        is_hopeless = 13 * distance >= self.hopeless * len(view.hand)
        return (_first_drop(turn) if is_hopeless else None) or move


def _rules(turn: Turn) -> MeldRules:
    rules: MeldRules = turn.game.meld_rules_at(turn.view.board)
    return rules


def _first_drop(turn: Turn) -> Move | None:
    """A drop before the seat's first turn, if there is one and it leaves the seat in the game."""
    board, winning = turn.view.board, Winning.of(turn.game)
    scores = list(board.scores)
    scores[turn.seat - 1] += winning.book.first_drop
    if turn.seat in board.started or turn.seat not in winning.still_in(scores):
        return None
    return next((move for move in turn.game.own_offers(turn.view) if isinstance(move, Drop)), None)


class Easy(Level):
    """Keeps its melds, but often throws a card that was halfway to one."""

    hopeless = 1400

    def pair_cost(self, turn: Turn) -> Callable[[Cards], int]:
        return lambda outs: 150

    def throw(self, turn: Turn, costs: dict[Card, int]) -> Card:
        return turn.random.choice(
            [card for card in costs if costs[card] <= min(costs.values()) + 100]
        )


class Normal(Level):
    """Seeks the pure sequence first, keeps pairs, and drops a hopeless hand."""


class Hard(Level):
    """Also counts the live cards, starves the next player, and sheds points as it goes."""

    hopeless = 1020
    worth_taking = 95

    def pair_cost(self, turn: Turn) -> Callable[[Cards], int]:
        gone, packs = _gone(turn.view), turn.game.packs
        return lambda outs: 165 - 13 * min(4, sum(packs - gone[card] for card in outs))

    def burden(self, turn: Turn) -> Callable[[Card], int]:
        # Points weigh more as the end nears. A card at the end of a suit has fewer ways to meld.
        weight = 50 + 15 * len(turn.view.board.pile)
        if not Winning.of(turn.game).book.sequences:
            weight = 200 + 30 * len(turn.view.board.pile)
        return lambda card: weight * turn.game.value(card) // 100 + 4 * (card.rank in (1, 2, 13))

    def last_turn(self, turn: Turn) -> Move | None:
        """It takes the discard if that leaves fewer points than a draw does on average."""
        view: View = turn.view
        if view.board.phase != "draw" or not turn.game.is_legal(view, Take()):
            return super().last_turn(turn)
        live = Counter(turn.game.pack) - _gone(view)
        draws = [turn.random.choice(list(live.elements())) for _ in range(_DRAWS_TRIED) if live]
        after_a_draw = sum(_points_after(turn, card) for card in draws) / _DRAWS_TRIED
        is_better = _points_after(turn, view.board.pile[-1]) <= after_a_draw
        return Take() if is_better or not turn.game.is_legal(view, Draw()) else Draw()

    def throw(self, turn: Turn, costs: dict[Card, int]) -> Card:
        view: View = turn.view
        gone, rules, packs = _gone(view), _rules(turn), int(turn.game.packs)
        theirs = view.board.known[view.board.seats_after(turn.seat)[0] - 1]

        def cost(card: Card) -> int:
            others = set(view.hand) - rules.wild
            outs = {out for other in others for out in outs_of(rules, card, other)}
            feeds = sum(bool(outs_of(rules, card, other)) for other in theirs)
            return costs[card] + 2 * sum(packs - gone[out] for out in outs) + 10 * feeds

        return super().throw(turn, {card: cost(card) for card in costs})


def _points_after(turn: Turn, gained: Card) -> int:
    """The least that the hand counts with one more card, and then a discard."""
    cards = tuple(sorted((*turn.view.hand, gained)))
    hand = ConcealedTable.of(turn.game).hand(replace(turn.view, hand=cards))
    return min(hand.best(card).points for card in set(cards))


def _gone(view: View) -> Counter[Card]:
    """The cards that cannot be in the stock."""
    board = view.board
    others = (cards for seat, cards in enumerate(board.known, 1) if seat != view.seat)
    return Counter(chain(view.hand, board.pile, [board.cut] if board.cut else [], *others))
