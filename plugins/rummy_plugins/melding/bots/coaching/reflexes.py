"""The moves that a player makes without thinking. They save the judge's time in rollouts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rummy import Card, Move
from rummy_plugins.melding.bots.knowledge import fitting, rulebook_of
from rummy_plugins.melding.bots.reading import neighbours, partners
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import View

# So many cards of a spread pile are looked at, and so few in hand make a wild card worth laying.
_DEEPEST_DIG = 4
_SMALL_HAND = 4


def reflexes(game: MeldingGame, view: View) -> Iterator[Move]:
    """Moves to try, in order. If none is legal, the turn needs thought."""
    board, book = view.board, rulebook_of(game)
    if not isinstance(game, RulebookGame) or not book.has_pile or board.went_out:
        return
    rules = game.meld_rules_at(board)
    if board.phase != "play":
        depth = _DEEPEST_DIG if game.pile_kind == "spread" else 1
        if not any(_is_wanted(rules, view, card) for card in board.pile[-depth:]):
            yield Pass() if board.claimants else Draw()
    elif book.table != "concealed":
        yield from _after_the_draw(game, rules, view)


def _is_wanted(rules: MeldRules, view: View, card: Card) -> bool:
    if card in rules.wild or any(card in fitting(rules, meld) for meld in view.board.melds):
        return True
    held = set(view.hand)
    is_doubled = not rules.different_suits and view.hand.count(card) > 1
    return is_doubled or any(map(held.issuperset, partners(rules, card)))


def _after_the_draw(game: RulebookGame, rules: MeldRules, view: View) -> Iterator[Move]:
    book, board = game._rulebook, view.board
    is_down = game._parts.table.is_down(board) or not (book.must_go_down or book.table == "sides")
    lays: list[Lay] = []
    for lay in game.lays(view):
        if not is_down or board.owed or rules.wild.isdisjoint(lay.cards):
            yield lay
        else:
            lays.append(lay)
    if lays and (book.table == "sides" or len(view.hand) <= _SMALL_HAND):
        return
    if is_down or not book.contracts:
        yield from map(Discard, _least_useful_first(game, rules, view.hand))


def _least_useful_first(game: MeldingGame, rules: MeldRules, hand: Sequence[Card]) -> list[Card]:
    def use(card: Card) -> tuple[int, int]:
        near = _company_of(rules, card)
        return sum([other in near for other in hand]), -game.value(card)

    return sorted(set(hand) - rules.wild, key=lambda card: (use(card), card))


@lru_cache(maxsize=1 << 12)
def _company_of(rules: MeldRules, card: Card) -> frozenset[Card]:
    """With the card itself, so that each card counts once, and a second copy counts too."""
    return neighbours(rules, card) | {card}
