"""The moves of games with melds on the table, and their notation."""

import re
from collections.abc import Iterable

from rummy import Card, Move, NotationError, format_cards, parse_card, parse_cards
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import RANKS, Play

VERBS = ("draw", "take", "meld", "layoff", "discard", "pass", "replace")


class Draw(Move, frozen=True):
    """Draw from the stock. Only a recorded move has `cards`: those that were drawn."""

    cards: Cards = ()

    @property
    def drawn(self) -> Cards:
        """The cards that a record says this move drew."""
        return self.cards

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {format_cards(self.cards)}".strip()


class Replace(Draw, frozen=True):
    """Draws for the bonus cards that were dealt to a seat."""


class Take(Move, frozen=True):
    """Take the pile down to `card`, or `count` cards of it, making `plays` as part of the move.

    Where the top card has to be melded and could join a run, `on` names that run.
    """

    card: Card | None = None
    count: int = 0
    plays: tuple[Play, ...] = ()
    on: str = ""

    def __str__(self) -> str:
        plays = f" with {', '.join(map(str, self.plays))}" if self.plays else ""
        run = f" on {self.on}" if self.on else ""
        return f"take {self.card or self.count or ''}".strip() + run + plays


class Lay(Move, frozen=True):
    """Put down new melds, add to those on the table, or both: one of `plays` for each meld."""

    plays: tuple[Play, ...]

    @property
    def cards(self) -> Cards:
        """All that the move takes from the hand."""
        return tuple(card for play in self.plays for card in play.cards)

    def __str__(self) -> str:
        verb = "layoff" if all(play.on for play in self.plays) else "meld"
        return f"{verb} {', '.join(map(str, self.plays))}"


class Discard(Move, frozen=True):
    """Throw `card` on the pile, which ends the turn."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


class Pass(Move, frozen=True):
    """Decline a discard that is on offer, or start no turn because the stock is empty."""

    def __str__(self) -> str:
        return "pass"


def split_verb(text: str) -> tuple[str, str]:
    """A move's first word and the rest, in small letters. `lay off` becomes `layoff`."""
    text = re.sub(r"^lay(?:[ -]?off)?\b", "layoff", " ".join(text.lower().split()))
    verb, _, rest = text.partition(" ")
    return verb, rest


def parse_move(text: str, other_verbs: Iterable[str] = ()) -> Move:
    """Read a usual move, or raise `NotationError`. `other_verbs` are only for suggestions."""
    verb, rest = split_verb(text)
    match verb:
        case "draw":
            return Draw(parse_cards(rest))
        case "replace":
            return Replace(parse_cards(rest))
        case "take":
            return _parse_take(rest)
        case "meld" | "layoff":
            if not (parsed := parse_plays(rest)):
                raise NotationError(f"{verb} names its cards, as in 'meld 7c 7d 7h'")
            return Lay(parsed)
        case "discard" if len(cards := parse_cards(rest)) == 1:
            return Discard(cards[0])
        case "discard":
            raise NotationError("discard names one card, as in 'discard 7h'")
        case "pass" if rest:
            raise NotationError("nothing follows pass")
        case "pass":
            return Pass()
    raise NotationError.unknown("move", verb, [*VERBS, *other_verbs])


def _parse_take(text: str) -> Take:
    depth, _, plays = (part.strip() for part in text.partition("with"))
    on = ""
    if found := re.fullmatch(r"(.*?) ?\bon (\w+)", depth):
        depth = found[1]
        on = found[2].upper()
    if re.fullmatch("[0-9]{1,3}", depth) and int(depth):
        return Take(None, int(depth), parse_plays(plays), on)
    if len(depth.split()) > 1:
        raise NotationError("take names one card of the pile; your own cards follow 'with'")
    return Take(parse_card(depth) if depth else None, 0, parse_plays(plays), on)


def parse_plays(text: str) -> tuple[Play, ...]:
    """Read melds and layoffs that are parted by commas, as in `7c 7d 7h, 8s on 2`."""
    clauses = [clause for clause in re.split("[,;]", text) if clause.strip()]
    # Commas between single cards, as in `7c,7d,7h`, do not part melds.
    if all(len(clause.split()) == 1 for clause in clauses[:-1]) and len(clauses) > 1:
        last = clauses[-1].split()
        if len(last) == 1 or last[1] == "on":
            clauses = [" ".join(clauses)]
    return tuple(map(parse_play, clauses))


def parse_play(clause: str) -> Play:
    """Read the cards for one meld, as in `6h 7h Jk=8` or `8s on 2`."""
    named, *target = re.split(r"\b(?:on|onto|to)\b", clause, maxsplit=1)
    cards = []
    declared = []
    for word in re.sub(r"\s*=\s*", "=", named).split():
        name, equals, meaning = word.partition("=")
        cards.append(parse_card(name))
        rank = meaning.replace("10", "t")[:1].upper()
        if equals and (not rank or rank not in RANKS):
            raise NotationError("a wild card is declared with a rank, as in Jk=7")
        declared.append(RANKS.index(rank) + 1 if equals else 0)
    on = target[0].strip(" #").upper() if target else ""
    if not cards or (target and not on.isalnum()):
        raise NotationError("write the cards and then their meld, as in 'layoff 7h on 2'")
    return Play(tuple(cards), on, tuple(declared) if any(declared) else ())
