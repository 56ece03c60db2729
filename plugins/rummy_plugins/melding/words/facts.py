"""The short sentences above a seat's table."""

from collections.abc import Iterator, Sequence

from rummy import JOKER, Card, Voice, by_rank
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import PLURALS
from rummy_plugins.melding.state import Board, View


def progress(book: Rulebook, parts: Parts, view: View) -> Iterator[str]:
    """Which hand this is, and what the seat has played or has yet to."""
    board = view.board
    number = str(board.hand_number)
    if board.hand_number <= parts.winning.hands:
        number += f" of {parts.winning.hands}"
    if book.has_own_contracts:
        count = len(book.contracts)
        seat = view.seat or board.turn
        place = min(board.contracts_made[seat - 1] + 1, count)
        yield f"Contract {place} of {count}: {parts.going_down.contract_of(board, seat)}"
    elif book.contracts:
        yield f"Deal {number}: {parts.going_down.contract(board)}"
    elif parts.winning.hands:
        yield f"Hand {number}"
    if view.seat and book.scoring == "melds" and book.table == "open":
        yield f"{parts.scoring.table_points(board, view.seat)} points played"
    if view.seat and (needed := parts.table.still_needed(board, view.seat)):
        yield needed


def wild_ranks(wild: frozenset[Card], pack: Sequence[Card]) -> Iterator[str]:
    """The wild cards other than jokers, as in `Wild: fours`."""
    cards = (wild - {JOKER}).intersection(pack)
    ranks = sorted({card.rank for card in cards})
    if cards and len(cards) == 4 * len(ranks):
        yield f"Wild: {', '.join(PLURALS[rank] for rank in ranks)}"
    elif cards:
        named = (card.with_symbol() for card in by_rank(cards))
        yield f"Wild: {' '.join(named)}"


def of_the_seats(view: View, voice: Voice) -> Iterator[str]:
    """Who has a foot to come, how far the others are with their contracts, and who is out."""
    board = view.board
    if waiting := [voice.name(seat) for seat, size in enumerate(board.feet, 1) if size]:
        yield f"Foot still to come: {', '.join(waiting)}"
    if board.contracts_made:
        others = [(seat, n) for seat, n in enumerate(board.contracts_made, 1) if seat != view.seat]
        yield "Contracts made: " + ", ".join(f"{voice.name(seat)} {n}" for seat, n in others)
    if board.claimed and board.phase != "over":
        cards = voice.cards(board.claimed.cards)
        yield f"Last claim: {voice.name(board.claimed.seat)} got {cards}"
    if board.claimants and view.seat != board.resumes:
        yield f"Next to play: {voice.name(board.resumes)}"
    if board.went_out and board.phase != "over":
        yield f"{voice.name(board.went_out.seat)} is out, so this is the last turn"


def absent(board: Board, voice: Voice) -> Iterator[str]:
    """Who is out of the hand."""
    for seat in sorted(board.absent):
        yield f"{voice.name(seat)} sits out"
