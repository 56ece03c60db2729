"""The facts that every game's log shares. Games add events of their own."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Literal, Self

import msgspec
from msgspec import UNSET, UnsetType

from rummy.cards import HIDDEN, Card
from rummy.model.game_file import GameFile
from rummy.model.header_parts import Component, Fork, Player
from rummy.model.options import Value

LOG_FORMAT = 1
# It follows the game's version in the log of a table that `Game.is_amended`.
AMENDED = "+amended"


class Event(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, gc=False):
    """A fact, hidden from every seat until `seen_by` says otherwise.

    Give each subclass a `tag`: it is stored in logs and must never change.
    """

    def seen_by(self, seat: int | None) -> "Event | None":
        """This event as `seat` sees it, or None if it sees nothing. Seat None is an onlooker."""
        return None


class PublicEvent(Event, frozen=True):
    """A fact that everyone sees whole."""

    def seen_by(self, seat: int | None) -> Event:
        """The event itself, whoever looks."""
        return self


class Started(PublicEvent, frozen=True, tag="started"):
    """The first event of a log."""

    format: int
    time: str | None
    game: Component
    variants: tuple[Component, ...]
    rules: dict[str, Value]
    players: tuple[Player, ...]
    commitment: str | None
    seeded: bool = False
    supplied_hands: int = 0
    origin: str | None = None
    fork: Fork | UnsetType = UNSET
    file: GameFile | UnsetType = UNSET

    @property
    def is_practice(self) -> bool:
        """Whether the game branched off from another, and so is unrated."""
        return self.fork is not UNSET

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(player.name for player in self.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot plays."""
        return tuple(seat for seat, player in enumerate(self.players, 1) if not player.bot)

    @property
    def title(self) -> str:
        """The game's name and any variants that the table added, as in `gin (oklahoma)`."""
        files = self.file.chain if self.file else []
        built_in = {name for file in files for name in file.variants}
        variants = ", ".join(each.name for each in self.variants if each.name not in built_in)
        return f"{self.game.name} ({variants})" if variants else self.game.name


class PhraseAdded(PublicEvent, frozen=True, tag="phrase"):
    """A player's words, which are mixed into every deal so that the host cannot pick them."""

    text: str


class Hinted(PublicEvent, frozen=True, tag="hint"):
    """The seat on turn was told a bot's move. The move is left out, as it may name a card."""

    seat: int
    bot: str


class Resigned(PublicEvent, frozen=True, tag="resigned"):
    """A seat gave the game up. `GameEnded` follows, and a hand in play is not scored."""

    seat: int


Leave = Literal["claim", "call-off", "stand-in", "return", "retire"]


class Absence(PublicEvent, frozen=True, tag="seat-absence"):
    """What the seat `by` did about these `seats` being away.

    Once their time is up, it may `claim` the game or `call-off` it, and `GameEnded` follows; or
    seat a `bot` as a `stand-in` until they `return`. To `retire` is to resign while the others
    play on, with a `bot` in the seat for good.
    """

    what: Leave
    by: int
    seats: tuple[int, ...]
    bot: Component | None = None

    @property
    def ends_the_game(self) -> bool:
        """Whether `GameEnded` follows."""
        return self.what in ("claim", "call-off")


class Unseen(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the writer of a history did not see of a deal. Stand-ins lie at those `places`.

    `places` count along the deck from 0, and `shown` has any cards that each seat showed at last.
    """

    seats: tuple[int, ...]
    places: tuple[int, ...]
    shown: tuple[tuple[Card, ...], ...] = ()

    @property
    def shown_by_seat(self) -> dict[int, tuple[Card, ...]]:
        """For each seat with unseen cards, those that it showed at last."""
        shown = dict(enumerate(self.shown, 1))
        return {seat: shown.get(seat, ()) for seat in self.seats}


class Dealt(Event, frozen=True, tag="dealt", omit_defaults=True):
    """A deal. The hands in seat order, the upcards, the stock and any feet make up the deck.

    A foot is a second hand that lies face down, hidden even from its owner.
    """

    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    upcards: tuple[Card, ...]
    stock: tuple[Card, ...]
    unseen: Unseen | None = None
    feet: tuple[tuple[Card, ...], ...] = ()

    @classmethod
    def from_deck(
        cls,
        deck: Sequence[Card],
        dealer: int,
        sizes: Sequence[int],
        upcards: int = 1,
        feet: Sequence[int] = (),
    ) -> Self:
        """Deal `sizes[0]` cards to seat 1, `sizes[1]` to seat 2 and so on, then turn up cards.

        Any `feet` have their sizes in seat order too, and come from the bottom of the deck.
        """
        stock = len(deck) - sum(sizes) - upcards - sum(feet)
        cuts = [0, *accumulate([*sizes, upcards, stock, *feet])]
        heaps = tuple([tuple(deck[start:end]) for start, end in pairwise(cuts)])
        seats = len(sizes)
        return cls(dealer, heaps[:seats], heaps[seats], heaps[seats + 1], None, heaps[seats + 2 :])

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card, in the order that `from_deck` would deal them again."""
        return (*chain(*self.hands), *self.upcards, *self.stock, *chain(*self.feet))

    @property
    def places_of_feet(self) -> list[range]:
        """Where each seat's foot lies in the deck, counting from 0."""
        first = len(self.deck) - sum(map(len, self.feet))
        cuts = accumulate(map(len, self.feet), initial=first)
        return [range(start, end) for start, end in pairwise(cuts)]

    @property
    def unseen_seats(self) -> tuple[int, ...]:
        """The seats of which a history's writer did not see every card."""
        return self.unseen.seats if self.unseen else ()

    @property
    def is_blank(self) -> bool:
        """Whether the hand is only a score."""
        return self.unseen is not None and len(self.unseen.places) == len(self.deck)

    def as_known(self) -> "Dealt":
        """The deal as its writer knew it, with `HIDDEN` for each stand-in."""
        if self.unseen is None:
            return self
        deck = [HIDDEN if at in self.unseen.places else card for at, card in enumerate(self.deck)]
        sizes, feet = list(map(len, self.hands)), list(map(len, self.feet))
        return Dealt.from_deck(deck, self.dealer, sizes, len(self.upcards), feet)

    def seen_by(self, seat: int | None) -> Event:
        """The deal with `HIDDEN` for every card but the upcards and the seat's own hand."""
        if self.unseen:
            return self.as_known().seen_by(seat)
        hands = [
            hand if holder == seat else (HIDDEN,) * len(hand)
            for holder, hand in enumerate(self.hands, 1)
        ]
        feet = tuple([(HIDDEN,) * len(foot) for foot in self.feet]) if self.feet else ()
        stock = (HIDDEN,) * len(self.stock)
        return Dealt(self.dealer, tuple(hands), self.upcards, stock, None, feet)


class Shuffled(Event, frozen=True, tag="stock-shuffled"):
    """The cards that `Game.to_shuffle` named, in their new order, the top one first."""

    cards: tuple[Card, ...]

    def seen_by(self, seat: int | None) -> Event:
        """The same number of cards, all `HIDDEN`, whoever looks."""
        return Shuffled((HIDDEN,) * len(self.cards))


class Stated(PublicEvent, frozen=True, tag="stated"):
    """A hand's result as a history gives it, where unseen cards keep it from being worked out.

    `outcome` may be empty. `moves` are the hand's last, which would show such cards. `down` has
    the seats that made their contract, in a game where that counts beyond the hand. `out` is the
    seat that is said to have won the hand, or 0. Releases up to 0.2 had none, and guessed it.
    `later` has any moves from where stand-ins could not follow the hand. They are not checked.
    """

    outcome: str
    points: tuple[int, ...]
    moves: tuple[str, ...] = ()
    down: tuple[int, ...] | UnsetType = UNSET
    out: int | UnsetType = UNSET
    later: tuple[str, ...] | UnsetType = UNSET


class Rejoined(PublicEvent, frozen=True, tag="rejoined"):
    """Before a deal, these `seats` came back into the game. `points` are added to each total."""

    seats: tuple[int, ...]
    points: tuple[int, ...]


class Struck(PublicEvent, frozen=True, tag="struck"):
    """On a score sheet, this `hand` and those after it are struck out. Any that follow stand."""

    hand: int


class HandEnded(PublicEvent, frozen=True, tag="hand-ended"):
    """A hand's result. `outcome` says how it ended, as in `knock` or `dead`.

    `points` has an entry for each seat; `winners` is empty if nobody won the hand.
    """

    outcome: str
    points: tuple[int, ...]
    winners: tuple[int, ...]


class GameEnded(PublicEvent, frozen=True, tag="game-ended"):
    """The final score.

    `totals` has an entry for each seat; `winners` is one seat, or all of a partnership.
    """

    totals: tuple[int, ...]
    winners: tuple[int, ...]


class Revealed(PublicEvent, frozen=True, tag="revealed"):
    """The game's secret, in hexadecimal, with which anyone can check its deals."""

    secret: str


# These concern the match around a game; the game's own code never folds or narrates them.
MATCH_EVENTS = (Started, PhraseAdded, Hinted, Resigned, Absence, Stated, Struck, Revealed)
CORE_EVENTS = (*MATCH_EVENTS, Rejoined, Dealt, Shuffled, HandEnded, GameEnded)


def _encode_card(value: object) -> str:
    if isinstance(value, Card):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be written as JSON")


to_json = msgspec.json.Encoder(enc_hook=_encode_card).encode
