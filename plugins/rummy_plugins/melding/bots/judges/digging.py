"""A spread pile, in which a player may dig down to any card that they can play."""

from rummy import Card
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.reading import LikelyHolding, partners
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.state import View


def card_to_dig_for(know: Knowledge, hand: Cards, pile: Cards) -> Card | None:
    """The deepest card of the pile that melds with the help of this hand, if any does."""
    held = set(hand)
    for at, card in enumerate(pile):
        within_reach = held.union(pile[at + 1 :])
        for pair in partners(know.rules, card):
            if within_reach.issuperset(pair) and not held.isdisjoint(pair):
                return card
    return None


def depth_of_a_layoff(know: Knowledge, then: View) -> int:
    """How many cards anyone could take after a discard, by laying off the deepest."""
    pile, layoffs = then.board.pile, know.layoffs(then.board.melds)
    return next((len(pile) + 1 - at for at, card in enumerate(pile) if card in layoffs), 0)


def gain_from_a_discard(
    know: Knowledge, next_player: LikelyHolding, then: View, thrown: Card
) -> float:
    """What the next player may gain by melding a discard with another card of the pile."""
    pile, gain = then.board.pile, 0.0
    for pair in partners(know.rules, thrown):
        if buried := [card for card in pair if card in pile]:
            lacking = [card for card in pair if card not in pile]
            chance = next_player.holds[lacking[0]] if lacking else 1.0
            depth = len(pile) - min(map(pile.index, buried))
            gain += chance * (know.points((thrown, *pair)) + depth * know.pack.average_value / 2)
    return gain
