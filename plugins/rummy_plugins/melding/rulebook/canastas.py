"""The options for a table at which each side builds its own melds."""

from collections.abc import Mapping
from dataclasses import dataclass

from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.notation import read_rank_bonuses
from rummy_plugins.melding.rulebook.phrases import PLURALS, counted, listed, number_word
from rummy_plugins.melding.rulebook.rule import Need, choice, notation, number, switch

KINDS = "natural", "mixed", "wild", "run", "special"

_SCORED = needs.SIDES, needs.MELDS_SCORE
_THAWED = needs.SIDES, needs.WHOLE_PILE, needs.THAWING
_SOME_WILD = needs.WILD_CARDS._replace(is_soft=False)
_SOME_RUNS = needs.RUNS._replace(is_soft=False)
_BONUS = (0, 10_000)


def _to_go_out(kind: str, *more: Need) -> int:
    says = f"The number of {kind} needed to go out is {{}}."
    return number(0, says, (0, 9), needs.SIDES, *more, zero=f"Going out needs no {kind}.")


def _special_in_words(bonuses: tuple[tuple[int, int], ...]) -> str:
    if not bonuses:
        return "A natural canasta earns the same whatever its rank."
    earnings = [f"of {PLURALS[rank]} earns {points:,}" for rank, points in bonuses]
    return f"A natural canasta {listed(earnings)}, and is called special."


@dataclass(frozen=True)
class TheCanastas:
    """What a side builds, and the bonuses that it earns."""

    subject = "Canastas"

    canasta_name: str = choice(
        {
            "canasta": "A full meld is called a canasta, and is natural or mixed.",
            "book": "A canasta is called a book: clean if it is natural, and dirty if mixed.",
        },
        needs.SIDES,
    )
    canasta_size: int = number(7, "A meld of {} cards is a canasta.", (3, 13), needs.SIDES)
    full_canasta: str = choice(
        {
            "grows": "Cards may be added to a canasta, and a side has one meld of each rank.",
            "closes": "No card may be added to a canasta, but another meld of its rank may start.",
            "either": "Cards may be added to a canasta until another meld of its rank is started.",
        },
        needs.SIDES,
    )
    wild_on_canasta: bool = switch(
        True,
        "Only natural cards may be added to a finished canasta, unless it is all wild.",
        "Wild cards may be added to a finished canasta.",
        needs.SIDES,
        needs.GROWING,
        needs.WILD_CARDS,
    )
    canastas_to_go_out: int = number(
        1,
        "The number of canastas needed to go out is {}, counting all kinds together.",
        (0, 12),
        needs.SIDES,
    )
    natural_to_go_out: int = _to_go_out("natural (clean) canastas")
    mixed_to_go_out: int = _to_go_out("mixed (dirty) canastas", _SOME_WILD)
    wild_to_go_out: int = _to_go_out("canastas of wild cards", _SOME_WILD, needs.WILD_MELDS)
    runs_to_go_out: int = _to_go_out("sambas (runs as long as a canasta)", _SOME_RUNS)
    special_to_go_out: int = _to_go_out("special canastas", needs.SPECIAL_CANASTAS)
    partners_in_feet: bool = switch(
        True,
        "A player may go out while a partner's foot is still face down.",
        "A player may go out only once their partners have picked up their feet.",
        needs.SIDES,
        needs.FEET,
        needs.PARTNERS,
    )
    natural_canasta: int = number(500, "A canasta with no wild card earns {}.", _BONUS, *_SCORED)
    mixed_canasta: int = number(
        300, "A canasta with some wild cards earns {}.", _BONUS, *_SCORED, needs.WILD_CARDS
    )
    wild_canasta: int = number(
        0,
        "Wild cards alone may be melded, and a canasta of them earns {}.",
        _BONUS,
        *_SCORED,
        needs.WILD_CARDS,
        zero="Wild cards alone are no meld.",
    )
    run_canasta: int = number(
        1500,
        "A run as long as a canasta is a samba. It takes no more cards, and earns {}.",
        _BONUS,
        *_SCORED,
        _SOME_RUNS,
    )
    special_canastas: tuple[tuple[int, int], ...] = notation(
        "none",
        "List the ranks whose natural canastas earn a different bonus, each with that bonus: {}.",
        *_SCORED,
        parse=read_rank_bonuses,
        example="7=1500",
        words=_special_in_words,
    )
    going_out_concealed: bool = switch(
        True,
        "Going out all in one turn is like any other going out.",
        "A player who goes out all in one turn, with a canasta of their own, is out concealed.",
        needs.SIDES,
    )
    concealed_points: int = number(
        200,
        "Going out concealed earns {} in place of the usual bonus.",
        _BONUS,
        *_SCORED,
        needs.GOING_OUT_CONCEALED,
    )
    always_frozen: bool = switch(
        False,
        "The pile is frozen while it holds a wild card, and for a side that has not melded. "
        "Taking a frozen pile needs a natural pair.",
        "The pile is always frozen: taking it needs a natural pair.",
        needs.SIDES,
        needs.WHOLE_PILE,
    )
    take_with_wild: bool = switch(
        True,
        "A wild card does not help to take the pile.",
        "A natural card and a wild one take a pile that is not frozen.",
        *_THAWED,
        needs.WILD_CARDS,
    )
    take_to_canasta: bool = switch(
        True,
        "You may take a pile that is not frozen just by adding its top card to a meld "
        "of your side, but not to a finished canasta.",
        "You may take a pile that is not frozen just by adding its top card to a meld "
        "of your side, even to a finished canasta.",
        *_THAWED,
        needs.GROWING,
    )

    def canasta_called(self, kind: str) -> str:
        """The table's words for a canasta of one of the `KINDS`, or of any kind."""
        if kind == "run":
            return "samba"
        if self.canasta_name == "book":
            kind = {"natural": "clean", "mixed": "dirty"}.get(kind, kind)
        return f"{kind} {self.canasta_name}".strip()

    @property
    def canastas_due(self) -> dict[str, int]:
        """How many going out needs of each of the `KINDS`, and under `""` how many more of any."""
        needed = (
            self.natural_to_go_out,
            self.mixed_to_go_out,
            self.wild_to_go_out,
            self.runs_to_go_out,
            self.special_to_go_out,
        )
        due = dict(zip((*KINDS, ""), (*needed, self.canastas_to_go_out - sum(needed)), strict=True))
        return {kind: count for kind, count in due.items() if count > 0}

    def canastas_in_words(self, counts: Mapping[str, int]) -> str:
        """As in `two clean books and a wild book`."""
        words = []
        for kind, count in counts.items():
            name = self.canasta_called(kind)
            if not kind and len(counts) > 1:
                words.append(f"{number_word(count)} more of any kind")
            else:
                words.append(f"a {name}" if count == 1 else counted(count, name))
        return listed(words)
