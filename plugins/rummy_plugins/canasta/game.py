"""Canasta, as the engine sees it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Action,
    Card,
    Event,
    Group,
    IllegalMoveError,
    Move,
    Option,
    PluginError,
    Rules,
    Voice,
    Zone,
    by_rank,
    format_cards,
)
from rummy_plugins.canasta import referee, suggestions
from rummy_plugins.canasta.cards import MELD_RULES, RED_THREES, value
from rummy_plugins.canasta.readings import partings
from rummy_plugins.canasta.sides import Side
from rummy_plugins.canasta.terms import CanastaHooks, House, Terms, terms_fault
from rummy_plugins.melding import (
    RANKS,
    Board,
    Discard,
    Discarded,
    Draw,
    Drew,
    Lay,
    MeldingGame,
    Pass,
    Passed,
    Replace,
    SetAside,
    State,
    Take,
    Took,
    View,
    without,
)

MOVE_HELP = """\
draw, or d        Draw from the stock.
take, or t        Take the pile, melding its top card as the prompt suggests.
take with Kc Kd, 9c 9d 2s
                  Take it with these cards of yours, and any further melds.
meld Kc Kd Kh, 9c 9d 2s
                  Put down melds, or add to your side's. A side's first melds
                  go in one move. A rank stands for all you hold: `meld K, 9 2s`.
layoff 2s on K    Add a wild card to your side's meld of that rank.
m                 Make the melds that the prompt suggests.
7h                Discard that card; `discard 7h` does the same.
pass, or p        Leave the pile when the stock is empty, which ends the hand."""


class Canasta(MeldingGame):
    name = "canasta"
    version = "2"
    earlier_versions = ("1",)
    summary = "Classic Canasta, for two partnerships, or for two or three players."
    overview = (
        "In the classic game, melds are sets with at least two natural cards and at most three "
        "wild ones (jokers and twos). Seven or more cards make a canasta: 500 if natural, 300 if "
        "mixed. On a turn, draw, or take the whole pile by melding its top card; meld; then "
        "discard. A side's first melds must reach a minimum that grows with its score. With four "
        "players, seats 1 and 3 are partners, as are 2 and 4. The pile is frozen for a side that "
        "has not melded, and for everyone while it holds a wild card or a red three: taking it "
        "then needs a natural pair from the hand. A black three on top stops it for a turn. Red "
        "threes go on the table and are replaced, and count 100 each, or 800 for all four. Jokers "
        "count 50, aces and twos 20, kings to eights 10, and the rest 5. Going out earns 100."
    )
    primer = (
        "Score by melding sets such as Kc Kd Kh. There are no runs. Twos and jokers are wild, as "
        "in 9c 9d 2s.",
        "Start a turn from the stock, or take the whole pile if you can meld its top card. Then "
        "meld if you wish, and discard.",
        "Your side's first melds must reach the minimum that the table shows, so pick all their "
        "cards together. Jokers count 50, aces and twos 20, eights to kings 10, and the rest 5.",
        "Red threes are a bonus, and are laid out for you. Discarding a black three keeps the next "
        "player from the pile. A wild card freezes it, so that only a natural pair can take it.",
        "Seven cards in a meld make a canasta, worth 500, or 300 with wild cards. Your side needs "
        "one before it can go out, or two with two players.",
    )
    move_help = MOVE_HELP
    outcomes = ("out", "concealed")
    seats = (4, 2, 3)
    hooks = CanastaHooks
    packs, jokers = 2, 2
    meld_rules = MELD_RULES
    options = (
        Option("target", 5000, "The higher total of {} or more wins; a tie plays on.", (1, 20_000)),
        Option(
            "red-threes-need",
            "meld",
            {
                "meld": "Red threes count against a side that has not melded.",
                "canasta": "Red threes count against a side that has no canasta.",
            },
        ),
        Option(
            "cards-drawn",
            0,
            "The cards in a draw: {}.",
            (0, 3),
            zero="A draw is one card, or two with two players.",
        ),
        Option(
            "canastas-to-go-out",
            0,
            "The canastas needed to go out: {}.",
            (0, 5),
            zero="Going out needs a canasta, or two with two players.",
        ),
        Option(
            "wilds-outnumber",
            True,
            {
                True: "A meld may have more wild cards than natural ones.",
                False: "A meld may not have more wild cards than natural ones.",
            },
        ),
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.meld_rules = replace(self.meld_rules, wilds_outnumber=rules["wilds-outnumber"])

    @property
    def hand_size(self) -> int:
        return {2: 15, 3: 13}.get(self.rules.seats, 11)

    def usual_sides(self) -> tuple[tuple[int, ...], ...]:
        return ((1, 3), (2, 4)) if self.rules.seats == 4 else super().usual_sides()

    @cached_property
    def _house(self) -> House:
        rules, usual = self.rules, 2 if self.rules.seats == 2 else 1
        terms = Terms(
            rules["cards-drawn"] or usual,
            rules["canastas-to-go-out"] or usual,
            rules["red-threes-need"],
        )
        meld_rules = self.meld_rules_at(Board(()))
        if meld_rules.aces is not None:
            raise PluginError("Canasta has no runs, so its meld rules need aces=None")
        terms = rules.hooks.apply("terms", {"terms": terms}, terms_fault)
        return House(terms, meld_rules, tuple(map(self.value, (*PACK, JOKER))))

    def start(self) -> State:
        state = super().start()
        return replace(state, board=replace(state.board, own=self._house))

    def value(self, card: Card) -> int:
        return value(card)

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        opening, covered = (
            self.next_opening(state.board, lot),
            self._house.meld_rules.wild | RED_THREES,
        )
        turned = deck[sum(opening.sizes) :]
        upcards = next(n for n in count(opening.upcards or 1) if turned[n - 1] not in covered)
        return self.open_hand(state, deck, replace(opening, upcards=upcards))

    def after_deal(self, state: State) -> list[Event]:
        held = [(seat, card) for seat, hand in enumerate(state.hands, 1) for card in hand]
        return [SetAside(seat, card, True) for seat, card in held if card in RED_THREES]

    def turn(self, state: State) -> int:
        """Red threes that were dealt are replaced first, from the dealer's left."""
        board, seats = state.board, self.rules.seats
        in_order = [(board.turn - 1 + step) % seats + 1 for step in range(seats)]
        return next((seat for seat in in_order if board.due[seat - 1]), board.turn)

    def automatic(self, state: State) -> Move | None:
        return Replace() if any(state.board.due) else None

    def check(self, view: View, move: Move) -> list[Event]:
        board = view.board
        if any(board.due):
            if not isinstance(move, Replace):
                raise IllegalMoveError(
                    "a red three that was dealt is replaced first, as in 'replace 7h'"
                )
            return []
        self.require_phase(board, move)
        match move:
            case Draw() if board.stock_size:
                return []
            case Draw():
                raise IllegalMoveError("the stock is empty: take the pile, or pass")
            case Pass() if board.stock_size:
                raise IllegalMoveError("nobody passes while the stock has cards")
            case Pass() if self.is_legal(view, Take()):
                raise IllegalMoveError(
                    f"{board.pile[-1]} fits your side's meld, so you must take the pile"
                )
            case Pass():
                return [Passed(board.turn)]
            case Discard(card):
                if (
                    not without(view.hand, [card])
                    and (side := Side(board, board.turn)).canastas_needed
                ):
                    raise IllegalMoveError(referee.cannot_go_out(side))
                return [Discarded(board.turn, card)]
            case Take():
                events = referee.taken(view, move)
            case Lay():
                without(view.hand, move.cards)
                events = referee.laid(board, move.plays)
                if self._is_uncorrected or not referee.goes_out_concealed(
                    self.foresee(view, events)
                ):
                    referee.require_the_minimum(Side(board, board.turn), events)
        referee.require_a_way_to_finish(self.foresee(view, events))
        return events

    def draw(self, state: State) -> list[Event]:
        seat = self.turn(state)
        due = state.board.due[seat - 1]
        # One entry for each card still to draw: whether it replaces a red three.
        wanted = [True] * due or [False] * self._house.terms.cards_drawn
        events: list[Event] = []
        for left, card in zip(range(len(state.stock) - 1, -1, -1), state.stock, strict=True):
            if not wanted:
                break
            events.append(Drew(seat, card, wanted.pop()))
            if card in RED_THREES:
                events.append(SetAside(seat, card, replaced=left > 0))
                wanted.append(True)
        return events

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        board = state.board
        sides = [Side(board, seats[0]) for seats in board.sides]
        if not state.hands[seat - 1]:
            concealed = referee.is_concealed(board, seat, may_lay_off=self._is_uncorrected)
            bonus = self._house.terms.concealed if concealed else self._house.terms.going_out
            counts = [side.count(state.hands, bonus * (seat in side.seats)) for side in sides]
            return self.end_hand(state, "concealed" if concealed else "out", seat, counts)
        if isinstance(move, Pass) or (isinstance(move, Draw) and self._drew_no_card(state)):
            return self.end_hand(state, "stock", None, [side.count(state.hands) for side in sides])
        return []

    @property
    def _is_uncorrected(self) -> bool:
        """Version 1 differs on going out concealed, and on a red three at the end of the stock."""
        return self.rules.version == "1"

    def _drew_no_card(self, state: State) -> bool:
        """Whether the stock's last card was a red three, and nothing came with it."""
        if self._is_uncorrected:
            return not state.stock and state.drawn is None
        return not state.stock and not state.board.gained

    def candidates(self, view: View) -> Iterable[Move]:
        if any(view.board.due):
            return [Replace()]
        if view.board.phase == "draw":
            return [Draw(), *suggestions.takes(view), Pass()]
        return [*suggestions.lays(view), *map(Discard, by_rank(view.hand))]

    def recorded_take(self, move: Take, took: Took) -> Take:
        return Take(took.cards[-1], 0, move.plays)

    def complete(self, view: View, verb: str, rest: str) -> Move:
        def all_held(found: re.Match[str]) -> str:
            rank = RANKS.index(found[0].upper().replace("10", "T")) + 1
            if not (cards := [card for card in view.hand if card.rank == rank]):
                raise IllegalMoveError(f"the hand has no card of rank {found[0].upper()}")
            return format_cards(cards)

        if verb in ("meld", "layoff") or "with" in rest:
            rest = re.sub(
                r"(?<!on )(?<!to )(?<![^\s,])(10|[a2-9tjqk])(?![^\s,])", all_held, rest.lower()
            )
        move = self.parse_move(f"{verb} {rest}")
        if isinstance(move, Take) and not move.plays and view.board.phase == "draw":
            offered = list(suggestions.takes(view)) or [move]
            best = next((take for take in offered if self.is_legal(view, take)), offered[-1])
            return Take(move.card, move.count, best.plays)
        return move

    def meanings(self, view: View, move: Move, as_picked: bool = False) -> Iterable[Move]:
        side = Side(view.board, view.board.turn)
        if isinstance(move, Lay):
            return map(Lay, partings(side, move.plays, None, as_picked))
        if isinstance(move, Take) and view.board.pile:
            ways = partings(side, move.plays, view.board.pile[-1], as_picked)
            return (Take(move.card, move.count, plays) for plays in ways)
        return [move]

    def readings(self, view: View, text: str) -> Iterable[Move]:
        if isinstance(move := self.parse_move(text), Lay | Take):
            return self.meanings(view, move, as_picked=True)
        return super().readings(view, text)

    def facts(self, view: View) -> list[str]:
        minimum = Side(view.board, view.seat).minimum if view.seat else 0
        return [f"First melds must total {minimum}"] * bool(minimum) + super().facts(view)

    def forms(self, view: View) -> tuple[Action, ...]:
        return super().forms(view) or (Action("take with {}", "Take the pile with", "t", "pile"),)

    def pile_note(self, view: View) -> str:
        frozen = not (self._house.meld_rules.wild | RED_THREES).isdisjoint(view.board.pile)
        frozen = frozen or self._house.terms.always_frozen
        return f"{len(view.board.pile)} in the pile{', frozen' * frozen}"

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        zones = []
        for side in (Side(board, seats[0]) for seats in board.sides):
            groups = (
                [Group(side.red_threes, "Red threes")] if board.aside and side.red_threes else []
            )
            for rank, meld in sorted(side.melds.items()):
                kind = "natural" if side.wild.isdisjoint(meld.cards) else "mixed"
                note = (
                    f"{kind} canasta"
                    if len(meld.cards) >= side.terms.size
                    else f"{len(meld.cards)} cards"
                )
                name = RANKS[rank - 1]
                form = f"layoff {{}} on {name}" if board.turn in side.seats else ""
                groups.append(Group(meld.cards, f"{name} ({note})", form))
            names = " and ".join(map(voice.name, side.seats))
            zones.append(Zone("melds", f"Melds of {names}", tuple(groups), side.seats[0]))
        return zones

    def arrange(self, view: View) -> tuple[Group, ...]:
        naturals, wilds = suggestions.sort_out(Side(view.board, 1), view.hand)
        groups = [Group(tuple(wilds), "Wild")]
        for label, sizes in (
            ("Sets", range(3, len(view.hand) + 1)),
            ("Pairs", [2]),
            ("Singles", [1]),
        ):
            groups.append(
                Group(
                    by_rank(c for cards in naturals.values() if len(cards) in sizes for c in cards),
                    label,
                )
            )
        return tuple(group for group in groups if group.cards)
