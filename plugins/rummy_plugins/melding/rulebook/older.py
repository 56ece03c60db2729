"""Options that another has made redundant. They still work, in every game.

`suits` is here too, since it is never shown: it exists to say why a fifth suit is refused.
"""

from collections.abc import Mapping

from rummy_plugins.melding.rulebook.notation import read_suits
from rummy_plugins.melding.rulebook.rule import Rule, Value

OLDER = {
    rule.name: rule
    for rule in (
        Rule(
            "jokers",
            False,
            {False: "There are no jokers.", True: "Each pack has two jokers, which are wild."},
            means=lambda jokers: {"jokers-per-pack": 2 if jokers else 0},
        ),
        Rule(
            "wild-twos",
            False,
            {False: "Twos are not wild.", True: "Twos are wild."},
            means=lambda twos: {"wild": "2" if twos else "none"},
        ),
        Rule(
            "hand-size",
            0,
            "Each player is dealt {} cards.",
            (0, 15),
            zero="Each player is dealt the usual number of cards.",
            means=lambda size: {"hand-sizes": str(size)},
        ),
        Rule("suits", 4, "A pack has {} suits.", means=lambda _: {}, parse=read_suits, example="4"),
        Rule(
            "wilds-outnumber",
            True,
            {
                True: "A meld may have more wild cards than natural ones.",
                False: "A meld may not have more wild cards than natural ones.",
            },
            means=lambda outnumber: {"wild-limit": "any" if outnumber else "half"},
        ),
    )
}


def as_older_options(values: Mapping[str, Value]) -> dict[str, Value]:
    """What those options say of a game with these values."""
    return {
        "jokers": values["jokers-per-pack"] != 0,
        "wild-twos": values["wild"] == "2",
        "hand-size": 0,
        "suits": 4,
        "wilds-outnumber": values["wild-limit"] == "any",
    }
