"""Values to try for each of the rulebook's options, and random tables made of them."""

import random
from contextlib import suppress

from rummy import SetupError, installed

GAMES = ["basic", "rummy500", "canasta", "indian", "contract", "manipulation"]
FILE_GAMES = ["three-thirteen", "romme", "kalooki", "shanghai", "phases", "hand-and-foot", "samba"]

SAMPLES = {
    "foot": [0, 5],
    "suits": [4],
    "cards-taken": [0, 1],
    "special-canastas": ["none", "K=900"],
    **{f"{kind}-to-go-out": [0, 2] for kind in ("natural", "mixed", "wild", "runs", "special")},
    "packs": [1, 2, 4],
    "ranks": ["3-K", "A-7 J-K"],
    "card-values": ["face", "5-10-15", "A=11 wild=20 Jk=25", "9d=40"],
    "hand-sizes": ["9", "7 8 12"],
    "hand-size": [9],
    "shortest-run": [3, 4],
    "wild": ["none", "cut", "2", "k", "3 4 5"],
    "most-wilds": [0, 1],
    "opening": [0, 24, "20 40"],
    "opening-by-score": ["none", "10, 25 from 0, 40 from 50"],
    "contracts": ["none", "S3, R4", "S2 S3, F5", "R3 R3"],
    "refills": [1, 3],
    "buys": [0, 1, "2 0 1"],
    "smallest-pile": [0, 3],
    "barred-discards": ["none", "2 7 Jk"],
    "canasta-size": [4, 6],
    "canastas-to-go-out": [1, 2],
    "red-threes-doubled": [0, 1],
    "sequences": [0, 3],
    "pure-sequences": [0, 2],
    "most-points": [0, 30],
    "target": [60],
    "hands": [2],
    "rejoin": [0, 70],
}

# Options that only go together: another kind of table, with what it needs.
BUNDLES = [
    {"table": "sides", "runs": "none", "sets": "any-suits", "packs": 2, "pile": "top"},
    {"table": "sides", "runs": "none", "sets": "any-suits", "packs": 2, "pile": "whole-pile"},
    {"table": "sides", "sets": "any-suits", "packs": 3, "pile": "whole-pile"},
    {"table": "open", "pile": "top"},
    {"table": "concealed", "pile": "top", "scoring": "penalty"},
    {"table": "concealed", "scoring": "winner"},
    {"table": "rearranged", "scoring": "transfer"},
    {"table": "rearranged"},
]


def samples(option):
    """Some values of an option, perhaps with its default among them."""
    if option.name in SAMPLES:
        return SAMPLES[option.name]
    if not isinstance(option.says, str):
        return list(option.says)
    low, high = option.limits
    return list(range(low, high + 1)) if high <= 5 else [0, 70]


def any_rules(game, chance):
    """A number of players, and a dozen or so house rules that go together."""
    kind = installed().find("game", game)
    seats, rules = chance.choice(kind.seats), {"hands": 2, "ties": "share"}
    # These lengthen a game, which is to be two hands.
    fixed = ("target", "rejoin", "endless")
    options = [each for each in kind.all_options(seats) if each.name not in (*fixed, *rules)]
    tries = [chance.choice(BUNDLES)] if chance.random() < 0.4 else []
    # Each option has a stream of its own, so that adding one leaves these tables much as they were.
    seed = chance.random()
    streams = {each.name: random.Random(f"{seed} {each.name}") for each in options}
    options.sort(key=lambda each: streams[each.name].random())
    tries += [{each.name: streams[each.name].choice(samples(each))} for each in options[:32]]
    for more in tries:
        with suppress(SetupError):
            installed().new_game(game, (), rules | more, seats)
            rules |= more
    return seats, rules
