"""A turn's play, the steps of drafting one, and their notation."""

import re

from rummy import Card, Move, NotationError, format_melds, parse_card, parse_melds
from rummy_plugins.melding.hands import Cards


class Rearrange(Move, frozen=True):
    """`melds` replace the table's melds of the numbers `using`, with cards from the hand."""

    melds: tuple[Cards, ...]
    using: tuple[int, ...] = ()

    def __str__(self) -> str:
        using = f" using {' '.join(map(str, self.using))}" if self.using else ""
        return f"play {format_melds(self.melds)}{using}"


class Lift(Move, frozen=True):
    """A step of a draft: the meld of this number comes into the hand."""

    number: int

    def __str__(self) -> str:
        return f"lift {self.number}"


class Shift(Move, frozen=True):
    """A step of a draft: a card leaves a meld. `to` is another's number, `new` or `hand`."""

    card: Card
    number: int
    to: str

    def __str__(self) -> str:
        return f"shift {self.card} from {self.number} to {self.to}"


def parse(verb: str, rest: str) -> Move | None:
    """Read `lift`, `shift` or `play`. It gives None for any other verb."""
    match verb:
        case "lift" if len(numbers := _numbers(rest)) == 1:
            return Lift(*numbers)
        case "lift":
            raise NotationError("lift names one meld, as in 'lift 2'")
        case "shift":
            found = re.fullmatch(r"(\S+) from ([0-9]{1,3}) to ([0-9]{1,3}|new|hand)", rest)
            if not found:
                raise NotationError(
                    "shift names a card and two melds, as in 'shift 7h from 2 to 3'"
                )
            return Shift(parse_card(found[1]), int(found[2]), found[3])
        case "play":
            melds, _, using = rest.partition("using")
            if not parse_melds(melds):
                raise NotationError("play names the new melds, as in 'play 4h 5h 6h 7h using 2'")
            return Rearrange(parse_melds(melds), _numbers(using))
    return None


def _numbers(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,#]+", text.replace("and", " "))
    if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise NotationError("melds on the table are named by their numbers, as in 'using 1 3'")
    return tuple(map(int, words))
