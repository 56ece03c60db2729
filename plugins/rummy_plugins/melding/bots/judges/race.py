"""The judge of a race to go out, on an open table or with concealed hands."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from rummy import Card, Move
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.distance.aims import aim_of
from rummy_plugins.melding.bots.distance.outlook import Prospect
from rummy_plugins.melding.bots.judges.judge import Terms, Verdict
from rummy_plugins.melding.bots.judges.race_facts import RaceFacts
from rummy_plugins.melding.bots.reading import partners
from rummy_plugins.melding.moves import Draw, Pass, Take
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.state import View

# Players who each want what the other throws would pass cards to and fro for ever.
_PATIENCE = 6
_TURNS_AHEAD = 3
_NEAR_THE_END = 0.08
# Only a player as careless as this slips as much in a plain game as in any other.
_PLAIN_EASE = 6
_POINTS_PER_WORTH_IN_A_PLAIN_GAME = 2


class Race(RaceFacts):
    """Plays to go out first, by the hand's distance from doing so.

    Its terms for distance are in the points of an average card, so that they suit any values.
    """

    known_moves: ClassVar[tuple[type[Move], ...]] = (*RaceFacts.known_moves, Buy)

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """Each step counts for more where there is a contract."""
        return weights.CONTRACTS if self.know.book.contracts else weights.OPEN_TABLE

    @property
    def points_per_worth(self) -> float:
        """More at a plain open table, where nothing has to be melded first."""
        is_plain = self.know.book.table == "open" and self.know.book.scoring != "melds"
        if is_plain and not self.know.book.must_go_down:
            return _POINTS_PER_WORTH_IN_A_PLAIN_GAME
        return super().points_per_worth

    @property
    def slip(self) -> float:
        """What carelessness may cost. It is less with no opening or contract to keep in mind."""
        book = self.know.book
        is_plain = book.table == "open" and not book.has_opening and not book.contracts
        return super().slip * (self.skill.carelessness / _PLAIN_EASE if is_plain else 1)

    def weigh(self, move: Move) -> Verdict:
        """Also weighs a buy, and marks down a take that only keeps cards going to and fro."""
        if isinstance(move, Buy):
            return self.buying()
        verdict = super().weigh(move)
        lays_nothing = len(verdict.steps) <= 1
        if isinstance(move, Take) and self.view.board.idle >= _PATIENCE and lays_nothing:
            stalling = (_PATIENCE - 1 - self.view.board.idle) * self.stake
            return self.summed(
                {**verdict.terms, "stalling": stalling}, verdict.then, verdict.thrown
            )
        return verdict

    def takes_worth_weighing(self, takes: list[Take]) -> list[Take]:
        """None, if the only card on offer has plainly nothing to do with the hand."""
        if len(takes) == 1 and not self._may_want(self.view.board.pile[-1]):
            return []
        return super().takes_worth_weighing(takes)

    def _may_want(self, card: Card) -> bool:
        know, aim = self.know, self.aim(self.view)
        is_low = self.value(card) < know.pack.average_value / 2
        if card in know.rules.wild or (is_low and self.danger > _NEAR_THE_END) or self.danger == 1:
            return True
        held = set(self.view.hand)
        for pair in partners(know.rules, card):
            if held.issuperset(pair) or (not held.isdisjoint(pair) and know.skill.counts_cards):
                return True
        has_wilds = not know.rules.wild.isdisjoint(held)
        has_other_uses = bool(aim.needs) or know.rules.mixed_runs
        return has_other_uses or has_wilds or card in know.layoffs(aim.table)

    def discards_worth_weighing(self, then: View, cards: list[Card]) -> list[Card]:
        """The natural cards that a good plan can spare.

        A careless player weighs them all, and so does anyone on a last turn.
        """
        if self.skill.carelessness or self.danger == 1:
            return cards
        spare = self.outlook(then).spare_cards() - self.know.rules.wild
        return [card for card in cards if card in spare] or cards

    def discarding(self, then: View, card: Card) -> Verdict:
        """Weigh the hand that is left, what the card might have become, and whom it may help."""
        prospect = self.outlook(then).after(card)
        terms = self.holding(then, prospect, card)
        if self.skill.counts_cards:
            terms["promise"] = -self.pace * self._promise(then, card, prospect)
        if self.skill.reads_others and self.know.opponents:
            terms["feeding"] = -self.pace * self.use_to_the_next_player(then, card)
        return self.summed(terms, then, card)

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
            terms["going down"] = self.stake if has_laid else 0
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
        """The chance that the next player can use a discard."""
        know, seat = self.know, self.next_player.seat
        aim = aim_of(know, then.board, seat)
        if card in know.rules.wild:
            return 1 if know.book.take_wild == "always" else 0
        if card in know.layoffs(aim.table):
            return 1 if aim.is_down else 0.4
        if know.board.sizes[seat - 1] < 2 or not (aim.more_melds or aim.needs):
            return 0
        kinds = {need.kind for need in aim.needs}
        sets, runs = aim.more_melds or "set" in kinds, aim.more_melds or "run" in kinds
        return self.next_player.chance_to_meld(card, sets, runs)

    def going_out(self, then: View, card: Card | None) -> Verdict:
        """Weigh the win, and any reward for going out in one turn."""
        terms = {"going out": self.know.pack.average_value}
        if self.know.book.rewards_a_rummy and self.know.seat not in then.board.laid_before:
            terms["rummy"] = self.stake
        return self.summed(terms, then, card)

    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        """Weigh the hand as it stands and, if a draw follows, what that may bring."""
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
        bought = replace(view, hand=tuple(sorted(view.hand + view.board.pile[-1:])))
        penalty = know.book.buy_penalty
        prospect, before = self._with_the_top_card.after(None), self.as_it_stands
        terms = self.leaving_the_pile(Pass()).terms | self.holding(bought, prospect)
        if view.board.turn == view.board.resumes:
            # A draw follows, but the discard could have been had for nothing.
            terms["a fresh card"] = 0
        terms["more cards"] = -(1 + penalty) * self.stake * (1 + 10 * self.danger)
        terms["more choice"] = penalty * self.pace * min(3, before.to_go_down)
        lacking = sum(need.size for need in self.aim(view).needs) - len(view.hand) - 1
        if lacking > 0:
            terms["enough cards"] = self.stake
        return self.summed(terms, view)
