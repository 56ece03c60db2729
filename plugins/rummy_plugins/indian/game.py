"""Indian Rummy's rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Action,
    Card,
    Dealt,
    Event,
    Group,
    IllegalMoveError,
    Move,
    NotationError,
    Option,
    Places,
    PublicEvent,
    Solution,
    Table,
    Voice,
    Zone,
    by_rank,
)
from rummy_plugins import melding
from rummy_plugins.indian.solver import Hand, Layout
from rummy_plugins.melding import RANKS, Board, Counted, Made, OwnMove, State, View

MOST_POINTS = 80
REFILLS = 2


class Cut(PublicEvent, frozen=True, tag="cut"):
    """The first card turned up is shown, and left out of play."""

    card: Card


class Progress(Struct, frozen=True):
    """The card cut for this hand, the seats that have had a turn, and what each drop costs."""

    cut: Card | None = None
    started: frozenset[int] = frozenset()
    drops: tuple[tuple[int, int], ...] = ()


class Declare(OwnMove, frozen=True):
    verb = "declare"
    help = "Throw that card and win, with all the rest melded."
    says = "{player} declared."
    key = "k"
    picks = 1
    final = True

    @classmethod
    def offers(cls, game: "Indian", view: View) -> Iterable[Self]:
        hand = game.solver(view)
        return [cls((card,)) for card in view.hand if hand.pure and not hand.best(card).points]

    def check(self, game: "Indian", view: View) -> list[Event]:
        thrown = game.check(view, melding.Discard(*self.cards))
        layout = game.solver(view).best(*self.cards)
        if not layout.is_whole:
            lacks = "a second sequence" if layout.melds else "a pure sequence"
            raise IllegalMoveError(
                f"a declaration needs two sequences, and that leaves no {lacks[2:]}"
            )
        if layout.points:
            raise IllegalMoveError(
                f"a declaration melds every card, and {layout.points} points are left"
            )
        return thrown

    def then(self, game: "Indian", state: State) -> list[Event]:
        return game.settle(state, "declared", state.board.made[-1].seat)


class Drop(OwnMove, frozen=True):
    verb = "drop"
    help = "Leave the hand, in place of a draw, for a fixed number of points."
    says = "{player} dropped."
    phase = "draw"
    final = True

    def check(self, game: "Indian", view: View) -> list[Event]:
        seat = view.board.turn
        return [melding.Left(seat), melding.TurnBegan(view.board.seats_after(seat)[0])]

    def then(self, game: "Indian", state: State) -> list[Event]:
        last = state.board.turn
        return [] if state.board.seats_after(last) else game.settle(state, "last-in", last)


class Indian(melding.OpenTableGame):
    name = "indian"
    version = "1"
    summary = "Indian Rummy for two to six: thirteen cards, a wild rank, and drops."
    overview = (
        "On a turn, draw or take, and discard. Nothing goes on the table: declare when all "
        "thirteen cards are in sets and sequences, with two sequences, one of them pure (with no "
        "card standing for another). The others count what they have not melded, 80 at most; "
        "without those two sequences, more of their cards count. Low scores are good."
    )
    primer = (
        "Arrange all your cards into sequences such as 4s 5s 6s, and sets such as 7c 7d 7h. They "
        "stay in your hand.",
        "You need two sequences, and one of them must be pure: with no wild card in it. The table"
        " shows which rank is wild.",
        "Each turn, draw from the stock or take the top discard, and then discard. When all is "
        "melded, declare.",
        "Points are bad. With a poor hand you may drop instead of drawing, for a small fixed "
        "penalty.",
    )
    move_help = (
        "draw, or d        Draw from the stock.\n"
        "take, or t        Take the top discard.\n"
        "7h                Discard that card; `discard 7h` does the same."
    )
    outcomes = ("declared", "last-in")
    endings = {"declared": "{player} won the hand.", "last-in": "Only {player} stayed in."}
    seats = (2, 3, 4, 5, 6)
    packs, jokers, hand_size = 2, 1, 13
    reshuffles = lowest_wins = True
    own_moves = (Declare, Drop)
    events = (Cut,)
    options = (
        Option("target", 101, "A player who reaches {} is out; the last one in wins.", (1, 10_000)),
        Option("first-drop", 20, "A drop before one's first turn costs {}.", (0, MOST_POINTS)),
        Option("middle-drop", 40, "A later drop costs {}.", (0, MOST_POINTS)),
        Option(
            "wild",
            "cut",
            {
                "cut": "A card is cut for each hand, and its rank is wild: aces, for a joker.",
                "none": "Only the jokers are wild.",
                **{r.lower(): f"Every {r.replace('T', '10')} is wild." for r in [*RANKS, "10"]},
            },
        ),
    )

    def value(self, card: Card) -> int:
        return 10 if card.rank == 1 else min(card.rank, 10)

    def wild_cards(self, board: Board) -> frozenset[Card]:
        named, cut = self.rules["wild"].upper().replace("10", "T"), board.own and board.own.cut
        return _wild((cut.rank or 1) if cut else RANKS.index(named) + 1 if len(named) == 1 else 0)

    def meld_rules_at(self, board: Board) -> melding.MeldRules:
        return melding.MeldRules("high-low", self.wild_cards(board))

    def solver(self, view: View) -> Hand:
        return _hand(view.hand, self.wild_cards(view.board), self.value)

    def still_in(self, scores: Sequence[int]) -> list[int]:
        target = None if "target" in self.rules.replaced else self.rules["target"]
        return [seat for seat, score in enumerate(scores, 1) if not target or score < target]

    def usual_opening(self, board: Board, lot: int) -> melding.Opening:
        playing = self.still_in(board.scores)

        def after(seat: int) -> int:
            return next((each for each in playing if each > seat), playing[0])

        dealer = after(board.dealer) if board.dealer else lot
        sizes = tuple(self.hand_size * (seat in playing) for seat in range(1, self.rules.seats + 1))
        return melding.Opening(dealer, after(dealer), sizes, 1 + (self.rules["wild"] == "cut"))

    def after_deal(self, state: State) -> list[Event]:
        return [Cut(card) for card in state.board.pile[:1] if self.rules["wild"] == "cut"]

    def track(self, own: Progress, event: Event, board: Board) -> Progress:
        match event:
            case Dealt():
                return Progress()
            case Cut(card):
                return replace(own, cut=card)
            case melding.Discarded(seat):
                return replace(own, started=own.started | {seat})
            case Made(seat, Drop.verb):
                cost = self.rules["middle-drop" if seat in own.started else "first-drop"]
                return replace(own, drops=(*own.drops, (seat, cost)))
        return own

    def evolve(self, state: State, event: Event) -> State:
        if isinstance(event, Cut):
            state = replace(state, board=replace(state.board, pile=state.board.pile[1:]))
        return super().evolve(state, event)

    def places(self, state: State) -> Places:
        places, cut = super().places(state), state.board.own and state.board.own.cut
        return replace(places, exposed=[*places.exposed, cut]) if cut else places

    def check_start(
        self, view: View, move: melding.Draw | melding.Take | melding.Pass
    ) -> list[Event]:
        board, events = view.board, super().check_start(view, move)
        if (
            isinstance(move, melding.Take)
            and board.pile[-1] in self.wild_cards(board)
            and (board.own.started or board.own.drops)
        ):
            raise IllegalMoveError(f"{board.pile[-1]} is wild, so it may not be taken")
        return events

    def check_play(self, view: View, play: melding.Play) -> None:
        raise IllegalMoveError("melds stay in the hand until it is declared")

    def lays(self, view: View) -> Iterator[melding.Lay]:
        return iter(())

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        board = state.board
        is_exhausted = not state.stock and (board.turnovers == REFILLS or len(board.pile) < 2)
        if isinstance(move, melding.Discard) and (is_exhausted or board.idle >= melding.IDLE_LIMIT):
            return self.settle(state, "dead", None)
        return []

    def settle(self, state: State, outcome: str, winner: int | None) -> list[Event]:
        board = state.board
        counts = [Counted((seat,), (("dropped", cost),)) for seat, cost in board.own.drops]
        for seat in board.seats_after(winner) if winner else ():
            layout = self.solver(self.view(state, seat)).best()
            over = [("over the limit", MOST_POINTS - layout.points)] * (layout.points > MOST_POINTS)
            counts.append(Counted((seat,), ((_what_counts(layout), layout.points), *over)))
        return self.end_hand(state, outcome, winner, counts)

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(playing) if len(playing := self.still_in(scores)) == 1 else ()

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        if against or not 0 < len(cards) <= self.hand_size + 1:
            raise NotationError(
                f"give 1 to {self.hand_size + 1} cards; nothing is laid off in this game"
            )
        for card in Counter(cards) - Counter(self.pack):
            raise NotationError(f"{card} is given more often than the pack has it")
        hand = Hand(cards, self.wild_cards(Board(())), self.value)
        throws: Iterable[Card | None] = (
            by_rank(cards)[::-1] if len(cards) > self.hand_size else [None]
        )
        layout, thrown = min(
            ((hand.best(each), each) for each in throws), key=lambda pair: pair[0].points
        )
        return Solution(
            min(layout.points, MOST_POINTS), layout.melds, by_rank(layout.loose), thrown
        )

    def arrange(self, view: View) -> tuple[Group, ...]:
        """Melds are shown even if they would not count yet."""
        layout, rules = self.solver(view).best(), self.meld_rules_at(view.board)
        more, loose = melding.best_layout(rules, layout.loose, self.value)
        groups = [Group(meld, "Pure") for meld in layout.melds[:1]]
        for meld in (*layout.melds[1:], *more):
            ranks = [card.rank for card in meld if card not in rules.wild]
            groups.append(Group(meld, "Set" if len(ranks) > len(set(ranks)) else "Sequence"))
        groups.append(Group(tuple(card for card in loose if card in rules.wild), "Wild"))
        groups.append(
            Group(tuple(card for card in sorted(loose) if card not in rules.wild), "Loose")
        )
        return tuple(group for group in groups if group.cards)

    def hand_note(self, view: View) -> str:
        layout = self.solver(view).best()
        lacking = "" if layout.is_whole else f", {_what_counts(layout)}"
        return f"{min(layout.points, MOST_POINTS)} points{lacking}"

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        return []

    def forms(self, view: View) -> tuple[Action, ...]:
        return ()

    def describe(self, view: View, voice: Voice) -> Table:
        table, board = super().describe(view, voice), view.board
        facts = [f"Cut: {voice.card(board.own.cut)}"] if board.own.cut else []
        facts += [f"{voice.name(seat)} sits out" for seat in sorted(board.absent)]
        # A declaration is a button, like a knock, so there is no picking of cards.
        return replace(table, facts=tuple(chain(facts, table.facts)), forms=())

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        if isinstance(event, Cut):
            return [f"{voice.card(event.card)} was cut, and is out of play."]
        return super().narrate(event, voice)


_hand = lru_cache(maxsize=64)(Hand)


@lru_cache
def _wild(rank: int) -> frozenset[Card]:
    return frozenset({JOKER, *(card for card in PACK if card.rank == rank)})


def _what_counts(layout: Layout) -> str:
    if layout.is_whole:
        return "unmelded"
    return "no second sequence" if layout.melds else "no pure sequence"
