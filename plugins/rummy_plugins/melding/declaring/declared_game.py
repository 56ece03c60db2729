"""A game as a choice of options: how its rulebook is read, and when its table is refused."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from rummy import Move, Option, Rules, SetupError
from rummy_plugins.melding.declaring import attributes, overrides
from rummy_plugins.melding.declaring.attributes import from_rulebook
from rummy_plugins.melding.declaring.defaults import (
    as_defaults,
    defaults_of,
    options_of,
    usual_rulebook,
)
from rummy_plugins.melding.declaring.equivalents import ATTRIBUTES
from rummy_plugins.melding.parts import assembly
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.contradictions import refuse_contradictions
from rummy_plugins.melding.rulebook.notation import CUT
from rummy_plugins.melding.rulebook.reading import (
    SettledOptions,
    is_followed,
    values_set,
)
from rummy_plugins.melding.rulebook.rule import Value
from rummy_plugins.melding.state import View
from rummy_plugins.melding.words import move_help, overview, primer


class DeclaredGame(Host):
    """A game whose rules are values of the rulebook's options.

    `defaults` gives options their values in this game, and `defaults_by_players` at one size of
    table. Those in `options` are shown first, as the game's own choices.
    """

    defaults: ClassVar[Mapping[str, Value]] = {}
    defaults_by_players: ClassVar[Mapping[int, Mapping[str, Value]]] = {}
    possible_seats = tuple(range(2, 11))

    packs = from_rulebook(ATTRIBUTES["packs"])
    jokers = from_rulebook(ATTRIBUTES["jokers"])
    hand_size = from_rulebook(ATTRIBUTES["hand_size"])
    meld_rules = from_rulebook(ATTRIBUTES["meld_rules"], attributes.blend_meld_rules)
    lowest_wins = from_rulebook(ATTRIBUTES["lowest_wins"])
    reshuffles = from_rulebook(ATTRIBUTES["reshuffles"])
    offers_the_take = from_rulebook(lambda book: book.has_buying)
    pile_kind = from_rulebook(lambda book: "spread" if book.pile == "any-card" else "pile")
    own_moves = from_rulebook(assembly.moves_under, attributes.blend_moves)
    outcomes = from_rulebook(assembly.outcomes_under, attributes.blend_items)
    endings = from_rulebook(assembly.endings_under, attributes.blend_endings)
    overview = from_rulebook(overview.overview)
    primer = from_rulebook(primer.primer)
    move_help = from_rulebook(move_help.move_help, attributes.blend_lines)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        attributes.take_in_attributes(cls, DeclaredGame)
        if overrides.replaced_methods(cls):
            # The rulebook's words would be untrue of rules that the subclass plays its own way.
            for name, nothing in (("overview", ""), ("primer", ())):
                is_its_own = name in overrides.own_members(cls)
                setattr(cls, name, getattr(cls, name) if is_its_own else nothing)

    @classmethod
    def _ignored(cls, is_amended: bool) -> frozenset[str]:
        """The members that have no say in a log from a release that ignored them."""
        return frozenset()

    @classmethod
    def all_options(cls, seats: int, is_amended: bool = True) -> Sequence[Option]:
        """The game's own options and then the rest of the rulebook's, for so many players."""
        return options_of(cls, seats or cls.seats[0], cls._ignored(is_amended))

    @classmethod
    def as_defaults(cls, rules: Rules) -> Mapping[str, Value]:
        """What a table's variants and house rules come to, as the defaults of a game in a file."""
        return as_defaults(rules, cls._listed_under(rules))

    @classmethod
    def _listed_under(cls, rules: Rules) -> set[str]:
        """The options that the game and its variants list as their own."""
        lists = cls.options, *(variant.options for variant in rules.variants)
        return {option.name for options in lists for option in options}

    @cached_property
    def _listed(self) -> set[str]:
        return self._listed_under(self.rules)

    @cached_property
    def _usual(self) -> Mapping[str, Value]:
        return defaults_of(type(self), self.rules.seats, self._ignored(self.rules.is_amended))

    @cached_property
    def _values_set(self) -> dict[str, Value]:
        return values_set(self.rules, self._listed)

    @cached_property
    def _changed(self) -> list[str]:
        return [name for name, value in self._values_set.items() if value != self._usual[name]]

    @cached_property
    def _settled(self) -> SettledOptions:
        hooks = self.rules.hooks
        granted = []
        if "pack" in hooks or "meld_rules" in hooks or overrides.may_add_wild_cards(type(self)):
            granted = [needs.WILD_CARDS, needs.WILD_RANK, needs.JOKERS_IN_RUNS]
        settled = SettledOptions(self._usual, self._values_set, self.rules.seats, granted)
        # A game in a file has never offered its options together whatever their values.
        together = () if self.game_file else self._listed
        refuse_contradictions(self.rules, settled, self._changed, self._listed, together)
        return settled

    @cached_property
    def _rulebook(self) -> Rulebook:
        return self._settled.book

    @cached_property
    def _parts(self) -> Parts:
        ignored = self._ignored(self.rules.is_amended)
        usual = usual_rulebook(type(self), self.rules.seats, ignored)
        knows_a_rummy = self._rulebook.rewards_a_rummy or usual.rewards_a_rummy
        return self._assembled(Parts(self, self._rulebook, knows_a_rummy))

    def _assembled(self, parts: Parts) -> Parts:
        """The place to connect a part to a method of the game's."""
        return parts

    @cached_property
    def _overruled(self) -> dict[str, str]:
        """An option that a subclass lists is for its own code to read."""
        found = overrides.overruled(self, self._rulebook)
        return {name: member for name, member in found.items() if name not in self._listed}

    @cached_property
    def _scores_by_the_book(self) -> bool:
        """Not where a variant, a subclass or a move of the game's own has a say in a score."""
        own = overrides.own_members(type(self))
        has_own_code = not own.isdisjoint({"counts", "end_hand", "after"})
        has_own_moves = any(kind not in assembly.MOVE_OPTIONS for kind in self._own_moves.values())
        return not (has_own_code or has_own_moves or "hand_counts" in self.rules.hooks)

    def _full_moves_as_picked(self, view: View, move: Move) -> Iterable[Move]:
        return self._parts.table.full_moves_for(view, move, as_picked=True)

    def idle_options(self) -> Mapping[str, str]:
        """The options that decide nothing at this table, each with a sentence that says why."""
        options = self.rules.options
        idle = {
            name: f"This decides nothing unless other rules change: {need.reason}."
            for name, need in self._settled.idle.items()
        }
        for name, rival in self._settled.displaced().items():
            idle[name] = f"Setting this would take the place of {rival}."
        idle |= dict.fromkeys(self._overruled, f"{self.name} has a rule of its own for this.")
        return {name: said for name, said in idle.items() if is_followed(options[name])}

    def check_setup(self) -> None:
        """Raise a `SetupError` if a rule could never apply, or the cards are too few to deal."""
        self._refuse_overruled_options()
        if self.rules.is_amended:
            self._refuse_unasked_hooks()
        own_deal = {"usual_opening", "next_opening", "deal"} & overrides.own_members(type(self))
        if not own_deal and "opening" not in self.rules.hooks:
            self._parts.dealing.require_enough_cards()

    def _refuse_overruled_options(self) -> None:
        overruled = dict(self._overruled)
        for method in overrides.replaced_methods(type(self)):
            if CUT in self._rulebook.wild and method in ("usual_opening", "deal", "after_deal"):
                overruled["wild"] = method
        for name in self._changed:
            setting = self.rules.as_set(name)
            if name in overruled and setting.partition("=")[0] not in self._listed:
                raise SetupError(
                    f"{setting} contradicts {self.name}'s own {overruled[name]}, "
                    "which settles that by itself"
                )

    def _refuse_unasked_hooks(self) -> None:
        book = self._rulebook
        for variant in self.rules.variants:
            for hook in ("take_objection", "discard_objection"):
                if hasattr(variant, hook) and not book.has_pile:
                    raise SetupError(
                        f"the hook {hook} of {variant.name} contradicts table={book.table}: "
                        "there are no discards"
                    )
        for kind in self._own_moves.values():
            if reason := self._why_never_played(kind):
                raise SetupError(f"the move {kind.verb} contradicts {reason}")

    def _why_never_played(self, kind: Any) -> str:
        book = self._rulebook
        own = overrides.own_members(type(self))
        if kind.phase != "draw" and not book.has_pile:
            return f"table={book.table}: a turn has no time after its draw, and no discard"
        is_offered = book.has_buying or book.call_rummy or "offered_to" in own
        if kind.phase == "claim" and not is_offered and kind not in self.own_moves:
            return "buys=0 and call-rummy=false: no discard is ever on offer"
        return ""
