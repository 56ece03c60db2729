"""The levels for concealed hands. Each judges a hand by how far it is from a declaration."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations

from rummy import Card, Move, Turn, by_rank
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy, partners
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.groups import (
    ONE,
    Group,
    copies,
    first_of,
    groups_under,
    holds,
    mask_of,
    packed,
)
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import Solver
from rummy_plugins.melding.moves import Discard, Draw, Pass, Take
from rummy_plugins.melding.parts.ending import Declare, Drop
from rummy_plugins.melding.parts.winning import Winning
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import View

# The costs of a hand's parts, in hundredths of a card that is still to come.
SINGLE = 100
NO_PURE_DRAW = 330
PURE_DRAW = 230
NO_SECOND_SEQUENCE = 60
# The gaps that a run worth counting on may have.
_FEW_GAPS = 2
# A hand that is further off than this cannot be declared, so the referee is not asked.
_NEARLY_THERE = NO_PURE_DRAW + SINGLE


@lru_cache(maxsize=1 << 14)
def outs_of(rules: MeldRules, one: Card, other: Card) -> Cards:
    """The cards that make a natural meld of three with two."""
    pairs = (pair for pair in partners(rules, one) if other in pair)
    return tuple(card for pair in pairs for card in without(pair, [other]))


def _by_lowest_card(rules: MeldRules, cards: int, wilds: int) -> dict[Card, list[Group]]:
    groups, found = groups_under(rules, _FEW_GAPS), {}
    while cards:
        card = first_of(cards)
        found[card] = list(groups.holding(card, cards, wilds))
        cards -= ONE[card] * copies(cards, card)
    return found


class Outlook:
    """`pair_cost` is given the cards that would complete a pair, and `burden` a loose card."""

    def __init__(
        self,
        book: Rulebook,
        rules: MeldRules,
        hand: Cards,
        pair_cost: Callable[[Cards], int],
        burden: Callable[[Card], int],
    ) -> None:
        naturals = [card for card in hand if card not in rules.wild]
        self._wild = rules.wild
        self._cards, self._wilds = packed(naturals), len(hand) - len(naturals)
        self._pure, self._runs = book.pure_sequences, max(0, book.sequences - book.pure_sequences)
        self._pure_runs = [
            (run.cards & mask_of(naturals), run.as_themselves)
            for run in Solver(rules, hand, burden).pure_runs
        ]
        self._single = {card: SINGLE + burden(card) for card in naturals}
        # By their lower card: the packed cards, their cost, and whether they start a run.
        self._pairs: dict[Card, list[tuple[int, int, bool]]] = {card: [] for card in naturals}
        for one, other in combinations(sorted(self._single, key=ONE.__getitem__), 2):
            if outs := outs_of(rules, one, other):
                cost = pair_cost(outs) + (burden(one) + burden(other)) // 2
                self._pairs[one].append((ONE[one] + ONE[other], cost, one.rank != other.rank))
        self._groups = _by_lowest_card(rules, self._cards, self._wilds)
        self._rest = cache(self._search)

    def distance(self, thrown: Card | None = None) -> int:
        """Of all the cards, or of all but one."""
        if thrown in self._wild:
            return self._least(self._cards, self._wilds - 1, self._pure)
        cards = self._cards if thrown is None else self._cards - ONE[thrown]
        return self._least(cards, self._wilds, self._pure)

    def _least(self, cards: int, wilds: int, pure: int) -> int:
        if not pure:
            return self._rest(cards, wilds, self._runs)
        return min(self._with_each_pure_run(cards, wilds, pure - 1))

    def _with_each_pure_run(self, cards: int, wilds: int, later: int) -> Iterator[int]:
        """One that is held, or else two cards toward one, or else none."""
        held = [(run, own) for run, own in self._pure_runs if holds(cards, run) and own <= wilds]
        for run, own in held:
            yield self._least(cards - run, wilds - own, later)
        yield NO_PURE_DRAW + self._least(cards, wilds, later)
        for pair, cost, starts_a_run in () if held else chain(*self._pairs.values()):
            if starts_a_run and holds(cards, pair):
                yield PURE_DRAW + 2 * (cost - SINGLE) + self._least(cards - pair, wilds, later)

    def _search(self, cards: int, wilds: int, runs: int) -> int:
        if not cards:
            return NO_SECOND_SEQUENCE * runs
        first, rest = first_of(cards), self._rest
        best = self._single[first] + rest(cards - ONE[first], wilds, runs)
        for pair, cost, _ in self._pairs[first]:
            if cost < best and holds(cards, pair):
                cost += rest(cards - pair, wilds, runs)
                best = cost if cost < best else best
        for some, least, _, _, is_run in self._groups[first]:
            if least <= wilds and holds(cards, some):
                cost = rest(cards - some, wilds - least, runs - 1 if runs and is_run else runs)
                best = cost if cost < best else best
        return best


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

    def choose(self, turn: Turn) -> Move:
        view: View = turn.view
        if own := worthwhile_own_move(turn, self.level, known=(Declare, Drop)):
            return own
        if view.board.claimants:
            return Pass()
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
        return lambda card: weight * turn.game.value(card) // 100 + 4 * (card.rank in (1, 2, 13))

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


def _gone(view: View) -> Counter[Card]:
    """The cards that cannot be in the stock."""
    board = view.board
    others = (cards for seat, cards in enumerate(board.known, 1) if seat != view.seat)
    return Counter(chain(view.hand, board.pile, [board.cut] if board.cut else [], *others))
