"""What a host may choose, read from the plugins' declarations and from their answers so far."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy import Game, GameFile, Option, SetupError, installed
from rummy_plugins.web.about import Difference, differences_of, primer_of
from rummy_plugins.web.form_answers import FormAnswers, Trial
from rummy_plugins.web.game_setup import Value

_TARGET_MULTIPLES = (1, 1.5, 2.5)


class MenuEntry(Struct, frozen=True):
    """One entry of a menu: a game, a variant, a bot or an option's value.

    `sets` has the values that a variant gives to options. `seats` are numbers of players.
    """

    value: Value
    says: str
    sets: dict[str, Value] = {}
    seats: Sequence[int] = ()


class Field(Struct, frozen=True):
    """An option: one of `choices`; or a text, or a number in `limits`, which `says` has as {}.

    One with an `example` takes a text like it, whatever its choices. `sentence` is the rule at
    `value`, and `usual` the value before house rules. The game's own choices have no `subject`.
    A `note` says why it decides nothing as things stand, and it `is_idle` if no answer would.
    """

    name: str
    value: Value
    choices: list[MenuEntry] = []
    says: str = ""
    limits: tuple[int, int] | None = None
    subject: str = ""
    note: str = ""
    usual: Value = ""
    sentence: str = ""
    example: str = ""
    is_idle: bool = False
    problem: str = ""


class Form(Struct, frozen=True):
    """All that the page needs to draw the form for a new game.

    `partners` are those of seat 1, and `unused` the answers that would decide nothing.
    `usual_seats` need no variant, and a file that starts from here may have `possible_seats`.
    """

    game: str
    games: list[MenuEntry]
    variants: list[MenuEntry]
    bots: list[MenuEntry]
    seats: list[int]
    targets: list[int]
    options: list[Field]
    primer: Sequence[str]
    partners: Sequence[int]
    summary: str
    usual_seats: Sequence[int]
    possible_seats: list[int]
    unused: list[str]
    differences: list[Difference]


def form_for(answers: FormAnswers, file: GameFile | None) -> Form:
    """The form after these answers. `file` is the visitor's own game, if they name one."""
    registry = installed()
    trial = Trial(answers, file)
    game = trial.game
    games = registry.of_kind("game")
    variants = registry.of_kind("variant", game).items()
    fields = _fields(trial)
    is_seated_by_a_variant = any(variant.seats for variant in game.rules.variants)
    further_seats = () if is_seated_by_a_variant else game.possible_seats
    return Form(
        game=game.name,
        games=[_menu_entry(name, games[name]) for name in registry.game_names() if name in games],
        variants=[
            _menu_entry(name, each) for name, each in variants if each not in game.file_variants
        ],
        bots=bots_for(game),
        seats=game.rules.seat_counts,
        targets=_targets(fields),
        options=fields,
        primer=primer_of(game),
        partners=game.partners_of(1),
        summary=game.summary,
        usual_seats=game.seats,
        possible_seats=sorted({*game.rules.seat_counts, *further_seats}),
        unused=trial.unused,
        differences=differences_of(game),
    )


def bots_for(game: Game[Any, Any]) -> list[MenuEntry]:
    """The bots that can play under a game's rules, in the order for a menu."""
    bots = installed().of_kind("bot", game)
    return [_menu_entry(name, bots[name]) for name in installed().bot_names(game)]


def _menu_entry(name: str, part: Any) -> MenuEntry:
    return MenuEntry(
        name, part.summary, dict(getattr(part, "sets", {})), getattr(part, "seats", ())
    )


def _targets(fields: list[Field]) -> list[int]:
    """The scores that are offered to play to, if the game has a target that counts."""
    for field in fields:
        if field.name == "target" and field.limits and field.value and not field.note:
            least, most = field.limits
            usual = int(field.usual or field.value)
            # A game to 101 is offered to 151 and 251.
            odd = usual % 10 if usual > 10 else 0
            targets = (round((usual - odd) * times) + odd for times in _TARGET_MULTIPLES)
            return [target for target in targets if least <= target <= most]
    return []


def _fields(trial: Trial) -> list[Field]:
    rules = trial.game.rules
    notes = trial.game.idle_options()
    fields = []
    for option in rules.listed():
        value = rules[option.name]
        note = notes.get(option.name, "")
        blank = _blank_field(option, trial.usual[option.name])
        field = replace(blank, value=value, sentence=option.sentence(value), note=note)
        is_idle = bool(note) and not _would_decide(trial, field)
        fields.append(replace(field, is_idle=is_idle, problem=trial.problems.get(option.name, "")))
    return fields


def _blank_field(option: Option, usual: Value) -> Field:
    # An option that has a notation gives an example of it.
    example = getattr(option, "example", "")
    field = Field(option.name, usual, subject=option.subject, usual=usual, example=example)
    if isinstance(option.says, str):
        zero = [MenuEntry(0, option.zero)] if option.zero and option.limits[0] == 0 else []
        limits = None if option.is_text else option.limits
        return replace(field, choices=zero, says=option.says, limits=limits)
    choices = [MenuEntry(*each) for each in option.says.items()]
    if usual not in option.says:
        choices.insert(0, MenuEntry(usual, option.sentence(usual)))
    return replace(field, choices=choices)


def _would_decide(trial: Trial, field: Field) -> bool:
    """Whether an idle option wakes when it is answered, as one does that displaces another."""
    answers: list[Value] = [field.example] if field.example else []
    answers += reversed(field.limits or ())
    answers += [choice.value for choice in field.choices]
    others = [each for each in answers if each != field.value]
    if not others:
        return False
    with suppress(SetupError):
        game = trial.game_with(trial.in_use | {field.name: others[0]})
        return field.name not in game.idle_options()
    return False
