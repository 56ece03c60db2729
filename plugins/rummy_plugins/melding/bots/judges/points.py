"""The judge of an open table at which melds score, so that going out is not the point."""

from collections.abc import Mapping
from functools import cached_property

from rummy import Card
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.judges.judge import Terms, Verdict
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.bots.reading import neighbours, partners
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.moves import Draw, Pass
from rummy_plugins.melding.state import View

# The cards of one player's that leave for the table in a turn, less those that are drawn.
_CARDS_A_TURN = 0.7
_LONGEST_WAIT = 10
_DISCARDS_AHEAD = 4


class Points(Race):
    """Until the seat has made any opening or contract, it is a race like any other."""

    @cached_property
    def weights(self) -> Mapping[str, float]:
        return weights.POINTS if self._is_down else weights.RACE_TO_SCORE

    @cached_property
    def _is_down(self) -> bool:
        aim = self.aim(self.view)
        return aim.opening <= 1 and not aim.needs

    @cached_property
    def turns_left(self) -> float:
        """About how many more the seat will have, unless it goes out itself."""
        board = self.view.board
        fewest = min([board.sizes[seat - 1] for seat in self.know.opponents], default=1)
        by_the_stock = board.stock_size / len(board.sizes)
        if self.know.book.empty_stock != "ends":
            by_the_stock = _LONGEST_WAIT
        return 0 if board.went_out else min(_LONGEST_WAIT, by_the_stock, 2 + fewest / _CARDS_A_TURN)

    def discards_worth_weighing(self, then: View, cards: list[Card]) -> list[Card]:
        if not self._is_down:
            return super().discards_worth_weighing(then, cards)
        if then == self.view:
            return cards
        # Looking ahead, a few of the least useful will do.
        held = set(then.hand)
        uses = {card: len(held & neighbours(self.know.rules, card)) for card in cards}
        natural = [card for card in cards if card not in self.know.rules.wild] or cards
        return sorted(natural, key=uses.__getitem__)[:_DISCARDS_AHEAD]

    def scored(self, then: View) -> int:
        """What the cards that the seat has laid on the way to a view count."""
        before = sum(self.know.points(meld.cards) for meld in self.view.board.melds)
        return sum(self.know.points(meld.cards) for meld in then.board.melds) - before

    def discarding(self, then: View, card: Card) -> Verdict:
        if not self._is_down:
            terms = super().discarding(then, card).terms
            return self.summed({**terms, "scored": self.scored(then)}, then, card)
        terms = self._keeping(then, without(then.hand, [card]), card)
        if self.skill.reads_others and self.know.opponents:
            use = self.use_to_the_next_player(then, card)
            terms["feeding"] = -use * (self.value(card) + self.know.pack.average_value)
            terms["the pile"] = -self.melds_with_the_pile(then, card)
        return self.summed(terms, then, card)

    def _keeping(self, then: View, hand: Cards, thrown: Card | None) -> Terms:
        """The terms for the cards that stay in the hand."""
        know, time = self.know, self.turns_left / _LONGEST_WAIT
        wilds = sum(card in know.rules.wild for card in hand)
        terms = {
            "scored": self.scored(then),
            "prospects": self.turns_left * self._worth_of_a_draw(then, hand),
            "cards to meld": time * know.pack.average_value * len(hand) ** 0.7,
            "points in hand": -know.points(hand),
            "late points": -((1 - time) ** 2) * know.points(hand),
            "wild cards": time * wilds * know.pack.average_value,
        }
        if thrown is not None and self.game.pile_kind == "spread" and self.skill.counts_cards:
            terms["pairs with the pile"] = self._worth_of_pairs_with(then, hand, thrown)
        return terms

    def outs(self, hand: Cards, others: Cards = ()) -> dict[Card, int]:
        """What each card would meld with two of the hand's, or with one and one of the `others`."""
        held, rules, values = set(hand), self.know.rules, self.know.pack.values
        found: dict[Card, int] = {}
        for card in held - rules.wild:
            for one, other in partners(rules, card):
                if (one in others) if others else (one in held):
                    out = other
                elif (other in others) if others else (other in held):
                    out = one
                else:
                    continue
                found[out] = max(found.get(out, 0), values[card] + values[one] + values[other])
        return found

    def _worth_of_a_draw(self, then: View, hand: Cards) -> float:
        know = self.know
        outs = self.outs(hand)
        return sum([know.live[card] * worth for card, worth in outs.items()]) / know.unseen

    def _worth_of_pairs_with(self, then: View, hand: Cards, thrown: Card) -> float:
        """A card in the pile is as good as held, unless someone else digs first."""
        outs, know = self.outs(hand, (*then.board.pile, thrown)), self.know
        worth = sum([know.live[card] * points for card, points in outs.items()]) / know.unseen
        return worth * min(_LONGEST_WAIT / 2, self.turns_left)

    def melds_with_the_pile(self, then: View, thrown: Card) -> float:
        """What the next player may gain by melding a discard with another card of the pile."""
        if self.game.pile_kind != "spread":
            return 0
        know, pile, gain = self.know, then.board.pile, 0.0
        for pair in partners(know.rules, thrown):
            if buried := [card for card in pair if card in pile]:
                chance = 1.0 if len(buried) == 2 else self.reading.holds[min({*pair} - {*buried})]
                depth = len(pile) - min(map(pile.index, buried))
                points = know.points((thrown, *pair)) + depth * know.pack.average_value / 2
                gain += chance * points
        return gain

    def buying(self) -> Verdict:
        if not self._is_down:
            return super().buying()
        view, top = self.view, self.view.board.pile[-1]
        terms = self.leaving_the_pile(Pass()).terms | self._keeping(view, (*view.hand, top), None)
        terms["scored"] = self.outs(view.hand).get(top, 0)
        terms["more cards"] = -(1 + self.know.book.buy_penalty) * self.know.pack.average_value
        return self.summed(terms, view)

    def going_out(self, then: View, card: Card | None) -> Verdict:
        know, board = self.know, then.board
        cards = [board.sizes[seat - 1] for seat in know.opponents] or [0]
        caught = know.pack.average_value * sum(cards) / len(cards)
        terms = {"scored": self.scored(then), "going out": know.pack.average_value}
        terms["cards caught"] = caught + know.book.going_out_points
        return self.summed(terms, then, card)

    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        if not self._is_down:
            return super().leaving_the_pile(move)
        view = self.view
        terms = self._keeping(view, view.hand, view.board.pile[-1] if view.board.pile else None)
        if self._draws_now:
            terms["a fresh card"] = self.know.pack.average_value
            terms["outs of the draw"] = self._worth_of_a_draw(view, view.hand)
        return self.summed(terms, view)
