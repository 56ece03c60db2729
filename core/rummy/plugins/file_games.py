"""Makes a game of a file: a subclass of the game that it starts from, with other defaults."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from msgspec.structs import replace

from rummy.errors import SetupError, blame
from rummy.model.game import Game
from rummy.model.game_file import GameFile, span_of
from rummy.model.options import Option, Value, unknown_option
from rummy.model.rules import Rules, Variant, in_words
from rummy.plugins.game_text import MOST_FILES, MistakeError

GameClass = type[Game[Any, Any]]


@lru_cache(maxsize=128)
def game_from(file: GameFile, parent: GameClass, variants: tuple[type[Variant], ...]) -> GameClass:
    """The class of a file's game. `parent` and `variants` are those that the file names."""
    if file.name in parent.lineage():
        raise MistakeError(f"it starts from {file.name}, so it needs another name", "name")
    if parent.game_file and len(parent.game_file.chain) >= MOST_FILES:
        raise MistakeError(f"a game rests on {MOST_FILES} files at most", "game")
    variants = tuple(dict.fromkeys((*parent.file_variants, *variants)))
    try:
        plain = Rules(parent, variants)
    except SetupError as error:
        raise MistakeError(str(error), "variants") from error
    seats = _seats(file, parent, plain)
    file = replace(
        file,
        rules=_read(file.rules, plain.options, "rules"),
        rules_for=_read_by_players(file, plain.options, seats),
        base=parent.game_file,
    )
    members = {
        "name": file.name,
        "summary": file.summary or f"{parent.name.capitalize()}, with rules of its own.",
        "seats": seats,
        "game_file": file,
        "file_variants": variants,
        "file_defaults": staticmethod(cache(partial(_defaults, file, parent, variants))),
    }
    return _subclass(parent, file.name, members)


def _subclass(parent: GameClass, name: str, members: Mapping[str, object]) -> GameClass:
    with blame(f"the game {parent.name!r}"):
        metaclass: Any = type(parent)
        made: GameClass = metaclass(name, (parent,), {"__module__": __name__, **members})
        return made


def _seats(file: GameFile, parent: GameClass, plain: Rules) -> tuple[int, ...]:
    is_seated_by_a_variant = any(variant.seats for variant in plain.variants)
    possible = {*plain.seat_counts, *(() if is_seated_by_a_variant else parent.possible_seats)}
    for count in file.players:
        if count not in possible:
            allowed = in_words(sorted(possible))
            raise MistakeError(f"{parent.name} takes {allowed} players, not {count}", "players")
    return file.players or tuple(plain.seat_counts)


def _read(
    rules: Mapping[str, object], options: Mapping[str, Option], *keys: str
) -> dict[str, Value]:
    found = {}
    for name, given in rules.items():
        if name not in options and name in GameFile.__struct_fields__:
            raise MistakeError(f"{name} goes above the line that says [rules]", *keys, name)
        try:
            if name not in options:
                raise unknown_option(name, options)
            found[name] = options[name].read(given)
        except SetupError as error:
            raise MistakeError(str(error), *keys, name) from error
    return found


def _read_by_players(
    file: GameFile, options: Mapping[str, Option], seats: Sequence[int]
) -> dict[str, dict[str, Value]]:
    found = {}
    for players, rules in file.rules_for.items():
        if not set(span_of(players)) & set(seats):
            message = f"{file.name} takes {in_words(sorted(seats))} players, not {players}"
            raise MistakeError(message, "rules-for", players)
        found[players] = _read(rules, options, "rules-for", players)
    return found


def as_house_rules(
    file: GameFile, parent: GameClass, variants: Sequence[type[Variant]], seats: int
) -> tuple[GameClass, Rules]:
    """The game that the file starts from, for so many, with the file's rules as house rules."""
    seated = _subclass(parent, parent.name, {"seats": (seats,)})
    if any(variant.seats and seats not in variant.seats for variant in variants):
        seats = Rules(parent, variants).seats
    return seated, Rules(seated, variants, file.rules_at(seats), seats)


def _defaults(
    file: GameFile, parent: GameClass, variants: Sequence[type[Variant]], seats: int
) -> Mapping[str, Value]:
    return parent.as_defaults(as_house_rules(file, parent, variants, seats)[1])


@lru_cache(maxsize=256)
def require_playable(game: GameClass, seats: int) -> None:
    """Refuse a file whose rules would be refused as house rules, at a table of so many."""
    assert game.game_file is not None
    try:
        with blame(f"the game {game.name!r}"):
            seated, rules = as_house_rules(
                game.game_file, game.__bases__[0], game.file_variants, seats
            )
            seated(rules).check_setup()
    except SetupError as error:
        raise MistakeError(str(error), *_keys_named(game.game_file, seats, str(error))) from error


def _keys_named(file: GameFile, seats: int, message: str) -> tuple[str, ...]:
    """The keys that lead to the first of a file's options that a message names."""
    keys: dict[str, tuple[str, ...]] = {name: ("rules", name) for name in file.rules}
    for players, rules in file.rules_for.items():
        if seats in span_of(players):
            keys |= {name: ("rules-for", players, name) for name in rules}
    settings, words = re.findall(r"([a-z0-9-]+)=", message), re.findall("[a-z0-9-]+", message)
    return next((keys[name] for name in (*settings, *words) if name in keys), ())
