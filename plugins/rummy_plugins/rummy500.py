"""Rummy 500."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from rummy import Card, Event, IllegalMoveError, Move, Option, Rules, Variant, Voice, Zone, hookimpl
from rummy_plugins.melding import (
    FINAL_DISCARD,
    MOVE_HELP,
    Board,
    Cards,
    Counted,
    Draw,
    Lay,
    MeldRules,
    OpenTableGame,
    OwnMove,
    Pass,
    Play,
    State,
    Take,
    Took,
    View,
)

__all__ = ["Rummy500"]

_MORE_HELP = """
take 7h           Take that card and all above it; you must then play it.
                  `take 5` takes five cards, for when the pile has two of a card.
meld 6h 7h Jk=8   Say what a joker stands for, if it could be several cards.
pass, or p        Leave the pile when the stock is empty, which ends the hand."""


class CallRummy(OwnMove, frozen=True):
    verb = "rummy"
    usage = "rummy 7h on 1"
    help = "Claim a discard that fits a meld. If only one does, `rummy` will do."
    says = "{player} called rummy."
    phase = "claim"

    @classmethod
    def offers(cls, game: "Rummy500", view: View) -> Iterable[Self]:
        card, rules = view.board.pile[-1], game.meld_rules_at(view.board)
        return [
            cls(play.cards, play.on, play.declared)
            for number, meld in enumerate(view.board.melds, 1)
            if rules.fits(meld, card)
            for play in game.ways_to_play(view, Play((card,), str(number)))
        ]

    def check(self, game: "Rummy500", view: View) -> list[Event]:
        top, offered = view.board.pile[-1], list(self.offers(game, view))
        if self.cards not in ((), (top,)):
            raise IllegalMoveError(f"only the card just thrown can be claimed, and that is {top}")
        if not self.on and len(offered) > 1:
            raise IllegalMoveError(f"say where {top} goes, as in '{offered[0]}'")
        took = Took(view.board.turn, (top,))
        play = Play((top,), self.on or offered[0].on, self.declared)
        return [took, *game.check(game.foresee(view, [took]), Lay((play,)))]


class Rummy500(OpenTableGame):
    name = "rummy500"
    version = "1"
    summary = "Rummy 500 for two to eight: melds score, and the whole pile is there to take."
    overview = (
        "On a turn, draw from the stock or take any card of the pile with all above it; meld and "
        "lay off; then discard. The deepest card taken must be played, unless it is the "
        "top card. Aces are high or low. When someone goes out, or the stock is empty and the pile "
        "is declined, everyone scores the cards they played less the cards they hold."
    )
    primer = (
        "Every card that you put down scores for you, and every card left in your hand against "
        "you.",
        "Start a turn with a card from the stock, or take any card of the pile with all that lie "
        "on it. A card from under the top must be played.",
        "Put down sets such as 7c 7d 7h and runs such as 4s 5s 6s, and lay cards off on anyone's "
        "melds.",
        "Discard one card to end your turn. The hand ends when someone has no cards.",
    )
    move_help = MOVE_HELP + _MORE_HELP
    outcomes = ("out",)
    seats = (2, 3, 4, 5, 6, 7, 8)
    pile_kind = "spread"
    meld_rules = MeldRules("high-low")
    options = (
        Option("target", 500, "The highest total of {} or more wins; a tie plays on.", (1, 10_000)),
        Option(
            "jokers",
            False,
            {
                False: "There are no jokers.",
                True: "Each pack has two jokers: wild, worth 15, and fixed once declared.",
            },
        ),
        Option(
            "card-values",
            "face",
            {
                "face": "Cards count their number, court cards 10, and aces 15.",
                "5-10-15": "Twos to nines count 5, tens to kings 10, and aces 15.",
            },
        ),
        Option(
            "meld-top-card",
            False,
            {
                False: "The top discard may be taken and kept.",
                True: "Even the top discard must be played, like the deepest of several.",
            },
        ),
        FINAL_DISCARD,
        Option(
            "hand-size",
            0,
            "Each player is dealt {} cards.",
            (0, 15),
            zero="Two players are dealt 13 cards each, and more players 7.",
        ),
        Option(
            "deep-card",
            "at-once",
            {
                "at-once": "The deepest card taken is played before anything else.",
                "this-turn": "The deepest card taken is played at some time before the discard.",
            },
        ),
        Option(
            "low-ace",
            1,
            {
                1: "An ace played at the foot of a run counts 1, or 5 where a two does.",
                15: "An ace counts 15 wherever it is played.",
            },
        ),
        Option(
            "call-rummy",
            False,
            {
                False: "A discard that fits a meld stays on the pile.",
                True: "Anyone but its thrower may claim a discard that fits a meld, and play on.",
            },
        ),
    )

    def __init__(self, rules: Rules) -> None:
        self.own_moves = [CallRummy] if rules["call-rummy"] else []
        self.packs, self.jokers = 2 if rules.seats >= 5 else 1, 2 if rules["jokers"] else 0
        super().__init__(rules)
        self.next_opening(self.start().board, 1)  # A deal too large for the pack is refused here.

    @property
    def hand_size(self) -> int:
        return self.rules["hand-size"] or (13 if self.rules.seats == 2 else 7)

    def value(self, card: Card) -> int:
        return 15 if card.rank <= 1 else self._pips(card.rank)

    def _pips(self, rank: int) -> int:
        return 10 if rank >= 10 else 5 if self.rules["card-values"] == "5-10-15" else rank

    def table_points(self, board: Board, seat: int) -> int:
        """What the cards that a seat has played count."""
        low_ace = self._pips(1) if self.rules["low-ace"] == 1 else None
        return sum(
            low_ace if low_ace and (meld.start, at, card.rank) == (1, 0, 1) else self.value(card)
            for meld in board.melds
            for at, card in enumerate(meld.cards)
            if meld.by[at] == seat
        )

    def facts(self, view: View) -> list[str]:
        played = [f"{self.table_points(view.board, view.seat)} points played"] if view.seat else []
        return played + super().facts(view)

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        [zone] = super().meld_zones(board, voice)
        pairs = zip(zone.groups, board.melds, strict=True)
        return [replace(zone, groups=tuple(replace(group, by=meld.by) for group, meld in pairs))]

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        board = view.board
        if not isinstance(move, Take):
            return super().check_start(view, move)
        cards = _pickup(board.pile, move)
        return [Took(board.turn, cards, len(cards) > 1 or self.rules["meld-top-card"])]

    def may_put_off(self, view: View) -> bool:
        return bool(self.rules["deep-card"] == "this-turn")

    def offered_to(self, board: Board) -> Sequence[int]:
        if not self.rules["call-rummy"]:
            return ()
        fits = any(self.meld_rules_at(board).fits(meld, board.pile[-1]) for meld in board.melds)
        return [board.turn, *board.seats_after(board.turn)[:-1]] if fits else ()

    def implied(self, state: State) -> Move | None:
        # A history that leaves out the passes on an offer has its last one taken for one of them.
        is_due = self.rules["call-rummy"] and state.board.phase == "draw" and not state.stock
        return Pass() if is_due else super().implied(state)

    def candidates(self, view: View) -> Iterable[Move]:
        yield from super().candidates(view)
        if view.board.phase == "draw":
            pile = view.board.pile
            for count in range(2, len(pile) + 1):
                yield self.recorded_take(Take(), Took(view.board.turn, pile[-count:]))

    def counts(self, state: State, out: int | None) -> list[Counted]:
        return [
            Counted(
                (seat,),
                (
                    ("played", self.table_points(state.board, seat)),
                    ("in hand", -sum(map(self.value, hand))),
                ),
            )
            for seat, hand in enumerate(state.hands, 1)
        ]


def _pickup(pile: Cards, move: Take) -> Cards:
    if move.plays:
        raise IllegalMoveError("take the cards first, and meld with the next move")
    if move.card is not None and move.card not in pile:
        raise IllegalMoveError(f"{move.card} is not in the pile")
    count = move.count or (pile[::-1].index(move.card) + 1 if move.card else 1)
    if count > len(pile):
        raise IllegalMoveError(f"the pile has only {len(pile)} card(s)")
    return pile[-count:]


class Partners(Variant):
    name = "partners"
    game = "rummy500"
    version = "1"
    summary = "Four players. Those who sit opposite add their scores."
    seats = (4,)

    @hookimpl
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return (1, 3), (2, 4)


@hookimpl
def register_games() -> list[type[Rummy500]]:
    return [Rummy500]


@hookimpl
def register_variants() -> list[type[Variant]]:
    return [Partners]
