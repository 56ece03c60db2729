"""A seat's table in terms that fit any game. Front ends draw this and know nothing else."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self

from msgspec import Struct

from rummy.cards import BY_NAME, Card


class Group(Struct, frozen=True):
    """Cards that lie together, such as a meld. Face-down cards are `HIDDEN`.

    `form` is the move that adds cards to the group, with `{}` standing for them. `by` has the seat
    that played each card, where that decides who scores it.
    """

    cards: tuple[Card, ...]
    label: str = ""
    form: str = ""
    by: tuple[int, ...] = ()


class Zone(Struct, frozen=True):
    """A place for cards. A `pile` shows its last card only; a `spread` shows them all.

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
        return tuple(card for group in self.groups for card in group.cards)


class Action(Struct, frozen=True):
    """A move on offer, in the game's notation. `key` is a letter that plays it.

    `cards` are those that the move uses, and `zone` is the kind of zone in which pointing at
    them (or at the zone itself, if there are none) plays it. A `final` move ends the hand, so a
    screen asks before making it. `place` counts from 0 to the card of a spread, or the meld, that
    the move is for. For picked cards the engine fills in `layout`, the melds that they would be in
    or the hand as it would be shown, and `at`, the zone and the place in it that they would go to.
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


class ScoreRow(Struct, frozen=True):
    label: str
    points: tuple[int, ...]


class ScoreColumn(Struct, frozen=True):
    """One column of a score sheet. Its `rows` add up to its `totals`, seat by seat."""

    title: str
    rows: tuple[ScoreRow, ...]
    totals: tuple[int, ...]

    @classmethod
    def adding_up(cls, title: str, rows: Sequence[ScoreRow], seats: int) -> Self:
        totals = tuple(sum(row.points[index] for row in rows) for index in range(seats))
        return cls(title, tuple(rows), totals)


class Table(Struct, frozen=True):
    """`prompt`, `actions` and `forms` are empty unless it is the seat's turn.

    `forms` are moves that a player completes by picking cards, for which `{}` stands.
    """

    zones: tuple[Zone, ...]
    scores: tuple[ScoreRow, ...]
    facts: tuple[str, ...] = ()
    prompt: str = ""
    actions: tuple[Action, ...] = ()
    forms: tuple[Action, ...] = ()

    def hand_of(self, seat: int | None) -> Zone | None:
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
        return self._names[seat - 1]

    def cards(self, cards: Iterable[Card]) -> str:
        return self._between.join(map(self.card, cards)) or "none"

    def melds(self, melds: Iterable[Iterable[Card]]) -> str:
        return ("; " if "," in self._between else ", ").join(map(self.cards, melds)) or "none"

    def move(self, notation: str) -> str:
        """A move with its cards named in this voice."""
        words = re.split(r"\b", notation)
        return "".join(self.card(BY_NAME[word]) if word in BY_NAME else word for word in words)

    def scores(self, points: Iterable[int]) -> str:
        return ", ".join(f"{name} {each}" for name, each in zip(self._names, points, strict=True))
