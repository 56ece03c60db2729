"""A seat's table in terms that fit any game. Front ends draw this and know nothing else."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self

from msgspec import Struct

from rummy.cards import BY_NAME, Card


class Group(Struct, frozen=True):
    """Cards that lie together, such as a meld. Face-down cards are `HIDDEN`.

    `form` is the move that adds cards to the group, with `{}` standing for them. `by` has the seat
    that played each card, where that decides who scores it. A meld on the table has the `name`
    that a typed move calls it by, and may have an `owner`. `move_form` carries its card `{}` to
    `{to}`, which is another meld's name, `new` or `hand`.

    `standing` says if the cards are a `meld`, a `finished` one such as a canasta, or `broken`, and
    `note` says more, such as why. `stands_for` has each card's rank if it stands for another, as
    in `("", "", "10")`. `new` has the places of the cards laid since the viewer's last move.
    """

    cards: tuple[Card, ...]
    label: str = ""
    form: str = ""
    by: tuple[int, ...] = ()
    name: str = ""
    owner: int | None = None
    move_form: str = ""
    standing: Literal["", "meld", "finished", "broken"] = ""
    note: str = ""
    stands_for: tuple[str, ...] = ()
    new: tuple[int, ...] = ()

    @property
    def title(self) -> str:
        """Its name, label and note, as in `K. Kings, 4 cards`."""
        words = ", ".join(filter(None, [self.label, self.note]))
        return ". ".join(filter(None, [self.name, words]))


class Zone(Struct, frozen=True):
    """A place for cards. A `pile` holds them all but shows only the last; a `spread` shows all.

    `fresh` is a card that has just arrived. If several have, `gained` has them all.
    """

    kind: Literal["hand", "stock", "pile", "spread", "melds"]
    label: str
    groups: tuple[Group, ...]
    seat: int | None = None
    note: str = ""
    fresh: Card | None = None
    gained: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of all its groups, in order."""
        return tuple(card for group in self.groups for card in group.cards)


class Action(Struct, frozen=True):
    """A move on offer, in the game's notation. `key` is a letter that plays it.

    `cards` are those that the move uses, and `zone` is the kind of zone in which pointing at
    them (or at the zone itself, if there are none) plays it. A `final` move ends the hand, so a
    screen asks before making it. `place` counts from 0 to the card of a spread, or the meld, that
    the move is for. For picked cards the engine fills in `layout`, the melds that they would be in
    or the hand as it would be shown, and `at`, the zone and the place in it that they would go to.

    A move with a `cost`, in sentences, is asked about too. A `minor` one, such as an undo, has a
    plainer button.
    """

    move: str
    label: str
    key: str = ""
    zone: str = ""
    cards: tuple[Card, ...] = ()
    final: bool = False
    place: int | None = None
    layout: tuple[Group, ...] = ()
    at: tuple[int, int] | None = None
    cost: str = ""
    minor: bool = False

    @property
    def needs_a_look(self) -> bool:
        """Whether a screen shows it, with its cost, before making it."""
        return self.final or bool(self.cost)


class ScoreRow(Struct, frozen=True):
    """One line of a score, with `points` for each seat."""

    label: str
    points: tuple[int, ...]


class ScoreColumn(Struct, frozen=True):
    """One column of a score sheet. Its `rows` add up to its `totals`, seat by seat."""

    title: str
    rows: tuple[ScoreRow, ...]
    totals: tuple[int, ...]

    @classmethod
    def adding_up(cls, title: str, rows: Sequence[ScoreRow], seats: int) -> Self:
        """A column whose totals are the sums of these rows."""
        totals = tuple(sum(row.points[index] for row in rows) for index in range(seats))
        return cls(title, tuple(rows), totals)


class Table(Struct, frozen=True):
    """All that one seat sees and can do, as `Game.describe` gives it.

    `prompt`, `actions` and `forms` are empty unless it is the seat's turn. `forms` are moves that a
    player completes by picking cards, for which `{}` stands. `wild` has this hand's wild cards, and
    `aside` any cards that lie face up and out of play. Once the hand is over, `outcome` may say
    why. It `is_draft` while it shows steps that only this seat can see.
    """

    zones: tuple[Zone, ...]
    scores: tuple[ScoreRow, ...]
    facts: tuple[str, ...] = ()
    prompt: str = ""
    actions: tuple[Action, ...] = ()
    forms: tuple[Action, ...] = ()
    wild: tuple[Card, ...] = ()
    aside: tuple[Group, ...] = ()
    outcome: str = ""
    is_draft: bool = False

    def hand_of(self, seat: int | None) -> Zone | None:
        """The zone of a seat's hand, or None for an onlooker or a seat that has none."""
        hands = (zone for zone in self.zones if zone.kind == "hand")
        return next((zone for zone in hands if seat and zone.seat == seat), None)


class Voice:
    """How the front end that is listening names players and cards."""

    def __init__(
        self, names: Sequence[str], card: Callable[[Card], str] = str, between: str = " "
    ) -> None:
        self._names = [
            f"{name} (p{seat})" if names.count(name) > 1 else name
            for seat, name in enumerate(names, 1)
        ]
        self.card = card
        self._between = between

    def name(self, seat: int) -> str:
        """The player in a seat. A name that two players share is followed by the seat."""
        return self._names[seat - 1]

    def cards(self, cards: Iterable[Card]) -> str:
        """Some cards in a row, or `none`."""
        return self._between.join(map(self.card, cards)) or "none"

    def melds(self, melds: Iterable[Iterable[Card]]) -> str:
        """Groups of cards, with a comma or a semicolon between them, or `none`."""
        return ("; " if "," in self._between else ", ").join(map(self.cards, melds)) or "none"

    def group(self, group: Group) -> str:
        """Its cards, with what any wild one stands for."""
        ranks = group.stands_for or [""] * len(group.cards)
        words = [
            f"{self.card(card)} (as {rank})" if rank else self.card(card)
            for card, rank in zip(group.cards, ranks, strict=True)
        ]
        return self._between.join(words) or "none"

    def move(self, notation: str) -> str:
        """A move with its cards named in this voice."""
        words = re.split(r"\b", notation)
        return "".join(self.card(BY_NAME[word]) if word in BY_NAME else word for word in words)

    def scores(self, points: Iterable[int]) -> str:
        """Each player's name and points, as in `Ann 37, Bob 0`."""
        return ", ".join(f"{name} {each}" for name, each in zip(self._names, points, strict=True))
