"""A game in a chosen position, built from card strings."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from rummy.cards import check_in_pack, parse_cards
from rummy.errors import IllegalMoveError, SetupError
from rummy.model.events import Dealt, Event, GameEnded, HandEnded
from rummy.model.table import Table, Voice
from rummy.play.match import Match
from rummy.plugins.registry import Registry
from rummy.testing.parts import BotRef, GameRef, VariantRef, set_up


class Position:
    """A match that a test deals and plays by hand. `position` makes one."""

    def __init__(self, match: Match, registry: Registry) -> None:
        self._match = match
        self._registry = registry

    @property
    def game(self) -> Any:
        """The game under this table's rules."""
        return self._match.game

    @property
    def turn(self) -> int | None:
        """The seat to move, or None between hands."""
        return self._match.turn

    @property
    def events(self) -> Sequence[Event]:
        """Everything that has happened, with no card hidden."""
        return self._match.events

    @property
    def results(self) -> Sequence[HandEnded]:
        """The result of each hand that has ended."""
        return self._match.results

    @property
    def ending(self) -> GameEnded | None:
        """The game's final score, or None until it is over."""
        return self._match.ending

    def view(self, seat: int | None) -> Any:
        """What a seat may know, in the game's own terms. Seat None is an onlooker."""
        return self._match.view(seat)

    def table(self, seat: int | None) -> Table:
        """The table that the game describes to a seat, with the players named `p1` and so on."""
        names = [f"p{number}" for number in range(1, self.game.rules.seats + 1)]
        return self._match.game.describe(self.view(seat), Voice(names))

    def moves(self) -> list[str]:
        """The moves on offer to the seat on turn, in notation. There are none between hands."""
        return [str(move) for move in self.game.moves(self.view(self.turn))] if self.turn else []

    def why_not(self, move: str) -> str:
        """Why a move is not among `moves`: the rule that it breaks, if it breaks one."""
        parsed = self.game.parse_move(move)
        try:
            effect = self._match.effect_of(parsed)
        except IllegalMoveError as error:
            return str(error)
        offered = self.game.moves(self.view(self.turn))
        if any(self._match.effect_of(each) == effect for each in offered):
            return ""
        return "it is legal, but the game's `moves` does not list it"

    def deal(
        self,
        hands: Sequence[str],
        upcard: str = "",
        stock: str = "",
        dealer: int | None = None,
        feet: Sequence[str] = (),
    ) -> None:
        """Deal the next hand. `stock` is the top of the stock; the other cards follow in order."""
        held = [parse_cards(hand) for hand in hands]
        named = [*chain(*held), *parse_cards(upcard), *parse_cards(stock)]
        face_down = [parse_cards(foot) for foot in feet]
        rest = sorted(check_in_pack([*named, *chain(*face_down)], self.game.pack).elements())
        step = self._match.next_deal(
            [*named, *rest, *chain(*face_down)], dealer or self.game.rules.seats
        )
        dealt = step.events[0]
        assert isinstance(dealt, Dealt)
        if list(dealt.hands) != held or dealt.upcards != parse_cards(upcard):
            raise SetupError(
                f"with p{dealt.dealer} dealing, this deal needs hands of "
                f"{[len(hand) for hand in dealt.hands]} cards and {len(dealt.upcards)} upcard(s)"
            )
        if feet and list(dealt.feet) != face_down:
            raise SetupError(f"this deal needs feet of {[len(foot) for foot in dealt.feet]} cards")
        if dealer not in (None, dealt.dealer):
            raise SetupError(f"p{dealt.dealer} must deal this hand, not p{dealer}")
        self._match.deal(step)

    def play(self, *moves: str) -> None:
        """Make moves, each for the seat on turn. An illegal one raises `IllegalMoveError`."""
        for move in moves:
            self._match.play(self.game.parse_move(move))

    def ask(self, bot: BotRef) -> str:
        """The move that a bot would make for the seat on turn."""
        made = self._registry.new_bot(bot, self.game) if isinstance(bot, str) else bot()
        return str(self._match.ask(made))


def position(
    game: GameRef,
    hands: Sequence[str],
    upcard: str = "",
    stock: str = "",
    *,
    dealer: int | None = None,
    variants: Sequence[VariantRef] = (),
    rules: Mapping[str, object] | None = None,
    feet: Sequence[str] = (),
) -> Position:
    """Deal `hands`, one string a seat. The last seat deals, unless `dealer` says otherwise."""
    registry, table = set_up(game, variants, rules, len(hands))
    made = Position(Match(table), registry)
    made.deal(hands, upcard, stock, dealer, feet)
    return made
