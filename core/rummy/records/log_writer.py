"""Writes a match's log."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from rummy.errors import PluginError, RummyError
from rummy.model import chance
from rummy.model.events import AMENDED, LOG_FORMAT, Event, Started
from rummy.model.game import Game
from rummy.model.header_parts import Fork, Player
from rummy.play.steps import Step
from rummy.plugins.registry import Registry
from rummy.records import log
from rummy.records.log import Entry


def new_header(
    registry: Registry,
    game: Game[Any, Any],
    players: Sequence[Player],
    secret: bytes | None,
    *,
    time: str | None,
    seeded: bool = False,
    supplied_hands: int = 0,
    origin: str | None = None,
    fork: Fork | None = None,
) -> Started:
    """The first event of a new log, which names all that the game is played with."""
    installed = registry.component(type(game))
    version = game.rules.version or installed.version
    if game.is_amended:
        version += AMENDED
    return Started(
        format=LOG_FORMAT,
        time=time,
        game=replace(installed, version=version),
        variants=tuple(map(registry.component, game.rules.variants)),
        rules=game.rules.in_force(),
        players=tuple(players),
        commitment=chance.commitment(secret) if secret else None,
        seeded=seeded,
        supplied_hands=supplied_hands,
        origin=origin,
        fork=fork or UNSET,
        file=game.game_file or UNSET,
    )


def entries_of(game: Game[Any, Any], step: Step) -> list[Entry]:
    """A step's events as log entries, of which the first carries the move."""
    first, *rest = step.events
    move = None if step.move is None else f"p{step.seat} {game.notate(step.move, step.events)}"
    return [Entry(first, move), *map(Entry, rest)]


Sink = Callable[[int, Sequence[bytes], Sequence[Event]], None]


class LogWriter:
    """A match's journal: it writes each step as chained lines.

    `sink` gets the first new line's number, the lines and their events, and stores them or raises.
    """

    def __init__(
        self, game: Game[Any, Any], lines: Sequence[bytes], sink: Sink | None = None
    ) -> None:
        self.game = game
        self.lines = list(lines)
        self.sink = sink

    @classmethod
    def starting(cls, game: Game[Any, Any], header: Started) -> "LogWriter":
        """A writer for a new log, which has only its header so far."""
        return cls(game, log.continue_chain([], [Entry(header)]))

    def __call__(self, steps: Sequence[Step]) -> None:
        """Add the lines for these steps, once any `sink` has stored them."""
        try:
            entries = [entry for step in steps for entry in entries_of(self.game, step)]
            added = log.continue_chain(self.lines, entries)
        except RummyError:
            raise
        except Exception as error:
            raise PluginError(f"the game {self.game.name!r} cannot be logged: {error}") from error
        if self.sink:
            self.sink(len(self.lines) + 1, added, [entry.event for entry in entries])
        self.lines += added
