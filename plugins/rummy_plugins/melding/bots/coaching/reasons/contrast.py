"""Two moves side by side, and the facts about them that every kind of table can tell."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Generic, TypeVar

from rummy import Card, Move, Voice, by_rank
from rummy_plugins.melding.bots.judges.judge import Judge, Verdict
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.rulebook.phrases import PLURALS, counted, listed

J = TypeVar("J", bound=Judge)

_MOST_NAMED, _MOST_SHOWN = 4, 8


class Contrast(Generic[J]):
    """Compares two moves, for a reason in words.

    `ours` is the verdict on the `better` move, and `theirs` on the `worse`.

    A fact is a clause in favour of the better move. It is empty if it would not be true.
    """

    def __init__(self, judge: J, voice: Voice, better: Move, worse: Move) -> None:
        self.judge, self.know, self.view, self.voice = judge, judge.know, judge.view, voice
        self.better, self.worse = better, worse
        self.ours, self.theirs = judge.verdict(better), judge.verdict(worse)

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """For each term, what tells its fact."""
        return {
            "going out": self.going_out,
            "cards caught": self.going_out,
            "late points": self.points_held,
        }

    def in_itself(self) -> str:
        """What can be said for the better move without naming another."""
        return ""

    def advantages(self) -> list[tuple[str, float]]:
        """The terms that favour the better move, with their worth. The weightiest is first."""
        ours, theirs, weights = self.ours.terms, self.theirs.terms, self.judge.weights
        gains = {t: weights[t] * (ours.get(t, 0) - theirs.get(t, 0)) for t in ours | theirs}
        favouring = [term for term, gain in gains.items() if gain > 0]
        favouring.sort(key=lambda term: -gains[term])
        return [(term, gains[term]) for term in favouring]

    # Naming.

    def card(self, card: Card) -> str:
        """A card as the listener's voice writes it."""
        return self.voice.card(card)

    def cards(self, cards: Iterable[Card]) -> str:
        """Some cards side by side, as a meld lies. A great many are only counted."""
        cards = by_rank(cards)
        return self.voice.cards(cards) if len(cards) <= _MOST_SHOWN else f"{len(cards)} cards"

    def any_of(self, cards: Iterable[Card]) -> str:
        """Cards as alternatives, as in `6h or 9h`. A long list is cut short."""
        cards = by_rank(set(cards))
        if len(cards) > 2 and len({card.rank for card in cards}) == 1:
            return f"one of the {PLURALS[cards[0].rank]}"
        names = [self.card(card) for card in cards]
        if len(names) > _MOST_NAMED:
            names = [*names[: _MOST_NAMED - 1], counted(len(names) - _MOST_NAMED + 1, "other")]
        return listed(names, "or")

    # What a move does.

    def laid(self, verdict: Verdict) -> Cards:
        """The cards that go on the table in the turn that a verdict supposes."""
        before, after = (
            Counter(chain(*(meld.cards for meld in view.board.melds)))
            for view in (self.view, verdict.then)
        )
        return tuple((after - before).elements())

    def kept(self, verdict: Verdict) -> Cards:
        """The hand at the end of that turn."""
        return without_any(verdict.then.hand, [] if verdict.thrown is None else [verdict.thrown])

    def is_wild(self, card: Card | None) -> bool:
        """Whether a card is wild at this table. None, for no card, is not."""
        return card in self.know.rules.wild

    @property
    def other_discard(self) -> Card | None:
        """The card that only the worse move throws, if the seat has drawn."""
        is_thrown_now = self.view.board.phase == "play" and self.theirs.thrown != self.ours.thrown
        return self.theirs.thrown if is_thrown_now else None

    # Facts.

    def going_out(self) -> str:
        """That only the better move goes out."""
        if "going out" not in self.ours.terms or "going out" in self.theirs.terms:
            return ""
        return "it goes out on this turn"

    def points_held(self) -> str:
        """That the better move leaves fewer points in the hand."""
        ours, theirs = (self.know.points(self.kept(each)) for each in (self.ours, self.theirs))
        if ours >= theirs:
            return ""
        return f"it leaves fewer points in hand if someone goes out ({ours} against {theirs})"

    def wild_card_kept(self) -> str:
        """That the better move keeps a wild card which the worse one spends or throws."""
        spent = without_any(self.kept(self.ours), self.kept(self.theirs))
        wild = next((card for card in spent if self.is_wild(card)), None)
        return "" if wild is None else f"it keeps the wild {self.card(wild)} for a better use"
