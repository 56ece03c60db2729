"""The class attributes that say what an option says, and how each reads the other."""

from collections.abc import Callable, Mapping
from typing import Any

from rummy import JOKER
from rummy_plugins.melding.melds.meld import RANKS
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.rulebook.book import Rulebook, wild_cards
from rummy_plugins.melding.rulebook.rule import Value

ATTRIBUTES: Mapping[str, Callable[[Rulebook], Any]] = {
    "packs": lambda book: book.packs,
    "jokers": lambda book: book.jokers_per_pack,
    "hand_size": lambda book: book.hand_sizes[0],
    "meld_rules": lambda book: book.meld_rules(),
    "lowest_wins": lambda book: book.scoring == "penalty",
    "reshuffles": lambda book: book.empty_stock == "shuffle",
}


def as_options(attributes: Mapping[str, Any], book: Rulebook) -> dict[str, Value]:
    """The options that would have to change for a rulebook to have these attributes."""
    found: dict[str, Value] = {}
    for name, value in attributes.items():
        if name in ATTRIBUTES and value != (before := ATTRIBUTES[name](book)):
            found |= _changes(name, value, before, book)
    return found


def _changes(name: str, value: Any, before: Any, book: Rulebook) -> dict[str, Value]:
    match name:
        case "packs":
            return {"packs": value}
        case "jokers":
            return {"jokers-per-pack": value}
        case "hand_size":
            return {"hand-sizes": str(value)}
        case "meld_rules":
            return dict(_of_melds(value).items() - _of_melds(before).items())
        case "lowest_wins" if book.scoring in ("winner", "penalty"):
            return {"scoring": "penalty" if value else "winner"}
        case "lowest_wins":
            return {"scoring": book.scoring}
        case "reshuffles" if value and book.empty_stock == "ends":
            return {"empty-stock": "shuffle", "refills": 0}
    return {"empty-stock": "shuffle" if value else "ends"}


def _of_melds(rules: MeldRules) -> dict[str, Value]:
    suits = "different-suits" if rules.different_suits else "any-suits"
    limit = "any" if rules.wilds_outnumber else "half"
    by_rank = {wild_cards(rank): name for rank, name in enumerate(["none", *RANKS.lower()])}
    found: dict[str, Value] = {
        "sets": suits if rules.sets else "none",
        "runs": "any-suits" if rules.mixed_runs else "one-suit",
        "shortest-run": rules.shortest_run,
        "wild": by_rank.get(rules.wild | {JOKER}, "some cards"),
        "wild-as-itself": rules.wild_as_itself,
        "least-naturals": rules.least_naturals,
        "most-wilds": rules.most_wilds,
        "wilds-in-runs": rules.wild_runs,
        "wild-limit": "under-half" if rules.naturals_outnumber else limit,
    }
    return found | ({"runs": "none"} if rules.aces is None else {"aces": rules.aces})
