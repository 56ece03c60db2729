"""What a deal asks for, and the ways in which a hand can meet it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec import Struct

from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Kind, Meld, Play, wanted
from rummy_plugins.melding.melds.offers import melds_of
from rummy_plugins.melding.melds.rules import MeldRules

# The melds that a search tries. A hand that needs more can still go down, with commas typed.
_MOST_TRIED = 1500
_ANY_SIZE = 1000


class MeldDue(NamedTuple):
    """One meld of a contract."""

    kind: Kind
    size: int


class Contract(Struct, frozen=True):
    """The sizes of its `sets`, its `runs`, and its cards of one suit, in a deal of `hand_size`.

    If it `is_whole`, the melds may be longer, and the whole hand goes down at once.
    """

    sets: tuple[int, ...]
    runs: tuple[int, ...]
    hand_size: int
    is_whole: bool = False
    suits: tuple[int, ...] = ()

    @property
    def needs(self) -> tuple[MeldDue, ...]:
        """Its melds, sets first."""
        return (
            *(MeldDue("set", size) for size in self.sets),
            *(MeldDue("run", size) for size in self.runs),
            *(MeldDue("suit", size) for size in self.suits),
        )

    @property
    def size(self) -> int:
        """The cards that it takes."""
        return sum(need.size for need in self.needs)

    def __str__(self) -> str:
        if self.is_whole:
            return f"{in_words(self.needs, ' or more')}, using the whole hand"
        return in_words(self.needs)

    def is_met_by(self, melds: Sequence[Meld]) -> bool:
        """Whether melds on the table are of its kinds and sizes."""
        kinds = [_kind_in_a_contract(meld) for meld in melds]
        made = sorted(zip(kinds, [len(meld.cards) for meld in melds], strict=True))
        return len(made) == len(self.needs) and all(
            kind == need.kind and self._fits(size, need)
            for (kind, size), need in zip(made, sorted(self.needs), strict=True)
        )

    def kinds_of(self, rules: MeldRules, plays: Sequence[Play]) -> list[Kind] | None:
        """What each play must be taken for if they are to meet it, or None if they cannot."""
        if len(plays) != len(self.needs):
            return None
        return self._match(rules, plays, list(self.needs))

    def _match(
        self, rules: MeldRules, plays: Sequence[Play], needs: list[MeldDue]
    ) -> list[Kind] | None:
        if not plays:
            return []
        for need in dict.fromkeys(needs):
            begun = Meld(0, kind=need.kind)
            if self._fits(len(plays[0].cards), need) and rules.ways(begun, 0, wanted(plays[0])):
                others = needs.copy()
                others.remove(need)
                if (rest := self._match(rules, plays[1:], others)) is not None:
                    return [need.kind, *rest]
        return None

    def _fits(self, size: int, need: MeldDue) -> bool:
        return size >= need.size if self.is_whole else size == need.size


def _kind_in_a_contract(meld: Meld) -> Kind:
    if meld.rank:
        return "set"
    return "run" if meld.start else "suit"


def in_words(needs: Sequence[MeldDue], more: str = "") -> str:
    """As in `2 sets of 3 and 1 run of 4`. `more` follows each size."""
    return " and ".join(_in_words(need, count, more) for need, count in Counter(needs).items())


def _in_words(need: MeldDue, count: int, more: str) -> str:
    if need.kind == "suit":
        cards = f"{need.size}{more} cards of one suit"
        return cards if count == 1 else f"{count} lots of {cards}"
    plural = "s" if count > 1 else ""
    if need.size == 2 and not more:
        return f"{count} pair{plural}"
    return f"{count} {need.kind}{plural} of {need.size}{more}"


def follow_on(rules: MeldRules, melds: Sequence[Meld]) -> bool:
    """Whether one run starts, in its suit, just where another ends."""
    for one, other in permutations([meld for meld in melds if meld.start], 2):
        gap = other.start - one.start - len(one.cards)
        if rules.aces == "wrap":
            gap %= rules.longest
        if gap == 0 and rules.suit_of(one) == rules.suit_of(other):
            return True
    return False


def ways_down(
    rules: MeldRules, contract: Contract, hand: Cards, leaving: int | None = None
) -> Iterator[tuple[Play, ...]]:
    """Melds of the contract's shape from `hand`, those with few wild cards first.

    With `leaving`, just so many cards stay in the hand.
    """
    search = _Search(rules, contract, leaving)
    seen = set()
    hand = tuple(sorted(hand))
    if all(search.melds(need, need.size, hand) for need in set(contract.needs)):
        for plays in search.ways(contract.needs, hand):
            key = tuple(sorted(tuple(sorted(wanted(play))) for play in plays))
            if key not in seen:
                seen.add(key)
                yield plays


class _Search:
    """Fills a contract's melds one by one, and remembers the hands that led nowhere."""

    def __init__(self, rules: MeldRules, contract: Contract, leaving: int | None) -> None:
        self._rules, self._is_whole, self._leaving = rules, contract.is_whole, leaving
        self._hopeless: set[tuple[int, Cards]] = set()
        self._tried = 0

    def melds(self, need: MeldDue, size: int, hand: Cards) -> list[Play]:
        return melds_of(self._rules, need.kind, size, hand)

    def ways(self, needs: Sequence[MeldDue], hand: Cards) -> Iterator[tuple[Play, ...]]:
        if not needs:
            if self._leaving in (None, len(hand)):
                yield ()
            return
        if (len(needs), hand) in self._hopeless or not self._could_all_go(needs, hand):
            return
        is_hopeless = True
        for size in self._sizes(needs, len(hand)):
            for play in self.melds(needs[0], size, hand):
                self._tried += 1
                if self._tried > _MOST_TRIED:
                    return
                for rest in self.ways(needs[1:], without(hand, play.cards)):
                    is_hopeless = False
                    yield play, *rest
        if is_hopeless:
            self._hopeless.add((len(needs), hand))

    def _sizes(self, needs: Sequence[MeldDue], held: int) -> Sequence[int]:
        """The sizes to try for the first meld that is due, the largest first."""
        if not self._is_whole:
            return [needs[0].size]
        most = held - (self._leaving or 0) - sum(need.size for need in needs[1:])
        later = sum(self._largest(need) for need in needs[1:])
        least = needs[0].size if self._leaving is None else held - self._leaving - later
        return range(min(most, self._largest(needs[0])), max(least, needs[0].size) - 1, -1)

    def _largest(self, need: MeldDue) -> int:
        return self._rules.longest if need.kind == "run" else _ANY_SIZE

    def _could_all_go(self, needs: Sequence[MeldDue], hand: Cards) -> bool:
        """A quick test: a hand needs a set for each rank that its runs cannot use up."""
        if self._leaving is None:
            return True
        sets = sum(need.kind == "set" for need in needs)
        naturals = [card for card in hand if card not in self._rules.wild]
        if self._rules.mixed_runs and all(need.kind != "suit" for need in needs):
            counts = Counter(card.rank for card in naturals).values()
            return sum(count > len(needs) - sets for count in counts) <= sets + self._leaving
        if self._rules.mixed_runs:
            return True
        return any(
            len({card.rank for card in naturals if card.suit not in suits}) <= sets + self._leaving
            for suits in combinations("cdhs", min(4, len(needs) - sets))
        )
