"""The levels for an open table at which first melds need some points."""

from collections import Counter
from itertools import chain

from rummy import Card, Turn
from rummy_plugins.melding.bots import open_table
from rummy_plugins.melding.bots.outlook import Outlook
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.moves import Take
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.state import View

Easy, Normal = open_table.Easy, open_table.Normal


class Hard(open_table.Hard):
    """Keeps its melds until they are enough to open, and sheds points once it or another has."""

    def pickup(self, turn: Turn) -> Take | None:
        view: View = turn.view
        if playable := super().pickup(turn):
            return playable
        if not view.board.pile or not turn.game.is_legal(view, Take()):
            return None
        top = view.board.pile[-1]
        if top in turn.game.meld_rules_at(view.board).wild:
            return Take()
        outlook = _outlook(turn, (*view.hand, top))
        gain = outlook.distance(top) - min(map(outlook.distance, set(view.hand)))
        return Take() if gain >= 110 else None

    def discard(self, turn: Turn, cards: list[Card]) -> Card:
        view: View = turn.view
        board, rules = view.board, turn.game.meld_rules_at(view.board)
        outlook = _outlook(turn, view.hand)

        def cost(card: Card) -> float:
            fits = any(rules.fits(meld, card) for meld in board.melds)
            return (
                outlook.distance(card)
                + (100 if fits else 0)
                + (20 if _is_near_a_run(view, card) else 0)
            )

        return min(cards, key=lambda card: (cost(card), -turn.game.value(card)))


def _is_near_a_run(view: View, card: Card) -> bool:
    """Whether one more card would let it be laid off."""
    return any(
        card.rank in (run.start - 2, run.start + len(run.cards) + 1)
        and any(each.suit == card.suit for each in run.cards)
        for run in view.board.melds
        if run.start
    )


def _outlook(turn: Turn, hand: Cards) -> Outlook:
    view: View = turn.view
    board, going_down, packs = view.board, GoingDown.of(turn.game), int(turn.game.packs)
    gone = Counter(chain(hand, board.pile, *(meld.cards for meld in board.melds)))
    # A new meld takes three cards, and going out may need a discard besides.
    is_too_few = len(hand) <= (3 if going_down.book.final_discard else 2)
    weight = 150 if board.melds else 0

    def pair_cost(outs: Cards) -> int:
        live = sum(max(0, packs - gone[card]) for card in outs)
        return 200 if is_too_few else int(175 - 13 * min(4, live))

    def burden(card: Card) -> int:
        return int(weight * turn.game.value(card) // 100)

    return Outlook(going_down.book, turn.game.meld_rules_at(board), hand, pair_cost, burden)
