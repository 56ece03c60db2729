"""What a reason is made of. A card is live if the seat has not seen it."""

from typing import NamedTuple

from rummy import Card, Voice, by_rank
from rummy_plugins.gin import cards_of
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import IN_STOCK, KNOCKS, SURE, numbers_in
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.fast.settings import STOCK_FLOOR

_MOST_NAMED = 6
# A fact of this weight is always told.
DECISIVE = 100


class Fact(NamedTuple):
    """A sentence that is true of the position, and speaks for the better move.

    `weight` is roughly the points that hang on it. A fact that `leads` is told whatever its weight.
    """

    weight: float
    words: str
    leads: bool = False
    is_about_feeding: bool = False


class Price(NamedTuple):
    """What the better move gives up, in words that can follow "The price is".

    The `answer`, if there is one, says why that is less than it looks, and can follow "but".
    """

    weight: float
    words: str
    answer: str = ""


class Wait(NamedTuple):
    """Each of the `outs` would meld one card of the hand, with some of its `mates`.

    Those two are masks. `cleared` has the deadwood that each out would take off.
    """

    outs: int
    mates: int
    cleared: list[int]


class Teller:
    """Puts one position's cards into words."""

    def __init__(self, judgement: Judgement, voice: Voice) -> None:
        self.judgement, self.voice = judgement, voice
        self.view, self.solver = judgement.view, judgement.solver
        self.observation = judgement.observation

    def card(self, number: int) -> str:
        """One card's name."""
        return self.voice.card(Card(number))

    def named(self, cards: int) -> str:
        """The names of a mask's cards, lowest first."""
        return self.voice.cards(by_rank(cards_of(cards)))

    def melds(self, melds: list[int]) -> str:
        """Each meld's cards, in their order."""
        return " and ".join(map(self.voice.cards, self.solver.cards_in(melds)))

    def live(self, cards: int) -> str:
        """As in "2 live cards (6c 9c)"."""
        cards &= self.view.unseen
        count = cards.bit_count()
        if count == 0:
            return "no live card"
        words = "one live card" if count == 1 else f"{count} live cards"
        return f"{words} ({self.named(cards)})" if count <= _MOST_NAMED else words

    def outs(self, option: Option) -> int:
        """The live cards that would meld, and so leave less deadwood even before a discard."""
        live = numbers_in(option.meld_outs & self.view.unseen)
        deadwood = self.solver.deadwood
        return sum(1 << out for out in live if deadwood(option.kept | 1 << out) <= option.deadwood)

    def wait_of(self, card: int, option: Option) -> Wait:
        """The live cards that would meld one `card` of an option's hand."""
        outs = mates = 0
        cleared = []
        for out in numbers_in(self.solver.outs(option.kept) & self.view.unseen):
            layout = self.solver.layout(option.kept | 1 << out)
            meld = next((meld for meld in layout.melds if meld >> out & meld >> card & 1), 0)
            if meld and layout.deadwood < option.deadwood:
                outs |= 1 << out
                mates |= meld & ~(1 << out | 1 << card)
                cleared.append(option.deadwood - layout.deadwood)
        return Wait(outs, mates, cleared)

    def deadwood_by_draw(self, option: Option) -> dict[int, int]:
        """For each live card, the deadwood after drawing it and making the best discard."""
        hands = {card: option.kept | 1 << card for card in numbers_in(self.view.unseen)}
        return {card: self.solver.best_discards(hand, hand)[0] for card, hand in hands.items()}

    def draws_left(self, option: Option) -> int:
        """How many more cards the seat can expect to draw before the stock runs out."""
        return (self.observation.stock - STOCK_FLOOR + option.leaves) // 2

    def chance_to_draw(self, cards: int) -> int:
        """In per cent, allowing for the cards that the opponent seems to hold."""
        in_stock = self.judgement.belief[IN_STOCK]
        return percent(sum(in_stock[card] for card in numbers_in(cards)) // self.observation.stock)

    def threat(self) -> int:
        """The per cent of the opponent's draws that would let them knock, to the nearest five."""
        in_stock, knocks = self.judgement.belief[IN_STOCK], self.judgement.belief[KNOCKS]
        weighed = sum(weight * chance for weight, chance in zip(in_stock, knocks, strict=True))
        return 5 * round(20 * weighed / (SURE * max(1, sum(in_stock))))


def percent(chance: int) -> int:
    """From a chance out of `SURE`."""
    return round(100 * chance / SURE)
