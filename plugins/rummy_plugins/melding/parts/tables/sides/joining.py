"""Which of a side's melds some cards begin or join."""

from rummy import IllegalMoveError, format_cards
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld, Play
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.parts.cards import RED_THREES
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, MELD_NAMES, Side
from rummy_plugins.melding.rulebook.phrases import number_word

_RANK_NAMED = {name: rank for rank, name in enumerate(MELD_NAMES)} | {"10": 10}


def is_for_a_run(side: Side, play: Play) -> bool:
    """Whether a play names one of the side's runs, or has the several ranks of a new one."""
    if side.meld_rules.aces is None:
        return False
    if play.on:
        return play.on.startswith("R")
    ranks = {card.rank for card in play.cards if card not in side.wild}
    return len(ranks.union(play.declared) - {0}) > 1


def rank_of(side: Side, play: Play, if_all_wild: int) -> int:
    """The rank of the set that a play is for."""
    if not play.on:
        return next((card.rank for card in play.cards if card not in side.wild), if_all_wild)
    if play.on not in _RANK_NAMED:
        raise IllegalMoveError("a meld is named by its rank, as in 'layoff 2s on K'")
    return _RANK_NAMED[play.on]


def lay(side: Side, seat: int, play: Play) -> list[Laid]:
    """The events of one play: one, or more where its cards close a canasta and begin the next."""
    if is_for_a_run(side, play):
        return [_on_a_run(side, seat, play)]
    rank = rank_of(side, play, ALL_WILD)
    if rank == ALL_WILD and not side.meld_rules.wild_melds:
        raise IllegalMoveError(f"{format_cards(play.cards)} must join a meld of natural cards")
    if play.on and rank not in side.melds:
        is_closed = any(meld.rank == rank and not meld.start for meld in side.all_melds.values())
        kind = "open meld" if is_closed else "meld"
        raise IllegalMoveError(f"your side has no {kind} of rank {play.on}")
    meld = side.melds.get(rank, Meld(seat))
    number = side.numbers.get(rank, side.next_number)
    may_start_another = side.book.full_canasta == "either" and side.is_full(meld)
    if may_start_another and not play.on and len(play.cards) >= SMALLEST_SET:
        meld = Meld(seat)
        number = side.next_number
    cards, others = _as_far_as_closing(side, meld, play.cards)
    laid = Laid(seat, cards, number, side.meld_rules.lay(meld, seat, cards))
    if rank != ALL_WILD and not side.takes_wild_cards(meld) and not side.wild.isdisjoint(cards):
        raise IllegalMoveError(f"a finished {side.book.canasta_name} takes no wild card")
    if side.is_stop(rank):
        _require_threes_that_meld(side, cards)
    if not others:
        return [laid]
    return [laid, *lay(side.with_meld(number, laid.meld), seat, Play(others))]


def _as_far_as_closing(side: Side, meld: Meld, cards: Cards) -> tuple[Cards, Cards]:
    """The cards that a set has room for, and the rest."""
    size = side.book.canasta_size
    room = size - len(meld.cards) if side.book.full_canasta == "closes" else len(cards)
    if 0 < len(cards) - room < SMALLEST_SET:
        raise IllegalMoveError(
            f"a {side.book.canasta_name} closes at {number_word(size)} cards, and "
            f"{format_cards(cards[room:])} would be too few to start another"
        )
    return cards[:room], cards[room:]


def _require_threes_that_meld(side: Side, cards: Cards) -> None:
    if side.book.red_three_penalty and not RED_THREES.isdisjoint(cards):
        raise IllegalMoveError("red threes are never melded")
    if side.book.black_threes == "never-meld":
        raise IllegalMoveError("black threes are never melded")
    if not side.wild.isdisjoint(cards):
        raise IllegalMoveError("black threes meld without wild cards")


def _on_a_run(side: Side, seat: int, play: Play) -> Laid:
    if play.on and play.on not in side.runs:
        raise IllegalMoveError(f"your side has no run {play.on:.10}")
    number = side.runs.get(play.on, side.next_number)
    before = side.all_melds.get(number, Meld(seat))
    run = side.meld_rules.lay(before, seat, play.cards, play.declared)
    if any(map(side.is_stop, run.ranks)):
        raise IllegalMoveError("a run has no threes")
    if len(run.cards) > side.book.canasta_size:
        raise IllegalMoveError(f"a run closes at {number_word(side.book.canasta_size)} cards")
    return Laid(seat, play.cards, number, run)
