"""What a game on the kit declares, and the same as its table's variants leave it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import ClassVar

from rummy import JOKER, PACK, Card, Game, PluginError, Rules, SetupError
from rummy_plugins.melding.hooks import MeldingHooks, Opening, Sides
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import VERBS
from rummy_plugins.melding.own_moves import OwnMove, declaration_fault
from rummy_plugins.melding.state import Board, State, View


class TableSettings(Game[State, View]):
    """The pack, the deal, the sides and the moves of a game, as its variants leave them.

    `jokers` are added to each of the `packs`.
    """

    family = "melding"
    hooks: ClassVar[type | None] = MeldingHooks
    packs: int = 1
    jokers: int = 0
    meld_rules: MeldRules = MeldRules()
    own_moves: Sequence[type[OwnMove]] = ()

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._meld_rules: dict[int, MeldRules] = {}
        if "card_value" in rules.hooks:
            # In the method's place, so that the game's own code and its bots see the variants too.
            usual, apply = self.value, rules.hooks.apply
            hooked = cache(lambda card: apply("card_value", {"value": usual(card), "card": card}))
            vars(self)["value"] = hooked

    @property
    @abstractmethod
    def hand_size(self) -> int:
        """The cards that each player is dealt."""

    def usual_sides(self) -> Sides:
        """The seats that score together."""
        return tuple((seat,) for seat in range(1, self.rules.seats + 1))

    def value(self, card: Card) -> int:
        """What a card counts in hand."""
        return 15 if card == JOKER else min(card.rank, 10)

    def usual_opening(self, board: Board, lot: int) -> Opening:
        """How the next hand is dealt, before any variant. `lot` deals the first."""
        seats = self.rules.seats
        dealer = board.dealer % seats + 1 if board.dealer else lot
        return Opening(dealer, dealer % seats + 1, (self.hand_size,) * seats)

    @cached_property
    def pack(self) -> Sequence[Card]:
        """Every card that is shuffled for a hand, once the variants have had their say."""

        def fault(pack: Sequence[Card]) -> str | None:
            is_cards = all(type(card) is Card and card <= JOKER for card in pack)
            return None if is_cards else "a pack holds only cards of rummy.PACK, and rummy.JOKER"

        usual = (*self._plain_cards(), *[JOKER] * self.jokers) * self.packs
        pack: Sequence[Card] = self.rules.hooks.apply("pack", {"pack": usual}, fault)
        return pack

    def _plain_cards(self) -> Sequence[Card]:
        """One pack, less its jokers."""
        return PACK

    def next_opening(self, board: Board, lot: int) -> Opening:
        """How the next hand is dealt: `usual_opening`, as the variants leave it."""
        seats = range(1, self.rules.seats + 1)
        cards = len(self.pack)

        def fault(opening: Opening) -> str | None:
            if opening.dealer not in seats or opening.first not in seats:
                return f"dealer and first are seats from 1 to {len(seats)}"
            if len(opening.sizes) != len(seats) or min(*opening.sizes, opening.upcards) < 0:
                return f"sizes needs a number for each of the {len(seats)} seats, 0 to sit out"
            if not opening.sizes[opening.first - 1]:
                return "the first to play needs cards"
            dealt = sum(opening.sizes) + sum(self._feet(opening)) + opening.upcards
            if dealt >= cards:
                return f"dealing {dealt} of the {cards} cards leaves no stock"
            return None

        arguments = {"opening": self.usual_opening(board, lot), "board": board}
        opening: Opening = self.rules.hooks.apply("opening", arguments, fault)
        if reason := fault(opening):
            raise SetupError(f"{self.name} cannot be dealt: {reason}")
        return opening

    def _feet(self, opening: Opening) -> Sequence[int]:
        """The size of each seat's foot. It is empty in a game without them."""
        return ()

    def usual_meld_rules(self, number: int) -> MeldRules:
        """The rules for melds in the hand of this number, from 1, before any variant."""
        return self.meld_rules

    def meld_rules_at(self, board: Board) -> MeldRules:
        """The rules for melds in the hand on the board, as the variants leave them."""
        if (number := max(board.hand_number, 1)) not in self._meld_rules:
            arguments = {"meld_rules": self.usual_meld_rules(number), "number": number}
            self._meld_rules[number] = self.rules.hooks.apply("meld_rules", arguments)
        return self._meld_rules[number]

    @cached_property
    def _sides(self) -> Sides:
        def fault(sides: Sides) -> str | None:
            is_whole = all(type(side) is tuple for side in sides)
            if is_whole and sorted(chain(*sides)) == list(range(1, self.rules.seats + 1)):
                return None
            return f"each of the {self.rules.seats} seats is in one side, and each side is a tuple"

        sides: Sides = self.rules.hooks.apply("sides", {"sides": self.usual_sides()}, fault)
        return tuple(tuple(sorted(side)) for side in sides)

    @cached_property
    def _own_moves(self) -> dict[str, type[OwnMove]]:
        """By verb."""
        kinds = self.rules.hooks.apply("own_moves", {"moves": tuple(self.own_moves)})
        for kind in kinds:
            if reason := declaration_fault(kind):
                raise PluginError(f"an own move of {self.name!r} is faulty: {reason}")
        verbs = [kind.verb for kind in kinds]
        for verb in verbs:
            if verb in VERBS or verbs.count(verb) > 1:
                raise PluginError(f"{self.name!r} has two moves with the verb {verb!r}")
        return dict(zip(verbs, kinds, strict=True))
