"""The melds and layoffs worth offering. Their number is bounded by the pack, not by the hand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, combinations

from msgspec.structs import replace

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.meld import Kind, Meld, Play, wanted
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules
from rummy_plugins.melding.melds.solver import lay_out

_CACHED = 1 << 14
# In place of a seat, to tell the cards being played from those on the table.
_NEW = -1


@cache
def triples(rules: MeldRules) -> list[Cards]:
    """Three natural cards that are a set, or lie in a row in one suit."""
    runs = [
        tuple(PACK[13 * suit + rules.rank_at(start + step) - 1] for step in range(3))
        for suit in range(4)
        for start in rules.starts(3)
    ]
    ranks = range(13) if rules.sets else ()
    return runs + [trio for rank in ranks for trio in combinations(PACK[rank::13], 3)]


@cache
def rows_of(rules: MeldRules, size: int) -> list[list[int]]:
    """The ranks of every run of a size."""
    return [[rules.rank_at(start + step) for step in range(size)] for start in rules.starts(size)]


@lru_cache(_CACHED)
def fitting(rules: MeldRules, meld: Meld) -> frozenset[Card]:
    """The natural cards that can be laid off on a meld."""
    return _fitting(rules, replace(meld, owner=0, by=(0,) * len(meld.cards)))


@lru_cache(_CACHED)
def _fitting(rules: MeldRules, meld: Meld) -> frozenset[Card]:
    """The same, remembered whoever played the cards."""
    ranks: Sequence[int] = range(1, 14)
    if meld.start:
        ranks = rules.ends(meld)
    elif meld.rank:
        ranks = [meld.rank]
    cards = [card for rank in ranks for card in PACK[rank - 1 :: 13] if card not in rules.wild]
    return frozenset(card for card in cards if rules.fits(meld, card))


def wilds_used(rules: MeldRules, play: Play) -> int:
    """How many wild cards a play spends."""
    return sum([card in rules.wild for card in play.cards])


def wilds_in(rules: MeldRules, hand: Cards, using: Card | None = None) -> Cards:
    """In the order to spend them: `using` first, and jokers last."""
    wilds = [card for card in hand if card in rules.wild]
    return tuple(sorted(wilds, key=lambda card: (card != using, card))) if wilds else ()


def lines_of(rules: MeldRules, hand: Cards, kind: Kind) -> list[Cards]:
    """The cards that may serve as natural, parted into those that could share a meld of a kind."""
    lines: dict[int, list[Card]] = {}
    for card in hand:
        if card == JOKER or (card in rules.wild and not rules.wild_as_itself):
            continue
        if kind == "set":
            key = card % 13  # Its rank.
        elif kind == "run" and rules.mixed_runs:
            key = 0
        else:
            key = card // 13  # Its suit.
        lines.setdefault(key, []).append(card)
    return [tuple(line) for line in lines.values()]


def melds_of(
    rules: MeldRules, kind: Kind, size: int, hand: Cards, using: Card | None = None
) -> list[Play]:
    """The melds of one kind and size, those with the fewest wild cards first."""
    wilds = wilds_in(rules, hand, using)
    any_line_will_do = using is None or using in wilds
    found = [
        play
        for line in lines_of(rules, hand, kind)
        if len(line) + len(wilds) >= size and (any_line_will_do or using in line)
        for play in _in_line(rules, kind, size, line, wilds, using)
    ]
    return sorted(found, key=partial(wilds_used, rules))


@lru_cache(_CACHED)
def _in_line(
    rules: MeldRules, kind: Kind, size: int, line: Cards, wilds: Cards, using: Card | None
) -> list[Play]:
    if kind == "run":
        held = {card.rank for card in line}
        rows = [row for row in rows_of(rules, size) if len(held & {*row}) + len(wilds) >= size]
        plays = chain.from_iterable(_in_a_row(row, line, wilds, using) for row in rows)
    else:
        plays = chain(_in_any_order(kind, size, line, wilds))
    return [
        play
        for play in dict.fromkeys(plays)
        if (using is None or using in play.cards)
        and not set(play.cards).isdisjoint(line)
        and rules.ways(Meld(0, kind=kind), 0, wanted(play))
    ]


def _in_any_order(kind: Kind, size: int, line: Cards, wilds: Cards) -> Iterator[Play]:
    """Sets, or cards of one suit, with each number of wild cards."""
    for count in range(min(size - 1, len(wilds)) + 1):
        # Which cards of a suit go down hardly matters, so only the highest and lowest are tried.
        needed = size - count
        picks = combinations(line, needed) if kind == "set" else [line[-needed:], line[:needed]]
        for first, *others in dict.fromkeys(picks):
            spare = without_any(wilds, [first, *others])[:count]
            if 1 + len(others) + len(spare) == size:
                ranks = (0, *[first.rank] * count, *[0] * len(others))
                yield Play((first, *spare, *others), "", ranks if spare and kind == "set" else ())


def _in_a_row(
    ranks: Sequence[int], line: Cards, wilds: Cards, using: Card | None, on: str = ""
) -> Iterator[Play]:
    """The way to lay these ranks with fewest wild cards, or those that spend the wild `using`."""
    held = {card.rank: card for card in (*line[::-1], using) if card in line and card is not None}
    placed = {rank: held[rank] for rank in ranks if rank in held}
    fillings = [placed]
    if using in wilds and len(placed) == len(ranks) and using not in placed.values():
        fillings = [{rank: placed[rank] for rank in ranks if rank != gap} for gap in ranks]
    for filled in fillings:
        spare = list(without_any(wilds, filled.values()))
        if len(filled) + len(spare) >= len(ranks):
            cards = tuple(filled[rank] if rank in filled else spare.pop(0) for rank in ranks)
            declared = tuple(
                rank if card in wilds else 0 for card, rank in zip(cards, ranks, strict=True)
            )
            yield Play(cards, on, declared if any(declared) else ())


@lru_cache(_CACHED)
def new_melds(rules: MeldRules, hand: Cards, using: Card | None = None) -> list[Play]:
    """The longest natural melds, those of the best layout first, and then the shortest melds."""
    short = _shortest(rules, "run", rules.shortest_run, rules.longest, hand, using)
    short += _shortest(rules, "set", SMALLEST_SET, SMALLEST_SET + 1, hand, using)
    if not short and not rules.wild_melds and rules.least_naturals:
        return []
    naturals = tuple(card for card in hand if card not in rules.wild)
    long = {_grown(rules, play.cards, naturals) for play in short if not wilds_used(rules, play)}
    longest = sorted(long, key=lambda cards: (-len(cards), cards))
    if sum(map(len, longest)) > len(set(chain(*longest))):
        best = [meld.cards for meld in lay_out(rules, naturals, _pips).melds]
        longest = [cards for cards in best if using is None or using in cards] + longest
    short.sort(key=partial(wilds_used, rules))
    return list(dict.fromkeys([*map(Play, longest), *short, *_all_wild(rules, hand, using)]))


def _pips(card: Card) -> int:
    return min(card.rank, 10)


def _shortest(
    rules: MeldRules, kind: Kind, smallest: int, largest: int, hand: Cards, using: Card | None
) -> list[Play]:
    """A limit on wild cards can make the shortest meld that has one longer than usual."""
    found = melds_of(rules, kind, smallest, hand, using)
    is_limited = rules.least_naturals > 1 or rules.wilds_allowed(1) < 2
    if is_limited and not rules.wild.isdisjoint(hand):
        for size in range(smallest + 1, min(largest, 2 * smallest) + 1):
            if not any(wilds_used(rules, play) for play in found):
                longer = melds_of(rules, kind, size, hand, using)
                found += [play for play in longer if wilds_used(rules, play)]
    return found


def _all_wild(rules: MeldRules, hand: Cards, using: Card | None) -> list[Play]:
    wilds = wilds_in(rules, hand, using)
    plays = [
        Play(wilds[:size]) for size in (SMALLEST_SET, rules.shortest_run) if size <= len(wilds)
    ]
    return [
        play
        for play in plays
        if using in (None, play.cards[0]) and rules.ways(Meld(0), 0, wanted(play))
    ]


@lru_cache(_CACHED)
def _grown(rules: MeldRules, cards: Cards, naturals: Cards) -> Cards:
    """A meld of natural cards, with every other that it can take."""
    meld = rules.lay(Meld(0), 0, cards)
    spare = list(without_any(naturals, cards))
    while more := next((card for card in spare if rules.fits(meld, card)), None):
        spare.remove(more)
        meld = rules.lay(meld, 0, [more])
    return meld.cards if meld.start else tuple(sorted(meld.cards))


def layoffs(
    rules: MeldRules, melds: Sequence[Meld], hand: Cards, using: Card | None = None
) -> list[Play]:
    """Every layoff of one card; with `using`, the shortest ones that reach that card."""
    found: list[Play] = []
    wilds = wilds_in(rules, hand, using)
    for number, meld in enumerate(melds, 1):
        if not wilds and fitting(rules, meld).isdisjoint(hand):
            continue
        if meld.start:
            found += _on_a_run(rules, meld, str(number), hand, wilds, using)
        else:
            cards = dict.fromkeys(hand if using is None else [using])
            found += [Play((card,), str(number)) for card in cards if rules.fits(meld, card)]
    return sorted(found, key=partial(wilds_used, rules)) if wilds else found


def _on_a_run(
    rules: MeldRules, run: Meld, on: str, hand: Cards, wilds: Cards, using: Card | None
) -> Iterator[Play]:
    if not wilds and using is None:
        ends = fitting(rules, run)
        yield from (Play((card,), on) for card in dict.fromkeys(hand) if card in ends)
        return
    suit = rules.suit_of(run)
    line = tuple(
        card for each in lines_of(rules, hand, "run") for card in each if suit in ("", card.suit)
    )
    if using is not None and using not in line and using not in wilds:
        return
    for ranks in _extensions(rules, run, None if using in wilds else using):
        for play in _in_a_row(ranks, line, wilds, using, on):
            if rules.wild_runs or rules.ways(run, 0, wanted(play)):
                yield play


def _extensions(rules: MeldRules, run: Meld, reaching: Card | None) -> Iterator[list[int]]:
    """For each end of a run, the ranks from there to a card; or with none, the next rank."""
    for first, step in ((run.start - 1, -1), (run.start + len(run.cards), 1)):
        ranks: list[int] = []
        for length in range(len(run.cards) + 1, rules.longest + 1):
            ranks.append(rules.rank_at(first + step * len(ranks)))
            start = run.start if step > 0 else run.start - len(ranks)
            if rules.aces != "wrap" and start not in rules.starts(length):
                break
            if reaching is None or reaching.rank == ranks[-1]:
                yield ranks
                break


def spelt_out(rules: MeldRules, meld: Meld, play: Play, on: str) -> list[Play]:
    """A play to a meld with its wild cards' ranks stated, in each way that it fits."""
    found = {}
    for way in rules.ways(meld, _NEW, sorted(wanted(play))):
        new = as_play(rules, way, on, [at for at, by in enumerate(way.by) if by == _NEW])
        found[tuple(sorted(wanted(new)))] = new
    return list(found.values())


def as_play(rules: MeldRules, meld: Meld, on: str = "", places: Iterable[int] = ()) -> Play:
    """The play that makes a meld, or that adds the cards at some places in it."""
    places = list(places) or range(len(meld.cards))
    ranks = meld.ranks
    cards = tuple(meld.cards[at] for at in places)
    declared = tuple(ranks[at] if meld.cards[at] in rules.wild else 0 for at in places)
    return Play(cards, on, declared if any(declared) and not meld.kind else ())
