"""The melds worth offering to a side: a few for each rank, however large the hand."""

from collections.abc import Iterator

from rummy import Card
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.moves import Lay, Take
from rummy_plugins.melding.parts.tables.sides import runs
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, MELD_NAMES, Side

ByRank = dict[int, list[Card]]


def sort_out(side: Side, hand: Cards) -> tuple[ByRank, list[Card]]:
    """The natural cards by rank, and the wild cards with the jokers last."""
    naturals: ByRank = {}
    for card in hand:
        if card not in side.wild:
            naturals.setdefault(card.rank, []).append(card)
    return naturals, sorted(card for card in hand if card in side.wild)


def _plays(side: Side, groups: ByRank) -> tuple[Play, ...]:
    return tuple(
        Play(_fitting(side, rank, cards), MELD_NAMES[rank] if rank in side.melds else "")
        for rank, cards in groups.items()
        if cards
    )


def _fitting(side: Side, rank: int, cards: list[Card]) -> Cards:
    """Less any cards that would be left over from a closed canasta, too few to start the next."""
    if side.book.full_canasta != "closes":
        return tuple(cards)
    down = len(side.melds[rank].cards) if rank in side.melds else 0
    closed, over = divmod(down + len(cards), side.book.canasta_size)
    return tuple(cards[:-over] if closed and 0 < over < SMALLEST_SET else cards)


def _takes_a_wild(side: Side, cards: list[Card]) -> bool:
    """Whether these are a pair that one wild card makes into a meld."""
    rules = side.meld_rules
    return len(cards) == 2 and rules.least_naturals <= 2 and rules.room(cards) > 0


def _reaching_the_minimum(side: Side, groups: ByRank, hand: Cards, minimum: int) -> ByRank:
    """Add melds from `hand` to `groups` until they total `minimum`, sparing the wild cards."""
    naturals, wilds = sort_out(side, hand)
    naturals = {rank: cards for rank, cards in naturals.items() if not side.is_stop(rank)}

    def shortfall() -> int:
        return minimum - sum(map(side.points, groups.values()))

    def next_wild() -> Card:
        """The cheapest if that is enough, and otherwise the dearest."""
        return wilds.pop(0 if shortfall() <= side.points(wilds[:1]) else -1)

    def whole_sets_first(rank: int) -> tuple[bool, int]:
        return len(naturals[rank]) < SMALLEST_SET, -side.points(naturals[rank])

    for rank in sorted(naturals, key=whole_sets_first):
        cards = naturals[rank]
        if shortfall() > 0 and (len(cards) > 2 or (wilds and _takes_a_wild(side, cards))):
            groups[rank] = cards
            if len(cards) == 2:
                cards.append(next_wild())
    for cards in groups.values():
        while shortfall() > 0 and wilds and side.meld_rules.room(cards) > 0:
            cards.append(next_wild())
    return groups


def takes(side: Side, hand: Cards, top: Card) -> list[Take]:
    """Ways to take the whole pile for its top card."""
    naturals, wilds = sort_out(side, hand)
    same = naturals.get(top.rank, [])
    if not side.all_melds:
        short = side.minimum - side.points([top])
        same = list(_fitting(side, top.rank, [top, *same])[1:])
        rest = tuple(card for card in hand if card.rank != top.rank)
        groups = _reaching_the_minimum(side, {top.rank: same}, rest, short)
        return [Take(plays=_plays(side, groups))]
    found = [Take()] if top.rank in side.melds else []
    if same and not side.takes_alone(top.rank):
        # The top card and a pair may be too many for a canasta that closes, and too few for two.
        helpers = [top, *(same + wilds)[:2]]
        if len(_fitting(side, top.rank, helpers)) < len(helpers):
            helpers = list(_fitting(side, top.rank, [top, *same]))
        found.append(Take(plays=(Play(tuple(helpers[1:])),) if helpers[1:] else ()))
    return found + [Take(on=name) for name in side.runs_for(top)]


def going_out(side: Side, hand: Cards) -> Iterator[Lay]:
    """The whole hand, or all but a discard, if the cards allow it."""
    naturals, wilds = sort_out(side, hand)
    groups = _meldable(side, naturals, wilds)
    if sum([len(cards) for rank, cards in naturals.items() if rank not in groups]) > 1:
        return
    _finish_canastas(side, groups, wilds)
    _place_spare_wilds(side, groups, wilds)
    used = sum(map(len, groups.values()))
    if used == len(hand) and side.book.final_discard:
        # Any one of the melds may give up its last card for the discard.
        for rank, cards in groups.items():
            if cards and len(hand) > 1:
                yield Lay(_plays(side, groups | {rank: cards[:-1]}))
    elif used and used >= len(hand) - 1:
        yield Lay(_plays(side, groups))


def _meldable(side: Side, naturals: ByRank, wilds: list[Card]) -> ByRank:
    """The cards for each meld that is down or can be begun. Each pair takes one from `wilds`."""
    groups: ByRank = {rank: [] for rank in side.melds}
    for rank, cards in naturals.items():
        if rank in side.melds or len(cards) > 2:
            groups[rank] = cards
        elif wilds and _takes_a_wild(side, cards) and not side.is_stop(rank):
            groups[rank] = [*cards, wilds.pop()]
    return groups


def _finish_canastas(side: Side, groups: ByRank, wilds: list[Card]) -> None:
    """Move cards from `wilds` to the `groups` that they make into canastas, the longest first."""
    melds = {rank: _with_those_down(side, rank, cards) for rank, cards in groups.items()}
    for rank in sorted(melds, key=lambda rank: -len(melds[rank])):
        gap = side.book.canasta_size - len(melds[rank])
        if 0 < gap <= min(_room_for_wilds(side, rank, melds[rank]), len(wilds)):
            groups[rank] += [wilds.pop() for _ in range(gap)]


def _place_spare_wilds(side: Side, groups: ByRank, wilds: list[Card]) -> None:
    """Move `wilds` to the `groups` that have room, spoiling a natural canasta only if need be."""
    melds = {rank: _with_those_down(side, rank, cards) for rank, cards in groups.items()}

    def is_a_natural_canasta(rank: int) -> bool:
        return len(melds[rank]) >= side.book.canasta_size and side.wild.isdisjoint(melds[rank])

    for rank in sorted(melds, key=is_a_natural_canasta):
        count = min(_room_for_wilds(side, rank, melds[rank]), len(wilds))
        groups[rank] += [wilds.pop() for _ in range(count)]


def _with_those_down(side: Side, rank: int, cards: list[Card]) -> list[Card]:
    """The side's set of a rank, as it would be with these cards."""
    down = side.melds[rank].cards if rank in side.melds else ()
    return [*down, *cards]


def _room_for_wilds(side: Side, rank: int, meld: list[Card]) -> int:
    """How many wild cards the side's set of a rank could take, once it had grown to `meld`."""
    is_shut = rank in side.melds and not side.takes_wild_cards(side.melds[rank])
    if side.is_stop(rank) or (is_shut and rank != ALL_WILD):
        return 0
    room = side.meld_rules.room(meld)
    if side.book.full_canasta == "closes":
        until_it_closes = -len(meld) % side.book.canasta_size
        return min(room, until_it_closes)
    return room


def lays(side: Side, hand: Cards) -> Iterator[Lay]:
    """A way out if there is one; and then the first melds, or else each meld and layoff."""
    yield from going_out(side, hand)
    if side.minimum:
        yield from _openings(side, hand)
    else:
        yield from natural_lays(side, hand)
        yield from wild_lays(side, hand)


def natural_lays(side: Side, hand: Cards) -> Iterator[Lay]:
    """Each meld and layoff that spends no wild card, for a side that is down."""
    naturals, _ = sort_out(side, hand)
    for rank, cards in sorted(naturals.items()):
        if rank not in side.melds and len(cards) < SMALLEST_SET:
            continue
        for count in (len(cards), 1 if rank in side.melds else SMALLEST_SET):
            yield Lay(_plays(side, {rank: cards[:count]}))
        is_full = rank in side.melds and side.is_full(side.melds[rank])
        if is_full and side.book.full_canasta == "either" and len(cards) >= SMALLEST_SET:
            yield Lay((Play(tuple(cards)),))
    if side.meld_rules.aces is not None:
        plays = [*runs.extensions(side, hand), *runs.longest_runs(side, hand)]
        yield from (Lay((play,)) for play in plays)


def finishing_lays(side: Side, hand: Cards) -> Iterator[Lay]:
    """Those that make a canasta with wild cards, which `lays` offers one at a time."""
    naturals, wilds = sort_out(side, hand)
    for rank, meld in side.melds.items():
        held = naturals.get(rank, [])
        lacking = side.book.canasta_size - len(meld.cards) - len(held)
        if 0 < lacking <= len(wilds):
            yield Lay((Play((*held, *wilds[-lacking:]), MELD_NAMES[rank]),))


def wild_lays(side: Side, hand: Cards) -> Iterator[Lay]:
    """One wild card on each meld and pair, and a meld of wild cards."""
    naturals, wilds = sort_out(side, hand)
    for wild in {side.points([card]): card for card in wilds}.values():
        pairs = {rank: cards for rank, cards in naturals.items() if len(cards) == 2}
        for rank in sorted({*side.melds, *pairs}):
            yield Lay(_plays(side, {rank: [wild] if rank in side.melds else [*pairs[rank], wild]}))
    if side.meld_rules.wild_melds and len(wilds) > 2 and ALL_WILD not in side.melds:
        yield Lay(_plays(side, {ALL_WILD: wilds}))
        yield Lay(_plays(side, {ALL_WILD: wilds[:SMALLEST_SET]}))


def _openings(side: Side, hand: Cards) -> Iterator[Lay]:
    """First melds of sets; the same with runs before them; and with a meld of wild cards."""
    starts: list[list[Play]] = [[]]
    if long := runs.longest_runs(side, hand):
        starts.append(long)
    if side.meld_rules.wild_melds:
        _, wilds = sort_out(side, hand)
        if len(wilds) >= SMALLEST_SET:
            starts.append(list(_plays(side, {ALL_WILD: wilds})))
    for first in starts:
        used = [card for play in first for card in play.cards]
        sets = _reaching_the_minimum(
            side, {}, without(hand, used), side.minimum - side.points(used)
        )
        if plays := (*first, *_plays(side, sets)):
            yield Lay(plays)
