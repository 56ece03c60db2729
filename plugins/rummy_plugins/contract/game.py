"""Contract Rummy's rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Card,
    Dealt,
    Event,
    Group,
    IllegalMoveError,
    Move,
    Option,
    Rules,
    SetupError,
    Table,
    Voice,
    by_rank,
)
from rummy_plugins import melding
from rummy_plugins.contract.contracts import Contract, follow_on, read_contracts, ways_down
from rummy_plugins.melding import Board, Draw, Lay, OwnMove, Pass, State, Take, View

REFILLS = 2
_LEAST_STOCK = 10
_WAYS_OFFERED = 6


class Top(Struct, frozen=True):
    """Who threw the top discard, and whether the player on turn has declined it."""

    thrower: int | None = None
    is_declined: bool = False


class Buy(OwnMove, frozen=True):
    verb = "buy"
    help = "Take a discard out of turn, with the penalty from the stock."
    says = "{player} bought the discard."
    phase = "claim"

    def check(self, game: "ContractRummy", view: View) -> list[Event]:
        if view.board.turn == view.board.resumes:
            raise IllegalMoveError("on your own turn the discard is free: take it")
        return [melding.Took(view.board.turn, view.board.pile[-1:])]

    def then(self, game: "ContractRummy", state: State) -> list[Event]:
        penalty = state.stock[: game.rules["buy-penalty"]]
        drawn = [melding.Drew(state.board.turn, card) for card in penalty]
        return [*drawn, melding.TurnBegan(state.board.resumes)]


class NoBuys(OwnMove, frozen=True):
    verb = "no-buys"
    help = "Pass, and be offered no more discards out of turn in this hand."
    says = "{player} will buy no more in this hand."
    phase = "claim"
    key = "z"

    def check(self, game: "ContractRummy", view: View) -> list[Event]:
        if view.board.turn == view.board.resumes:
            raise IllegalMoveError("on your own turn, take the discard or pass")
        return [melding.Offered(others)] if (others := view.board.claimants[1:]) else []


class Swap(OwnMove, frozen=True):
    verb = "swap"
    usage = "swap 7h on 2"
    help = "Give a card for the joker that stands for it in a run; then play the joker."
    says = "{player} swapped {cards} for a joker."
    picks = 1

    @classmethod
    def offers(cls, game: "ContractRummy", view: View) -> Iterable[Self]:
        return [
            cls((card,), str(n)) for n, _, card in _jokers_in_runs(game, view) if card in view.hand
        ]

    def check(self, game: "ContractRummy", view: View) -> list[Event]:
        board, (card,) = view.board, self.cards
        game.require_being_down(board)
        if board.owed:
            raise IllegalMoveError("play the joker that you have taken first")
        for number, at, face in _jokers_in_runs(game, view):
            if face == card and self.on in ("", str(number)):
                meld = board.melds[number - 1]
                cards = (*meld.cards[:at], card, *meld.cards[at + 1 :])
                return [
                    melding.Retrieved(board.turn, JOKER, number, replace(meld, cards=cards), card)
                ]
        raise IllegalMoveError(
            f"no joker in {f'meld {self.on}' if self.on else 'a run'} stands for {card}"
        )


def _jokers_in_runs(game: "ContractRummy", view: View) -> Iterator[tuple[int, int, Card]]:
    """Each one's meld, its place there, and the card that it stands for."""
    wild = game.meld_rules_at(view.board).wild
    for number, meld in enumerate(view.board.melds, 1):
        for at, card in enumerate(meld.cards):
            if card == JOKER and meld.start:
                suit = min(set(meld.cards) - wild) // 13
                yield number, at, PACK[13 * suit + meld.ranks[at] - 1]


class ContractRummy(melding.OpenTableGame):
    name = "contract"
    version = "1"
    summary = (
        "Contract Rummy for two to eight: each deal asks for more, and discards can be bought."
    )
    overview = (
        "Your first melds in a deal are exactly its contract, in one move. From your next turn you "
        "may lay off on anyone's, but make no more melds. A discard that the player on turn does "
        "not want may be bought by anyone who has not gone down. When someone is out, the others "
        "count their cards (aces and jokers 15), and the lowest total after the last deal wins."
    )
    primer = (
        "Each deal asks for a contract, which the table shows: sets such as 7c 7d 7h, and runs "
        "such as 4s 5s 6s 7s. Jokers are wild.",
        "Each turn, draw or take, and then discard. Out of turn you may buy a discard, at the "
        "price of an extra card.",
        "When you hold the whole contract, pick all its cards and meld them together.",
        "From your next turn, lay cards off on anyone's melds. Cards left in hand count against "
        "you, and the lowest total wins.",
    )
    move_help = (
        melding.MOVE_HELP + "\npass, or p        Decline a discard. On your own turn you then draw."
    )
    outcomes = ("out",)
    seats = (4, 2, 3, 5, 6, 7, 8)
    jokers = 2
    reshuffles = lowest_wins = offers_the_take = True
    own_moves = (Buy, NoBuys, Swap)
    options = (
        Option(
            "contracts",
            "S3 S3, S3 R4, R4 R4, S3 S3 S3, S3 S3 R4, S3 R4 R4, R4 R4 R4",
            "The deals ask for these sets (S) and runs (R): {}.",
        ),
        Option("hand-sizes", "10 10 10 10 12", "The cards dealt, the last number repeating: {}."),
        Option(
            "last-deal",
            "whole-hand",
            {
                "whole-hand": "In the last deal the whole hand goes down at once, with no discard.",
                "plain": "The last deal is played like the others.",
            },
        ),
        Option(
            "wild-twos",
            False,
            {False: "Only jokers are wild.", True: "Twos are wild too, and count 15."},
        ),
        Option("buys", 99, "A player may buy {} times in a hand.", (0, 99)),
        Option("buy-penalty", 1, "The cards from the stock that come with a buy: {}.", (0, 3)),
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.packs = 3 if rules.seats >= 5 else 2
        wild = {JOKER, *(card for card in PACK if card.rank == 2 and rules["wild-twos"])}
        self.meld_rules = melding.MeldRules(
            "high-low", frozenset(wild), False, 1, 13, naturals_outnumber=True
        )
        is_whole = rules["last-deal"] == "whole-hand"
        self.contracts = read_contracts(rules["contracts"], rules["hand-sizes"], is_whole)
        if (most := max(each.hand_size for each in self.contracts)) * rules.seats > len(
            self.pack
        ) - _LEAST_STOCK:
            raise SetupError(
                f"{rules.seats} hands of {most} leave too few of the {len(self.pack)} cards"
            )

    @property
    def hand_size(self) -> int:
        return self.contracts[0].hand_size

    def contract(self, board: Board) -> Contract:
        return self.contracts[max(board.hand_number, 1) - 1]

    def value(self, card: Card) -> int:
        return 15 if card.rank == 1 or card in self.meld_rules.wild else min(card.rank, 10)

    def usual_opening(self, board: Board, lot: int) -> melding.Opening:
        sizes = (self.contracts[board.hand_number].hand_size,) * self.rules.seats
        return replace(super().usual_opening(board, lot), sizes=sizes)

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """Those who tie share the win, as there is no further contract."""
        lowest = tuple(seat for seat, score in enumerate(scores, 1) if score == min(scores))
        return lowest if board.hand_number == len(self.contracts) else ()

    def track(self, own: Top, event: Event, board: Board) -> Top:
        match event:
            case Dealt():
                return Top()
            case melding.Discarded(seat):
                return Top(seat)
            case melding.Passed():
                return replace(own, is_declined=True)
        return own

    def after_deal(self, state: State) -> list[Event]:
        return [melding.Offered(tuple(seats))] if (seats := self.offered_to(state.board)) else []

    def offered_to(self, board: Board) -> Sequence[int]:
        """The player on turn, and then whoever may buy."""

        def may_buy(seat: int) -> bool:
            verbs = [each.verb for each in board.made if each.seat == seat]
            has_room = verbs.count(Buy.verb) < self.rules["buys"] and NoBuys.verb not in verbs
            return has_room and seat != board.own.thrower and not is_down(board, seat)

        buyers = list(filter(may_buy, board.seats_after(board.turn)))
        has_stock = (board.stock_size or len(board.pile) - 1) > self.rules["buy-penalty"]
        return [board.turn, *buyers] if buyers and has_stock and board.pile else ()

    def automatic(self, state: State) -> Move | None:
        return Draw() if state.board.phase == "draw" and state.board.own.is_declined else None

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        if isinstance(move, Take) and view.board.own.is_declined:
            raise IllegalMoveError("that discard was declined, so draw from the stock")
        return super().check_start(view, move)

    def may_throw_back(self, view: View) -> bool:
        return True

    def may_put_off(self, view: View) -> bool:
        return True

    def require_being_down(self, board: Board) -> None:
        if board.turn not in board.laid_before:
            raise IllegalMoveError("that must wait until the turn after you have gone down")

    def check(self, view: View, move: Move) -> list[Event]:
        board, events = view.board, super().check(view, move)
        if not isinstance(move, Lay):
            return events
        if any(play.on for play in move.plays):
            self.require_being_down(board)
        melds = [event.meld for event in events if isinstance(event, melding.Laid)]
        if is_down(board, board.turn):
            if not all(play.on for play in move.plays):
                raise IllegalMoveError("after the contract there are no more melds, only layoffs")
        elif not (contract := self.contract(board)).is_met_by(melds) or (
            contract.is_whole and len(move.cards) < len(view.hand)
        ):
            raise IllegalMoveError(f"going down takes the contract in one move: {contract}")
        elif follow_on(melds, self.meld_rules_at(board).wild):
            raise IllegalMoveError(
                "two runs in one suit may not follow on: they need a gap or an overlap"
            )
        return events

    def lays(self, view: View) -> Iterator[Lay]:
        board = view.board
        if is_down(board, board.turn):
            return (lay for lay in super().lays(view) if lay.plays[0].on)
        legal = (lay for lay in self._ways(view, view.hand, False) if self.is_legal(view, lay))
        return islice(legal, _WAYS_OFFERED)

    def _ways(self, view: View, cards: melding.Cards, use_all: bool) -> Iterator[Lay]:
        contract, wild = self.contract(view.board), self.meld_rules_at(view.board).wild
        return map(Lay, ways_down(contract, cards, wild, use_all or contract.is_whole))

    def meanings(self, view: View, move: Move) -> Iterable[Move]:
        """Cards that come without commas are parted into the contract's melds."""
        is_lump = (
            isinstance(move, Lay)
            and len(move.plays) == 1
            and not is_down(view.board, view.board.turn)
        )
        if (
            isinstance(move, Lay)
            and is_lump
            and not move.plays[0].declared
            and not move.plays[0].on
        ):
            if ways := list(islice(self._ways(view, move.cards, True), 100)):
                return ways
            raise IllegalMoveError(f"those cards are not the contract: {self.contract(view.board)}")
        return super().meanings(view, move)

    def complete(self, view: View, verb: str, rest: str) -> Move:
        is_ours = view.board.claimants[:1] == (view.board.resumes,)
        return Pass() if verb == "draw" and is_ours else super().complete(view, verb, rest)

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        board = state.board
        is_exhausted = not state.stock and (board.turnovers == REFILLS or len(board.pile) < 2)
        if isinstance(move, melding.Discard) and is_exhausted and state.hands[seat - 1]:
            return self.end_hand(state, "stock", None, self.counts(state, None))
        return super().after(state, seat, move)

    def facts(self, view: View) -> list[str]:
        deal = (
            f"Deal {view.board.hand_number} of {len(self.contracts)}: {self.contract(view.board)}"
        )
        return [deal, *super().facts(view)]

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The contract if it is held, and the rest by suit or by rank, as the contract suggests."""
        is_due = view.seat and not is_down(view.board, view.seat)
        way = next(self._ways(view, view.hand, False), None) if is_due else None
        groups = [Group(play.cards, "Contract") for play in (way.plays if way else ())]
        rest = melding.without(view.hand, way.cards if way else ())
        loose = tuple(sorted(rest)) if self.contract(view.board).runs else by_rank(rest)
        return (*groups, *[Group(loose, "Loose")] * bool(loose))

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        """Most discards are declined by everyone, which is no news."""
        return [] if isinstance(event, melding.Passed) else super().narrate(event, voice)

    def describe(self, view: View, voice: Voice) -> Table:
        table, board = super().describe(view, voice), view.board
        if not table.actions or not board.claimants:
            return table
        if board.turn == board.resumes:
            # To the player on turn, declining the discard is simply the draw.
            prompt = "Draw from the stock, or take from the pile."
            changes = {"pass": {"label": "Draw", "key": "d", "zone": "stock"}}
        else:
            prompt = f"Buy {voice.card(board.pile[-1])}, or pass."
            changes = {NoBuys.verb: {"label": "Stop asking"}}
        actions = (replace(each, **changes.get(each.move, {})) for each in table.actions)
        by_key = sorted(actions, key=lambda each: each.key)
        return replace(table, prompt=prompt, actions=tuple(by_key))


def is_down(board: Board, seat: int) -> bool:
    return any(meld.owner == seat for meld in board.melds)
