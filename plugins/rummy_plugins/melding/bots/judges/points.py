"""The judge of an open table at which melds score, so that going out is not the point."""

from collections.abc import Mapping
from functools import cached_property

from rummy import Card
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.distance.glance import glance
from rummy_plugins.melding.bots.judges.digging import (
    card_to_dig_for,
    depth_of_a_layoff,
    gain_from_a_discard,
)
from rummy_plugins.melding.bots.judges.judge import Terms, Verdict
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.bots.reading import neighbours, partners
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.moves import Draw, Pass
from rummy_plugins.melding.parts.claims import CallRummy
from rummy_plugins.melding.state import View

# The cards of one player's that leave for the table in a turn, less those that are drawn.
_CARDS_A_TURN = 0.7
_LONGEST_WAIT = 10
_DISCARDS_AHEAD = 4
_POINTS_PER_WORTH = 0.3
# A hand of so many cards is worth that number to this power.
_FEWER_WITH_EACH = 0.7


class Points(Race):
    """Plays for the points of its melds.

    Until the seat has made any opening or contract, it is a race like any other.
    """

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """Those of a race until the seat is down, and then those for scoring."""
        return weights.POINTS if self._is_down else weights.RACE_TO_SCORE

    @property
    def points_per_worth(self) -> float:
        """Less once the seat is down, since the weights for scoring are larger."""
        return _POINTS_PER_WORTH if self._is_down else super().points_per_worth

    @cached_property
    def _is_down(self) -> bool:
        aim = self.aim(self.view)
        return aim.opening <= 1 and not aim.needs

    @cached_property
    def turns_left(self) -> float:
        """About how many more turns the seat will have, unless it goes out itself."""
        board = self.view.board
        fewest = min([board.sizes[seat - 1] for seat in self.know.opponents], default=1)
        by_the_stock = board.stock_size / len(board.sizes)
        if self.know.book.empty_stock != "ends":
            by_the_stock = _LONGEST_WAIT
        return 0 if board.went_out else min(_LONGEST_WAIT, by_the_stock, 2 + fewest / _CARDS_A_TURN)

    def discards_worth_weighing(self, then: View, cards: list[Card]) -> list[Card]:
        """Once down: every discard now, and only a few when it looks ahead."""
        if not self._is_down:
            return super().discards_worth_weighing(then, cards)
        if then == self.view:
            return cards
        # Looking ahead, a few that go with the fewest others will do.
        in_play = {*then.hand, *then.board.pile}
        uses = {card: len(in_play & neighbours(self.know.rules, card)) for card in cards}
        natural = [card for card in cards if card not in self.know.rules.wild] or cards
        return sorted(natural, key=uses.__getitem__)[:_DISCARDS_AHEAD]

    def scored(self, then: View) -> int:
        """What the cards that the seat has laid on the way to a view count."""
        before = sum(self.know.points(meld.cards) for meld in self.view.board.melds)
        return sum(self.know.points(meld.cards) for meld in then.board.melds) - before

    def discarding(self, then: View, card: Card) -> Verdict:
        """Weigh the points laid, the cards kept, and what the next player may gain."""
        if not self._is_down:
            terms = super().discarding(then, card).terms
            return self.summed({**terms, "scored": self.scored(then)}, then, card)
        terms = self._keeping(then, without(then.hand, [card]), card)
        if self.skill.reads_others and self.know.opponents:
            use = self.use_to_the_next_player(then, card)
            terms["feeding"] = -use * (self.value(card) + self.know.pack.average_value)
            if self.game.pile_kind == "spread":
                terms["the pile"] = -gain_from_a_discard(self.know, self.next_player, then, card)
        return self.summed(terms, then, card)

    def _keeping(self, then: View, hand: Cards, thrown: Card | None) -> Terms:
        """The terms for the cards that stay in the hand, and for the pile that is left."""
        know, time = self.know, self.turns_left / _LONGEST_WAIT
        loose = self._unmelded(then, hand) if self.skill.holds_back else hand
        in_melds = know.points(hand) - know.points(loose)
        a_card = time * know.pack.average_value
        terms = {
            "scored": self.scored(then),
            "melds kept": in_melds,
            "melds in hand": -self.danger * in_melds,
            "prospects": self.turns_left * self._worth_of_a_draw(loose),
            "cards to meld": a_card * len(loose) ** _FEWER_WITH_EACH,
            "cards in hand": a_card * len(hand) ** _FEWER_WITH_EACH,
            "points in hand": -know.points(loose),
            "late points": -self.danger * know.points(loose),
            "wild cards": a_card * sum(card in know.rules.wild for card in hand),
        }
        if self.game.pile_kind == "spread" and self.skill.reads_others:
            terms["layoffs in the pile"] = -know.pack.average_value * depth_of_a_layoff(know, then)
            pile = then.board.pile if thrown is None else (*then.board.pile, thrown)
            safety = (1 - self.danger) * min(1, self.turns_left / 2)
            can_dig = card_to_dig_for(know, hand, pile) is not None
            terms["a claim"] = safety * a_card if can_dig else 0
        return terms

    def _unmelded(self, then: View, hand: Cards) -> Cards:
        """The cards that could not be laid without a wild card, and the wild cards."""
        know = self.know
        layoffs = know.layoffs(self.aim(then).table)
        loose = glance(know.rules, (), know.book.more_melds, hand).loose
        wilds = [card for card in hand if card in know.rules.wild]
        return (*[card for card in loose if card not in layoffs], *wilds)

    def outs(self, hand: Cards) -> dict[Card, int]:
        """Each card that would meld with two of the hand's, and the most that it would score."""
        held, values = set(hand), self.know.pack.values
        found: dict[Card, int] = {}
        for card in held - self.know.rules.wild:
            for one, other in partners(self.know.rules, card):
                if one in held or other in held:
                    out = other if one in held else one
                    found[out] = max(found.get(out, 0), values[card] + values[one] + values[other])
        return found

    def _worth_of_a_draw(self, hand: Cards) -> float:
        know, outs = self.know, self.outs(hand)
        return sum([know.live[card] * worth for card, worth in outs.items()]) / know.unseen

    def buying(self) -> Verdict:
        """Once down, a buy is worth the meld that it makes, less the cards that come with it."""
        if not self._is_down:
            return super().buying()
        view, top = self.view, self.view.board.pile[-1]
        terms = self.leaving_the_pile(Pass()).terms | self._keeping(view, (*view.hand, top), None)
        terms["scored"] = self.outs(view.hand).get(top, 0)
        terms["more cards"] = -(1 + self.know.book.buy_penalty) * self.know.pack.average_value
        return self.summed(terms, view)

    def going_out(self, then: View, card: Card | None) -> Verdict:
        """Weigh the points laid, and those that the opponents are caught with."""
        know, board = self.know, then.board
        cards = [board.sizes[seat - 1] for seat in know.opponents] or [0]
        caught = know.pack.average_value * sum(cards) / len(cards)
        terms = {"scored": self.scored(then), "going out": know.pack.average_value}
        terms["cards caught"] = caught + know.book.going_out_points
        return self.summed(terms, then, card)

    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        """Once down, weigh the hand as it is and what a draw may meld."""
        if not self._is_down:
            return super().leaving_the_pile(move)
        view = self.view
        terms = self._keeping(view, view.hand, None)
        if any(isinstance(offer, CallRummy) for offer in self.offered):
            # Whoever lets a call of rummy go leaves the card's points to another.
            terms["feeding"] = -self.value(view.board.pile[-1]) - self.know.pack.average_value
        if self._draws_now:
            terms["a fresh card"] = self.know.pack.average_value
            terms["outs of the draw"] = self._worth_of_a_draw(view.hand)
        return self.summed(terms, view)
