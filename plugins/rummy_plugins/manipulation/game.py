"""Manipulation's rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rummy import (
    Action,
    Card,
    Dealt,
    Event,
    Group,
    IllegalMoveError,
    Move,
    NotationError,
    Option,
    PublicEvent,
    Solution,
    Table,
    Voice,
    Zone,
    by_rank,
    format_cards,
)
from rummy_plugins import melding
from rummy_plugins.manipulation import drafts, moves
from rummy_plugins.manipulation.melds import RULES, as_meld, change, is_whole
from rummy_plugins.manipulation.moves import Lift, Rearrange, Undo
from rummy_plugins.manipulation.solver import best_table, points
from rummy_plugins.melding import Board, Cards, Counted, Draw, Lay, Meld, Pass, State, View

MOVE_HELP = """\
draw, or d        Draw a card, which ends the turn; with no stock, `pass`.
meld 7c 7d 7h     Put down a group. It may stay broken until you are done.
layoff 8h on 2    Add cards to the meld of that number.
lift 2            Pick up a meld, to split it or to move its cards.
undo, reset       Take back the last step, or all of this turn's.
done              End the turn. Until then, nobody else sees your steps.
play 4h 5h 6h, 7c 7d 7h using 2
                  A whole turn: these melds replace those that `using` names."""


class Rearranged(PublicEvent, frozen=True, tag="rearranged"):
    """`cards` came from the hand, and `melds` took the place of those of the numbers `using`."""

    seat: int
    cards: Cards
    using: tuple[int, ...]
    melds: tuple[Meld, ...]


class Progress(Struct, frozen=True):
    """The seats that have made a first play, the passes in a row, and the steps of a draft."""

    opened: frozenset[int] = frozenset()
    passes: int = 0
    earlier: tuple[drafts.Layout, ...] = ()


class Manipulation(melding.MeldingGame):
    name = "manipulation"
    version = "1"
    summary = "Manipulation for two to four: rearrange the whole table to play your cards."
    overview = (
        "A turn plays cards from the hand, or draws one. A first play is new melds from the hand "
        "alone. After that you may rearrange the whole table, as long as every card stays on it "
        "and every meld is whole when you are done. Aces are low and count 1, kings 13, and a "
        "joker in hand 30. Whoever is out wins what the others hold."
    )
    primer = (
        "Be the first to play all your cards, in sets such as 7c 7d 7h and runs such as 4s 5s 6s.",
        "Your first play is new melds from your hand, worth the total that the table shows.",
        "After that you may add to any meld, and lift melds to split and remake them. Every meld "
        "must be whole when you are done.",
        "If you play nothing, draw a card. There are no discards.",
    )
    move_help = MOVE_HELP
    outcomes = ("out", "blocked")
    endings = {"blocked": "Everyone has passed, and {player} has the lowest hand."}
    seats = (2, 3, 4)
    packs, jokers, hand_size = 2, 1, 14
    meld_rules = RULES
    events = (Rearranged,)
    options = (
        Option("opening", 30, "A first play must be worth {} or more.", (0, 100)),
        Option(
            "hands",
            0,
            "A game is {} hands; a tie plays on.",
            (0, 100),
            "A game has a hand for each player; a tie plays on.",
        ),
    )

    def value(self, card: Card) -> int:
        return points([card])

    def usual_opening(self, board: Board, lot: int) -> melding.Opening:
        return replace(super().usual_opening(board, lot), upcards=0)

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        is_over = board.hand_number >= self._hands and scores.count(max(scores)) == 1
        return (scores.index(max(scores)) + 1,) if is_over else ()

    @property
    def _hands(self) -> int:
        return int(self.rules["hands"] or self.rules.seats)

    def is_draft(self, move: Move) -> bool:
        return isinstance(move, Lay | Lift | Undo)

    def check(self, view: View, move: Move) -> list[Event]:
        board = view.board
        turn_over = melding.TurnBegan(board.seats_after(board.turn)[0])
        match move:
            case Rearrange():
                return [self._rearranged(view, move), turn_over]
            case Draw() if board.stock_size:
                return []
            case Pass() if not board.stock_size:
                return [melding.Passed(board.turn), turn_over]
            case Draw() | Pass():
                raise IllegalMoveError("a turn that plays nothing draws, or with no stock passes")
            case Lay() | Lift() | Undo():
                return [drafts.step(view, move)]
        raise IllegalMoveError("this game has no pile: play cards, or draw")

    def draw(self, state: State) -> list[Event]:
        return [
            *super().draw(state),
            melding.TurnBegan(state.board.seats_after(state.board.turn)[0]),
        ]

    def _rearranged(self, view: View, move: Rearrange) -> Rearranged:
        real, seat, using = drafts.real_layout(view), view.board.turn, sorted(set(move.using))
        for number in set(using) - set(range(1, len(real.melds) + 1)):
            raise IllegalMoveError(f"there is no meld {number}: the table has {len(real.melds)}")
        before, after = (
            Counter(chain(*(real.melds[n - 1] for n in using))),
            Counter(chain(*move.melds)),
        )
        if lost := before - after:
            raise IllegalMoveError(f"{format_cards(lost.elements())} must stay on the table")
        if stray := after - before - Counter(real.hand):
            cards = format_cards(stray.elements())
            raise IllegalMoveError(f"{cards} is not in the hand, nor in a meld named after 'using'")
        if not (played := tuple(sorted((after - before).elements()))):
            raise IllegalMoveError("a turn plays a card from the hand, or else draws")
        melds = sorted(map(as_meld, move.melds), key=lambda meld: sorted(meld.cards))
        for meld in melds:
            if not is_whole(meld):
                RULES.lay(Meld(seat), seat, meld.cards)  # It says why.
        if seat not in view.board.own.opened:
            if using:
                raise IllegalMoveError("a first play is new melds from the hand alone")
            if (worth := sum(sum(meld.ranks) for meld in melds)) < self.rules["opening"]:
                raise IllegalMoveError(
                    f"a first play must be worth {self.rules['opening']}, not {worth}"
                )
        return Rearranged(seat, played, tuple(using), tuple(melds))

    def evolve(self, state: State, event: Event) -> State:
        board = state.board
        if isinstance(event, Rearranged):
            hand, new = melding.without(state.hands[board.turn - 1], event.cards), list(event.melds)
            places = enumerate(board.melds, 1)
            kept = [
                meld if n not in event.using else new.pop(0) if new else None for n, meld in places
            ]
            state = _with(state, hand, [*filter(None, kept), *new])
        elif isinstance(event, drafts.Drafted):
            state = _with(state, event.now.hand, map(as_meld, event.now.melds))
            return replace(
                state, board=replace(state.board, own=replace(board.own, earlier=event.earlier))
            )
        return super().evolve(state, event)

    def track(self, own: Progress, event: Event, board: Board) -> Progress:
        match event:
            case Dealt():
                return Progress()
            case Rearranged(seat):
                return Progress(own.opened | {seat})
            case melding.Passed():
                return replace(own, passes=own.passes + 1)
        return own

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        is_out = not state.hands[seat - 1]
        if self.is_draft(move) or not (is_out or state.board.own.passes == self.rules.seats):
            return []
        held = {n: sum(map(self.value, hand)) for n, hand in enumerate(state.hands, 1)}
        winner = min([*state.board.seats_after(seat), seat], key=held.__getitem__)
        lost = {n: held[n] - held[winner] for n in held if n != winner}
        counts = [Counted((n,), (("in hand", -each),)) for n, each in lost.items()]
        counts.append(Counted((winner,), (("the others' cards", sum(lost.values())),)))
        return self.end_hand(state, "out" if is_out else "blocked", winner, counts)

    def candidates(self, view: View) -> Iterable[Move]:
        """Melds from the hand alone are offered. Finding anything more is the game."""
        melds = best_table(view.hand, ()) if not view.board.own.earlier else []
        return [Draw(), Pass(), *[change((), melds)] * bool(melds)]

    def effect(self, state: State, events: Sequence[Event]) -> object:
        return list(events)

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        for card in Counter(chain(cards, *against)) - Counter(self.pack):
            raise NotationError(f"{card} is given more often than the pack has it")
        for meld in against:
            if not is_whole(as_meld(meld)):
                RULES.lay(Meld(0), 0, meld)  # It says why.
        table = best_table(tuple(cards), list(map(tuple, against)))
        loose = melding.without(chain(cards, *against), chain(*table))
        return Solution(points(loose), tuple(as_meld(meld).cards for meld in table), by_rank(loose))

    def parse_move(self, text: str) -> Move:
        verb, _, rest = " ".join(text.lower().split()).partition(" ")
        return moves.parse(verb, rest) or super().parse_move(text)

    def complete(self, view: View, verb: str, rest: str) -> Move:
        if verb == "layoff" and " on " not in rest:
            raise NotationError("name the meld, as in 'layoff 8h on 2'")
        return drafts.as_play(view) if verb == "done" else super().complete(view, verb, rest)

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        match event:
            case Rearranged(seat, cards, using, melds):
                made = voice.melds(meld.cards for meld in melds)
                deed = f"played {voice.cards(cards)}, making" if using else "melded"
                return [f"{voice.name(seat)} {deed} {made}."]
            case melding.Passed(seat):
                return [f"{voice.name(seat)} passed."]
        return super().narrate(event, voice)

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        groups = tuple(
            Group(meld.cards, f"{n}{'' if is_whole(meld) else ' ✗ broken'}", f"layoff {{}} on {n}")
            for n, meld in enumerate(board.melds, 1)
        )
        return [Zone("melds", "Melds", groups)]

    def arrange(self, view: View) -> tuple[Group, ...]:
        lifted = drafts.lifted(view)
        hand = melding.without(view.hand, lifted)
        melds = [as_meld(cards) for cards in best_table(hand, ())]
        loose = melding.without(hand, chain(*(meld.cards for meld in melds)))
        groups = [Group(by_rank(lifted), "From the table")]
        groups += [Group(meld.cards, "Set" if meld.rank else "Run") for meld in melds]
        return tuple(group for group in (*groups, Group(by_rank(loose), "Loose")) if group.cards)

    def facts(self, view: View) -> list[str]:
        is_due = view.seat and view.seat not in view.board.own.opened
        opening = [f"First play must total {self.rules['opening']}"] * bool(is_due)
        return [f"Hand {view.board.hand_number} of {self._hands}", *opening]

    def describe(self, view: View, voice: Voice) -> Table:
        table = super().describe(view, voice)
        table = replace(table, zones=tuple(zone for zone in table.zones if zone.kind != "pile"))
        if not table.actions:
            return table
        steps, forms = drafts.actions(view, voice), (Action("meld {}", "Meld", "m"),)
        if view.board.own.earlier:
            prompt = "Make every meld whole, and then you are done."
            # On a small screen the melds need all the room.
            zones = tuple(z for z in table.zones if z.kind == "melds" or z.seat == view.seat)
            return replace(table, zones=zones, prompt=prompt, actions=tuple(steps), forms=forms)
        whole = [
            replace(each, key="k") if each.move.startswith("play") else each
            for each in table.actions
        ]
        prompt = f"Play cards, or {'draw' if view.board.stock_size else 'pass'}."
        return replace(table, prompt=prompt, actions=(*whole, *steps), forms=forms)


def _with(state: State, hand: Cards, melds: Iterable[Meld]) -> State:
    """The state with this hand for the seat on turn, and this table."""
    hands = tuple(hand if n == state.board.turn else each for n, each in enumerate(state.hands, 1))
    board = replace(state.board, melds=tuple(melds), sizes=tuple(map(len, hands)))
    return replace(state, board=board, hands=hands)
