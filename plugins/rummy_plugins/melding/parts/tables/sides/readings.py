"""The ways in which cards that come without commas can be parted into melds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice, product

from rummy import JOKER, Card
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.parts.tables.sides import runs
from rummy_plugins.melding.parts.tables.sides.joining import is_for_a_run
from rummy_plugins.melding.parts.tables.sides.offers import sort_out
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, MELD_NAMES, Side

_MOST_CHOICES_OF_RUNS = 100


def partings(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """`top` is the card taken from the pile. There is always one way, though it may be illegal."""
    if side.meld_rules.aces is None:
        return _into_sets(side, plays, top, as_picked)
    return iter(dict.fromkeys(_with_runs(side, plays, top, as_picked)))


def _with_runs(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """Runs that are typed or named stand. Other cards may be a run, join one, or hold some."""
    stated, sets, heap = list[list[Play]](), list[Play](), list[Card]()
    for play in plays:
        is_a_set = not is_for_a_run(side, play)
        ways = [] if is_a_set else runs.spelt_out(side, play)
        if not is_a_set and (play.on or play.declared or (ways and not as_picked)):
            stated.append([play] if len(ways) < 2 else ways)
        elif is_a_set and (play.on or ((top or len(play.cards) > 2) and not as_picked)):
            sets.append(play)
        else:
            heap += play.cards
    for first in product(*stated):
        for found, rest in _runs_among(side, tuple(sorted(heap))):
            others = [*sets, Play(rest)] if rest else sets
            for way in _into_sets(side, others, top, as_picked) if others else [()]:
                yield (*first, *found, *way)


def _runs_among(side: Side, heap: Cards) -> Iterator[tuple[tuple[Play, ...], Cards]]:
    """Plays for runs, each with the cards that they leave for sets."""
    naturals = [card for card in heap if card not in side.wild]
    is_one_line = len({card.rank for card in naturals}) == len(naturals) > 1 and (
        side.meld_rules.mixed_runs or len({card.suit for card in naturals}) == 1
    )
    if is_one_line and len(heap) >= SMALLEST_SET:
        # Even if it is no run, so that the refusal speaks of runs.
        for way in runs.spelt_out(side, Play(heap)) or [Play(heap)]:
            yield (way,), ()
    if not heap:
        yield (), ()
        return
    for name in side.open_runs:
        for way in runs.spelt_out(side, Play(heap, name)):
            yield (way,), ()
    yield from islice(_new_runs(side, heap, runs.runs_in(side, heap)), _MOST_CHOICES_OF_RUNS)


def _new_runs(
    side: Side, heap: Cards, candidates: Sequence[Play]
) -> Iterator[tuple[tuple[Play, ...], Cards]]:
    yield (), heap
    for at, run in enumerate(candidates):
        if not Counter(run.cards) - Counter(heap):
            for more, rest in _new_runs(side, without(heap, run.cards), candidates[at:]):
                yield (run, *more), rest


def _into_sets(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """A typed group of one rank keeps its wild cards. Those of any other group, and all that were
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
    if side.meld_rules.wild_melds and (len(wilds) >= SMALLEST_SET or not (top or naturals)):
        down.setdefault(ALL_WILD, [])

    def as_plays(groups: dict[int, list[Card]]) -> tuple[Play, ...]:
        named = side.melds.keys() - naturals.keys()
        if settled or any(groups.get(rank) for rank in named):
            # Written as `6h, 2s on J`, a single card would be read as going with the next.
            named |= {rank for rank in side.melds if len(groups.get(rank, ())) == 1}
        return settled + tuple(
            Play(tuple(cards), MELD_NAMES[rank] if rank in named else "")
            for rank, cards in groups.items()
            if cards
        )

    def is_a_meld(rank: int, cards: list[Card]) -> bool:
        whole = [*down.get(rank, ()), *cards]
        if side.book.full_canasta != "grows" and len(whole) > side.book.canasta_size:
            return True  # They may be for two melds, which the referee judges.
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
