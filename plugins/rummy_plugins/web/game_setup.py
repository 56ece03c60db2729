"""What a host may choose, read from the plugins' declarations, and what they chose."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy import Game, Option, SetupError, installed

Value = bool | int | str

_TARGET_MULTIPLES = (1, 1.5, 2.5)


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """The host has `seat`. `others` gives each other seat a bot's name, or None for a friend."""

    game: str
    others: tuple[str | None, ...]
    variants: tuple[str, ...] = ()
    rules: dict[str, Value] = {}
    seat: int = 1

    def new_game(self) -> Game[Any, Any]:
        # A visitor names a game, and never a file of the server's.
        name = installed().find("game", self.game).name
        return installed().new_game(name, self.variants, self.rules, 1 + len(self.others))

    def checked(self) -> "Setup":
        """With every name in its usual spelling, or a `SetupError`."""
        game = self.new_game()
        bots = tuple(None if name is None else self.able_bot(name) for name in self.others)
        if self.seat not in ([1] if None in bots else range(1, game.rules.seats + 1)):
            raise SetupError(f"the host cannot have seat {self.seat}")
        variants = tuple(variant.name for variant in game.rules.variants)
        house = {name: game.rules[name] for name, by in game.rules.set_by.items() if by is None}
        return Setup(game.name, bots, variants, house, self.seat)

    def able_bot(self, typed: str) -> str:
        game = self.new_game()
        name: str = installed().find("bot", typed, game.name).name
        if name not in installed().bot_names(game):
            raise SetupError(f"the bot {name!r} cannot play these rules")
        return name

    def with_bots(self, bots: Sequence[str | None]) -> "Setup":
        """`bots` has an entry for each seat. The first person is the host."""
        host = bots.index(None)
        return replace(self, others=(*bots[:host], *bots[host + 1 :]), seat=host + 1)

    @property
    def title(self) -> str:
        return f"{self.game} ({', '.join(self.variants)})" if self.variants else self.game

    @property
    def bots(self) -> list[str | None]:
        """For each seat."""
        return [*self.others[: self.seat - 1], None, *self.others[self.seat - 1 :]]

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots, 1) if bot is None]

    @property
    def allows_hints(self) -> bool:
        return len(self.people) == 1


class Choice(Struct, frozen=True):
    """`sets` has the values that a variant gives to options. `seats` are numbers of players."""

    value: Value
    says: str
    sets: dict[str, Value] = {}
    seats: Sequence[int] = ()


class Field(Struct, frozen=True):
    """An option: one of `choices`; or a text, or a number in `limits`, which `says` has as {}.

    The game's own choices have no `subject`. A `note` says why it decides nothing as things stand.
    """

    name: str
    value: Value
    choices: list[Choice] = []
    says: str = ""
    limits: tuple[int, int] | None = None
    subject: str = ""
    note: str = ""


class Form(Struct, frozen=True):
    """`partners` are those of seat 1."""

    game: str
    games: list[Choice]
    variants: list[Choice]
    bots: list[Choice]
    seats: list[int]
    targets: list[int]
    options: list[Field]
    primer: Sequence[str]
    partners: Sequence[int]


def primer_of(game: Game[Any, Any]) -> Sequence[str]:
    """A game that has none is taught by the sentences of its overview."""
    return game.primer or re.split(r"(?<=\.) ", game.overview or game.summary)


def form_for(name: str | None, variants: list[str], players: int | None) -> Form:
    registry = installed()
    games = registry.game_names()
    game = registry.new_game(registry.find("game", name or games[0]).name, variants)
    if players in game.rules.seat_counts:
        game = registry.new_game(game.name, variants, None, players)

    def described(kind: str, names: list[str]) -> list[Choice]:
        parts = registry.of_kind(kind, game.name)
        return [_choice(each, parts[each]) for each in names]

    target, idle = game.rules.in_force().get("target"), game.idle_options()
    fields = [
        replace(_field(each, game.rules[each.name]), note=idle.get(each.name, ""))
        for each in game.rules.listed()
    ]
    return Form(
        game.name,
        described("game", games),
        described("variant", list(registry.of_kind("variant", game.name))),
        described("bot", registry.bot_names(game)),
        game.rules.seat_counts,
        [round(target * times) for times in _TARGET_MULTIPLES] if type(target) is int else [],
        fields,
        primer_of(game),
        game.partners_of(1),
    )


def _choice(name: str, part: Any) -> Choice:
    return Choice(name, part.summary, dict(getattr(part, "sets", {})), getattr(part, "seats", ()))


def _field(option: Option, value: Value) -> Field:
    if isinstance(option.says, str):
        zero = [Choice(0, option.zero)] if option.zero else []
        limits = None if option.is_text else option.limits
        return Field(option.name, value, zero, option.says, limits, option.subject)
    choices = [Choice(*each) for each in option.says.items()]
    if value not in option.says:
        choices.insert(0, Choice(value, option.sentence(value)))
    return Field(option.name, value, choices, subject=option.subject)
