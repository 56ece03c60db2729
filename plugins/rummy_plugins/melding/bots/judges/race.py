"""The judge of a race to go out, on an open table or with concealed hands."""

from collections.abc import Mapping
from functools import cached_property
from math import pow
from typing import ClassVar

from msgspec.structs import replace

from rummy import Card, Move
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.distance.aims import Aim, aim_of
from rummy_plugins.melding.bots.distance.outlook import Outlook, Prospect
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.judges.danger import danger
from rummy_plugins.melding.bots.judges.judge import Terms, Verdict
from rummy_plugins.melding.bots.judges.turn_ends import TurnEnds
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.reading import Reading, partners
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.moves import Draw, Pass, Take
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.state import View

# Players who each want what the other throws would pass cards to and fro for ever.
_PATIENCE = 6
# The distance at which a step counts half as much as the last one does.
_FAR = 4
_TURNS_AHEAD = 3
# How fast the worth of a step falls as opponents grow in number.
_CROWDING = 0.3
_NEAR_THE_END = 0.08
# Only a player as careless as this slips as much in a plain game as in any other.
_PLAIN_EASE = 6
_POINTS_PER_WORTH_IN_A_PLAIN_GAME = 2


class Race(TurnEnds):
    """Its terms for distance are in the points of an average card, so that they suit any values."""

    known_moves: ClassVar[tuple[type[Move], ...]] = (*TurnEnds.known_moves, Buy)

    def __init__(self, know: Knowledge) -> None:
        super().__init__(know)
        self.prices = Prices(know)
        self._outlooks: dict[object, Outlook] = {}
        self._aims: dict[object, Aim] = {}

    @cached_property
    def weights(self) -> Mapping[str, float]:
        return weights.CONTRACTS if self.know.book.contracts else weights.OPEN_TABLE

    @property
    def points_per_worth(self) -> float:
        is_plain = self.know.book.table == "open" and self.know.book.scoring != "melds"
        if is_plain and not self.know.book.must_go_down:
            return _POINTS_PER_WORTH_IN_A_PLAIN_GAME
        return super().points_per_worth

    @property
    def slip(self) -> float:
        """Less where there is no opening or contract to keep in mind."""
        book = self.know.book
        is_plain = book.table == "open" and not book.has_opening and not book.contracts
        return super().slip * (self.skill.carelessness / _PLAIN_EASE if is_plain else 1)

    def weigh(self, move: Move) -> Verdict:
        if isinstance(move, Buy):
            return self.buying()
        verdict = super().weigh(move)
        if isinstance(move, Take) and self.view.board.idle >= _PATIENCE and not verdict.steps[1:]:
            stalling = (_PATIENCE - 1 - self.view.board.idle) * self.stake
            return self.summed(
                {**verdict.terms, "stalling": stalling}, verdict.then, verdict.thrown
            )
        return verdict

    def takes_worth_weighing(self, takes: list[Take]) -> list[Take]:
        if len(takes) == 1 and not self._may_want(self.view.board.pile[-1]):
            return []
        return super().takes_worth_weighing(takes)

    def _may_want(self, card: Card) -> bool:
        know, aim = self.know, self.aim(self.view)
        is_low = self.value(card) < know.pack.average_value / 2
        if card in know.rules.wild or (is_low and self.danger > _NEAR_THE_END) or self.danger == 1:
            return True
        held, is_loose = set(self.view.hand), bool(aim.needs) or know.rules.mixed_runs
        for pair in partners(know.rules, card):
            if held.issuperset(pair) or (not held.isdisjoint(pair) and know.skill.counts_cards):
                return True
        has_wilds = not know.rules.wild.isdisjoint(held)
        return is_loose or has_wilds or card in know.layoffs(aim.table)

    def discards_worth_weighing(self, then: View, cards: list[Card]) -> list[Card]:
        if self.skill.carelessness or self.danger == 1:
            return cards
        spare = self.outlook(then).spare_cards() - self.know.rules.wild
        return [card for card in cards if card in spare] or cards

    # The facts.

    @cached_property
    def danger(self) -> float:
        """The chance that the hand ends before the seat's next turn."""
        return danger(self.know, self.prices)

    @cached_property
    def stake(self) -> float:
        """What a step toward going out is measured in. On a last turn it gains nothing."""
        if self.view.board.went_out:
            return 0
        return self.know.pack.average_value / pow(len(self.know.opponents) or 1, _CROWDING)

    @cached_property
    def pace(self) -> float:
        """The same, less for a hand that is far behind."""
        is_drawing = self.view.board.phase != "play"
        outlook = self._with_the_top_card if is_drawing else self.outlook(self.view)
        return self.stake * _FAR / (_FAR + outlook.plans[0].distance)

    @cached_property
    def reading(self) -> Reading:
        """Of the next player."""
        return Reading(self.know, self.know.opponents[0])

    def aim(self, then: View) -> Aim:
        """The seat's, at some point of the turn."""
        if (melds := then.board.melds) not in self._aims:
            self._aims[melds] = aim_of(self.know, then.board, self.know.seat)
        return self._aims[melds]

    def outlook(self, then: View) -> Outlook:
        """Of a hand that has yet to discard."""
        return self._outlook(then, then.hand, len(then.hand) - 1)

    def _outlook(self, then: View, hand: Cards, kept: int) -> Outlook:
        if (key := (hand, then.board.melds, kept)) not in self._outlooks:
            self._outlooks[key] = Outlook(self.know, self.prices, hand, self.aim(then), kept)
        return self._outlooks[key]

    @cached_property
    def _with_the_top_card(self) -> Outlook:
        """It serves for the take and, with that card thrown again, for the hand as it is."""
        view = self.view
        return self._outlook(view, tuple(sorted(view.hand + view.board.pile[-1:])), len(view.hand))

    @cached_property
    def as_it_stands(self) -> Prospect:
        """The prospect of the hand before its draw."""
        pile, outlook = self.view.board.pile, self._with_the_top_card
        if pile and outlook.has_spare(pile[-1]):
            return outlook.after(pile[-1])
        return self._outlook(self.view, self.view.hand, len(self.view.hand)).after(None)

    def prospect_after(self, move: Move) -> Prospect | None:
        """That of the hand at the end of the turn. It is None if the move goes out."""
        verdict = self.verdict(move)
        if isinstance(move, Buy):
            return self._with_the_top_card.after(None)
        if "going out" in verdict.terms:
            return None
        if verdict.thrown is None:
            return self.as_it_stands
        return self.outlook(verdict.then).after(verdict.thrown)

    # The terms.

    def discarding(self, then: View, card: Card) -> Verdict:
        prospect = self.outlook(then).after(card)
        terms = self.holding(then, prospect, card)
        if self.skill.counts_cards:
            terms["promise"] = -self.pace * self._promise(then, card, prospect)
        if self.skill.reads_others and self.know.opponents:
            terms["feeding"] = -self.pace * self.use_to_the_next_player(then, card)
        return self.summed(terms, then, card)

    def value(self, card: Card) -> int:
        """What a card counts in this hand."""
        return self.know.pack.values[card]

    def holding(self, then: View, prospect: Prospect, thrown: Card | None = None) -> Terms:
        """The terms for the cards that stay in the hand."""
        points = self.know.points(then.hand) - (0 if thrown is None else self.value(thrown))
        book, loose = self.know.book, max(0.0, prospect.loose_points)
        soon = 1 - (1 - self.danger) ** _TURNS_AHEAD
        # Melds save no points until the hand is down, and then only if they are laid in time.
        not_down = 1 - 0.5**prospect.to_go_down
        unsaved = max(0.0, book.capped(points) - loose)
        terms = {
            "distance": -self.pace * prospect.distance,
            "outs": self.pace * prospect.progress,
            "loose points": -loose,
            "late points": -soon * loose,
            "not down": -(0.1 + soon) * not_down * unsaved,
        }
        if book.table != "concealed":
            terms["melds in hand"] = -self.danger * (1 - not_down) * unsaved
            terms.update(self._of_the_table(then, prospect, thrown))
        return terms

    def _of_the_table(self, then: View, prospect: Prospect, thrown: Card | None) -> Terms:
        know, terms = self.know, {}
        has_laid = any(know.seat in meld.by for meld in then.board.melds)
        if know.book.has_opening or know.book.contracts:
            terms["going down"] = self.stake * has_laid
        if self.skill.holds_back:
            openings = know.count_live(tuple(know.layoffs(then.board.melds))) / know.unseen
            terms["layoffs given"] = -self.pace * openings
            waiting = know.layoffs(self.aim(then).table).intersection(then.hand) - {thrown}
            terms["layoffs at risk"] = -self.pace * len(waiting) * know.book.packs
            if know.book.rewards_a_rummy and not has_laid:
                terms["rummy"] = self.stake / (1 + prospect.distance)
        return terms

    def _promise(self, then: View, card: Card, prospect: Prospect) -> float:
        """The chance that a spare card would have grown into a meld, against a card's at best."""
        aim, live = self.aim(then), self.know.live
        kinds = {need.kind for need in aim.needs}
        if not (aim.more_melds or kinds) or then.hand.count(card) > 1:
            return 0
        ways = 0
        for one, other in partners(self.know.rules, card):
            if aim.more_melds or ("set" if one.rank == other.rank else "run") in kinds:
                ways += live[one] * live[other]
        return ways * min(3, prospect.plan.missing - 1) * 100 / self.know.unseen**2

    def use_to_the_next_player(self, then: View, card: Card) -> float:
        """The chance that they can play a discard."""
        know, seat = self.know, self.reading.seat
        aim = aim_of(know, then.board, seat)
        if card in know.rules.wild:
            return know.book.take_wild == "always"
        if card in know.layoffs(aim.table):
            return 1 if aim.is_down else 0.4
        if know.board.sizes[seat - 1] < 2 or not (aim.more_melds or aim.needs):
            return 0
        kinds = {need.kind for need in aim.needs}
        sets, runs = aim.more_melds or "set" in kinds, aim.more_melds or "run" in kinds
        return self.reading.chance_to_meld(card, sets, runs)

    def going_out(self, then: View, card: Card | None) -> Verdict:
        terms = {"going out": self.know.pack.average_value}
        if self.know.book.rewards_a_rummy and self.know.seat not in then.board.laid_before:
            terms["rummy"] = self.stake
        return self.summed(terms, then, card)

    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        view, prospect = self.view, self.as_it_stands
        terms = self.holding(view, prospect)
        if self._draws_now:
            chance_of_a_wild = self.know.live_wilds / self.know.unseen
            terms["a fresh card"] = self.pace
            terms["outs of the draw"] = self.pace * (prospect.progress + chance_of_a_wild)
            terms["points of the draw"] = self._points_shed(prospect)
            if self.skill.holds_back and self.know.book.contracts and self.know.opponents:
                # A take is charged for its discard, and with so many cards none is ever safe.
                spare = prospect.plan.spare_cards
                uses = [self.use_to_the_next_player(view, card) for card in spare]
                terms["the discard after a draw"] = -self.pace * min(uses, default=0)
        return self.summed(terms, view)

    def _points_shed(self, prospect: Prospect) -> float:
        """About what a draw and a discard take off the loose points, if the hand ends soon."""
        spare = [self.value(card) for card in prospect.plan.spare_cards] or [0]
        average = self.know.pack.average_value
        return (0.2 + self.danger) * max(0.2 * max(spare), max(spare) - 0.8 * average)

    @property
    def _draws_now(self) -> bool:
        board = self.view.board
        has_a_card = board.stock_size > 0 or self.know.book.empty_stock != "ends"
        return has_a_card and (not board.claimants or board.turn == board.resumes)

    def buying(self) -> Verdict:
        """The verdict on a buy of the top discard."""
        view, know = self.view, self.know
        hand, penalty = tuple(sorted(view.hand + view.board.pile[-1:])), know.book.buy_penalty
        prospect, before = self._with_the_top_card.after(None), self.as_it_stands
        terms = self.leaving_the_pile(Pass()).terms | self.holding(
            replace(view, hand=hand), prospect
        )
        if view.board.turn == view.board.resumes:
            # A draw follows, but the discard could have been had for nothing.
            terms["a fresh card"] = 0
        terms["more cards"] = -(1 + penalty) * self.stake * (1 + 10 * self.danger)
        terms["more choice"] = penalty * self.pace * min(3, before.to_go_down)
        lacking = sum(need.size for need in self.aim(view).needs) - len(view.hand) - 1
        if lacking > 0:
            terms["enough cards"] = self.stake
        return self.summed(terms, view)
