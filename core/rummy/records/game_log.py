"""A log's lines, and what can be read from them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from rummy.errors import FileError, PluginError, blame
from rummy.model import chance
from rummy.model.events import (
    AMENDED,
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    PhraseAdded,
    Resigned,
    Revealed,
    to_json,
)
from rummy.model.game import Game
from rummy.model.header_parts import Component
from rummy.model.notes import Note, in_order, is_void, renamed
from rummy.play.match import Match
from rummy.plugins.file_games import GameClass
from rummy.plugins.registry import Registry, installed
from rummy.records import log
from rummy.records.log import Entry


class GameLog:
    """The reading half of a `Record`: a log's lines, its notes, and what follows from them."""

    def __init__(
        self, lines: Sequence[bytes], registry: Registry | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.lines = lines
        self.notes = in_order(notes)
        self.header = renamed(log.decode_header(lines[0]), self.notes)
        self.registry = registry or installed()

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """The plugins do not go to another process, which has its own."""
        return type(self), (self.lines, None, self.notes)

    def with_notes(self, notes: Iterable[Note]) -> Self:
        """The same log, with these beside its own."""
        return type(self)(self.lines, self.registry, [*self.notes, *notes])

    @property
    def is_void(self) -> bool:
        """Whether the game is kept, but counts nowhere."""
        return is_void(self.notes)

    @cached_property
    def _standing(self) -> Sequence[int]:
        """Only where people dealt can a hand have been struck out."""
        if self.header.commitment:
            return range(1, len(self.lines) + 1)
        return log.standing(self.lines)

    @property
    def id(self) -> str:
        """The game's id: the start of its first line's hash."""
        return log.hash_of(self.lines[0])[: log.ID_LENGTH]

    @property
    def receipt(self) -> str:
        """The start of the last line's hash, which stands for the whole log."""
        return log.hash_of(self.lines[-1])[: log.RECEIPT_LENGTH]

    @cached_property
    def game(self) -> Game[Any, Any]:
        """The game under the log's rules, or a `SetupError` if it is not installed."""
        header = self.header
        for variant in header.variants:
            self.require("variant", variant)
        variants = tuple(variant.name for variant in header.variants)
        rules = to_json(header.rules)
        return _shared_game(
            self.registry, self._kind, header.game.version, variants, rules, len(header.players)
        )

    @cached_property
    def _kind(self) -> GameClass:
        """The game's class. A log's own file makes it, whatever is installed under that name."""
        header = self.header
        if not header.file:
            self.registry.counterpart("game", header.game, "")
            kind: GameClass = self.registry.find("game", header.game.name)
            return kind
        if header.file.name != header.game.name:
            raise FileError("line 1: the game and its file have different names")
        self.registry.counterpart("game", replace(header.game, name=header.file.chain[-1].game), "")
        return self.registry.game_class(header.file)

    def require(self, kind: str, used: Component) -> Component:
        """The installed counterpart of a part that this game used."""
        if kind == "game":
            return self.registry.component(self._kind)
        return self.registry.counterpart(kind, used, self._kind)

    def version_notes(self, bots: bool = False) -> list[str]:
        """A sentence for each part of this game that is installed in another version."""
        used = [] if self.game.rules.version else [("game", self.header.game)]
        used += [("variant", each) for each in self.header.variants]
        known = self.registry.of_kind("bot", self._kind) if bots else {}
        used += [("bot", p.bot) for p in self.header.players if p.bot and p.bot.name in known]
        notes = []
        for kind, part in used:
            now = self.require(kind, part).version
            if now != part.version.removesuffix(AMENDED):
                notes.append(
                    f"the {kind} {part.name!r} was played in version {part.version:.40}, "
                    f"and version {now} is installed"
                )
        return notes

    def decode(self, number: int) -> Entry:
        """The entry on a line, counted from 1."""
        events = tuple(self.game.events)
        try:
            return log.decode(self.lines[number - 1], events)
        except FileError as error:
            raise FileError(f"line {number}: {error}") from error

    @cached_property
    def entries(self) -> list[Entry]:
        """Each event with any move that caused it, less the hands that were struck out."""
        return [self.decode(number) for number in self._standing]

    @cached_property
    def outline(self) -> list[Event]:
        """The deals, the results and the other events that all games share."""
        return log.core_events(self.lines[number - 1] for number in self._standing)

    @property
    def finished(self) -> bool:
        """Whether the log goes as far as the game's end."""
        return any(isinstance(event, GameEnded) for event in self.outline)

    @property
    def resigned(self) -> int | None:
        """The seat that gave the game up, if any did."""
        return next((event.seat for event in self.outline if isinstance(event, Resigned)), None)

    @property
    def hands(self) -> int:
        """How many hands were dealt."""
        return sum(isinstance(event, Dealt) for event in self.outline)

    @property
    def is_a_sheet(self) -> bool:
        """Whether it has only scores, and no cards."""
        deals = [event for event in self.outline if isinstance(event, Dealt)]
        return not self.header.commitment and all(dealt.is_blank for dealt in deals)

    @property
    def phrases(self) -> list[str]:
        """The words that players mixed into the deals, in order."""
        return [event.text for event in self.outline if isinstance(event, PhraseAdded)]

    @property
    def secret(self) -> bytes | None:
        """The secret that the last line reveals, if it is the one committed to."""
        try:
            match log.core_events(self.lines[-1:]):
                case [Revealed(secret=text)]:
                    secret = bytes.fromhex(text)
                    return secret if chance.commitment(secret) == self.header.commitment else None
        except (FileError, ValueError):
            pass
        return None

    def prefix(self, count: int) -> Self:
        """The same game, cut off after `count` lines."""
        if count >= len(self.lines):
            return self
        return type(self)(self.lines[:count], self.registry, self.notes)

    def without_secret(self) -> Self:
        """An unfinished game without the line that `with_secret` adds."""
        return self.prefix(len(self.lines) - 1) if self.secret and not self.finished else self

    def with_secret(self, secret: bytes) -> Self:
        """The log with a last line that reveals the secret, so that its deals can be audited."""
        added = log.continue_chain(self.lines, [Entry(Revealed(secret.hex()))])
        return type(self)([*self.lines, *added], self.registry, self.notes)

    def concealed(self) -> Self:
        """The log without a hand in progress, and without the secret of an unfinished game."""
        record = self.without_secret()
        for index in reversed(range(len(record.lines))):
            match log.core_events([record.lines[index]]):
                case [HandEnded() | GameEnded()]:
                    break
                case [Dealt()]:
                    return record.prefix(index)
        return record

    def fold(self, match: Match) -> Iterator[Entry]:
        """Fold each entry into `match`, and yield it once it has taken effect."""
        for number, entry in zip(self._standing[1:], self.entries[1:], strict=True):
            try:
                with blame(f"the game {self.game.name!r}"):
                    match.restore(entry.event, entry.move is not None)
            except PluginError as error:
                raise FileError(
                    f"line {number} does not fit the game; `rummy audit` can say why ({error})"
                ) from error
            yield entry

    def restore(self, secret: bytes | None = None) -> Match:
        """The match as it stands at the end of the log."""
        match = Match(self.game, secret)
        for _ in self.fold(match):
            pass
        return match


@lru_cache(maxsize=32)
def _shared_game(
    registry: Registry,
    kind: GameClass,
    version: str,
    variants: tuple[str, ...],
    rules: bytes,
    seats: int,
) -> Game[Any, Any]:
    house = msgspec.json.decode(rules)
    return registry.new_game(kind.game_file or kind.name, variants, house, seats, version=version)
