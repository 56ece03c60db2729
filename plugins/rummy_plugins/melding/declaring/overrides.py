"""The options that a subclass has taken into its own hands, so that setting one is in vain."""

from collections.abc import Mapping
from functools import cached_property
from inspect import unwrap
from itertools import takewhile
from typing import Any

from rummy_plugins.melding.declaring.equivalents import ATTRIBUTES, as_options
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS, moves_under
from rummy_plugins.melding.rulebook.book import RULES, Rulebook


def _about(*subjects: str) -> list[str]:
    return [name for name, rule in RULES.items() if rule.subject in subjects]


_DEAL = ["hand-sizes", "next-dealer", "knock-out"]
_MELDS = ["sets", "runs", "shortest-run", "aces", "ranks", "wild-canasta", *_about("Wild cards")]
_SWAPPING = ["swap-wilds", "swapped-wild"]
_TAKING = [
    *("pile", "cards-taken", "smallest-pile"),
    *("take-before-opening", "meld-top-card", "take-wild"),
]
_START = [*_TAKING, "empty-stock", "buys"]
_COUNTS = [*_about("Scoring", "Canastas", "Threes"), "drops"]
_FIRST_MELDS = ["opening", "opening-by-score", "contracts"]
_MOVES = [*_about("Drawing and discarding", "Claims out of turn", "Going down"), "final-discard"]
_ENDING = ["low-ace", "unfinished", "empty-stock", "refills", "wrong-show", "last-turn", "foot"]

# For each member of a game, the options that take effect only through it.
_OPTIONS_OF: Mapping[str, list[str]] = {
    "pack": ["packs", "jokers-per-pack", "ranks"],
    "value": ["card-values"],
    "usual_sides": ["partners"],
    "usual_opening": _DEAL,
    "next_opening": _DEAL,
    "deal": [*_DEAL, "red-threes", "foot"],
    "after_deal": ["red-threes", "buys"],
    "usual_meld_rules": [name for name in _MELDS if name not in _SWAPPING],
    "meld_rules_at": [name for name in _MELDS if name not in _SWAPPING],
    "check": [*_MOVES, "foot"],
    "check_start": _START,
    "draw": ["cards-drawn", "empty-stock", "red-threes"],
    "check_play": ["one-meld", "meld-first", "lay-off-on"],
    "may_throw_back": ["throw-back"],
    "may_put_off": ["deep-card"],
    "lays": _FIRST_MELDS,
    "candidates": [*_FIRST_MELDS, "pile"],
    "offered_to": _about("Claims out of turn"),
    "after": [*_COUNTS, *_ENDING],
    "counts": [name for name in _COUNTS if name != "rummy-doubles"],
    "game_winners": [*_about("Winning the game"), "next-contract"],
}
# Any of these assumes the kind of table that its class was written for.
_TIED_TO_THE_TABLE = _OPTIONS_OF.keys() - {"pack", "value", "usual_sides", "game_winners"}
_OUR_CODE = "rummy_plugins.melding.", "rummy_plugins.released."
_MAY_ADD_WILD_CARDS = {"__init__", "pack", "usual_meld_rules", "meld_rules_at"}


def own_classes(game: type) -> list[type]:
    """A game's classes, less the kit's and the released games'."""
    return list(takewhile(lambda base: not base.__module__.startswith(_OUR_CODE), game.__mro__))


def own_members(game: type) -> set[str]:
    """The names that a game's `own_classes` define."""
    return {name for base in own_classes(game) for name in vars(base)}


def may_add_wild_cards(game: type) -> bool:
    """Whether a subclass's code could make a card wild that no option does."""
    declared = [vars(base).get("_declared", {}) for base in own_classes(game)]
    has_own_rules = any("meld_rules" in each for each in declared)
    return has_own_rules or not _MAY_ADD_WILD_CARDS.isdisjoint(own_members(game))


def replaced_methods(game: type) -> list[str]:
    """The methods that a subclass overrides without ever handing on to the kit's."""
    return [
        name
        for name in _OPTIONS_OF
        if any(name in vars(base) and not _hands_on(base, name) for base in own_classes(game))
    ]


def _hands_on(base: type, name: str) -> bool:
    """Whether a class's own member uses `super()`, or a member of its own name."""
    member = vars(base)[name]
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, cached_property):
        member = member.func
    code = getattr(unwrap(member), "__code__", None)
    return code is not None and ("__class__" in code.co_freevars or name in code.co_names)


def overruled(game: Any, book: Rulebook) -> dict[str, str]:
    """Each option that a game's own code settles, with the member that does so."""
    found: dict[str, str] = {}
    for method in replaced_methods(type(game)):
        found |= dict.fromkeys(_OPTIONS_OF[method], method)
        if method in _TIED_TO_THE_TABLE:
            found["table"] = method
    for name in ATTRIBUTES:
        found |= dict.fromkeys(as_options({name: getattr(game, name)}, book), name)
    for kind in moves_under(book):
        if not any(issubclass(each, kind) for each in game.own_moves):
            found[MOVE_OPTIONS[kind]] = "own_moves"
    return found
