"""Deals one seat a given hand in a melding game, and the others nothing of use."""

from rummy.testing import position

JUNK = "4c 5d 6h 7s 8c 9d Th Jc 4d 5h 6s 7c 8d 9h Ts"
ONE_BOOK = {"natural-to-go-out": 1, "mixed-to-go-out": 0, "wild-to-go-out": 0}
KINGS = "Kc Kc Kd Kd Kh Kh Ks"


def junk(like):
    return " ".join(JUNK.split()[: len(like.split())])


def dealt(game, hand, upcard="9c", stock="", foot="", seats=2, **rules):
    """Seat 1 is to play with this hand, and the others hold nothing of use."""
    rules = {"hand-sizes": len(hand.split())} | {k.replace("_", "-"): v for k, v in rules.items()}
    feet = [foot, *[junk(foot)] * (seats - 1)] if foot else []
    if foot:
        rules["foot"] = len(foot.split())
    return position(
        game, [hand, *[junk(hand)] * (seats - 1)], upcard, stock, rules=rules, feet=feet
    )


def held(table, seat=1):
    return " ".join(map(str, table.view(seat).hand))


def items(table, seat=1):
    counts = [each for each in table.events if type(each).__name__ == "Counted"]
    return dict(next(each.items for each in counts if seat in each.seats))
