"""A game as TOML for people to read and type. docs/checking/history-format.md specifies it."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Any

import msgspec

from rummy.cards import HIDDEN, Card, by_rank, format_cards
from rummy.errors import FileError, SetupError
from rummy.model.events import Absence, Dealt, HandEnded, Rejoined, Stated
from rummy.model.game import Game
from rummy.model.game_file import GameFile, toml_lines
from rummy.model.header_parts import Component, Fork
from rummy.model.notes import as_time
from rummy.model.options import normal_name
from rummy.model.rules import defaults_from_files
from rummy.model.text_files import (
    convert,
    fault_of_key,
    normal_keys,
    parse_toml,
    toml_pair,
    toml_value,
)
from rummy.plugins.game_text import from_table
from rummy.plugins.registry import Registry
from rummy.records.absences import WrittenAbsence
from rummy.records.game_log import GameLog
from rummy.records.log import Entry
from rummy.records.note_lines import read_table
from rummy.records.recorded_moves import parse_recorded

HISTORY_FORMAT = 1


class Hand(msgspec.Struct):
    """One `[[hands]]` table. One with nothing `dealt` is only a score, and needs no `dealer`."""

    dealer: int | None = None
    dealt: list[str] | None = None
    upcard: str = ""
    moves: list[str] = []
    points: list[int] | None = None
    outcome: str = ""
    shown: list[str] = []
    feet: list[str] = []
    down: list[int] | None = None
    out: int | None = None
    rejoin: list[int] = []
    absences: list[Any] = []

    @property
    def has_unseen_cards(self) -> bool:
        """Whether it has no deal, or `??` for any card."""
        written = [*(self.dealt or [str(HIDDEN)]), *self.feet, *self.moves]
        return any(str(HIDDEN) in each for each in written)


class History(msgspec.Struct):
    """A whole history file, with a field for each of its keys."""

    format: int
    game: str
    players: list[str]
    variants: list[str] = []
    bots: list[str] = []
    date: Any = None
    rules: dict[str, Any] = {}
    hands: list[Any] = []
    fork: Fork | None = None
    resigned: int | None = None
    file: Any = None
    package: str = ""
    notes: list[Any] = []

    def game_in(self, registry: Registry) -> str | GameFile:
        """The game that it was played as. That is never a file on this machine."""
        if self.package:
            name = self.file.chain[-1].game if self.file else normal_name(self.game)
            registry.counterpart("game", Component(name, "any", self.package), "")
        game: str | GameFile = self.file or registry.find("game", self.game).name
        return game

    @property
    def time(self) -> str | None:
        """The date as a log states it. A time with no zone is taken as UTC."""
        if self.date is None:
            return None
        try:
            given = self.date.isoformat() if isinstance(self.date, date) else self.date.strip()
            moment = datetime.fromisoformat(given)
            moment = moment.astimezone(UTC) if moment.tzinfo else moment
        except (AttributeError, ValueError, OverflowError) as error:
            raise FileError(f"write the date as 2026-01-31, not {self.date!r:.40}") from error
        return as_time(moment)


def parse_history(text: str) -> History:
    """A history from its text, or a `FileError`. Its form is checked, but not its moves."""
    table = parse_toml(text)
    if not table:
        raise FileError("the file holds no game")
    version = table.get("format")
    if isinstance(version, int) and version > HISTORY_FORMAT:
        raise FileError(
            f"this history has format {version}, and this version of rummy-engine reads up to "
            f"format {HISTORY_FORMAT}; upgrade rummy-engine"
        )
    history = convert(table, History)
    if history.format != HISTORY_FORMAT:
        raise FileError(f"format must be {HISTORY_FORMAT}, not {history.format}")
    if history.bots and len(history.bots) != len(history.players):
        raise FileError('bots needs an entry for each player, with "" for a person')
    history.rules = normal_keys(history.rules)
    if history.file is not None:
        history.file = _file(history.file, history.game)
    history.notes = [read_table(note) for note in history.notes]
    history.hands = [_hand(hand, f"hand {number}") for number, hand in enumerate(history.hands, 1)]
    return history


def _file(table: object, game: str) -> GameFile:
    try:
        file = from_table(table)
    except SetupError as error:
        raise FileError(f"under [file]: {error}") from error
    if file.name != normal_name(game):
        raise FileError(f"the game is {game!r:.60}, but the name under [file] is {file.name}")
    return file


def _hand(table: object, place: str) -> Hand:
    hand = convert(table, Hand, place)
    hand.absences = [convert(each, WrittenAbsence, place) for each in hand.absences]
    is_a_score = (hand.points or hand.outcome) and not (
        hand.moves or hand.upcard or hand.shown or hand.feet
    )
    if hand.dealt is None and not (is_a_score and hand.points):
        raise fault_of_key(place, "points" if is_a_score else "dealt", "is missing")
    if hand.dealt is not None and hand.dealer is None:
        raise fault_of_key(place, "dealer", "is missing")
    return hand


def history_of(record: GameLog) -> History:
    """The history that tells the same game as a log."""
    header, game = record.header, record.game
    bots = [player.bot.name if player.bot else "" for player in header.players]
    rules = game.rules
    touched = {name for variant in rules.variants for name in rules.settings_of(variant)}
    today = {option.name: option.default for option in game.all_options(rules.seats)}
    today |= defaults_from_files(type(game), rules.seats)
    code = game.game_file.chain[-1].game if game.game_file else game.name
    standard = {
        option.name: today[option.name] for option in game.options if option.name not in touched
    }
    history = History(
        format=HISTORY_FORMAT,
        game=header.game.name,
        variants=[variant.name for variant in header.variants],
        players=list(header.names),
        bots=bots if any(bots) else [],
        date=header.time,
        rules={name: value for name, value in header.rules.items() if value != standard.get(name)},
        fork=None if header.fork is msgspec.UNSET else header.fork,
        resigned=record.resigned,
        file=game.game_file,
        package=header.game.package if record.registry.has_displaced(code) else "",
        notes=list(record.notes),
    )
    history.hands = _hands_of(record)
    return history


def _hands_of(record: GameLog) -> list[Hand]:
    hands: list[list[Entry]] = []
    rejoining: dict[int, list[int]] = {}
    for entry in record.entries:
        if isinstance(entry.event, Rejoined):
            rejoining[len(hands)] = list(entry.event.seats)
        elif isinstance(entry.event, Dealt):
            hands.append([entry])
        elif hands:
            hands[-1].append(entry)
    written = [_hand_of(record.game, entries) for entries in hands]
    for index, hand in enumerate(written):
        hand.rejoin = rejoining.get(index, [])
    return written


def _hand_of(game: Game[Any, Any], entries: Sequence[Entry]) -> Hand:
    dealt = entries[0].event
    assert isinstance(dealt, Dealt)
    hand = Hand(dealt.dealer, moves=[entry.move for entry in entries if entry.move])
    if not dealt.is_blank:
        hand.dealt = list(map(_as_written, dealt.as_known().hands))
        hand.feet = list(map(_as_written, dealt.as_known().feet))
        hand.upcard = format_cards(dealt.upcards)
    if dealt.unseen:
        hand.moves = _without_stand_ins(game, dealt, hand.moves)
        hand.shown = list(map(format_cards, dealt.unseen.shown))
    moves_made = 0
    for entry in entries:
        if entry.move:
            moves_made += 1
        if isinstance(entry.event, Absence):
            hand.absences.append(WrittenAbsence.of(entry.event, moves_made))
        elif isinstance(entry.event, Stated):
            hand.moves += [*entry.event.moves, *(entry.event.later or ())]
            hand.down = None if entry.event.down is msgspec.UNSET else list(entry.event.down)
            hand.out = entry.event.out or None
        elif isinstance(entry.event, HandEnded):
            hand.points = list(entry.event.points)
            hand.outcome = entry.event.outcome if dealt.unseen else ""
    return hand


def _as_written(cards: Sequence[Card]) -> str:
    return str(HIDDEN) if set(cards) == {HIDDEN} else format_cards(by_rank(cards))


def _without_stand_ins(game: Game[Any, Any], dealt: Dealt, moves: Sequence[str]) -> list[str]:
    known = dealt.as_known()
    written = []
    stock = iter(known.stock)
    for text in moves:
        seat, move = parse_recorded(game, text)
        drawn = [next(stock, card) for card in move.drawn]
        if HIDDEN in drawn:
            seen = [card for card in drawn if card != HIDDEN]
            is_plain = HIDDEN in known.hands[seat - 1] and not seen
            mark = "" if is_plain else f" {format_cards([*seen, HIDDEN])}"
            text = mark.join(text.rsplit(f" {format_cards(move.drawn)}", 1))
        written.append(text)
    return written


def format_history(history: History) -> str:
    """A history as the text of its TOML file."""
    lines = [toml_pair("format", history.format), toml_pair("game", history.game)]
    lines += _pairs(history, "package", "variants", "players", "bots", "date", "resigned")
    if fork := history.fork:
        lines += [
            "",
            "[fork]",
            *(toml_pair(*field) for field in msgspec.structs.asdict(fork).items()),
        ]
    if history.rules:
        lines += ["", "[rules]", *(toml_pair(*rule) for rule in history.rules.items())]
    if history.file:
        lines += toml_lines(history.file, "file")
    for hand in history.hands:
        lines += ["", "[[hands]]", *_pairs(hand, "rejoin", "dealer", "dealt", "feet", "upcard")]
        if hand.dealt:
            lines += ["moves = [", *(f"  {toml_value(move)}," for move in hand.moves), "]"]
        lines += _pairs(hand, "shown", "outcome", "out", "points")
        if hand.down is not None:
            lines.append(toml_pair("down", hand.down))
        for absence in hand.absences:
            lines += ["", "[[hands.absences]]", toml_pair("after", absence.after)]
            lines += _pairs(absence, "what", "by", "seats", "bot")
    for note in history.notes:
        lines += [
            "",
            "[[notes]]",
            *(toml_pair(*pair) for pair in msgspec.to_builtins(note).items()),
        ]
    return "\n".join(lines) + "\n"


def _pairs(table: object, *keys: str) -> list[str]:
    return [toml_pair(key, getattr(table, key)) for key in keys if getattr(table, key)]
