"""The levels for any game on the melding kit. They choose among the moves on offer."""

from collections import Counter
from itertools import chain

from rummy import Card, Move, Turn
from rummy_plugins.melding.bots.own_moves import loose_cards, worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy, partners
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.moves import Discard, Lay, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.state import View


class Level(Strategy):
    """What the three levels share."""

    def keenness(self, turn: Turn, card: Card, loose: Cards) -> int:
        """How gladly it throws a card that is in no meld."""
        return turn.random.below(100)

    def choose(self, turn: Turn) -> Move:
        if own := worthwhile_own_move(turn, self.level):
            return own
        moves = turn.moves()
        takes = [move for move in moves if isinstance(move, Take)]
        useful = (take for take in takes if _is_useful(turn.game, turn.view, take))
        lays = (move for move in moves if isinstance(move, Lay))
        if move := next(chain(useful, lays), None):
            return move
        if cards := [move.card for move in moves if isinstance(move, Discard)]:
            return Discard(self._throw(turn, cards))
        plain = (move for move in moves if not isinstance(move, Take | OwnMove))
        return next(plain, None) or turn.random.choice(moves)

    def _throw(self, turn: Turn, cards: list[Card]) -> Card:
        rules = turn.game.meld_rules_at(turn.view.board)
        loose = loose_cards(turn.game, turn.view)
        natural = [card for card in cards if card not in rules.wild] or cards
        spare = [card for card in natural if card in loose] or natural
        return max(spare, key=lambda card: self.keenness(turn, card, loose))


def _is_useful(game: MeldingGame, view: View, take: Take) -> bool:
    """Whether the deepest card taken is played, can be, or makes a meld in the hand."""
    then, rules = game.foresee(view, game.events_of(view, take)), game.meld_rules_at(view.board)
    deepest = view.board.pile[len(then.board.pile)]
    if deepest in rules.wild or then.board.melds != view.board.melds:
        return True
    if len(loose_cards(game, then)) <= len(loose_cards(game, view)):
        return True
    return any(isinstance(move, Lay) and deepest in move.cards for move in game.moves(then))


class Easy(Level):
    """Plays all it can, and throws loose cards at random."""


class Normal(Level):
    """Keeps cards that go together, and throws the highest of the rest."""

    def keenness(self, turn: Turn, card: Card, loose: Cards) -> int:
        pairs = partners(turn.game.meld_rules_at(turn.view.board), card)
        others = set(without_any(loose, [card]))
        is_paired = card in others or any(not others.isdisjoint(pair) for pair in pairs)
        return int(turn.game.value(card)) - 1000 * is_paired


class Hard(Level):
    """Counts the live cards, and holds back those that the next player wants."""

    def keenness(self, turn: Turn, card: Card, loose: Cards) -> int:
        game: MeldingGame = turn.game
        view: View = turn.view
        board, rules = view.board, game.meld_rules_at(view.board)
        gone = chain(view.hand, board.pile, *(meld.cards for meld in board.melds))
        live, others = Counter(game.pack) - Counter(gone), set(loose) - {card}
        pairs = partners(rules, card)
        outs = {each for pair in pairs if not others.isdisjoint(pair) for each in pair} - others
        theirs = set(board.known[turn.seat % game.rules.seats])
        feeds = any(theirs.issuperset(pair) for pair in pairs)
        return game.value(card) - 4 * sum(live[each] for each in outs) - 10 * feeds
