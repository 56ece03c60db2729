"""The best way to cut a hand into melds, under any rules.

The lowest natural card either joins one of the groups that hold it, or is left loose. What remains
is a smaller hand, which many such choices share, so each is solved once. Wild cards are only a
count until the end, when the cheapest are the ones left over.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec import Struct

from rummy import JOKER, Card
from rummy_plugins.melding.hands import Cards, without, without_any
from rummy_plugins.melding.melds import groups
from rummy_plugins.melding.melds.groups import ONE, PackedGroup, groups_under, packed, unpacked
from rummy_plugins.melding.melds.layouts import Layout, Plan, Step, chained
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules

# The groups that a search may try, if a player is waiting and if they asked for it.
QUICK = 4000
THOROUGH = 1_000_000

_NEVER = 10**9
# Of equal points, fewer cards are left loose: a point costs this many cards.
_POINT = 256
# With more cards than this, a quick search tries only runs that lack a few.
_MANY_CARDS, _FEW_GAPS = 21, 2
_ALL_WILD = PackedGroup(0, 0, 0, 0, False)


class Goal(Struct, frozen=True):
    """What a layout must have: `runs`, of which some are `pure`, and the cards `required`.

    Every meld is one that it `allows`. With `worth`, the best layout is the one whose melds are
    worth most, whatever is left loose.
    """

    runs: int = 0
    pure: int = 0
    required: Cards = ()
    allows: Callable[[Meld], bool] | None = None
    worth: Callable[[Meld], int] | None = None


ANY_LAYOUT = Goal()


class Solver:
    """One hand's layouts. After trying `effort` groups, it settles for the best that it has."""

    def __init__(
        self,
        rules: MeldRules,
        cards: Sequence[Card],
        value: Callable[[Card], int],
        goal: Goal = ANY_LAYOUT,
        effort: int = THOROUGH,
    ) -> None:
        # Under rules in which a joker is not wild, it joins no meld.
        self._tame = tuple(card for card in cards if card == JOKER and card not in rules.wild)
        cards = without(cards, self._tame)
        self.rules, self.cards, self.goal = rules, cards, goal
        self._value = value
        self._effort = effort
        self._tried = 0
        self._wilds = sorted([card for card in cards if card in rules.wild], key=value)
        self._naturals, self._usable = groups.natural_masks(rules)
        self._optional = Counter(without(cards, goal.required))
        self._cost = {card: 0 if goal.worth else _POINT * value(card) + 1 for card in set(cards)}
        may_gain = goal.worth or min(self._cost.values(), default=0) < 0
        self._floor = -_NEVER if may_gain else 0
        self._is_judged = bool(goal.allows or goal.worth)
        # One more wild card in a meld saves no more than it would cost loose, if it may be loose.
        may_be_loose = not self._is_judged and rules.wild.isdisjoint(goal.required)
        dearest = max([0, *(self._cost[card] for card in self._wilds)])
        self._most_saved = dearest if may_be_loose else 2 * _NEVER
        self._skips_runs = len(cards) > _MANY_CARDS and effort < THOROUGH
        gaps = _FEW_GAPS if self._skips_runs else self._gaps_worth_trying()
        self._groups = groups_under(rules, gaps, rules.mixed_runs and self._do_suits_matter())
        self._plans: dict[tuple[int, int, int], Plan] = {}
        self._gains: dict[tuple[PackedGroup, int], int] = {}

    def best(self, without_card: Card | None = None) -> Layout | None:
        """The best layout of all the cards, or of all but one. None if none meets the goal."""
        return self._layout(without_card, self._with_pure_runs)

    def pure_runs_alone(self, without_card: Card | None = None) -> Layout | None:
        """The best layout that has the goal's pure runs, and no other meld."""
        return self._layout(without_card, self._only_pure_runs)

    @cached_property
    def pure_runs(self) -> list[PackedGroup]:
        """Every run in the hand that has no card standing for another."""
        found, cards = [], packed(self.cards) & self._usable
        while cards:
            card = groups.first_of(cards)
            found += [group for group in self._groups.holding(card, cards, 0) if group.is_run]
            cards -= ONE[card] * groups.copies(cards, card)
        return found

    def _gaps_worth_trying(self) -> int:
        """Where a card and two wild ones are a run, one with four gaps does as well in two."""
        rules = self.rules
        is_lenient = rules.least_naturals <= 1 and rules.wilds_allowed(1) == rules.most_wilds
        if is_lenient and rules.shortest_run == 3 and not self._is_judged:
            return 3
        return rules.longest

    def _do_suits_matter(self) -> bool:
        """Whether it could matter which card of a rank goes in a run of any suits."""
        kinds = {(card.rank, self._cost[card], card in self.rules.wild) for card in self.cards}
        is_told_apart = len(kinds) > len({card.rank for card in self.cards})
        has_suited_sets = self.rules.sets and self.rules.different_suits
        return is_told_apart or has_suited_sets or bool(self.goal.required or self.goal.allows)

    # The search.

    def _with_pure_runs(self, cards: int, wilds: int, pure: int) -> Plan:
        if pure:
            return self._after_a_pure_run(cards, wilds, pure, self._with_pure_runs)
        # The best plan of all often has the runs that are due, and is quicker to find.
        plan = self._least(cards, wilds, 0)
        runs = self.goal.runs - self.goal.pure
        if runs <= 0 or runs <= sum(step.group.is_run for step in chained(plan[1])):
            return plan
        return self._least(cards, wilds, runs)

    def _only_pure_runs(self, cards: int, wilds: int, pure: int) -> Plan:
        if not pure:
            return sum(self._cost[card] for card in unpacked(cards)), None
        return self._after_a_pure_run(cards, wilds, pure, self._only_pure_runs)

    def _after_a_pure_run(
        self, cards: int, wilds: int, pure: int, then: Callable[[int, int, int], Plan]
    ) -> Plan:
        best: Plan = _NEVER, None
        for run in self.pure_runs:
            if best[0] > self._floor and groups.holds(cards, run.cards):
                cost, rest = then(cards - run.cards, wilds - run.as_themselves, pure - 1)
                if self._is_judged:
                    cost -= self._gain(run, 0)
                if cost < best[0]:
                    best = cost, Step(run, 0, rest)
        return best

    def _least(self, cards: int, wilds: int, runs: int) -> Plan:
        """The least cost of some packed cards, with so many of their wild ones still free."""
        if known := self._plans.get((cards, wilds, runs)):
            return known
        if self._tried > 2 * self._effort and (runs or self.goal.required):
            return _NEVER, None
        if naturals := cards & self._naturals:
            card = groups.first_of(naturals)
            best = self._melding(card, cards, wilds, runs, (_NEVER, None))
            best = self._leaving(card, cards, wilds, runs, best)
        else:
            best = self._wilds_alone(cards, wilds, runs)
        self._plans[cards, wilds, runs] = best
        return best

    def _melding(self, card: Card, cards: int, wilds: int, runs: int, best: Plan) -> Plan:
        """`best`, or a better plan in which the card is melded."""
        plans = self._plans
        for group in self._groups.holding(card, cards & self._usable, wilds):
            some, least, most, as_themselves, is_run = group
            self._tried += 1
            free = wilds - as_themselves
            runs_due = runs - 1 if runs and is_run else runs
            for count in range(least, (most if most < free else free) + 1):
                gain = self._gain(group, count) if self._is_judged else 0
                if gain == -_NEVER:
                    continue
                smaller = cards - some, free - count, runs_due
                cost, rest = plans.get(smaller) or self._least(*smaller)
                if cost - gain < best[0] and cost < _NEVER:
                    best = cost - gain, Step(group, count, rest)
                if best[0] <= self._floor or (
                    self._tried > self._effort and self._should_stop(best)
                ):
                    return best
                if cost - (free - count) * self._most_saved >= best[0]:
                    break
        return best

    def _leaving(self, card: Card, cards: int, wilds: int, runs: int, best: Plan) -> Plan:
        """`best`, or a better plan in which every copy of the card that remains is left loose."""
        count = groups.copies(cards, card)
        loose = count * self._cost[card]
        if count > self._optional[card] or loose + self._floor >= best[0]:
            return best
        if best[0] < _NEVER and self._tried > self._effort:
            return best
        cost, rest = self._least(cards - count * ONE[card], wilds, runs)
        return (loose + cost, rest) if loose + cost < best[0] and cost < _NEVER else best

    def _should_stop(self, best: Plan) -> bool:
        """Past its effort, any plan will do. Past twice that, it gives up on finding one."""
        return self._tried > (self._effort if best[0] < _NEVER else 2 * self._effort)

    def _wilds_alone(self, cards: int, wilds: int, runs: int) -> Plan:
        best: Plan = _NEVER, None
        if not runs and len(loose := self._left_over(cards, wilds)) == wilds:
            best = sum([self._cost[card] for card in loose]), None
        if wilds < SMALLEST_SET or best[0] <= self._floor:
            return best
        for card in dict.fromkeys(unpacked(cards & self._usable)):
            best = self._melding(card, cards, wilds, runs, best)
        for count in range(SMALLEST_SET, wilds + 1):
            if (gain := self._gain(_ALL_WILD, count)) > -_NEVER:
                cost, rest = self._least(cards, wilds - count, runs)
                if cost - gain < best[0] and cost < _NEVER:
                    best = cost - gain, Step(_ALL_WILD, count, rest)
        return best

    def _left_over(self, cards: int, count: int) -> list[Card]:
        """The cheapest wild cards that may be left loose, of those that are still free."""
        loose: list[Card] = []
        for card in self._wilds:
            spare = min(self._optional[card], groups.copies(cards, card))
            if len(loose) < count and loose.count(card) < spare:
                loose.append(card)
        return loose

    def _gain(self, group: PackedGroup, count: int) -> int:
        """What the goal makes of a meld. For one that it does not allow, less than anything."""
        if (group, count) not in self._gains:
            wilds = without_any(self._wilds[::-1], unpacked(group.cards))[:count]
            ways = self._allowed(groups.readings(self.rules, group, wilds))
            worths = map(self.goal.worth or _nothing, ways)
            self._gains[group, count] = max(worths, default=-_NEVER)
        return self._gains[group, count]

    def _allowed(self, ways: Sequence[Meld]) -> list[Meld]:
        return list(filter(self.goal.allows, ways))

    # From a plan to cards.

    def _layout(
        self, without_card: Card | None, search: Callable[[int, int, int], Plan]
    ) -> Layout | None:
        thrown = () if without_card is None else (without_card,)
        hand, tame = without_any(self.cards, thrown), without_any(self._tame, thrown)
        wilds = [card for card in hand if card in self.rules.wild]
        cost, first = search(packed(hand), len(wilds), self.goal.pure)
        if cost >= _NEVER // 2:
            return None
        steps = list(chained(first))
        rest = packed(hand) - sum(step.group.cards for step in steps)
        free = unpacked(rest & ~self._naturals)
        spare = self._left_over(rest, len(free) - sum(step.wilds for step in steps))
        spent = list(without(free, spare))
        melds = []
        for group, count, _ in steps:
            ways = groups.readings(self.rules, group, tuple(spent[:count]))
            del spent[:count]
            if ways:
                ways = self._allowed(ways) or ways
                melds.append(max(ways[::-1], key=self.goal.worth or _nothing))
            elif self.goal.required:
                # A meld of wild cards alone was judged on others than those that are left for it.
                return None
        loose = without((*hand, *tame), [card for meld in melds for card in meld.cards])
        was_cut_short = self._tried > self._effort or (self._skips_runs and len(wilds) > 2)
        was_cut_short |= len(melds) < len(steps)
        is_exact = not (was_cut_short and loose)
        return Layout(sum(map(self._value, loose)), tuple(melds), loose, is_exact)


def _nothing(meld: Meld) -> int:
    return 0


def best_layout(
    rules: MeldRules, hand: Cards, value: Callable[[Card], int]
) -> tuple[list[Cards], Cards]:
    """The melds that leave the least points loose, and the loose cards."""
    layout = lay_out(rules, hand, value, THOROUGH)
    return [meld.cards for meld in layout.melds], layout.loose


def lay_out(
    rules: MeldRules, hand: Sequence[Card], value: Callable[[Card], int], effort: int = QUICK
) -> Layout:
    """The best layout, with no constraint."""
    layout = Solver(rules, hand, value, effort=effort).best()
    assert layout is not None
    return layout
