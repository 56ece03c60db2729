"""Reasons for sides that build canastas."""

from collections.abc import Callable, Mapping

from rummy import Card
from rummy_plugins.melding.bots.coaching.reasons.contrast import Contrast
from rummy_plugins.melding.bots.judges.judge import Verdict
from rummy_plugins.melding.bots.judges.sides import Sides
from rummy_plugins.melding.hands import without_any
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.moves import Discard, Draw, Take
from rummy_plugins.melding.rulebook.phrases import PLURALS, counted, number_word

_LEAST_DANGER_NAMED, _NEARLY_FULL = 0.05, 2


class SidesContrast(Contrast[Sides]):
    """Compares two moves by their canastas, their wild cards and the pile."""

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """The usual ones, and one for each of the terms that `Sides` weighs."""
        return {
            **super().tellers(),
            "canastas": self.canasta,
            "ready to go out": self.canasta,
            "prospects": self.toward_a_canasta,
            "runs": self.toward_a_run,
            "melded": self.melded,
            "cards laid": self.melded,
            "melds begun": self.for_the_partner,
            "going down": self.going_down,
            "wild cards": self.wild_card_kept,
            "wild canasta": self.wild_card_kept,
            "points to meld": self.wild_card_kept,
            "pairs": self.pair_kept,
            "cards in hand": self.cards_kept,
            "feeding": self.feeding,
            "freezing": lambda: (
                f"it freezes a pile of {self._pile_size + 1} against the other side"
            ),
            "a card that the side needs": lambda: self.wild_card_kept() or self.toward_a_canasta(),
            "the foot": self.toward_the_foot,
            "cards to shed": self.toward_going_out,
            "chances lost": self.going_out,
            "the partner's cards": lambda: "your partner holds many cards, and has yet to lay them",
            "winning": self.end_of_the_game,
            "the pile": self.the_pile,
            "a fresh card": self.drawing,
        }

    def in_itself(self) -> str:
        """Why a discard can be spared, or else the greatest thing that the move does."""
        if isinstance(self.better, Discard) and self.kept(self.ours):
            return self._about_the_discard(self.better.card)
        return self.going_out() or self.canasta() or self.the_pile() or self.going_down()

    def _about_the_discard(self, card: Card) -> str:
        if self.is_wild(card):
            safe = (
                f"nobody can take the pile of {self._pile_size + 1} with {self.card(card)} on top"
            )
            return safe if self.judge.theirs.frozen else ""
        if self.judge.ours.is_stop(card.rank):
            return f"{self.card(card)} stops the next player from taking the pile"
        if self._held(self.ours, card.rank) or card.rank in self.judge.ours.melds:
            return ""
        return f"{self.card(card)} is a single card of a rank that your side has not melded"

    @property
    def _pile_size(self) -> int:
        return len(self.view.board.pile)

    @property
    def _canasta(self) -> str:
        return self.know.book.canasta_name

    def _held(self, verdict: Verdict, rank: int) -> int:
        return sum(card.rank == rank and not self.is_wild(card) for card in self.kept(verdict))

    def _changed(self, verdict: Verdict) -> list[Meld]:
        """The melds that a move begins or adds to, the longest first."""
        melds = [meld for meld in verdict.then.board.melds if meld not in self.view.board.melds]
        return sorted(melds, key=lambda meld: -len(meld.cards))

    def _name_of(self, meld: Meld) -> str:
        if meld.rank:
            return PLURALS[meld.rank]
        return f"run {self.cards(meld.cards)}" if meld.start else "wild cards"

    # Melds.

    def canasta(self) -> str:
        """That the better move finishes a canasta."""
        side, before = self.judge.ours, self.view.board.melds
        for at, meld in enumerate(self.ours.then.board.melds):
            if side.is_full(meld) and not (at < len(before) and side.is_full(before[at])):
                kind = self.know.book.canasta_called(side.kind_of(meld))
                return f"it makes the {self._name_of(meld)} a {kind}"
        return ""

    def toward_a_canasta(self) -> str:
        """That the better move builds toward a canasta, or keeps a meld natural."""
        side, card = self.judge.ours, self.other_discard
        if card is not None and not self.is_wild(card) and card not in self.laid(self.ours):
            if meld := side.melds.get(card.rank):
                have = number_word(len(meld.cards))
                return f"{self.card(card)} belongs with your side's {have} {PLURALS[card.rank]}"
            if (held := self._held(self.ours, card.rank)) > 1:
                return f"{number_word(held)} {PLURALS[card.rank]} are a start on a {self._canasta}"
        for meld in self._changed(self.ours):
            if meld not in self._changed(self.theirs) and not side.is_full(meld):
                due = self.know.book.canasta_size - len(meld.cards)
                if due > _NEARLY_FULL:
                    return self.the_pile()
                return (
                    f"the {self._name_of(meld)} then lack {number_word(due)} for a {self._canasta}"
                )
        return self._keeps_a_meld_natural()

    def _keeps_a_meld_natural(self) -> str:
        for meld in self._changed(self.theirs):
            before = self.judge.ours.melds.get(meld.rank)
            was_natural = before and not any(map(self.is_wild, before.cards))
            if meld.rank and was_natural and any(map(self.is_wild, meld.cards)):
                kind = self.know.book.canasta_called("natural")
                return f"the {self._name_of(meld)} can still become a {kind}"
        return ""

    def toward_a_run(self) -> str:
        """That a card is kept for one of the side's runs, or laid on it."""
        if run := next((meld for meld in self._changed(self.ours) if meld.start), None):
            return f"it builds the {self._name_of(run)}"
        gone = without_any(self.kept(self.ours), self.kept(self.theirs))
        _, wanted = self.judge.prospects.of_runs(self.judge.ours, self.view.hand)
        card = next((card for card in gone if card in wanted), None)
        return "" if card is None else f"your side's run will need {self.card(card)}"

    def melded(self) -> str:
        """That the better move lays cards which the worse one keeps."""
        if not (laid := without_any(self.laid(self.ours), self.laid(self.theirs))):
            return ""
        points = self.judge.ours.points(laid)
        return f"the {points} points of {self.cards(laid)} count for your side, and not against it"

    def for_the_partner(self) -> str:
        """That a new meld gives the partner somewhere to play."""
        begun = [
            meld for meld in self._changed(self.ours) if meld.rank not in self.judge.ours.melds
        ]
        return f"your partner can then add to the {self._name_of(begun[0])}" if begun else ""

    def going_down(self) -> str:
        """That it makes the side's first melds."""
        if self.judge.ours.all_melds or self.laid(self.theirs) or not self.laid(self.ours):
            return ""
        return f"it makes your side's first melds, which need {self.judge.ours.minimum}"

    # The pile.

    def the_pile(self) -> str:
        """How many cards the better move takes from the pile."""
        if not isinstance(self.better, Take):
            return ""
        taken = counted(self._pile_size - len(self.ours.then.board.pile), "card")
        return f"it takes {taken} from the pile"

    def drawing(self) -> str:
        """That the stock is better."""
        if not (isinstance(self.better, Draw) and isinstance(self.worse, Take)):
            return ""
        taken = counted(self._pile_size - len(self.theirs.then.board.pile), "card")
        return f"the pile gives only {taken}, and the stock may give a wild one"

    def pair_kept(self) -> str:
        """That the hand keeps a pair with which to take the pile."""
        if isinstance(self.better, Take):
            return self.the_pile()
        for rank in sorted({card.rank for card in self.kept(self.ours)}):
            is_of_use = not (self.judge.ours.takes_alone(rank) or self.judge.ours.is_stop(rank))
            if is_of_use and self._held(self.ours, rank) >= 2 > self._held(self.theirs, rank):
                return f"it keeps a pair of {PLURALS[rank]} with which to take the pile"
        return ""

    def cards_kept(self) -> str:
        """That the hand keeps a safe discard."""
        card = self.other_discard
        if card is not None and self.judge.ours.is_stop(card.rank):
            return f"{self.card(card)} will be a safe discard when the pile is larger"
        ours, theirs = len(self.kept(self.ours)), len(self.kept(self.theirs))
        if ours <= theirs:
            return ""
        return f"it keeps {counted(ours, 'card')} to fight for the pile with"

    def feeding(self) -> str:
        """That the worse move's discard may give the pile away."""
        card, fight, theirs = self.other_discard, self.judge.pile, self.judge.theirs
        if card is None or self.is_wild(card) or theirs.is_stop(card.rank):
            return ""
        chance, pile = fight.chance_of_a_take(card), counted(fight.cards, "card")
        if theirs.takes_alone(card.rank):
            ranks = PLURALS[card.rank]
            return f"the other side has melded {ranks}, so {self.card(card)} would give it {pile}"
        if chance < _LEAST_DANGER_NAMED:
            return ""
        risk = f"the next player may have a pair of {PLURALS[card.rank]}, to take {pile}"
        safer = self.ours.thrown
        if safer is not None and fight.has_been_let_go(safer.rank):
            return f"{risk}, but has shown no use for {PLURALS[safer.rank]}"
        return risk

    # The end of the hand.

    def toward_the_foot(self) -> str:
        """That it leaves fewer cards before the foot."""
        ours, theirs = len(self.kept(self.ours)), len(self.kept(self.theirs))
        if not ours:
            return "it empties the hand, so the foot is picked up"
        return f"it leaves {counted(ours, 'card')} before the foot" if ours < theirs else ""

    def toward_going_out(self) -> str:
        """That fewer cards have nowhere to go."""
        return "it leaves fewer odd cards in the way of going out"

    def end_of_the_game(self) -> str:
        """That going out now would win the game, or lose it."""
        if self.going_out():
            return "going out now is likely to win the game"
        return "going out now is likely to lose the game"
