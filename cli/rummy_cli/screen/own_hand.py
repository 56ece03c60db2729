"""A player's own cards as they handle them: the order, the cursor, and the cards picked."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from rummy import Card, Group, Zone, by_rank
from rummy_cli.screen.cards import Marks

ORDERS = ("melds", "suit", "rank")


class ArrangedHand:
    """A hand in its player's arrangement.

    `judge` gives the hand in some groups, with what each of them is.
    """

    def __init__(self, judge: Callable[[list[list[Card]]], Zone]) -> None:
        self._judge = judge
        self.order = ORDERS[0]
        self.zone: Zone | None = None
        self.cards: tuple[Card, ...] = ()
        self.cursor = 0
        self.picked: list[int] = []
        self._given: Zone | None = None
        self._deal: object = None
        # The groups that each seat has made by hand in this deal.
        self._by_hand: dict[int | None, list[list[Card]]] = {}
        self._is_sorted: dict[int | None, bool] = {}

    def hold(self, zone: Zone | None, deal: object) -> None:
        """Take the hand as the game now has it. A new `deal` forgets the player's groups.

        A changed hand puts the cursor on its last card, which is the likeliest discard.
        """
        if deal != self._deal:
            self._deal = deal
            self._by_hand = {}
            self._is_sorted = {}
        if zone != self._given:
            self._given = zone
            self._arrange()
            self.cursor = len(self.cards) - 1

    @property
    def own_groups(self) -> list[list[Card]]:
        """The groups that the player has made by hand, or none while the hand is sorted."""
        if not self._given or self._is_sorted.get(self._given.seat):
            return []
        return self._by_hand.get(self._given.seat, [])

    def sort_anew(self) -> None:
        """Go on to the next order. Any groups made by hand come round again after the last."""
        seat = self._given.seat if self._given else None
        if self.own_groups:
            self._is_sorted[seat] = True
            self.order = ORDERS[0]
        else:
            self._is_sorted[seat] = self.order != ORDERS[-1]
            self.order = ORDERS[(ORDERS.index(self.order) + 1) % len(ORDERS)]
        pointed = self.pointed
        self._arrange()
        self.point_at(pointed)

    def shift(self, by: int) -> None:
        """Move the card at the cursor one place. The gap between two groups counts as one."""
        if self.cards:
            row, at = self._row()
            row.insert(at + by, row.pop(at))
            self._regroup(row)
            self.cursor = sum(card is not None for card in row[: at + by])

    def split(self) -> None:
        """Open a gap before the card at the cursor, or close the one that is there."""
        if self.cards:
            row, at = self._row()
            if row[at - 1] is None:
                del row[at - 1]
            else:
                row.insert(at, None)
            self._regroup(row)

    def _row(self) -> tuple[list[Card | None], int]:
        """The cards with None around each group, and the cursor's place among them."""
        groups = self.zone.groups if self.zone else ()
        row = [None, *(card for group in groups for card in (*group.cards, None))]
        return row, [at for at, card in enumerate(row) if card is not None][self.cursor]

    def _regroup(self, row: list[Card | None]) -> None:
        runs = groupby(row, lambda card: card is None)
        groups = [[card for card in run if card is not None] for is_gap, run in runs if not is_gap]
        seat = self.zone.seat if self.zone else None
        self._by_hand[seat] = groups
        self._is_sorted[seat] = False
        self._arrange()

    def _arrange(self) -> None:
        zone = self._given
        if zone and self.own_groups:
            self._by_hand[zone.seat] = _as_held(self.own_groups, zone.cards)
            zone = self._judge(self.own_groups)
        elif zone and self.order == "rank":
            zone = replace(zone, groups=(Group(by_rank(zone.cards)),))
        elif zone and self.order == "suit":
            suits = groupby(sorted(zone.cards), lambda card: card.suit)
            zone = replace(zone, groups=tuple(Group(tuple(cards)) for _, cards in suits))
        self.zone = zone
        self.cards = zone.cards if zone else ()
        self.picked = []

    @property
    def pointed(self) -> tuple[Card, ...]:
        """The card at the cursor, or none in an empty hand."""
        return (self.cards[self.cursor],) if self.cards else ()

    @property
    def chosen(self) -> tuple[Card, ...]:
        """The cards picked, or else the one at the cursor."""
        return tuple(self.cards[place] for place in self.picked) or self.pointed

    def point_at(self, cards: tuple[Card, ...]) -> None:
        """Put the cursor on a card, if just one is given and the hand holds it."""
        if len(cards) == 1 and cards[0] in self.cards:
            self.cursor = self.cards.index(cards[0])

    def step(self, by: int) -> None:
        """Move the cursor, round the ends of the hand."""
        self.cursor = (self.cursor + by) % max(1, len(self.cards))

    def seek(self, rank: int) -> None:
        """Move the cursor to the next card of a rank, if there is one."""
        onward = [*range(self.cursor + 1, len(self.cards)), *range(self.cursor)]
        self.cursor = next((at for at in onward if self.cards[at].rank == rank), self.cursor)

    def toggle(self) -> None:
        """Pick the card at the cursor, or put it back."""
        if self.cursor in self.picked:
            self.picked.remove(self.cursor)
        elif self.cards:
            self.picked.append(self.cursor)

    @property
    def fault(self) -> str:
        """Why the group at the cursor is no meld, if its player made it and it is none."""
        groups = self.zone.groups if self.zone and self.own_groups else ()
        by_card = [group for group in groups for _ in group.cards]
        note = by_card[self.cursor].note if by_card else ""
        return f"No meld: {note}." if note else ""

    def marks(self, place: int, active: bool) -> Marks:
        """How to mark the card at a place. The cursor shows only while it is `active`."""
        fresh = (self.zone.gained or (self.zone.fresh,)) if self.zone else ()
        card = self.cards[place]
        # Of several copies of a card, the last are taken to be the new ones.
        is_fresh = self.cards[place:].count(card) <= fresh.count(card)
        return Marks(active and place == self.cursor, place in self.picked, is_fresh)


def _as_held(groups: list[list[Card]], held: tuple[Card, ...]) -> list[list[Card]]:
    """The groups less any cards that have gone, and with any new ones in a last group."""
    new = list(held)
    kept = []
    for group in groups:
        kept.append([new.pop(new.index(card)) for card in group if card in new])
    return [group for group in (*kept, new) if group]
