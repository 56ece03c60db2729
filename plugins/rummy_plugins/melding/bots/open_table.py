"""The levels for sets and runs that anyone may lay off on."""

from abc import abstractmethod
from collections import Counter
from itertools import chain

from rummy import Card, Move, Turn
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy, partners
from rummy_plugins.melding.events import Took
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import View


def _legal_lays(game: RulebookGame, view: View) -> list[Lay]:
    return [lay for lay in game.lays(view) if game.is_legal(view, lay)]


def _lay_all(game: RulebookGame, view: View) -> View:
    """The view after making the first meld or layoff on offer, for as long as there is one."""
    while lay := next((lay for lay in game.lays(view) if game.is_legal(view, lay)), None):
        view = game.foresee(view, game.check(view, lay))
    return view


def _points(game: RulebookGame, cards: Cards) -> int:
    return sum(map(game.value, cards))


class Level(Strategy):
    """What the three levels share."""

    @abstractmethod
    def pickup(self, turn: Turn) -> Take | None: ...

    @abstractmethod
    def discard(self, turn: Turn, cards: list[Card]) -> Card: ...

    def lay(self, turn: Turn, lays: list[Lay]) -> Lay | None:
        return lays[0]

    def choose(self, turn: Turn) -> Move:
        game: RulebookGame = turn.game
        view: View = turn.view
        if own := worthwhile_own_move(turn, self.level):
            return own
        if view.board.claimants:
            may_take = game.offers_the_take and view.board.turn == view.board.resumes
            return (self.pickup(turn) if may_take else None) or Pass()
        if view.board.phase == "draw":
            return self.pickup(turn) or (Draw() if game.is_legal(view, Draw()) else Pass())
        lays = _legal_lays(game, view)
        cards = [card for card in dict.fromkeys(view.hand) if game.is_legal(view, Discard(card))]
        if lays and (lay := self.lay(turn, lays) if cards else self.lay(turn, lays) or lays[0]):
            return lay
        wild = game.meld_rules_at(view.board).wild
        return Discard(self.discard(turn, [card for card in cards if card not in wild] or cards))


def _playable_pickups(turn: Turn, depth: int) -> list[tuple[Take, View]]:
    """The pickups whose deepest card can be played at once, and the view that each leads to."""
    game: RulebookGame = turn.game
    view: View = turn.view
    pile, found = view.board.pile, []
    for count in range(1, min(len(pile), depth if game.pile_kind == "spread" else 1) + 1):
        then = game.foresee(view, [Took(turn.seat, pile[-count:], must_lay=True)])
        is_playable = any(game.is_legal(then, lay) for lay in game.lays(then))
        if is_playable and game.is_legal(view, Take(count=count)):
            found.append((Take(count=count), then))
    return found


class Easy(Level):
    """Plays all it can, takes only the top discard, and throws almost at random."""

    def pickup(self, turn: Turn) -> Take | None:
        return next((take for take, _ in _playable_pickups(turn, 1)), None)

    def discard(self, turn: Turn, cards: list[Card]) -> Card:
        return turn.random.choice(cards)


class Normal(Level):
    """Keeps cards that go together, and digs a little way into a spread pile."""

    def pickup(self, turn: Turn) -> Take | None:
        return next((take for take, _ in _playable_pickups(turn, 4)), None)

    def discard(self, turn: Turn, cards: list[Card]) -> Card:
        game: RulebookGame = turn.game
        held, rules = set(turn.view.hand), game.meld_rules_at(turn.view.board)

        def is_paired(card: Card) -> bool:
            return any(not held.isdisjoint(pair) for pair in partners(rules, card))

        return min(cards, key=lambda card: (is_paired(card), -game.value(card)))


class Hard(Level):
    """Counts the live cards, weighs each pickup, and avoids feeding the next player."""

    # What a live card that would make a meld is worth, against a point left in hand.
    hope = 4
    # The cost of a discard that the next player can surely play.
    caution = 20

    def pickup(self, turn: Turn) -> Take | None:
        game: RulebookGame = turn.game
        view: View = turn.view
        scored = []
        fewest = min(size for seat, size in enumerate(view.board.sizes, 1) if seat != turn.seat)
        # Cards kept in hand are a burden only when the hand may end soon.
        burden = 0 if fewest > 3 and view.board.stock_size > 2 else 1
        for take, then in _playable_pickups(turn, len(view.board.pile)):
            left = _points(game, _lay_all(game, then).hand)
            played = _points(game, then.hand) - left
            scored.append((played - burden * (left - _points(game, view.hand)), take.count, take))
        gain, _, best = max(scored, key=lambda each: each[:2], default=(0, 0, None))
        return best if gain > 0 else None

    def lay(self, turn: Turn, lays: list[Lay]) -> Lay | None:
        game: RulebookGame = turn.game

        def left_after(lay: Lay) -> tuple[bool, int]:
            hand = _lay_all(game, game.foresee(turn.view, game.check(turn.view, lay))).hand
            return len(hand) > 1, _points(game, hand)

        return min(lays[:8], key=left_after) if len(lays) > 1 else lays[0]

    def discard(self, turn: Turn, cards: list[Card]) -> Card:
        game: RulebookGame = turn.game
        view: View = turn.view
        board, rules, held = view.board, game.meld_rules_at(view.board), set(view.hand)
        spread = board.pile if game.pile_kind == "spread" else ()
        gone = chain(view.hand, *(meld.cards for meld in board.melds), () if spread else board.pile)
        live = Counter(game.pack) - Counter(gone)
        following = turn.seat % game.rules.seats
        theirs = {*board.known[following], *spread}

        def outs(hand: set[Card]) -> int:
            wanted = {
                missing
                for card in hand
                for pair in partners(rules, card)
                if not hand.isdisjoint(pair)
                for missing in pair
                if missing not in hand
            }
            return sum(live[card] for card in wanted)

        def cost(card: Card) -> int:
            pairs = partners(rules, card)
            danger = 4 * any(theirs.issuperset(pair) for pair in pairs)
            danger += (
                sum(not theirs.isdisjoint(pair) and all(live[c] for c in pair) for pair in pairs)
                // 2
            )
            # A card one step beyond a run's end can be laid off as soon as the gap is filled.
            near = sum(
                live[other] and any(rules.fits(meld, other) for meld in board.melds if meld.start)
                for other in {
                    c for pair in pairs for c in pair if c.suit == card.suit and abs(c - card) == 1
                }
            )
            room = sum(all(live[c] or c in held for c in pair) for pair in pairs)
            kept = self.hope * (outs(held - {card}) - near) - room * self.hope // 4
            return self.caution * danger // 4 - kept - self.lean(game, view) * game.value(card) // 4

        return min(cards, key=cost)

    def lean(self, game: RulebookGame, view: View) -> int:
        """How much it wants to be rid of points, in quarters."""
        fewest = min(size for seat, size in enumerate(view.board.sizes, 1) if seat != view.seat)
        if game.pile_kind == "spread":
            return 2 if fewest <= 2 else -2
        return 2 if fewest <= 3 else 1
