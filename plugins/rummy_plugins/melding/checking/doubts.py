"""What a table's cards can never do, although its options do not contradict each other."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from rummy import JOKER, Card, Doubt
from rummy_plugins.melding.checking.happenings import contract_called
from rummy_plugins.melding.checking.supply import Supply
from rummy_plugins.melding.declaring import overrides
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS, Parts
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.rulebook.phrases import counted

# A subclass's own version of these says nothing until cards have been dealt.
_NEEDING_A_REAL_HAND = frozenset({"deal", "meld_rules_at", "contract"})
# Through these, a subclass could give a player more cards, or another way to meld or to go out.
_RULE_METHODS = frozenset(
    {"after_deal", "decide", "evolve", "events_of", "check", "check_start", "draw", "after"}
)


def doubts(game: Host, book: Rulebook, parts: Parts) -> list[Doubt]:
    """What the cards can never do, in each deal that differs from the ones before it."""
    own = overrides.own_members(type(game))
    if own & _NEEDING_A_REAL_HAND:
        return []
    lists = book.hand_sizes, book.wild, book.opening, parts.going_down.contracts
    last = max(map(len, lists))
    if own & {"usual_opening", "next_opening"} or "opening" in game.rules.hooks:
        # A later deal may depend on how the earlier hands went.
        last = 1
    found: list[Doubt] = []
    for number in range(1, min(last, parts.winning.hands or last) + 1):
        found += _Deal(game, book, parts, number).doubts()
    if _has_rules_in_code(game):
        found = [Doubt(f"unless its own code sees to it, {doubt.message}") for doubt in found]
    return list(dict.fromkeys(found))


def _has_rules_in_code(game: Host) -> bool:
    """Whether a method or a move of its own may do what the options would not allow.

    A variant's hooks either change what is looked at here, or can only refuse more.
    """
    has_own_methods = not _RULE_METHODS.isdisjoint(overrides.own_members(type(game)))
    return has_own_methods or any(kind not in MOVE_OPTIONS for kind in game._own_moves.values())


class _Deal:
    """The hand of one number, as the luckiest player would find it."""

    def __init__(self, game: Host, book: Rulebook, parts: Parts, number: int) -> None:
        self._game, self._book, self._number = game, book, number
        before = replace(game.start().board, hand_number=number - 1)
        self._opening = game.next_opening(before, 1)
        self._size = max(self._opening.sizes)
        board = replace(before, hand_number=number)
        self._rules = game.meld_rules_at(board)
        self._value = parts.cards.value_at(board)
        self._is_cut = parts.cards.is_cut_for(number)
        self._supply = Supply(game.pack, self._rules, self._is_cut)
        contracts = parts.going_down.contracts
        self._contract = for_hand(contracts, number) if contracts else None
        # A player who stays on a contract may find the next deal kinder.
        last_to_differ = max(map(len, (book.hand_sizes, book.wild, book.opening)))
        self._may_come_again = book.has_own_contracts and number < last_to_differ
        self._last_discard = 1 if book.final_discard else 0
        # Whoever has a foot or the rest of the pile to pick up may meld their whole hand.
        self._kept = 0 if book.foot or book.pile == "whole-pile" else self._last_discard

    def doubts(self) -> Iterator[Doubt]:
        yield from self._of_the_stock()
        if self._book.table == "concealed":
            faults = [self._no_declaration()]
        else:
            faults = [self._no_meld(), self._no_contract(), self._no_opening(), self._no_canastas()]
        yield from (Doubt(fault, is_certain=not self._may_come_again) for fault in faults if fault)

    def _of_the_stock(self) -> Iterator[Doubt]:
        book, sizes = self._book, self._opening.sizes
        players = len([size for size in sizes if size])
        stock = len(self._game.pack) - sum(sizes) - players * book.foot - self._opening.upcards
        feet = f" and feet of {book.foot}" if book.foot else ""
        if stock <= (players - 1) * max(book.cards_drawn, 1):
            yield Doubt(
                f"hands of {self._size}{feet} leave a stock of {counted(stock, 'card')}, "
                "which is too small for a turn each",
                is_certain=book.has_pile and book.empty_stock == "ends",
            )

    @property
    def _most_held(self) -> float:
        """The cards from which a player could make their first melds."""
        book = self._book
        if book.cards_drawn > 1 or book.pile == "any-card" or not book.has_pile:
            return inf
        return self._size + 1 + book.most_cards_bought(self._number)

    def _meld_sizes(self) -> list[int]:
        sizes: set[int] = set()
        if self._rules.sets:
            sizes.update(range(SMALLEST_SET, min(self._rules.largest_set, self._size + 3) + 1))
        if self._rules.aces is not None:
            sizes.update(range(self._rules.shortest_run, self._rules.longest + 1))
        return sorted(sizes)

    def _no_meld(self) -> str:
        smallest = min(self._meld_sizes(), default=0)
        if self._contract or smallest + self._kept <= self._most_held:
            return ""
        discard = " and a discard" if self._kept else ""
        return (
            f"nobody can go out: a hand of {self._size} holds {self._most_held} cards at most, "
            f"too few for a meld of {smallest}{discard}"
        )

    def _no_declaration(self) -> str:
        """A wild card that counts nothing may be left out of the melds, so then any size does."""
        if self._is_cut or not all(map(self._value, set(self._game.pack))):
            return ""
        totals = {0}
        for total in range(1, self._size + 1):
            if any(total - size in totals for size in self._meld_sizes()):
                totals.add(total)
        if self._size in totals:
            return ""
        return f"nobody can declare: no melds of these rules add up to {self._size} cards"

    def _no_contract(self) -> str:
        if (contract := self._contract) is None:
            return ""
        reason = self._supply.lack(contract.needs)
        if contract.is_whole and not reason:
            largest = {"set": self._rules.largest_set, "run": self._rules.longest}
            room = sum(largest.get(need.kind, inf) for need in contract.needs)
            laid = self._size + 1 - self._last_discard
            if room < laid:
                reason = f"those melds hold {room} cards at most, and {laid} must go down"
        if not reason:
            return ""
        called = contract_called(self._book, self._number, contract)
        when = f" in deal {self._number}" if self._may_come_again else ""
        return f"nobody can make {called}{when}: {reason}"

    def _no_opening(self) -> str:
        book = self._book
        if not book.has_opening:
            return ""
        count = self._most_held - self._kept
        how = ""
        if self._contract and not self._contract.is_whole:
            count = self._contract.size
            how = f" with {contract_called(book, self._number, self._contract)}"
        worths = sorted(map(self._worth, self._game.pack), reverse=True)
        best = worths[: int(min(count, len(worths)))]
        for when, points in self._openings_due():
            if points > sum(best):
                return (
                    f"nobody can make an opening of {points}{when}{how}: "
                    f"the best {len(best)} cards that a player could lay count {sum(best)}"
                )
        return ""

    def _openings_due(self) -> Iterator[tuple[str, int]]:
        """What first melds need at the start of a game, and at each score short of its end."""
        book = self._book
        if book.opening_by_score is None:
            yield "", for_hand(book.opening, self._number)
            return
        yield "", book.opening_due(self._number, 0)
        for score, points in book.opening_by_score.steps:
            if score > 0 and (score < book.target or not book.target):
                yield f" from a score of {score:,}", points

    def _worth(self, card: Card) -> int:
        """The most that a card could count toward the opening."""
        book = self._book
        is_wild = card in self._rules.wild
        wild_value = book.card_values.wild or 0
        held = max(self._value(card), wild_value) if self._is_cut else self._value(card)
        if book.table == "sides" or book.opening_counts == "held":
            return held
        stands_for_any = is_wild or self._is_cut
        if book.opening_counts == "rank":
            return max(book.ranks) if stands_for_any else card.rank
        if stands_for_any:
            return max(held, *map(self._value, set(self._game.pack) - {JOKER}))
        return held

    def _no_canastas(self) -> str:
        book = self._book
        due = book.canastas_due
        if book.table != "sides" or not due:
            return ""
        reason = self._supply.lack_for_canastas(due, book.canasta_size)
        # Each turn but the last throws a card for the one that it drew.
        partners = max(map(len, self._game.start().board.sides))
        melded = (self._size + book.foot) * partners + 1 - self._last_discard
        is_one_for_one = book.pile == "top" and book.cards_drawn <= 1
        if not reason and is_one_for_one and melded < book.canasta_size * sum(due.values()):
            reason = f"a side never has more than {melded} cards to meld"
        if not reason:
            return ""
        needed = f"{book.canastas_in_words(due)} (of {book.canasta_size} cards)"
        return f"nobody can go out with {needed}: {reason}"
