"""All the options of one table, as one value."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from msgspec.structs import replace

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.melds.contracts import Contract
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.rulebook.canastas import TheCanastas
from rummy_plugins.melding.rulebook.cards import TheCards
from rummy_plugins.melding.rulebook.drawing import TheClaims, TheDraw
from rummy_plugins.melding.rulebook.ending import TheEnding, TheGame, TheScore
from rummy_plugins.melding.rulebook.going_down import TheFirstMelds
from rummy_plugins.melding.rulebook.melds import TheMelds, TheWildCards
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.rulebook.rule import Need, Rule
from rummy_plugins.melding.rulebook.threes import TheThrees


@dataclass(frozen=True)
class Rulebook(
    TheCards,
    TheMelds,
    TheWildCards,
    TheDraw,
    TheClaims,
    TheFirstMelds,
    TheCanastas,
    TheThrees,
    TheEnding,
    TheScore,
    TheGame,
):
    """Each option is a field. One that decides nothing at this table is switched off."""

    seats: int = 2

    @property
    def has_pile(self) -> bool:
        """Whether a turn draws and discards."""
        return self.table != "rearranged"

    @property
    def has_buying(self) -> bool:
        """Whether discards can be bought in any hand."""
        return any(self.buys)

    def most_cards_bought(self, number: int) -> int:
        """The cards that one player can gain by buying, in the hand of this number."""
        # Of two players, one threw the discard and the other is on turn, so nobody is left.
        has_a_buyer = self.seats > 2 or self.buy_in_turn
        return for_hand(self.buys, number) * (1 + self.buy_penalty) if has_a_buyer else 0

    @property
    def rewards_a_rummy(self) -> bool:
        """Whether it pays to go out in one turn, with nothing laid before."""
        return self.rummy_doubles or self.rummy_points > 0

    @property
    def has_opening(self) -> bool:
        """Whether first melds ever need some points."""
        return any(self.opening) or self.opening_by_score is not None

    @property
    def must_go_down(self) -> bool:
        """Whether a player needs melds of their own before they use the table."""
        return self.meld_first or self.has_opening or bool(self.contracts)

    @property
    def has_own_contracts(self) -> bool:
        """Whether each player goes through the contracts at their own pace."""
        return self.next_contract == "once-made"

    @property
    def hands_in_game(self) -> int:
        """The length of a game that has no target, and otherwise 0."""
        if self.has_own_contracts or self.endless:
            return self.hands
        return 0 if self.target else self.hands or len(self.contracts) or self.seats

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together."""
        count = {"none": self.seats, "opposite": self.seats // 2, "alternate": 2}[self.partners]
        return tuple(tuple(range(first, self.seats + 1, count)) for first in range(1, count + 1))

    def opening_due(self, number: int, score: int) -> int:
        """The points that first melds need in the hand of this number, from a player's score."""
        if self.opening_by_score is None:
            return for_hand(self.opening, number)
        least, steps = self.opening_by_score
        reached = [(start, points) for start, points in steps if score >= start]
        _, points = max(reached, default=(0, least))
        return points

    def capped(self, points: int) -> int:
        """What a hand of so many points counts."""
        return min(points, self.most_points or points)

    def all_contracts(self) -> list[Contract]:
        """One for each deal that is listed."""
        found = []
        for number, melds in enumerate(self.contracts, 1):
            sets, runs, suits = (
                tuple(sorted(meld.size for meld in melds if meld.kind == kind))
                for kind in ("set", "run", "suit")
            )
            is_whole = self.last_deal == "whole-hand" and number == len(self.contracts)
            found.append(Contract(sets, runs, for_hand(self.hand_sizes, number), is_whole, suits))
        return found

    def meld_rules(self, number: int = 1) -> MeldRules:
        """Those of the hand of this number, but for a wild rank that has yet to be cut."""
        aces = "low" if self.aces in ("high", "high-low") and 1 not in self.ranks else self.aces
        return MeldRules(
            aces=None if self.runs == "none" else aces,
            wild=wild_cards(for_hand(self.wild, number)),
            different_suits=self.sets == "different-suits",
            least_naturals=self.least_naturals,
            most_wilds=self.most_wilds,
            wilds_outnumber=self.wild_limit != "half",
            skips=tuple(rank for rank in range(1, 14) if rank not in self.ranks),
            naturals_outnumber=self.wild_limit == "under-half",
            sets=self.sets != "none",
            mixed_runs=self.runs == "any-suits",
            shortest_run=self.shortest_run,
            wild_as_itself=self.wild_as_itself,
            wild_melds=self.wild_canasta > 0,
            wild_runs=self.wilds_in_runs,
        )


def wild_cards(rank: int) -> frozenset[Card]:
    """The jokers, and the cards of a rank if it is one."""
    return frozenset({JOKER, *(card for card in PACK if card.rank == rank)})


def field_of(option: str) -> str:
    """The name of an option's field."""
    return option.replace("-", "_")


RULES: dict[str, Rule] = {}
NEEDS: dict[str, Sequence[Need]] = {}
for _subject in Rulebook.__bases__:
    for _field in fields(_subject):
        _name = _field.name.replace("_", "-")
        RULES[_name] = replace(
            _field.metadata["rule"], name=_name, subject=vars(_subject)["subject"]
        )
        NEEDS[_name] = _field.metadata["needs"]
