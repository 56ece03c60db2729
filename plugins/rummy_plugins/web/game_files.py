"""Makes a game's file from a form, an upload or a table, and gives it back as text."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy import FileError, Game, GameFile, Option, SetupError, installed
from rummy_plugins.web.form_answers import FormAnswers, start_of, usual_rules
from rummy_plugins.web.game_setup import Value, added_variants
from rummy_plugins.web.quotas import FILE_BYTES, LONGEST_GAME_NAME
from rummy_plugins.web.refusals import RefusedError

_OWN_PACKAGE = "rummy-engine"

Span = Annotated[str, Meta(pattern=r"^[0-9]{1,2}(-[0-9]{1,2})?\Z")]


class NamedAnswers(FormAnswers, frozen=True, kw_only=True):
    """A form's answers, to be kept as a game under a name.

    With no `seats`, it is for every number of players that its rules allow.
    Without `replace`, it may not take the name of another game of the visitor's.
    """

    name: str
    summary: str = ""
    seats: Annotated[tuple[int, ...], Meta(max_length=10)] = ()
    rules_for: dict[Span, dict[str, Value]] = {}
    replace: bool = False


class Editable(Struct, frozen=True):
    """What a file says, with each option in the spelling that the form has."""

    name: str
    starts_from: str
    summary: str
    seats: Sequence[int]
    variants: Sequence[str]
    rules: dict[str, Value]
    rules_for: dict[str, dict[str, Value]]


def file_from_text(text: str, label: str) -> GameFile:
    """The game in an upload. A mistake is told with the file's `label` and its line."""
    _require_small(text)
    try:
        file = installed().parse_game(text, label)
    except FileError as error:
        raise RefusedError(400, str(error)) from error
    # What is downloaded must be small enough to come back.
    _require_small(text_of(file))
    return file


def _require_small(text: str) -> None:
    if len(text.encode()) > FILE_BYTES:
        raise RefusedError(413, f"a game's file may have {FILE_BYTES:,} bytes")


def file_from_answers(answers: NamedAnswers, own: GameFile | None) -> GameFile:
    """The checked file that a form's answers make. `own` is the visitor's game that they name."""
    start = answers.start(own)
    usual = usual_rules(start, answers.variants, None)
    file = replace(
        _starting_from(start, answers.name),
        summary=answers.summary,
        players=answers.seats,
        variants=answers.variants,
        rules=answers.rules,
        rules_for=answers.rules_for,
    )
    if not answers.seats:
        counts = dict.fromkeys([answers.players or usual.seats, *usual.seat_counts])
        playable = [count for count in counts if not _objection(file, count)] or [*counts]
        if playable != usual.seat_counts:
            file = replace(file, players=tuple(playable))
    try:
        file = file_from_text(file.as_toml(), "form")
    except SetupError as error:
        # Nobody has seen these lines.
        raise SetupError(re.sub(r"^form(, line \d+)?: ", "", str(error))) from error
    for count in answers.seats:
        if objection := _objection(file, count):
            raise SetupError(f"with {count} players, {objection}")
    return file


def _starting_from(start: str | GameFile, name: str) -> GameFile:
    if isinstance(start, str):
        return GameFile(name, start)
    return GameFile(name, start.name, base=start)


def _objection(file: GameFile, count: int) -> str:
    """Why so many cannot play a file's rules, or else nothing."""
    try:
        rules = file.rules_at(count)
        installed().new_game(replace(file, players=(count,), rules=rules, rules_for={}))
    except SetupError as error:
        return str(error)
    return ""


def file_of_table(game: Game[Any, Any]) -> GameFile | None:
    """A file that plays as this table does, if it differs from a game that is code."""
    variants = tuple(added_variants(game))
    stated = game.rules.in_force()
    usual = usual_rules(game.reference, variants, game.rules.seats)
    # A log states some options whether or not its host did.
    house = {name: value for name, value in stated.items() if value != usual.in_force().get(name)}
    if not (house or variants):
        return game.game_file
    suffix = "-house-rules"
    name = game.name[: LONGEST_GAME_NAME - len(suffix)].rstrip("-") + suffix
    answers = NamedAnswers(
        game.name, name=name, variants=variants, rules=house, players=usual.seats
    )
    # A game may rest on only so many files.
    with suppress(SetupError, RefusedError):
        return file_from_answers(answers, game.game_file)
    return None


def text_of(file: GameFile) -> str:
    """A file's text. It carries any file that it starts from, unless every server has that."""
    for entry in installed().parts:
        is_shipped = entry.kind == "game" and entry.plugin.package == _OWN_PACKAGE
        if is_shipped and file.base and entry.part.game_file == file.base:
            return replace(file, base=None).as_toml()
    return file.as_toml()


def editable(file: GameFile) -> Editable:
    """A file, as the answers that the form starts with."""
    options = usual_rules(start_of(file), file.variants, None).options
    rules_for = {span: _respelt(rules, options) for span, rules in file.rules_for.items()}
    rules = _respelt(file.rules, options)
    return Editable(
        file.name, file.game, file.summary, file.players, file.variants, rules, rules_for
    )


def _respelt(rules: Mapping[str, Value], options: Mapping[str, Option]) -> dict[str, Value]:
    """The rules, with each older option replaced by the options that it means."""
    found: dict[str, Value] = {}
    for name, value in rules.items():
        option = options.get(name)
        if not (option and option.means):
            found[name] = value
        elif value != option.default:
            found |= option.means(value)
    return found
