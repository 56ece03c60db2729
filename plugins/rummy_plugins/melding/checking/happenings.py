"""The moves and scores that a rulebook has, and which of them a finished hand had."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rummy import Event
from rummy_plugins.melding.events import (
    Advanced,
    Counted,
    Drew,
    Laid,
    Made,
    Rearranged,
    SetAside,
    Stopped,
    Took,
    TookFoot,
)
from rummy_plugins.melding.melds.contracts import Contract
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.claims import Buy, CallRummy
from rummy_plugins.melding.parts.ending import Declare, Drop
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.parts.swapping import Swap
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.state import Board

Happening = tuple[str, bool]

_MOVES_IN_WORDS: dict[type[OwnMove], str] = {
    Buy: "bought a discard",
    CallRummy: "called rummy",
    Swap: "swapped a card for a wild one",
    Declare: "declared",
    Drop: "dropped",
}


def happenings(
    game: Host, book: Rulebook, parts: Parts, board: Board, events: Sequence[Event]
) -> dict[str, bool]:
    """Each thing that the rules allow, and whether it happened in the `events` that led here."""
    has_wilds = not game.meld_rules_at(board).wild.isdisjoint(game.pack)
    found = dict(_drawing(book, board, events))
    if book.table != "concealed":
        found.update(_going_down(book, parts, board, events))
        found.update(_melding(game, book, board, events, has_wilds))
    found.update(_own_moves(game, board))
    found.update(_scoring(book, events, has_wilds))
    # The lowest hand wins at a blocked table, although it still has cards.
    if any(isinstance(event, Stopped) and event.outcome == "blocked" for event in events):
        found["went out"] = False
    return found


def contract_called(book: Rulebook, number: int, contract: Contract) -> str:
    """As in `the contract of deal 2 (2 sets of 3)`."""
    name = f"contract {number}" if book.has_own_contracts else f"the contract of deal {number}"
    return f"{name} ({contract})"


def _drawing(book: Rulebook, board: Board, events: Sequence[Event]) -> Iterator[Happening]:
    yield "drew from the stock", any(isinstance(event, Drew) for event in events)
    if not book.has_pile:
        return
    if book.foot:
        yield "picked up their foot", any(isinstance(event, TookFoot) for event in events)
    takes = [
        event
        for before, event in pairwise(events)
        if isinstance(event, Took) and not isinstance(before, Made)
    ]
    taking = "took the pile" if book.pile == "whole-pile" else "took a discard"
    yield taking, bool(takes)
    if book.pile == "any-card":
        yield "took a card from deep in the pile", any(len(took.cards) > 1 for took in takes)
    if book.empty_stock != "ends":
        yield "refilled the stock", board.turnovers > 0


def _going_down(
    book: Rulebook, parts: Parts, board: Board, events: Sequence[Event]
) -> Iterator[Happening]:
    contracts = parts.going_down.contracts
    if book.has_own_contracts:
        yield from _own_contracts(book, contracts, board, events)
    elif contracts:
        number = min(board.hand_number, len(contracts))
        contract = parts.going_down.contract(board)
        yield f"made {contract_called(book, number, contract)}", bool(board.melds)
    elif book.has_opening:
        varies = len(set(book.opening)) > 1
        points = f" of {book.opening_due(board.hand_number, 0)}" if varies else ""
        yield f"made the opening{points}", bool(board.melds)


def _own_contracts(
    book: Rulebook, contracts: Sequence[Contract], board: Board, events: Sequence[Event]
) -> Iterator[Happening]:
    """Only those that somebody had in this hand. The `board` counts the ones just made."""
    advanced = {seat for event in events if isinstance(event, Advanced) for seat in event.seats}
    tried, made = set(), set()
    for seat, count in enumerate(board.contracts_made, 1):
        number = min(count if seat in advanced else count + 1, len(contracts))
        tried.add(number)
        if seat in advanced:
            made.add(number)
    for number in sorted(tried):
        yield f"made {contract_called(book, number, for_hand(contracts, number))}", number in made


def _melding(
    game: Host, book: Rulebook, board: Board, events: Sequence[Event], has_wilds: bool
) -> Iterator[Happening]:
    rules = game.meld_rules_at(board)
    is_free = book.more_melds or not book.contracts
    if rules.sets and is_free:
        yield "melded a set", any(meld.rank for meld in board.melds)
    if rules.aces is not None and is_free:
        yield "melded a run", any(meld.start for meld in board.melds)
    if has_wilds:
        yield "melded a wild card", any(rules.wild & set(meld.cards) for meld in board.melds)
    if book.has_pile:
        lays = [event for event in events if isinstance(event, Laid)]
        yield "added to a meld", any(len(lay.meld.cards) > len(lay.cards) for lay in lays)
    else:
        changes = [event for event in events if isinstance(event, Rearranged)]
        yield "used a meld from the table", any(change.using for change in changes)


def _own_moves(game: Host, board: Board) -> Iterator[Happening]:
    """A standing answer is only a person's way to be asked less often."""
    made = {each.verb for each in board.made}
    for verb, kind in game._own_moves.items():
        if not kind.standing:
            yield _MOVES_IN_WORDS.get(kind, f"played '{verb}'"), verb in made


def _scoring(book: Rulebook, events: Sequence[Event], has_wilds: bool) -> Iterator[Happening]:
    counts = [event for event in events if isinstance(event, Counted)]
    labels = {label for count in counts for label, points in count.items if points}
    if book.table == "sides" and book.scoring == "melds":
        earns = {
            "natural": bool(book.natural_canasta),
            "mixed": bool(book.mixed_canasta and book.most_wilds) and has_wilds,
            "wild": bool(book.wild_canasta) and has_wilds,
            "run": bool(book.run_canasta) and book.runs != "none",
            "special": bool(book.special_canastas),
        }
        for kind, is_earned in earns.items():
            if is_earned:
                name = book.canasta_called(kind)
                yield f"earned a {name}", f"{name}s" in labels
    if book.red_threes:
        yield "laid out a red three", any(isinstance(event, SetAside) for event in events)
    if book.going_out_points:
        yield "earned the bonus for going out", "going out" in labels
    if book.rummy_points:
        yield "earned the bonus for going out in one turn", "out in one turn" in labels
    if book.most_points:
        yield f"held more than the limit of {book.most_points}", "over the limit" in labels
    if book.deal_show == "half":
        yield "paid half for a hand with no turn", "half, with no turn" in labels
