"""The runs that a side could begin, or add to, from a hand."""

from collections.abc import Iterator

from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds import offers
from rummy_plugins.melding.melds.meld import Meld, Play
from rummy_plugins.melding.parts.tables.sides.side import Side


def runs_in(side: Side, hand: Cards) -> list[Play]:
    """Every new run, the longest first."""
    rules = side.meld_rules
    if rules.aces is None:
        return []
    usable = tuple(
        card
        for card in hand
        if not side.is_stop(card.rank) and (rules.wild_runs or card not in side.wild)
    )
    found: list[Play] = []
    for size in range(rules.shortest_run, side.book.canasta_size + 1):
        runs = offers.melds_of(rules, "run", size, usable)
        if not runs and not rules.wild_runs:
            break
        found = runs + found
    return found


def longest_runs(side: Side, hand: Cards) -> list[Play]:
    """Runs that share no card, those with fewest wild cards first."""
    found: list[Play] = []
    while runs := runs_in(side, hand):
        found.append(min(runs, key=lambda run: offers.wilds_used(side.meld_rules, run)))
        hand = without(hand, found[-1].cards)
    return found


def extensions(side: Side, hand: Cards) -> Iterator[Play]:
    """Each way to add one card to a run."""
    for name, run in side.open_runs.items():
        for card in dict.fromkeys(hand):
            if not side.is_stop(card.rank) and side.meld_rules.fits(run, card):
                yield from spelt_out(side, Play((card,), name))


def spelt_out(side: Side, play: Play) -> list[Play]:
    """A play for a run with the ranks of its wild cards stated, in each way that it fits."""
    run = side.all_melds.get(side.runs.get(play.on, 0), Meld(0, kind="run"))
    return offers.spelt_out(side.meld_rules, run, play, play.on)
