"""A way to play to a position that someone has typed in. They sit in seat 1."""

from collections import Counter
from collections.abc import Sequence

from rummy import Card, Move, SetupError
from rummy_plugins.gin.rules.moves import Discard, Draw, Pass, Take


def way_to(
    pack: Sequence[Card],
    size: int,
    cards: Sequence[Card],
    pile: Sequence[Card],
    taken: Sequence[Card],
) -> tuple[list[Card], int, list[Move]]:
    """The deck, the dealer and the moves. The opponent takes early, and nobody else does."""
    if len(cards) not in (size, size + 1):
        raise SetupError(
            f"give {size} cards, or {size + 1} with the one drawn last, not {len(cards)}"
        )
    if len(taken) > size:
        raise SetupError(f"the opponent cannot hold {len(taken)} cards from the pile")
    held, drawn = list(cards[:size]), cards[size:]
    unseen = list((Counter(pack) - Counter([*cards, *pile, *taken])).elements())
    if not (pile or drawn):
        raise SetupError("give the pile too, or at least its top card")
    if not pile:
        pile = [max(unseen, key=lambda card: (_distance(card, [*cards, *taken]), card.rank))]
        unseen.remove(pile[0])

    upcard, turns = _turns(held, list(pile), list(taken))
    hands: list[list[Card]] = [[], []]
    stock: list[Card] = []
    moves: list[Move] = [Pass(), Pass()] * (not turns[0][0] if turns else bool(drawn))
    for number, (takes, thrown) in enumerate(turns):
        is_ours = (len(turns) - number) % 2 == 0
        (hands[not is_ours] if takes else stock).append(thrown)
        moves += [Take() if takes else Draw(), Discard(thrown)]
    hands[0] += (Counter(held) - Counter(hands[1])).elements()
    spare = size - len(hands[1])
    if spare < 0 or len(hands[0]) != size or len(unseen) - spare < 2 + (not drawn):
        raise SetupError("no hand of gin leads to a pile of that size, with those cards taken")
    deck = [*hands[0], *hands[1], *unseen[:spare], upcard, *stock, *drawn, *unseen[spare:]]
    return deck, 2 - len(turns) % 2, moves + [Draw()] * len(drawn)


def _turns(
    held: list[Card], pile: list[Card], taken: list[Card]
) -> tuple[Card, list[tuple[bool, Card]]]:
    """The upcard; then whether each turn takes, and what it throws. The last is the opponent's."""
    if len(taken) < len(pile):
        upcard, *rest = pile
        turns = [(False, rest.pop(0))] if (len(rest) - len(taken)) % 2 else []
        for card in taken:
            turns += [(False, card), (True, rest.pop(0))]
        return upcard, turns + [(False, card) for card in rest]
    # The pile is this short only if seat 1 has taken cards too.
    upcard, *rest = taken
    swapped = held[: len(taken) - len(pile)]
    turns = [(True, (swapped + pile)[0])]
    for number, (card, thrown) in enumerate(zip(rest, (swapped + pile)[1:], strict=True)):
        turns += [(number < len(swapped), card), (True, thrown)]
    return upcard, turns


def _distance(card: Card, others: Sequence[Card]) -> int:
    """How little a card has to do with the others."""
    near = [each for each in others if each.suit == card.suit or each.rank == card.rank]
    return min([3, *(abs(each.rank - card.rank) for each in near)])
