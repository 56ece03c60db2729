"""The levels for sides that need canastas of certain kinds, have feet, or may build runs."""

from rummy import Card, Turn
from rummy_plugins.melding.bots import whole_pile
from rummy_plugins.melding.bots.whole_pile import Seat
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.moves import Lay, Take
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD

Easy = whole_pile.Easy


class Normal(whole_pile.Normal):
    """Spends wild cards on the canastas that going out needs, and hurries to the foot."""

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        worths = {lay: self.worth(seat, lay) for lay in lays}
        best = max(lays, key=worths.__getitem__)
        return best if worths[best] > 0 else None

    def worth(self, seat: Seat, lay: Lay) -> float:
        """How gladly it makes a lay. It makes none that is worth nothing."""
        wilds = sum(card in seat.wild for card in lay.cards)
        if seat.goes_out(lay) and not seat.board.has_foot(seat.board.turn):
            return 1000
        if not seat.ours.all_melds:
            return 100 if seat.result(lay).kind == "wild" else 50 - wilds
        if not wilds:
            return self.of_natural_cards(seat, lay)
        if seat.goes_out(lay) and wilds <= 1:
            return 1
        return self.of_wild_cards(seat, lay) if len(lay.plays) == 1 else 0

    def of_natural_cards(self, seat: Seat, lay: Lay) -> float:
        """Runs come first, since a card that fits one may have a set to go to as well."""
        return 20 + len(lay.cards) + (10 if seat.result(lay).start else 0)

    def of_wild_cards(self, seat: Seat, lay: Lay) -> float:
        """For a lay of one meld, which spends some."""
        meld, lacking = seat.result(lay), seat.ours.canastas_lacking
        if meld.kind == "wild":
            is_wanted = "wild" in lacking or ALL_WILD in seat.ours.melds
            return 10 + len(lay.cards) if is_wanted or len(lay.cards) >= 5 else 0
        gap = seat.size - len(meld.cards)
        if "wild" in lacking and (gap or "mixed" not in lacking):
            return 0
        if _is_needed_clean(seat, meld, lay):
            return 0
        if seat.builds_a_canasta(lay):
            return 15 - gap
        is_a_new_meld = len(meld.cards) == len(lay.cards)
        is_in_a_hurry = not lacking or (
            seat.board.has_foot(seat.board.turn) and "wild" not in lacking
        )
        return 2 if is_a_new_meld and is_in_a_hurry else 0


def _is_needed_clean(seat: Seat, meld: Meld, lay: Lay) -> bool:
    """Whether a lay spoils one of the side's best hopes of the natural canastas that it lacks."""
    before = len(meld.cards) - len(lay.cards)
    if sum(card in seat.wild for card in meld.cards) > sum(card in seat.wild for card in lay.cards):
        return False
    lacking = seat.ours.canastas_lacking
    if meld.rank in dict(seat.ours.book.special_canastas):
        return True
    clean = [
        len(each.cards)
        for each in seat.ours.melds.values()
        if seat.wild.isdisjoint(each.cards) and not seat.ours.is_full(each)
    ]
    as_good = sum(size >= before - 1 for size in clean) - 1
    return before > 0 and as_good < lacking.get("natural", 0)


class Hard(Normal):
    """Also weighs the pile, keeps cards for its runs, and throws what the others cannot use."""

    def takes(self, turn: Turn, take: Take) -> bool:
        seat = Seat(turn)
        if not seat.ours.all_melds:
            return True
        cards = seat.board.pile[-seat.ours.book.cards_taken :]
        gain = sum(self._use_of(seat, card) for card in cards)
        return gain > 1 * seat.ours.book.cards_drawn

    def _use_of(self, seat: Seat, card: Card) -> float:
        if seat.ours.is_stop(card.rank):
            return -1
        if card in seat.wild:
            return 3
        return 1 if card.rank in seat.ours.melds or seat.held[card.rank] else 0.3

    def of_natural_cards(self, seat: Seat, lay: Lay) -> float:
        meld, held = seat.result(lay), seat.held[lay.cards[0].rank]
        if meld.start or seat.goes_out(lay) or seat.is_ending_soon:
            return super().of_natural_cards(seat, lay)
        finishes = len(meld.cards) - len(lay.cards) < seat.size <= len(meld.cards)
        kept = [c for c in seat.hand if c in lay.cards and _nearness_to_a_run(seat, c) >= 2]
        if not finishes and any(seat.hand.count(c) <= lay.cards.count(c) for c in kept):
            return 0
        spends_a_pair = held >= 2 > held - len(lay.cards) and seat.ours.frozen
        if (
            spends_a_pair
            and not finishes
            and len(seat.hand) > 6
            and seat.ours.canastas_lacking
            and len(meld.cards) > len(lay.cards)
        ):
            return 0
        return super().of_natural_cards(seat, lay)

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        theirs = seat.theirs
        pile = min(len(seat.board.pile) + 1, theirs.book.cards_taken or 100)

        def cost(card: Card) -> float:
            rank, value = card.rank, seat.game.value(card)
            if card in seat.wild:
                return 500 + value
            if seat.ours.is_stop(rank):
                return -100 - value
            keeping = 30 * min(3, seat.held[rank] - 1) + 30 * (rank in seat.ours.melds)
            keeping += 20 * _nearness_to_a_run(seat, card)
            if theirs.takes_alone(rank) or (theirs.runs_for(card) and not theirs.frozen):
                return keeping + 20 * pile
            return keeping + 8 * pile * seat.danger_of_a_pair(rank) + value / 10

        return min(cards, key=cost)


def _nearness_to_a_run(seat: Seat, card: Card) -> int:
    """More than 0 if a card would be in one of the side's runs once that was full."""
    nearness = 0
    for run in seat.ours.open_runs.values():
        if seat.ours.meld_rules.suit_of(run) in ("", card.suit):
            place = 14 if card.rank == 1 else card.rank
            steps = max(run.start - place, place - (run.start + len(run.cards) - 1))
            if 0 < steps <= seat.size - len(run.cards):
                nearness = max(nearness, len(run.cards) + 1 - steps)
    return nearness
