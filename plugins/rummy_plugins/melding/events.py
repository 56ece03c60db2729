"""The events of games with melds on the table, as docs/checking/log-format.md lists them."""

from rummy import HIDDEN, Card, Event, PublicEvent
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld


class Drew(Event, frozen=True, tag="drew"):
    """`seat` drew `card`, which must be the top card of the stock.

    `replacing` is true if the draw replaces a card that was set aside, such as a red three.
    """

    seat: int
    card: Card
    replacing: bool = False

    def seen_by(self, seat: int | None) -> Event:
        """Only the seat that drew is told the card."""
        return self if seat == self.seat else Drew(self.seat, HIDDEN, self.replacing)


class Took(PublicEvent, frozen=True, tag="took"):
    """The top `cards` of the pile, deepest first. If `must_lay`, the deepest has to be played."""

    seat: int
    cards: Cards
    must_lay: bool = False


class Laid(PublicEvent, frozen=True, tag="laid"):
    """`seat` played `cards` to start a meld or to add to one.

    `number` is that meld's number on the table, and `meld` is the meld with the cards added.
    `game.check(view, Lay(plays))` gives these events.
    """

    seat: int
    cards: Cards
    number: int
    meld: Meld


class Retrieved(PublicEvent, frozen=True, tag="retrieved"):
    """`card` came into the hand from the meld of this `number`, which is now `meld`.

    `given` went from the hand in its place, or is None. If `must_lay`, `card` has to be played.
    """

    seat: int
    card: Card
    number: int
    meld: Meld
    given: Card | None = None
    must_lay: bool = True


class Rearranged(PublicEvent, frozen=True, tag="rearranged"):
    """`cards` came from the hand, and `melds` took the place of those of the numbers `using`."""

    seat: int
    cards: Cards
    using: tuple[int, ...]
    melds: tuple[Meld, ...]


class Drafted(Event, frozen=True, tag="drafted"):
    """The hand and the table after a step of a draft. It is never logged, and nobody is told."""

    hand: Cards
    melds: tuple[Meld, ...]


class Cut(PublicEvent, frozen=True, tag="cut"):
    """The first card turned up is shown, and left out of play."""

    card: Card


class ShowedWrongly(PublicEvent, frozen=True, tag="wrong-show"):
    """A seat declared with these `cards`, which are no winning hand. Everyone has seen them."""

    seat: int
    cards: Cards


class TookFoot(Event, frozen=True, tag="took-foot"):
    """A seat whose hand was gone picked up its foot."""

    seat: int
    cards: Cards

    def seen_by(self, seat: int | None) -> Event:
        """The other seats are told only how many cards it had."""
        return self if seat == self.seat else TookFoot(self.seat, (HIDDEN,) * len(self.cards))


class ShowedFoot(PublicEvent, frozen=True, tag="showed-foot"):
    """A foot that was never picked up joined its hand, to be counted."""

    seat: int
    cards: Cards


class WentOut(PublicEvent, frozen=True, tag="went-out"):
    """A seat went out, showing any `cards` that it declared. The others have one more turn."""

    seat: int
    cards: Cards


class Advanced(PublicEvent, frozen=True, tag="advanced"):
    """These seats made their contracts in this hand, and move on to their next."""

    seats: tuple[int, ...]


class Discarded(PublicEvent, frozen=True, tag="discarded"):
    """It ends the turn."""

    seat: int
    card: Card


class Passed(PublicEvent, frozen=True, tag="passed"):
    """A seat declined to take from the pile. Outside an offer, this changes nothing."""

    seat: int


class Made(PublicEvent, frozen=True, tag="made"):
    """A move of the game's own, with the cards that it named."""

    seat: int
    verb: str
    cards: Cards


class Offered(PublicEvent, frozen=True, tag="offered"):
    """These seats may claim the top discard, in this order, before play goes on."""

    seats: tuple[int, ...]


class TurnBegan(PublicEvent, frozen=True, tag="turn-began"):
    """`seat` is now to draw. Use it where no discard passes the turn on, as after a claim."""

    seat: int


class Left(PublicEvent, frozen=True, tag="left"):
    """The seat has no more turns in this hand."""

    seat: int


class SetAside(PublicEvent, frozen=True, tag="set-aside"):
    """A bonus card went face up on the table. If `replaced`, a draw for it is due."""

    seat: int
    card: Card
    replaced: bool


class TurnedOver(PublicEvent, frozen=True, tag="turned-over"):
    """The pile became the stock."""


class Showed(PublicEvent, frozen=True, tag="showed"):
    """What a seat held when play stopped."""

    seat: int
    cards: Cards


class Counted(PublicEvent, frozen=True, tag="counted"):
    """What `seats` scored together in a hand, as in `Counted((1,), (("cards left", 25),))`."""

    seats: tuple[int, ...]
    items: tuple[tuple[str, int], ...]

    @property
    def points(self) -> int:
        """The sum of the items."""
        return sum(points for _, points in self.items)


class Stopped(PublicEvent, frozen=True, tag="stopped"):
    """Play is over. `seat` won the hand, or else nobody did."""

    outcome: str
    seat: int | None


class Entered(PublicEvent, frozen=True, tag="entered"):
    """A history states these `points`, so the cards in hand are not shown or counted."""

    points: tuple[int, ...]


class Tallied(PublicEvent, frozen=True, tag="tallied"):
    """Each seat's score after a hand."""

    scores: tuple[int, ...]


EVENTS = (
    Drew,
    Took,
    Laid,
    Retrieved,
    Rearranged,
    Cut,
    ShowedWrongly,
    TookFoot,
    ShowedFoot,
    WentOut,
    Advanced,
    Discarded,
    Passed,
    Made,
    Offered,
    TurnBegan,
    Left,
    SetAside,
    TurnedOver,
    Stopped,
    Showed,
    Counted,
    Entered,
    Tallied,
)
