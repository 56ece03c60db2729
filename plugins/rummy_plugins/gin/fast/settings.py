"""The rules that the compiled table can play, as numbers."""

from importlib.util import find_spec
from typing import NamedTuple

from rummy import SetupError
from rummy_plugins.gin import Gin, target_of
from rummy_plugins.gin.variants.oklahoma import Oklahoma

ACE_RULES = ("low", "high-low", "wrap")
ACE_VALUES = (1, 15)
DEALERS = ("alternate", "winner", "loser")
NO_CARD = -1
# The cards of the stock that are never drawn.
STOCK_FLOOR = 2
# A knock is early in a seat's first three turns, and high with more deadwood than this.
EARLY_TURNS, HIGH_KNOCK = 3, 5

_PLAYED = {
    "ace-value": ACE_VALUES,
    "opening": ("upcard",),
    "fiftieth-card": (False,),
}


class Settings(NamedTuple):
    """A table's rules. The defaults are standard gin's.

    `aces` and `next_dealer` count along the tuples above. `ace_limit` is for `oklahoma`.
    """

    target: int = 100
    limit: int = 10
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin: int = 1
    big_gin_bonus: int = 31
    ties_push: int = 0
    aces: int = 0
    ace_value: int = 1
    hand_size: int = 10
    next_dealer: int = 0
    oklahoma: int = 0
    ace_limit: int = 0
    spades_double: int = 0


def declined(game: Gin) -> str:
    """What the compiled table lacks to play this game, if anything."""
    files = game.game_file.chain if game.game_file else []
    if type(game).__mro__[len(files)] is not Gin:
        return f"the game {game.name}"
    if game.rules.seats != 2:
        return "a third player"
    for variant in game.rules.variants:
        has_hooks = any(hasattr(variant, hook) for hook in vars(Gin.hooks) if hook[0] != "_")
        if has_hooks and variant is not Oklahoma:
            return f"the variant {variant.name}"
    for option, values in _PLAYED.items():
        if game.rules[option] not in values:
            return f"{option}={game.rules[option]}".lower()
    return "" if find_spec("numba") and find_spec("scipy") else "the fast extra"


def settings_of(game: Gin) -> Settings:
    """A game's rules as numbers, or a `SetupError` if the compiled table cannot play it."""
    if lacking := declined(game):
        raise SetupError(f"the compiled table does not have {lacking}")
    rules = game.rules
    return Settings(
        target_of(rules),
        rules["knock-limit"],
        rules["gin-bonus"],
        rules["undercut-bonus"],
        int(rules["big-gin"]),
        rules["big-gin-bonus"],
        int(rules["ties"] == "push"),
        ACE_RULES.index(rules["aces"]),
        rules["ace-value"],
        rules["hand-size"],
        DEALERS.index(rules["next-dealer"]),
        int(Oklahoma in rules.variants),
        int(rules.get("ace-upcard") == "one"),
        int(rules.get("spades-double", False)),
    )
