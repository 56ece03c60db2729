"""A way to play to a position that someone has typed in. They sit in seat 1."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rummy import Card, Move, SetupError
from rummy_plugins.gin.rules.moves import Discard, Draw, Pass, Take


class Way(NamedTuple):
    """A deck, its dealer, and the moves that lead from that deal to a position."""

    deck: list[Card]
    dealer: int
    moves: list[Move]


class _PlayedTurn(NamedTuple):
    """Whether a turn takes from the pile, and what it throws. One that draws throws that card."""

    takes: bool
    thrown: Card


def way_to(
    pack: Sequence[Card],
    size: int,
    cards: Sequence[Card],
    pile: Sequence[Card],
    taken: Sequence[Card],
) -> Way:
    """A hand of gin that leaves seat 1 with `cards`, and its opponent with those `taken`.

    The opponent takes early, and seat 1 only if the pile is too short otherwise.
    """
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
    # A card that is thrown after a take was dealt. The last turn is the opponent's.
    our_first = len(turns) % 2
    ours = [turn.thrown for turn in turns[our_first::2] if turn.takes]
    theirs = [turn.thrown for turn in turns[1 - our_first :: 2] if turn.takes]
    ours += (Counter(held) - Counter(theirs)).elements()
    stock = [turn.thrown for turn in turns if not turn.takes]
    spare = size - len(theirs)
    least_stock = 2 if drawn else 3
    if spare < 0 or len(ours) != size or len(unseen) - spare < least_stock:
        raise SetupError("no hand of gin leads to a pile of that size, with those cards taken")
    deck = [*ours, *theirs, *unseen[:spare], upcard, *stock, *drawn, *unseen[spare:]]
    dealer = 1 if len(turns) % 2 else 2
    return Way(deck, dealer, _moves(turns, ends_with_a_draw=bool(drawn)))


def _moves(turns: Sequence[_PlayedTurn], ends_with_a_draw: bool) -> list[Move]:
    moves: list[Move] = []
    for turn in turns:
        moves += [Take() if turn.takes else Draw(), Discard(turn.thrown)]
    if ends_with_a_draw:
        moves.append(Draw())
    if moves and isinstance(moves[0], Draw):
        # Nobody draws until both have passed on the upcard.
        return [Pass(), Pass(), *moves]
    return moves


def _turns(held: list[Card], pile: list[Card], taken: list[Card]) -> tuple[Card, list[_PlayedTurn]]:
    """The upcard, and the turns that build the pile. The last is the opponent's."""
    turns = []
    if len(taken) < len(pile):
        upcard, *rest = pile
        if (len(rest) - len(taken)) % 2:
            turns.append(_PlayedTurn(False, rest.pop(0)))
        for card in taken:
            turns += [_PlayedTurn(False, card), _PlayedTurn(True, rest.pop(0))]
        return upcard, turns + [_PlayedTurn(False, card) for card in rest]
    # The pile is this short only if seat 1 has taken cards too.
    upcard, *rest = taken
    swapped = held[: len(taken) - len(pile)]
    first_throw, *later_throws = swapped + pile
    turns.append(_PlayedTurn(True, first_throw))
    for number, (card, thrown) in enumerate(zip(rest, later_throws, strict=True)):
        turns += [_PlayedTurn(number < len(swapped), card), _PlayedTurn(True, thrown)]
    return upcard, turns


def _distance(card: Card, others: Sequence[Card]) -> int:
    """How little a card has to do with the others."""
    near = [each for each in others if each.suit == card.suit or each.rank == card.rank]
    return min([3, *(abs(each.rank - card.rank) for each in near)])
