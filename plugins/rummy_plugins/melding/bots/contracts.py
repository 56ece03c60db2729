"""The levels for a game of contracts. Each works toward the nearest way to meet the contract."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from rummy import Card, Move, Turn
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy
from rummy_plugins.melding.hands import Cards, without, without_any
from rummy_plugins.melding.melds.contracts import Contract, MeldDue
from rummy_plugins.melding.melds.offers import lines_of
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.parts.claims import Buy, NoBuys
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.swapping import Swap
from rummy_plugins.melding.state import View

_BEAM = 8
# Two players who each want what the other throws would pass one card to and fro for ever.
_PATIENCE = 8


class Approach(NamedTuple):
    """How many natural cards a way to the contract lacks, and those that it has no use for."""

    missing: int
    spare: Cards
    # The suit, start and end of each run, since two may not follow on.
    runs: tuple[tuple[str, int, int], ...] = ()


def _with_a_start_on(rules: MeldRules, due: MeldDue, before: Approach) -> Iterator[Approach]:
    """Each way to put some of the spare cards toward one more meld."""
    for line in lines_of(rules, before.spare, due.kind):
        if due.kind == "run":
            yield from _with_a_run(rules, due.size, line, before)
            continue
        is_limited = due.kind == "set" and rules.different_suits
        used = (tuple(dict.fromkeys(line)) if is_limited else line)[: due.size]
        missing = before.missing + due.size - len(used)
        yield Approach(missing, without(before.spare, used), before.runs)
    yield before._replace(missing=before.missing + due.size)


def _with_a_run(rules: MeldRules, size: int, line: Cards, before: Approach) -> Iterator[Approach]:
    held, suit = {card.rank: card for card in line}, "" if rules.mixed_runs else line[0].suit
    if len(held) < 2:
        return
    for start, ranks in _windows(rules, size):
        used, end = [held[rank] for rank in ranks if rank in held], start + size
        if len(used) < 2:
            continue
        if not any(other == suit and (start == to or end == at) for other, at, to in before.runs):
            missing, runs = before.missing + size - len(used), (*before.runs, (suit, start, end))
            yield Approach(missing, without(before.spare, used), runs)


@lru_cache(maxsize=256)
def _windows(rules: MeldRules, size: int) -> list[tuple[int, list[int]]]:
    """Each start for a run of this size, with its ranks."""
    return [(at, [rules.rank_at(at + step) for step in range(size)]) for at in rules.starts(size)]


@lru_cache(maxsize=256)
def _approaches(
    rules: MeldRules, contract: Contract, naturals: Cards, hand_size: int
) -> list[Approach]:
    """A few of the best, by a beam search over the contract's melds."""
    first, *others = sorted(contract.needs, key=lambda due: due.kind == "set")
    if contract.is_whole:
        first = first._replace(size=min(rules.longest, first.size + hand_size - contract.size))
    found = [Approach(0, naturals)]
    for due in (first, *others):
        longer = {each.spare: each for way in found for each in _with_a_start_on(rules, due, way)}
        found = nsmallest(_BEAM, longer.values(), key=lambda way: way.missing)
    return found


def _is_down(turn: Turn) -> bool:
    return GoingDown.of(turn.game).is_down(turn.view.board, turn.seat)


def _contract(turn: Turn) -> Contract:
    return GoingDown.of(turn.game).contract_of(turn.view.board, turn.seat)


def _naturals(turn: Turn, cards: Cards) -> Cards:
    wild = turn.game.meld_rules_at(turn.view.board).wild
    return tuple(card for card in cards if card not in wild)


class Level(Strategy):
    """What the three levels share."""

    most_buys = 0

    def keeping(self, turn: Turn, card: Card, options: list[Approach]) -> int:
        """What it is worth to keep a card that the best plan does not use."""
        return turn.random.below(100)

    def choose(self, turn: Turn) -> Move:
        view: View = turn.view
        board = view.board
        if own := worthwhile_own_move(turn, self.level, known=(Buy, NoBuys, Swap)):
            return own
        if board.phase == "play":
            return self._play(turn)
        if board.claimants and board.turn != board.resumes:
            return self._buy(turn) or Pass()
        needs_more_cards = len(view.hand) + 1 < _contract(turn).size and not _is_down(turn)
        if board.claimants and needs_more_cards and (buy := self._buy(turn)):
            return buy
        if board.pile and self.wants(turn, board.pile[-1]) and turn.game.is_legal(view, Take()):
            return Take()
        return Draw() if not board.claimants and turn.game.is_legal(view, Draw()) else Pass()

    def _buy(self, turn: Turn) -> Move | None:
        board, contract = turn.view.board, _contract(turn)
        # Some contracts need more cards than are dealt, and then any card is worth buying.
        if len(turn.view.hand) + 1 >= contract.size:
            bought = sum(each.seat == turn.seat for each in board.made)
            # A larger hand is harder to put down whole.
            if bought >= self.most_buys or contract.is_whole:
                return None
            if not self.wants(turn, board.pile[-1]):
                return None
        offers = turn.game.own_offers(turn.view)
        return next((move for move in offers if isinstance(move, Buy)), None)

    def _plans(self, turn: Turn, hand: Cards) -> list[Approach]:
        board = turn.view.board
        after_the_draw = len(turn.view.hand) if board.phase == "play" else len(turn.view.hand) + 1
        naturals = tuple(sorted(_naturals(turn, hand)))
        return _approaches(
            turn.game.meld_rules_at(board), _contract(turn), naturals, after_the_draw
        )

    def wants(self, turn: Turn, top: Card) -> bool:
        """Whether a discard is worth having."""
        view: View = turn.view
        rules = turn.game.meld_rules_at(view.board)
        if _is_down(turn):
            return any(rules.fits(meld, top) for meld in view.board.melds)
        if view.board.idle >= _PATIENCE:
            return False
        if top in rules.wild:
            return view.board.idle < 4
        with_it = self._plans(turn, (*view.hand, top))[0].missing
        return with_it < self._plans(turn, view.hand)[0].missing

    def _play(self, turn: Turn) -> Move:
        view: View = turn.view
        moves = turn.moves()
        swaps = [move for move in moves if isinstance(move, Swap) and self.most_buys]
        if move := next(chain(swaps, (move for move in moves if isinstance(move, Lay))), None):
            return move
        cards = tuple(move.card for move in moves if isinstance(move, Discard))
        natural = _naturals(turn, cards) or cards
        options = [] if _is_down(turn) else self._plans(turn, view.hand)
        spare = [card for card in natural if not options or card in options[0].spare] or natural
        return Discard(min(spare, key=lambda card: self.keeping(turn, card, options)))


class Easy(Level):
    """Works toward the contract, but overlooks some discards, and never buys."""

    def wants(self, turn: Turn, top: Card) -> bool:
        return turn.random.below(3) > 0 and super().wants(turn, top)


class Normal(Level):
    """Buys a card that its contract needs, swaps for jokers, and throws its highest."""

    most_buys = 1

    def keeping(self, turn: Turn, card: Card, options: list[Approach]) -> int:
        return -int(turn.game.value(card))


class Hard(Level):
    """Keeps a second plan and its layoffs in hand, and starves those who are down."""

    most_buys = 3

    def keeping(self, turn: Turn, card: Card, options: list[Approach]) -> int:
        game = turn.game
        view: View = turn.view
        board, rules = view.board, game.meld_rules_at(view.board)
        fits = any(rules.fits(meld, card) for meld in board.melds)
        near = [plan for plan in options if plan.missing <= options[0].missing + 1]
        backup = sum(
            6 if plan.missing == options[0].missing else 2
            for plan in near
            if card not in plan.spare
        )
        alike = Counter(each.rank for each in without_any(view.hand, [card]))[card.rank]
        pairs = 6 * min(alike, 2) * bool(options and _contract(turn).sets)
        burden: int = game.value(card) if board.melds else game.value(card) // 2
        return 30 * fits + backup + pairs - burden
