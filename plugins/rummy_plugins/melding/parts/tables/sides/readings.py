"""What typed or picked cards can mean: bare ranks, and melds that come without commas."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice, product

from rummy import JOKER, Card, IllegalMoveError, NotationError, format_cards
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import RANKS, Play
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.parts.tables.sides import runs
from rummy_plugins.melding.parts.tables.sides.joining import is_for_a_run
from rummy_plugins.melding.parts.tables.sides.offers import ByRank, sort_out
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, MELD_NAMES, Side

_MOST_CHOICES_OF_RUNS = 100
# A rank that is a word by itself, and does not name the meld after `on` or `to`.
_BARE_RANK = re.compile(r"(?<!on )(?<!to )(?<![^\s,])(10|[a2-9tjqk])(?![^\s,])")


def with_ranks_spelt_out(text: str, hand: Cards) -> str:
    """A typed text, with each bare rank replaced by all the cards of it that are held."""

    def all_held(found: re.Match[str]) -> str:
        rank = RANKS.index(found[0].upper().replace("10", "T")) + 1
        if not (cards := [card for card in hand if card.rank == rank]):
            raise IllegalMoveError(f"the hand has no card of rank {found[0].upper()}")
        return format_cards(cards)

    ranks = _BARE_RANK.findall(text.lower())
    if len(set(ranks)) < len(ranks):
        raise NotationError(
            "a rank stands for all the cards of it that you hold, so write it once; "
            "to meld only some, name them, as in 'meld 8c 8d 2h'"
        )
    return _BARE_RANK.sub(all_held, text.lower())


def partings(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """Each way to make melds of some plays. There is always one, though it may be illegal.

    `top` is the card taken from the pile. Cards `as_picked` were pointed at and not typed, so their
    grouping says nothing.
    """
    if side.meld_rules.aces is None:
        return _into_sets(side, plays, top, as_picked)
    return iter(dict.fromkeys(_with_runs(side, plays, top, as_picked)))


def _with_runs(
    side: Side, plays: Sequence[Play], top: Card | None, as_picked: bool
) -> Iterator[tuple[Play, ...]]:
    """Runs that are typed or named stand. Other cards may be a run, join one, or hold some."""
    stated: list[list[Play]] = []
    sets: list[Play] = []
    heap: list[Card] = []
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
            if not others:
                yield (*first, *found)
                continue
            for way in _into_sets(side, others, top, as_picked):
                yield (*first, *found, *way)


def _runs_among(side: Side, heap: Cards) -> Iterator[tuple[tuple[Play, ...], Cards]]:
    """Plays for runs, each with the cards that they leave for sets."""
    naturals = [card for card in heap if card not in side.wild]
    has_no_rank_twice = len({card.rank for card in naturals}) == len(naturals)
    is_suited = side.meld_rules.mixed_runs or len({card.suit for card in naturals}) == 1
    if len(naturals) > 1 and has_no_rank_twice and is_suited and len(heap) >= SMALLEST_SET:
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
    """Each way to make sets of some plays.

    A typed group of one rank keeps its wild cards. Those of any other group, and all that were
    picked, may go with any rank played, or on any of the side's melds.
    """
    settled = tuple(play for play in plays if _is_settled(side, play, as_picked))
    loose = [card for play in plays if play not in settled for card in play.cards]
    naturals, wilds = sort_out(side, tuple(sorted(loose)))
    down = {rank: list(meld.cards) for rank, meld in side.melds.items()}
    if top and top not in side.wild:
        down.setdefault(top.rank, []).append(top)
    if side.meld_rules.wild_melds and (len(wilds) >= SMALLEST_SET or not (top or naturals)):
        down.setdefault(ALL_WILD, [])
    for groups in _with_wilds_shared(side, naturals, wilds, down):
        yield settled + _as_plays(side, groups, naturals, follow_others=bool(settled))


def _is_settled(side: Side, play: Play, as_picked: bool) -> bool:
    """Whether a play stands as it was given."""
    ranks = {card.rank for card in play.cards if card not in side.wild}
    is_all_wild = not ranks and side.meld_rules.wild_melds and len(play.cards) >= SMALLEST_SET
    return bool(play.on) or ((len(ranks) == 1 or is_all_wild) and not as_picked)


def _with_wilds_shared(
    side: Side, naturals: ByRank, wilds: list[Card], down: ByRank
) -> Iterator[ByRank]:
    """Each way to give the wild cards to those ranks, or to the sets `down`, that makes melds."""
    ranks = [*sorted(naturals), *sorted(down.keys() - naturals.keys())]
    needed = {rank: SMALLEST_SET - len(naturals[rank]) for rank in naturals.keys() - down}
    most = len(wilds) if ALL_WILD in down else side.meld_rules.most_wilds
    found = False
    for share in _shares(wilds, ranks, needed, most):
        groups = {rank: [*naturals.get(rank, ()), *share.get(rank, ())] for rank in ranks}
        if all(_may_be_a_set(side, [*down.get(rank, ()), *groups[rank]]) for rank in share):
            found = True
            yield groups
    if not found:
        # The referee says what is wrong with it.
        first = ranks[0] if ranks else ALL_WILD
        yield naturals | {first: naturals.get(first, []) + wilds}


def _may_be_a_set(side: Side, cards: Sequence[Card]) -> bool:
    if side.book.full_canasta != "grows" and len(cards) > side.book.canasta_size:
        return True  # They may be for two melds, which the referee judges.
    return len(cards) >= SMALLEST_SET and side.meld_rules.room(cards) >= 0


def _as_plays(
    side: Side, groups: ByRank, naturals: ByRank, follow_others: bool
) -> tuple[Play, ...]:
    """A play names its meld only where its cards would not tell it."""
    named = side.melds.keys() - naturals.keys()
    if follow_others or any(groups.get(rank) for rank in named):
        # Written as `6h, 2s on J`, a single card would be read as going with the next.
        named |= {rank for rank in side.melds if len(groups.get(rank, ())) == 1}
    return tuple(
        Play(tuple(cards), MELD_NAMES[rank] if rank in named else "")
        for rank, cards in groups.items()
        if cards
    )


def _shares(
    wilds: list[Card], ranks: Sequence[int], needed: dict[int, int], most: int
) -> Iterator[ByRank]:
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
