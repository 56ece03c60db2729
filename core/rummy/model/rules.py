"""The rules in force at one table: a game's defaults, then its variants, then house rules."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, ClassVar

from msgspec.structs import replace

from rummy.errors import PluginError, SetupError, blame, unknown
from rummy.model.game_file import GameFile
from rummy.model.options import Option, Value, format_value, normal_name, unknown_option
from rummy.model.part import Part
from rummy.model.rule_hooks import RuleHooks


class RuledPart(Part):
    """A game or a variant: it declares options and seats, and is given the rules in force."""

    seats: ClassVar[Sequence[int]] = ()
    options: ClassVar[Sequence[Option]] = ()
    hooks: ClassVar[type | None] = None
    # Only a game that comes from a file has these: the file, and the variants that it builds in.
    game_file: ClassVar[GameFile | None] = None
    file_variants: ClassVar[Sequence[type["Variant"]]] = ()

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules

    @classmethod
    def all_options(cls, seats: int, is_amended: bool = True) -> Sequence[Option]:
        """`options`, and any further ones, with their defaults for so many players.

        A log states a further option only if its table set it, so one can be added to a game
        that is released. Its default must be the rule as it was played until then.
        """
        return cls.options

    @staticmethod
    def file_defaults(seats: int) -> Mapping[str, Value]:
        """The defaults that a game's own file has changed, for so many players."""
        return {}


class Variant(RuledPart):
    """A change to one game's rules. Methods marked `@hookimpl` implement its rule hooks.

    - `sets` gives options new values, which later variants and the player may change again.
    - `options` declares options of the variant's own; read them from `self.rules`.
    - `replaces` names options that the variant's hooks make meaningless. Setting one of them, or
      naming another variant that replaces it, is a contradiction.
    - `requires` gives the values that options must end up with.
    - `seats` gives the numbers of players, if they differ from the game's.

    One instance serves many matches, so its hooks must not keep state.
    """

    game: ClassVar[str]
    sets: ClassVar[Mapping[str, Value]] = {}
    replaces: ClassVar[Sequence[str]] = ()
    requires: ClassVar[Mapping[str, Value]] = {}
    _kind = "variant"


class Rules(Mapping[str, Any]):
    """Maps each option's name to its value. `seats` is the number of players.

    `version` is empty, unless this is a log's game that an earlier version of the rules played.
    `is_amended` is false for a log's game that was played without `Game.is_amended`.
    """

    def __init__(
        self,
        game: type[RuledPart],
        variants: Sequence[type[Variant]] = (),
        house: Mapping[str, object] | None = None,
        seats: int | None = None,
        version: str = "",
        is_amended: bool = True,
    ) -> None:
        self.version = version
        self.is_amended = is_amended
        self.variants = tuple(variants)
        self.seat_counts = _seat_counts(game, variants, seats)
        self.seats = self.seat_counts[0] if seats is None else seats
        self._always_stated = _declared_options(game, variants).keys()
        self._built_in = game.file_variants
        self.options = self._all_options(game)
        self.replaced = {name: variant.name for variant in variants for name in variant.replaces}
        self.set_by: dict[str, str | None] = {}
        self._values = {name: option.default for name, option in self.options.items()}
        for variant in variants:
            self._adopt(variant)
        for name, given in (house or {}).items():
            self._set(normal_name(name), given, None)
        self._implied_by = self._follow_older_spellings()
        self._refuse_contradictions()
        self.hooks = RuleHooks(game.hooks, [self._instance(variant) for variant in variants])

    def __getitem__(self, name: str) -> Any:
        try:
            return self._values[name]
        except KeyError:
            raise KeyError(unknown("option", str(name), self._values)) from None

    # The inherited `in` and `get` would search for a near spelling on every miss.
    def __contains__(self, name: object) -> bool:
        return name in self._values

    def get(self, name: str, default: Any = None) -> Any:
        """An option's value, or `default` if this table has no such option."""
        return self._values.get(name, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def in_force(self) -> dict[str, Value]:
        """What a log states, which is enough to set the same table again.

        That is all `options` of the game and its variants, and any further one that was set, but
        none that a variant has replaced.
        """
        stated = [*self._always_stated, *sorted(self.set_by)]
        return {name: self[name] for name in stated if name not in self.replaced}

    def listed(self) -> list[Option]:
        """The options to show a player: the table's own choices first, and the rest by subject."""
        current = [
            option
            for name, option in self.options.items()
            if not option.means and name not in self.replaced
        ]
        return sorted(current, key=lambda option: bool(option.subject))

    def as_set(self, name: str) -> str:
        """An option and its value in the spelling that set it, as in `jokers=true`."""
        name = self._implied_by.get(name, name)
        return f"{name}={format_value(self[name])}"

    def settings_of(self, variant: type[Variant]) -> Mapping[str, Value]:
        """What a variant sets. One that a game's file builds in has set the defaults instead."""
        return {} if variant in self._built_in else variant.sets

    def changed(self) -> dict[str, Value]:
        """The options that variants and house rules have set, in today's spellings."""
        names = [*self.set_by, *self._implied_by]
        return {name: self[name] for name in names if not self.options[name].means}

    def overrides(self, variant: type[Variant]) -> list[str]:
        """Each of a variant's settings that a later variant or a house rule has changed."""
        return [
            f"{self.set_by[name] or 'a house rule'} overrides {variant.name}: "
            f"{name} is {format_value(self[name])}, not {format_value(value)}"
            for name, value in self.settings_of(variant).items()
            if self.options[name].read(value) != self[name]
        ]

    def _all_options(self, game: type[RuledPart]) -> dict[str, Option]:
        """A declared option hides a further one of the same name."""
        options: dict[str, Option] = {}
        for part in (game, *self.variants):
            declared = {option.name for option in part.options}
            for option in part.all_options(self.seats, self.is_amended):
                if option.name in declared or option.name not in self._always_stated:
                    options.setdefault(option.name, option)
        for name, default in defaults_from_files(game, self.seats).items():
            options[name] = replace(options[name], default=default)
        return options

    def _follow_older_spellings(self) -> dict[str, str]:
        """Set what they mean, and say which spelling set each option."""
        implied_by = {}
        for older, option in self.options.items():
            if not option.means or self[older] == option.default:
                continue
            for name, meant in option.means(self[older]).items():
                if name in self.set_by and self[name] != meant:
                    raise SetupError(
                        f"{older}={format_value(self[older])} contradicts "
                        f"{name}={format_value(self[name])}: it means {name}={format_value(meant)}"
                    )
                self._values[name] = self._option(name).read(meant)
                implied_by[name] = older
        return implied_by

    def _instance(self, variant: type[Variant]) -> Variant:
        with blame(f"the variant {variant.name!r}"):
            return variant(self)

    def _adopt(self, variant: type[Variant]) -> None:
        try:
            for name in (*variant.replaces, *variant.requires):
                self._option(name)
            for name, value in self.settings_of(variant).items():
                self._set(name, value, variant.name)
        except SetupError as error:
            raise PluginError(f"the variant {variant.name!r} is faulty: {error}") from error

    def _option(self, name: str) -> Option:
        if name not in self.options:
            raise unknown_option(name, self.options)
        return self.options[name]

    def _set(self, name: str, given: object, variant: str | None) -> None:
        value = self._option(name).read(given)
        # A log states every option, which does not make a variant's setting a house rule.
        if variant or name not in self.set_by or value != self[name]:
            self._values[name] = value
            self.set_by[name] = variant

    def _refuse_contradictions(self) -> None:
        for one, other in combinations(self.variants, 2):
            if shared := set(one.replaces) & set(other.replaces):
                raise SetupError(
                    f"{one.name} contradicts {other.name}: "
                    f"each has its own rule for the {min(shared).replace('-', ' ')}"
                )
        for variant in self.variants:
            for name in variant.replaces:
                if self.set_by.get(name, variant.name) != variant.name:
                    raise self._contradiction(variant, name, f"replaces {name}")
            for name, needed in variant.requires.items():
                if self[name] != needed:
                    raise self._contradiction(variant, name, f"needs {name}={format_value(needed)}")

    def _contradiction(self, variant: type[Variant], name: str, reason: str) -> SetupError:
        setting = f"{name}={format_value(self[name])}"
        other = f"{self.set_by[name]} ({setting})" if self.set_by.get(name) else setting
        return SetupError(f"{variant.name} contradicts {other}: {variant.name} {reason}")


def defaults_from_files(game: type[RuledPart], seats: int) -> dict[str, Value]:
    """The defaults that a game has from its file, and from the files that it rests on."""
    found: dict[str, Value] = {}
    for each in reversed(game.__mro__):
        if issubclass(each, RuledPart) and vars(each).get("game_file"):
            found |= each.file_defaults(seats)
    return found


def _declared_options(
    game: type[RuledPart], variants: Sequence[type[Variant]]
) -> dict[str, Option]:
    options: dict[str, Option] = {}
    owners: dict[str, str] = {}
    for part in (game, *variants):
        for option in part.options:
            if option.name in options:
                raise SetupError(
                    f"{part.name} contradicts {owners[option.name]}: "
                    f"both declare the option {option.name}"
                )
            options[option.name] = option
            owners[option.name] = part.name
    return options


def _seat_counts(
    game: type[RuledPart], variants: Sequence[type[Variant]], wanted: int | None
) -> list[int]:
    name = game.name
    allowed = list(game.seats)
    seating = [variant for variant in variants if variant.seats]
    if seating:
        name = f"{game.name} with {' and '.join(variant.name for variant in seating)}"
        allowed = [n for n in seating[0].seats if all(n in each.seats for each in seating)]
        if not allowed:
            raise SetupError(f"no number of players can play {name}")
    if wanted is not None and wanted not in allowed:
        raise SetupError(f"{name} takes {in_words(sorted(allowed))} players, not {wanted}")
    return allowed


def in_words(counts: Sequence[int]) -> str:
    """Numbers of players, as in `2 to 6` or `2, 3 or 6`."""
    *fewer, most = counts
    has_no_gap = len(counts) > most - counts[0]
    if len(counts) > 2 and has_no_gap:
        return f"{counts[0]} to {most}"
    return f"{', '.join(map(str, fewer))} or {most}" if fewer else str(most)
