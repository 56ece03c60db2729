"""Who sits at a table: people, installed bots, `Bot` classes and outside programs."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rummy.errors import SetupError, blame
from rummy.model.bots import Bot
from rummy.model.events import Started
from rummy.model.game import Game
from rummy.model.header_parts import Component, Player
from rummy.play.match import Match
from rummy.plugins.registry import Registry, objection
from rummy.text import MAX_NAME, clean_name

if TYPE_CHECKING:
    from rummy.play.programs import OutsideBot

Seat = str | type[Bot]

BOT_TIMEOUT = 10.0
OUTSIDE = Component("exec", "outside", "")
UNINSTALLED = "uninstalled"
_LONGEST_TIMEOUT = 86_400


class Lineup:
    """A table's `players` and, by seat, its `bots`.

    As a context, it runs the outside programs and leaves none behind.
    """

    def __init__(self, registry: Registry, game: Game[Any, Any], timeout: float) -> None:
        self.players: list[Player] = []
        self.bots: dict[int, Bot] = {}
        self._registry = registry
        self._game = game
        self._timeout = timeout
        self._programs: dict[int, OutsideBot] = {}

    @classmethod
    def named(
        cls,
        registry: Registry,
        game: Game[Any, Any],
        seats: Sequence[Seat],
        timeout: float = BOT_TIMEOUT,
    ) -> Self:
        """Seat `human`, `human:NAME`, `exec:COMMAND`, a bot's name or a `Bot` class, in order."""
        lineup = cls(registry, game, timeout)
        people = [seat for seat in seats if _split_seat(seat).kind == "human"]
        for number, seat in enumerate(seats, 1):
            if seat in people:
                unnamed = "You" if len(people) == 1 else f"Player {number}"
                lineup.players.append(Player(clean_name(_split_seat(seat).detail or unnamed)))
            else:
                lineup.players.append(lineup._seat_bot(number, seat))
        return lineup

    @classmethod
    def resumed(
        cls,
        registry: Registry,
        game: Game[Any, Any],
        header: Started,
        given: Sequence[Seat],
        timeout: float,
    ) -> Self:
        """A saved game's players. `given` has those that a log cannot start, in seat order."""
        lineup = cls(registry, game, timeout)
        lineup.players = list(header.players)
        wanted = {n: p for n, p in enumerate(header.players, 1) if _cannot_be_started(p)}
        if len(given) != len(wanted):
            raise _wrong_number_given(list(wanted.values()))
        supplied = dict(zip(wanted, given, strict=True))
        for number, player in enumerate(header.players, 1):
            if number in supplied:
                seated = lineup._seat_bot(number, supplied[number])
                if seated.bot and player.bot and seated.bot.name != player.bot.name:
                    raise SetupError(f"seat {number} was played by {player.name}: give that again")
            elif player.bot:
                registry.counterpart("bot", player.bot, game)
                lineup._seat_bot(number, player.bot.name)
        return lineup

    def _seat_bot(self, number: int, seat: Seat) -> Player:
        kind, command = _split_seat(seat)
        if kind == "exec":
            from rummy.play.programs import OutsideBot

            program = OutsideBot.idle_or_new(command, self._timeout)
            self.bots[number] = self._programs[number] = program
            return Player(clean_name(program.program[:MAX_NAME] or "exec"), OUTSIDE)
        bot = self._installed(seat) if isinstance(seat, str) else seat
        is_installed = bot in self._registry.of_kind("bot", self._game).values()
        name = bot.name if is_installed else _own_name(bot)
        if bot.game not in ("", *self._game.lineage()):
            raise SetupError(f"the bot {name!r} plays {bot.game}, not {self._game.name}")
        if reason := objection(bot, self._game):
            able = ", ".join(self._registry.bot_names(self._game))
            raise SetupError(
                f"the bot {name!r} cannot play these rules: {reason}; choose from {able}"
            )
        with blame(f"the bot {name!r}"):
            self.bots[number] = bot()
        if is_installed:
            return Player(name, self._registry.component(bot))
        vars(self.bots[number])["name"] = name
        return Player(name, Component(name, UNINSTALLED, ""))

    def _installed(self, name: str) -> type[Bot]:
        try:
            bot: type[Bot] = self._registry.find("bot", name, self._game)
        except SetupError as error:
            if "did you mean" in str(error):
                raise
            raise SetupError(f"{error}; a person is written human or human:NAME") from error
        return bot

    @property
    def own_names(self) -> dict[int, str]:
        """By seat, the names that programs have given themselves."""
        return {seat: each.own_name for seat, each in self._programs.items() if each.own_name}

    def tell_result(self, match: Match) -> None:
        """Tell each program that asked for results how the hand or the game ended."""
        for seat, program in self._programs.items():
            program.hear_result(match.as_seen_by(seat))

    def rest(self) -> None:
        """Let go of the programs, of which some may wait for a later lineup."""
        while self._programs:
            _, program = self._programs.popitem()
            program.rest()

    def __enter__(self) -> Self:
        with ExitStack() as started:
            for program in self._programs.values():
                started.callback(program.close)
                program.start()
            started.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        for program in self._programs.values():
            program.close()


def check_timeout(seconds: float) -> float:
    """A bot's time limit, or a `SetupError` if it is out of range."""
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise SetupError(f"a bot's time limit is up to {_LONGEST_TIMEOUT:,} seconds, not {seconds}")
    return seconds


class _SeatText(NamedTuple):
    """What stands before and after the colon in `human:Ann` or `exec:./bot`."""

    kind: str
    detail: str


def _split_seat(seat: Seat) -> _SeatText:
    if isinstance(seat, str):
        kind, _, detail = seat.partition(":")
        return _SeatText(kind.strip().lower(), detail.strip())
    if isinstance(seat, type) and issubclass(seat, Bot):
        return _SeatText("", "")
    raise SetupError(f"a player is a name or a Bot class (not an instance), not {seat!r:.60}")


def _own_name(bot: type[Bot]) -> str:
    """A subclass does not play under the name of the bot that it extends."""
    from_class = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", bot.__name__).lower()[:MAX_NAME]
    return clean_name(str(vars(bot).get("name", from_class)))


def _cannot_be_started(player: Player) -> bool:
    bot = player.bot
    return bot is not None and (bot.name == OUTSIDE.name or bot.version == UNINSTALLED)


def _wrong_number_given(wanted: Sequence[Player]) -> SetupError:
    names = ", ".join(player.name for player in wanted) or "none"
    if any(player.bot and player.bot.version == UNINSTALLED for player in wanted):
        remedy = "some are classes that are not installed: pass each to rummy.resume, in bots=[...]"
    else:
        remedy = "a log never starts a program: give --exec COMMAND once for each"
    return SetupError(f"this game has {len(wanted)} outside bot(s) ({names}), and {remedy}")
