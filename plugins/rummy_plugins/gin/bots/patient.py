"""The stronger of the two baselines that other bots are measured against."""

from fractions import Fraction

from rummy import Card, Move, Turn
from rummy_plugins.gin import Discard, Knock, Solver, View, cards_of
from rummy_plugins.gin.bots.base import Yardstick, improves_a_meld, loose_discards, own_turn

# By how many others of a card's rank the opponent is known to hold, and by how many are gone.
_DANGER_OF_A_SET = (0, 4, 20, 20)
_SAFETY_FROM_A_SET = (0, 4, 10, 10)


class Patient(Yardstick):
    """A yardstick, so never tune it. docs/playing/bots.md defines it."""

    name = "patient"
    summary = "Baseline after MARJJ, the contest's reported winner: looks ahead, and waits for gin."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Only a card that makes or lengthens a meld."""
        return improves_a_meld(solver, turn.view.hand, top)

    def takes_last(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Only if it gives gin."""
        hand = turn.view.hand
        return self.takes(turn, solver, top) and not solver.best_discards(hand | 1 << top, hand)[0]

    def finish(self, turn: Turn, solver: Solver) -> Move:
        """Go gin if it can. Otherwise throw the least costly card, and knock only early."""
        view: View = turn.view
        least, card = solver.best_discard(view.hand, view.discardable)
        if not least:
            return Knock(card)
        card = turn.random.choice(self._least_costly(view, solver))
        can_knock = solver.deadwood(view.hand ^ 1 << card) <= view.board.knock_limit
        return Knock(card) if can_knock and own_turn(view) <= 3 else Discard(card)

    def _least_costly(self, view: View, solver: Solver) -> list[Card]:
        candidates = cards_of(view.discardable)
        whole = solver.deadwood(view.hand)
        loose = loose_discards(solver, view)
        if solver.deadwood(view.hand ^ 1 << loose[0]) + solver.values[loose[0]] == whole:
            highest = max(solver.values[card] for card in loose)
            candidates = [card for card in loose if solver.values[card] >= highest - 5]
        if len(candidates) == 1:
            return candidates
        unseen, known = view.unseen, view.board.known & ~view.hand
        weight = 18 * Fraction(9, 10) ** (own_turn(view) - 1)
        costs = {}
        for card in candidates:
            kept = view.hand ^ 1 << card
            hoped = _lowest_after_a_draw(solver, kept, unseen)
            now = solver.deadwood(kept) + _danger(card, known, unseen)
            costs[card] = now + weight * Fraction(sum(hoped), len(hoped))
        least = min(costs.values())
        return [card for card, cost in costs.items() if cost == least]


def _lowest_after_a_draw(solver: Solver, kept: int, unseen: int) -> list[int]:
    """The seven lowest deadwoods that one unseen card could bring."""
    outs = solver.outs(kept) & unseen
    results = [solver.best_discards(kept | 1 << card)[0] for card in cards_of(outs)]
    # A card that melds with nothing is either thrown again or replaces the best discard.
    unchanged, lighter = solver.deadwood(kept), solver.best_discards(kept)[0]
    results += [min(unchanged, lighter + solver.values[card]) for card in cards_of(unseen ^ outs)]
    return sorted(results)[:7]


def _danger(card: Card, known: int, unseen: int) -> int:
    """Points for the melds that the opponent may make with `card`, less those ruled out."""
    rank, steps = card.rank - 1, (-2, -1, 1, 2)
    in_suit = [step for step in steps if 0 <= rank + step < 13]
    held = {step for step in in_suit if known >> card + step & 1}
    gone = set(steps) - {step for step in in_suit if (known | unseen) >> card + step & 1}
    runs = ({-2, -1}, {-1, 1}, {1, 2})
    nearness = {-2: 3, -1: 5, 1: 5, 2: 3}
    danger = 20 if any(run <= held for run in runs) else sum(nearness[step] for step in held)
    danger -= 10 if all(run & gone for run in runs) else sum(nearness[step] for step in gone)
    others = sum(1 << other for other in range(rank, 52, 13) if other != card)
    danger += _DANGER_OF_A_SET[(others & known).bit_count()]
    return danger - _SAFETY_FROM_A_SET[(others & ~(known | unseen)).bit_count()]
