"""The ways in which cards that come without commas can be parted into melds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from rummy import JOKER, Card
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.parts.tables.sides.offers import sort_out
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, MELD_NAMES, Side


def partings(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """`top` is the card taken from the pile.

    A typed group of one rank keeps its wild cards. Those of any other group, and all that were
    picked, may go with any rank played, or on any of the side's melds.
    """

    def is_settled(play: Play) -> bool:
        ranks = {card.rank for card in play.cards if card not in side.wild}
        is_all_wild = not ranks and side.meld_rules.wild_melds and len(play.cards) >= 3
        return bool(play.on) or ((len(ranks) == 1 or is_all_wild) and not as_picked)

    settled = tuple(play for play in plays if is_settled(play))
    naturals, wilds = sort_out(
        side, tuple(sorted(c for p in plays if not is_settled(p) for c in p.cards))
    )
    down = {rank: list(meld.cards) for rank, meld in side.melds.items()}
    if top and top not in side.wild:
        down.setdefault(top.rank, []).append(top)
    if side.meld_rules.wild_melds and not (top or naturals):
        down.setdefault(ALL_WILD, [])

    def as_plays(groups: dict[int, list[Card]]) -> tuple[Play, ...]:
        named = side.melds.keys() - naturals.keys()
        return settled + tuple(
            Play(tuple(cards), MELD_NAMES[rank] if rank in named else "")
            for rank, cards in groups.items()
            if cards
        )

    def is_a_meld(rank: int, cards: list[Card]) -> bool:
        whole = [*down.get(rank, ()), *cards]
        return len(whole) >= 3 and side.meld_rules.room(whole) >= 0

    ranks = [*sorted(naturals), *sorted(down.keys() - naturals.keys())]
    needed = {rank: 3 - len(naturals[rank]) for rank in naturals.keys() - down}
    most = len(wilds) if ALL_WILD in down else side.meld_rules.most_wilds
    shares = _shares(wilds, ranks, needed, most)
    found = False
    for share in shares:
        groups = {rank: [*naturals.get(rank, ()), *share.get(rank, ())] for rank in ranks}
        if all(is_a_meld(rank, cards) for rank, cards in groups.items() if cards and rank in share):
            found = True
            yield as_plays(groups)
    if not found:
        # The referee says what is wrong with it.
        first = next(iter(ranks), 0)
        yield as_plays(naturals | {first: naturals.get(first, []) + wilds})


def _shares(
    wilds: list[Card], ranks: Sequence[int], needed: dict[int, int], most: int
) -> Iterator[dict[int, list[Card]]]:
    """Each way to share out wild cards that gives new melds what they need. Twos are all alike."""
    jokers = wilds.count(JOKER)
    for takers in combinations_with_replacement(ranks, len(wilds)):
        counts = Counter(takers)
        if max(counts.values(), default=0) > most:
            continue
        if any(counts[rank] < need for rank, need in needed.items()):
            continue
        for split in product(*(range(min(count, jokers) + 1) for count in counts.values())):
            if sum(split) == jokers:
                twos = (card for card in wilds if card != JOKER)
                yield {
                    rank: [next(twos) for _ in range(count - own)] + [JOKER] * own
                    for (rank, count), own in zip(counts.items(), split, strict=True)
                }
