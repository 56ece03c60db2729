"""Gin's moves and their notation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rummy import (
    HIDDEN,
    Card,
    Event,
    Move,
    NotationError,
    format_cards,
    format_melds,
    parse_card,
    parse_cards,
    parse_melds,
)
from rummy_plugins.gin.rules.events import Drew, Knocked, Showed, Took

Groups = tuple[tuple[Card, ...], ...]


class Pass(Move, frozen=True):
    """Decline the first upcard, or the last discard of a hand that is about to be dead."""

    def __str__(self) -> str:
        return "pass"


class Take(Move, frozen=True):
    """Take the top discard. `card`, if given, must be that card."""

    card: Card | None = None

    def __str__(self) -> str:
        return f"take {self.card}" if self.card else "take"


class Draw(Move, frozen=True):
    """Draw from the stock. Only a recorded move has a `card`."""

    card: Card | None = None

    @property
    def drawn(self) -> tuple[Card, ...]:
        """The card that a recorded draw names, or nothing for a move that is yet to be made."""
        return () if self.card is None else (self.card,)

    def __str__(self) -> str:
        return f"draw {self.card}" if self.card else "draw"


class Discard(Move, frozen=True):
    """End the turn by throwing `card` on the pile."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


class Knock(Move, frozen=True):
    """Throw `card` and show `melds`, or else the best layout. A history may have it `HIDDEN`."""

    card: Card
    melds: Groups | None = None

    def __str__(self) -> str:
        if self.melds is None:
            return f"knock {self.card}"
        return f"knock {self.card} melds {format_melds(self.melds) or 'none'}"


class GoGin(Knock, frozen=True):
    """A knock that must leave no deadwood."""

    def __str__(self) -> str:
        return "gin" + super().__str__().removeprefix("knock")


class BigGin(Move, frozen=True):
    """Lay down a hand in which every card melds, with no discard."""

    def __str__(self) -> str:
        return "big-gin"


class Show(Move, frozen=True):
    """Answer a knock with these `melds` and `layoffs`. Every other card is deadwood."""

    melds: Groups = ()
    layoffs: tuple[Card, ...] = ()

    def __str__(self) -> str:
        melds = f" melds {format_melds(self.melds)}" if self.melds else ""
        layoffs = f" layoff {format_cards(self.layoffs)}" if self.layoffs else ""
        return f"show{melds}{layoffs}"


class ShowBest(Move, frozen=True):
    """Answer a knock with the melds and layoffs that leave the least deadwood."""

    def __str__(self) -> str:
        return "show best"


VERBS = ("pass", "take", "draw", "discard", "knock", "gin", "big-gin", "show")

_CLAUSE = re.compile(r"\b(meld|lay[ -]?off)s?\b:?", re.IGNORECASE)


def split_verb(text: str) -> tuple[str, str]:
    """A move's first word in lower case, and the rest. `big gin` counts as one word."""
    text = re.sub(r"^big[ _]?gin\b", "big-gin", " ".join(text.split()), flags=re.IGNORECASE)
    verb, _, rest = text.partition(" ")
    return verb.lower(), rest


def parse_move(text: str) -> Move:
    """Read a move in full notation, or raise `NotationError`."""
    verb, rest = split_verb(text)
    match verb:
        case "pass" | "big-gin":
            if rest:
                raise NotationError(f"nothing follows {verb}")
            return Pass() if verb == "pass" else BigGin()
        case "take" | "draw":
            card = _one_card(verb, rest) if rest else None
            return Take(card) if verb == "take" else Draw(card)
        case "discard":
            return Discard(_one_card(verb, rest))
        case "knock" | "gin":
            return _parse_knock(verb, rest)
        case "show":
            return _parse_show(rest)
    raise NotationError.unknown("move", verb, VERBS)


def _parse_knock(verb: str, text: str) -> Knock:
    clauses = _clauses(text)
    if clauses.layoffs:
        raise NotationError("only the defender lays off")
    card = HIDDEN if clauses.lead == str(HIDDEN) else _one_card(verb, clauses.lead)
    return Knock(card, clauses.melds) if verb == "knock" else GoGin(card, clauses.melds)


def _parse_show(text: str) -> Show | ShowBest:
    if text.lower() == "best":
        return ShowBest()
    clauses = _clauses(text)
    if clauses.lead:
        raise NotationError("write show, then 'melds' and 'layoff' before their cards")
    return Show(clauses.melds or (), clauses.layoffs)


def _one_card(verb: str, text: str) -> Card:
    words = text.replace(",", " ").split()
    if len(words) != 1:
        raise NotationError(f"{verb} names one card, as in '{verb} 7h'")
    return parse_card(words[0])


class _Clauses(NamedTuple):
    """What follows a verb. `lead` is the text before the first `melds` or `layoff`."""

    lead: str
    melds: Groups | None
    layoffs: tuple[Card, ...]


def _clauses(text: str) -> _Clauses:
    lead, *parts = _CLAUSE.split(text)
    melds: Groups | None = None
    layoffs: tuple[Card, ...] = ()
    for keyword, clause in zip(parts[::2], parts[1::2], strict=True):
        cards = "" if clause.lower().strip(", ") == "none" else clause
        if keyword.lower() == "meld":
            melds = (*(melds or ()), *parse_melds(cards))
        else:
            layoffs += parse_cards(cards)
    return _Clauses(lead.strip(), melds, layoffs)


def notate(move: Move, events: Sequence[Event]) -> str:
    """A move with all that it left unsaid, so that a record never depends on a tie-break."""
    match events[0]:
        case Took(card=card):
            return str(Take(card))
        case Drew(card=card):
            return str(Draw(card))
        case Knocked(card=Card() as card, melds=melds):
            return str(Knock(card, melds))
        case Showed(melds=melds, layoffs=layoffs):
            return str(Show(melds, layoffs))
    return str(move)
