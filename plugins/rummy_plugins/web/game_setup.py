"""What a host chose for a table."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rummy import Game, GameFile, SetupError, installed
from rummy_plugins.web.quotas import MOST_MINUTES, USUAL_MINUTES

Value = bool | int | str


def installed_game(typed: str) -> str | GameFile:
    """The game that a visitor names. The engine would read their text as a path of the server's."""
    kind: type[Game[Any, Any]] = installed().find("game", typed)
    return kind.game_file or kind.name


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """A table's game, rules and seats, as they are stored.

    The host has `seat`. `others` gives each other seat a bot's name, or None for a friend.
    A game that comes from a `file` is played from this copy, whatever becomes of the original.
    Between friends, each move may take `move_minutes`.
    """

    game: str
    others: tuple[str | None, ...]
    variants: tuple[str, ...] = ()
    rules: dict[str, Value] = {}
    seat: int = 1
    file: GameFile | UnsetType = UNSET
    move_minutes: int | UnsetType = UNSET

    @property
    def reference(self) -> str | GameFile:
        """The game, as the engine takes it."""
        return self.file or installed_game(self.game)

    def new_game(self) -> Game[Any, Any]:
        """The game under this table's rules."""
        seats = 1 + len(self.others)
        return installed().new_game(self.reference, self.variants, self.rules, seats)

    def checked(self) -> "Setup":
        """The same setup with every name in its usual spelling, or a `SetupError`."""
        game = self.new_game()
        bots = tuple(None if name is None else self.able_bot(name) for name in self.others)
        has_friends = None in bots
        last_for_host = 1 if has_friends else game.rules.seats
        if not 1 <= self.seat <= last_for_host:
            raise SetupError(f"the host cannot have seat {self.seat}")
        variants = tuple(added_variants(game))
        house = {name: game.rules[name] for name, by in game.rules.set_by.items() if by is None}
        return Setup(game.name, bots, variants, house, self.seat, game.game_file or UNSET)

    def able_bot(self, typed: str) -> str:
        """A bot's name in its usual spelling, or a `SetupError` if it cannot play these rules."""
        game = self.new_game()
        name: str = installed().find("bot", typed, game).name
        if name not in installed().bot_names(game):
            raise SetupError(f"the bot {name!r} cannot play these rules")
        return name

    def with_bots(self, bots: Sequence[str | None]) -> "Setup":
        """The same rules with a bot or None in each seat. The first person is the host."""
        host = bots.index(None)
        return replace(self, others=(*bots[:host], *bots[host + 1 :]), seat=host + 1).timed()

    def timed(self) -> "Setup":
        """The same setup, with a time for each move if it has friends, and with none if not."""
        if len(self.people) > 1:
            return replace(self, move_minutes=self.move_minutes or USUAL_MINUTES)
        return replace(self, move_minutes=UNSET)

    def against_bots(self) -> "Setup":
        """The same rules, with the gentlest bot that can play them in every other seat."""
        able = installed().bot_names(self.new_game())
        if not able:
            raise SetupError("no bot that is installed can play these rules")
        bot = "easy" if "easy" in able else able[0]
        return replace(self, others=(bot,) * len(self.others), seat=1).timed()

    @property
    def title(self) -> str:
        """The game's name, with any variants in brackets."""
        return f"{self.game} ({', '.join(self.variants)})" if self.variants else self.game

    @property
    def bots(self) -> list[str | None]:
        """The bot in each seat, the host's included, with None for a person."""
        return [*self.others[: self.seat - 1], None, *self.others[self.seat - 1 :]]

    @property
    def people(self) -> list[int]:
        """The seats that are for people."""
        return [seat for seat, bot in enumerate(self.bots, 1) if bot is None]

    @property
    def allows_hints(self) -> bool:
        """Whether the coach may be asked, which is only against bots."""
        return len(self.people) == 1


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Setup` as a page asks for it. With `own`, the game is one that the visitor has kept."""

    game: str
    others: tuple[str | None, ...]
    variants: tuple[str, ...] = ()
    rules: dict[str, Value] = {}
    seat: int = 1
    own: bool = False
    move_minutes: int | None = None

    def setup(self, file: GameFile | None) -> Setup:
        """What was asked for, once it is checked. `file` is that of the visitor's own game."""
        asked = Setup(self.game, self.others, self.variants, self.rules, self.seat, file or UNSET)
        if self.move_minutes is None:
            return asked.checked()
        if None not in self.others:
            raise SetupError("only a table with a friend at it has a time for each move")
        if not 1 <= self.move_minutes <= MOST_MINUTES:
            raise SetupError(f"the time for a move is from a minute to {MOST_MINUTES // 1440} days")
        return replace(asked.checked(), move_minutes=self.move_minutes)


def added_variants(game: Game[Any, Any]) -> list[str]:
    """The names of a table's variants, less those that its game's file builds in."""
    return [each.name for each in game.rules.variants if each not in game.file_variants]
